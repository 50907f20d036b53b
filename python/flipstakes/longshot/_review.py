"""A review of a game: what each decision cost, and what each roll brought."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import check_callback, instance
from flipstakes._support.files import StrPath, write_text
from flipstakes._support.wording import in_english
from flipstakes.longshot import _review_report as report
from flipstakes.longshot._arguments import seat_names, seed_or_fresh
from flipstakes.longshot._game import Game
from flipstakes.longshot._notation import step_kind
from flipstakes.longshot._records import Decision, RollLuck, SeatReview

DEFAULT_PLAYOUTS = 40
_DECIDED = 0.05
"""This near to a sure result, even a blunder costs little, and would flatter an error rate."""


@dataclass(frozen=True)
class Review:
    """The result of `review`. Chances, losses and luck are shares of a win, from 0 to 1."""

    decisions: list[Decision]
    """Each step at which a seat had a choice."""
    rolls: list[RollLuck]
    seats: list[SeatReview]
    win_chances: list[list[float]]
    """Each seat's chance to win at the start, and after each step of the history."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "decisions": [
                {**in_english(vars(each)), "action": str(each.action), "best": str(each.best)}
                for each in self.decisions
            ],
            "rolls": [{**vars(each)} for each in self.rolls],
            "seats": [in_english(vars(each)) for each in self.seats],
            "win_chances": self.win_chances,
        }

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes a self-contained page with a graph to `path`. `lang` is `en`, `ja` or `ko`."""
        page = report.as_page(self.decisions, self.rolls, self.seats, self.win_chances, lang)
        write_text(path, page)

    def __str__(self) -> str:
        return report.as_text(self.decisions, self.rolls, self.seats)


def review(
    game: Game,
    *,
    time: float | None = None,
    playouts: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Has `master` judge every decision and roll of `game`, each without knowing what came after.

    It spends up to `time` seconds or `playouts` short games on a decision; with neither, 40 games.
    `on_progress` gets the steps judged and the steps in all. `names` are those of the seats. A
    `seed` makes it repeat, unless `time` limits it.

    Example:
        >>> from flipstakes import longshot
        >>> game = longshot.Game(seed=1)
        >>> roll = game.roll(horse=5, move=3)
        >>> game.apply("helmet 5")
        >>> [str(each.action) for each in longshot.review(game, playouts=4, seed=1).decisions]
        ['helmet 5']
    """
    check_callback("on_progress", on_progress)
    if time is None and playouts is None:
        playouts = DEFAULT_PLAYOUTS
    game = instance("game", game, Game).copy()  # another thread may play on meanwhile
    called, history = seat_names(names, game.players), game.history
    reviewer = _core.Reviewer(game._native, playouts, time, seed_or_fresh(seed))
    decisions: list[Decision] = []
    rolls: list[RollLuck] = []
    chances = [reviewer.start]
    for step, text in enumerate(history):
        if not (judged := reviewer.judge(step, len(rolls) + (step_kind(text) == "roll"))):
            break
        chances.append(judged[0])
        if isinstance(judged[1], Decision):
            decisions.append(judged[1])
        elif judged[1] is not None:
            rolls.append(judged[1])
        if on_progress is not None:
            on_progress(step + 1, len(history))

    def totals(seat: int, name: str) -> SeatReview:
        own = [each for each in decisions if each.seat == seat]
        loss = sum((each.loss for each in own), 0.0)
        luck = sum((each.luck[seat] for each in rolls), 0.0)
        dollars = sum((each.dollars for each in own), 0.0)
        at_stake = [
            each.loss for each in own if _DECIDED <= chances[each.step][seat] <= 1 - _DECIDED
        ]
        error_rate = sum(at_stake) / max(len(at_stake), 1)
        return SeatReview(name, len(own), loss, luck, dollars, error_rate)

    return Review(decisions, rolls, [totals(*each) for each in enumerate(called)], chances)
