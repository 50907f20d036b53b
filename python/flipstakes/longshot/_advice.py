"""Advice: every legal action, best first, with its reason in dollars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.text import dollars
from flipstakes._support.wording import (
    N_,
    Phrase,
    _,
    filled,
    in_english,
    listed_with_and,
    paragraph,
    sentence,
)
from flipstakes.longshot._arguments import RIVAL, seat_names, seed_or_fresh
from flipstakes.longshot._bots import Bots, deciding, seated
from flipstakes.longshot._game import Game
from flipstakes.longshot._records import AdviceFigures

DEFAULT_SECONDS = 1.0
_PARTS = {
    "bets": N_("{dollars} in bets"),
    "purse": N_("{dollars} in purses"),
    "sets": N_("{dollars} in pairs"),
    "cash": N_("{dollars} in cash"),
    "abilities": N_("{dollars} in abilities"),
    "later": N_("{dollars} on later turns"),
}
_LEAST_TOLD = 0.25
_RIVALS_TOLD = 2
_OTHERS_NAMED = 3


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
    pointless: bool = False
    """Another action does all that it does and more, as with a wild for the rolled number."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints for each action."""
        return {**in_english(vars(self)), "action": str(self.action)}


def advise(
    game: Game,
    *,
    bots: Bots = None,
    time: float | None = None,
    playouts: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
) -> list[Advice]:
    """Returns every legal action of `game.player`, best first, as `master` judges them.

    With no limit, it thinks for one second. Only the promising actions are played out, so their
    errors are the smallest.

    Args:
        game: A game that waits for an action.
        bots: How each seat plays. The chances and final scores are those of a `forecast` with
            these.
        time: Stops after so many seconds.
        playouts: Stops after about so many short games.
        seed: Makes the advice repeat, unless `time` limits it.
        names: What the reasons call the seats.

    Raises:
        ValueError: If the game needs a roll, or is over.

    Example:
        >>> from flipstakes import longshot
        >>> game = longshot.Game(seed=1)
        >>> roll = game.roll()
        >>> best, *others = longshot.advise(game, playouts=8, seed=1)
        >>> best.action in game.legal_actions()
        True
    """
    if time is None and playouts is None:
        time = DEFAULT_SECONDS
    table = deciding(game).copy(0)  # another thread may play on meanwhile
    seat, called = table.player(), [*seat_names(names, table.players()), RIVAL]

    def advice(action: Action, found: AdviceFigures) -> Advice:
        gains = {part: found.later if part == "later" else found.gains[part] for part in _PARTS}
        rivals = [(called[n], change) for n, change in enumerate(found.changes) if n != seat]
        figures = (found.win_chance, found.win_error, found.money, found.money_error)
        reason = _reason(gains, rivals)
        text = table.describe(action)
        return Advice(
            action, text, *figures, found.playouts, found.group, gains, reason, found.pointless
        )

    players = [bot._native for bot in seated(bots, table.players())]
    ranked = _core.advise(table, players, playouts, time, seed_or_fresh(seed))
    return [advice(*each) for each in ranked]


def grouped(advice: Sequence[Advice]) -> list[list[Advice]]:
    """The groups, best first, each with its best action first. The pointless are left out."""
    groups: dict[int, list[Advice]] = {}
    for each in advice:
        if not each.pointless:
            groups.setdefault(each.group, []).append(each)
    return list(groups.values())


def _reason(gains: Mapping[str, float], rivals: list[tuple[str, float]]) -> Phrase:
    own = _largest(list(gains.items()))
    won, lost = (
        listed_with_and(
            filled(_PARTS[part], {"dollars": dollars(abs(amount))})
            for part, amount in own
            if sign * amount > 0
        )
        for sign in (1, -1)
    )
    if won and lost:
        reason = _("gains {won} but costs {lost}", won=won, lost=lost)
    elif won or lost:
        reason = _("gains {won}", won=won) if won else _("costs {lost}", lost=lost)
    else:
        reason = _("gains and costs little")
    if len(own) > 1:
        total = dollars(sum(gains.values()), signed=True)
        reason = _("{reason}, which makes {total} in all", reason=reason, total=total)
    others = listed_with_and(
        _("gives {name} {dollars}", name=name, dollars=dollars(amount))
        if amount > 0
        else _("costs {name} {dollars}", name=name, dollars=dollars(-amount))
        for name, amount in _largest(rivals)[:_RIVALS_TOLD]
    )
    return paragraph(sentence(reason), others and _("It {effects}.", effects=others))


def _largest(parts: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Those that are worth telling, the largest first."""
    return sorted((p for p in parts if abs(p[1]) >= _LEAST_TOLD), key=lambda p: -abs(p[1]))


def alternatives(others: Sequence[object]) -> str:
    """For the terminal: the rest of a group of advice, or nothing."""
    named = ", ".join(map(str, others[:_OTHERS_NAMED]))
    more = f", and {len(others) - _OTHERS_NAMED} more" * (len(others) > _OTHERS_NAMED)
    return f"About as good: {named}{more}." * bool(others)
