"""Advice: every legal action, best first, with its reason in dollars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.text import dollars, sentence
from flipstakes.longshot._arguments import RIVAL, seat_names, seed_or_fresh
from flipstakes.longshot._bots import deciding
from flipstakes.longshot._game import Game
from flipstakes.longshot._records import AdviceFigures

DEFAULT_SECONDS = 1.0
_LABELS = {
    "bets": "in bets",
    "purse": "in purses",
    "sets": "in pairs",
    "cash": "in cash",
    "abilities": "in abilities",
    "later": "on later turns",
}
_LEAST_TOLD = 0.25
_RIVALS_TOLD = 2


@dataclass(frozen=True)
class Advice:
    """How the player fares after one action. The errors are standard errors."""

    action: Action
    text: str
    """The action in words."""
    win_chance: float
    """A shared win counts as its share."""
    win_error: float
    money: float
    """The final score to expect."""
    money_error: float
    playouts: int
    group: int = 0
    """Actions of one kind that differ little share this number. The best action's is 0."""
    gains: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The dollars that the turn adds to each part of the score to expect, and to `later` turns."""
    reason: str = ""
    """The gains, and what the turn does to the rivals' scores, in a sentence."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints for each action."""
        return {**vars(self), "action": str(self.action)}


def advise(
    game: Game,
    *,
    time: float | None = None,
    playouts: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
) -> list[Advice]:
    """Every legal action of `game.player`, best first, as `master` judges them.

    It stops after `time` seconds or about `playouts` short games; with neither, after one second.
    Only the promising actions are played out, so their errors are the smallest. The reasons call
    the seats by their `names`.
    """
    if time is None and playouts is None:
        time = DEFAULT_SECONDS
    table = deciding(game).copy(0)  # another thread may play on meanwhile
    seat, called = table.player(), [*seat_names(names, table.players()), RIVAL]

    def advice(action: Action, found: AdviceFigures) -> Advice:
        gains = {part: found.later if part == "later" else found.gains[part] for part in _LABELS}
        rivals = [(called[n], change) for n, change in enumerate(found.changes) if n != seat]
        figures = (found.win_chance, found.win_error, found.money, found.money_error)
        reason = _reason(gains, rivals)
        text = table.describe(action)
        return Advice(action, text, *figures, found.playouts, found.group, gains, reason)

    return [advice(*each) for each in _core.advise(table, playouts, time, seed_or_fresh(seed))]


def grouped(advice: Sequence[Advice]) -> list[list[Advice]]:
    """The groups, best first, each with its best action first."""
    groups: dict[int, list[Advice]] = {}
    for each in advice:
        groups.setdefault(each.group, []).append(each)
    return list(groups.values())


def _reason(gains: Mapping[str, float], rivals: list[tuple[str, float]]) -> str:
    own = _largest([(_LABELS[part], gain) for part, gain in gains.items()])
    won = _listed([f"{dollars(amount)} {label}" for label, amount in own if amount > 0])
    lost = _listed([f"{dollars(-amount)} {label}" for label, amount in own if amount < 0])
    reason = " but ".join(filter(None, [won and f"gains {won}", lost and f"costs {lost}"]))
    if len(own) > 1:
        reason += f", which makes {dollars(sum(gains.values()), signed=True)} in all"
    others = _listed(
        [
            f"{'gives' if amount > 0 else 'costs'} {name} {dollars(abs(amount))}"
            for name, amount in _largest(rivals)[:_RIVALS_TOLD]
        ]
    )
    return sentence(reason or "gains and costs little") + (f" It {others}." if others else "")


def _largest(parts: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Those that are worth telling, the largest first."""
    return sorted((p for p in parts if abs(p[1]) >= _LEAST_TOLD), key=lambda p: -abs(p[1]))


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
