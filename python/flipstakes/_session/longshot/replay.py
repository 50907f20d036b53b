"""Steps through a game, and judges another action in place of one that was played."""

from collections.abc import Callable, Collection, Sequence

from flipstakes._session.longshot import parts
from flipstakes._session.longshot.menu import menus
from flipstakes._session.longshot.page_schema import Attempt, Moment
from flipstakes._session.longshot.schema import Dice
from flipstakes._support.wording import Phrase, _, sentence
from flipstakes.longshot import Action, Decision, Forecast, Game
from flipstakes.longshot._internal import is_costly, last_decision, log_from, step_kind

_SECONDS = 0.25


class Replay:
    """It changes nothing, so each device looks back by itself."""

    def __init__(
        self,
        game: Game,
        names: Sequence[str],
        people: Collection[int],
        foresee: Callable[[Game], Forecast],
    ) -> None:
        self._fields, self._history = game.to_dict(), game.history
        self._names, self._people, self._foresee = names, people, foresee

    def moment(self, step: int) -> Moment:
        """The table after the first `step` steps."""
        game, names = self._game_at(step), self._names
        odds, rolls, question = self._foresee(game), game.rolls, game.prompt.text
        seats = parts.sheets(game, names, self._people, odds)
        last = next(iter(log_from(game, max(step - 1, 0), names)), None)
        return Moment(
            step=step,
            horses=parts.horses(game.race, odds, parts.owners(seats)),
            seats=seats,
            dice=Dice(*rolls[-1]) if rolls else None,
            player=game.player,
            actor=last.seat if last and step_kind(last.step) == "action" else game.player,
            round=len(rolls),
            question=question,
            menus=menus(game, question, False) if self._was_decision(game, step) else [],
            last=parts.entry(last, names[last.seat]) if last else None,
        )

    def attempt(self, step: int, action: str) -> Attempt:
        """`action` takes the place of the step with that index."""
        game = self._game_at(step)
        if not self._was_decision(game, step):
            raise ValueError(_("there was nothing to decide there"))
        tried, old = _judged(game, action), self._history[step]
        played = tried if str(tried.action) == old else _judged(game, old)
        is_good = not is_costly(tried)
        best = tried if is_good or is_costly(played) else played
        return Attempt(
            text=sentence(tried.text),
            verdict=_verdict(tried),
            is_good=is_good,
            played=_("In the game: {text}. {verdict}", text=played.text, verdict=_verdict(played)),
            best=_("Best: {text}.", text=best.best_text),
        )

    def _game_at(self, step: int) -> Game:
        if not 0 <= step <= len(self._history):
            raise ValueError(_("the game has only {count} steps", count=len(self._history)))
        return Game.from_dict(self._fields | {"history": self._history[:step]})

    def _was_decision(self, game: Game, step: int) -> bool:
        is_action = step < len(self._history) and step_kind(self._history[step]) == "action"
        return is_action and len(game.legal_actions()) > 1


def _judged(game: Game, action: str) -> Decision:
    (after := game.copy()).apply(Action(action))
    decision = last_decision(after, time=_SECONDS, seed=0)
    assert decision
    return decision


def _verdict(decision: Decision) -> Phrase:
    if not is_costly(decision):
        return _("That is about as good as any.")
    return _("That gives up about ${dollars:.0f}.", dollars=decision.dollars)
