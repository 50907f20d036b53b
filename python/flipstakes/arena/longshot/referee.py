"""Plays Long Shot games between running players: it rolls the dice and keeps the score."""

from collections.abc import Callable
from contextlib import ExitStack
from time import perf_counter
from typing import Any

from flipstakes._matchfile.records import GameRecord
from flipstakes._support.text import shorten
from flipstakes.arena.contest import Fixture
from flipstakes.arena.longshot.players import LongShotPlayer
from flipstakes.arena.players.faults import Fault, starting
from flipstakes.arena.schedule import derive_seed
from flipstakes.longshot import Action, Edition, Game


class LongShotReferee:
    """A fixture's opening is the game's seed, which deals the starting cards and rolls the dice."""

    def __init__(
        self, recipes: dict[str, Callable[[], LongShotPlayer]], edition: Edition, cards: list[str]
    ) -> None:
        self._names = list(recipes)
        self._players = [make() for make in recipes.values()]
        self._edition = edition
        self._cards = cards

    def identify(self) -> list[dict[str, Any]]:
        identities = []
        for name, player in zip(self._names, self._players, strict=True):
            with starting(name):
                identities.append(player.identify())
        return identities

    def play(self, fixture: Fixture) -> GameRecord:
        players = [self._players[index] for index in fixture.seats]
        dice = int(fixture.opening)
        game = Game(len(players), seed=dice, edition=self._edition, cards=self._cards)
        times_us: list[int] = []
        seat = 0
        try:
            for seat, player in enumerate(players):
                player.new_game(derive_seed(fixture.seed, seat))
            while not game.is_over():
                if game.needs_roll():
                    game.roll()
                    times_us.append(0)
                    continue
                seat, began = game.player, perf_counter()
                choice = players[seat].choose(game)
                seconds = perf_counter() - began
                _apply(choice, game)
                times_us.append(int(seconds * 1e6))
        except Fault as fault:
            players[seat].close()
            others = [other for other in range(len(players)) if other != seat]
            record = _record(fixture, game, times_us, others, None)
            return record._replace(reason=fault.reason, offender=seat, detail=fault.detail)
        totals = [score.total for score in game.scores()]
        return _record(fixture, game, times_us, game.winners(), totals)

    def close(self) -> None:
        with ExitStack() as stack:
            for player in self._players:
                stack.callback(player.close)


def _apply(choice: object, game: Game) -> None:
    if not isinstance(choice, Action | str):
        raise Fault("illegal", f"returned {shorten(repr(choice))}, which is not an action")
    try:
        game.apply(Action(choice))
    except ValueError as error:
        raise Fault("illegal", f"chose wrongly: {error}") from None


def _record(
    fixture: Fixture, game: Game, times_us: list[int], winners: list[int], scores: list[int] | None
) -> GameRecord:
    return GameRecord(
        number=fixture.number,
        seats=fixture.seats,
        opening=fixture.opening,
        moves="; ".join(game.history),
        times_us=times_us,
        points=[(seat in winners) / len(winners) for seat in range(len(fixture.seats))],
        scores=scores,
    )
