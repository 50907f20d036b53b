"""What a collection of games plays in a position."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import astuple

from flipstakes._session.othello import sentences
from flipstakes._session.othello.schema import Conditions, Example, Explored, PlayedMove
from flipstakes._support.wording import _
from flipstakes.othello import Board, BookMove, Game, find_games
from flipstakes.othello._internal import MoveTally

MAX_GAMES = 500_000
_GAMES_SHOWN = 8
_CHUNK = 128
_POSITIONS_KEPT = 256


class Findings(NamedTuple):
    games: int
    moves: list[BookMove]
    latest: list[int]
    """The indexes of the last few games that reach the position, the very last first."""


class Explorer:
    """Any thread may use it."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        self.games = list(islice(games, MAX_GAMES + 1))
        if len(self.games) > MAX_GAMES:
            raise ValueError(f"the explorer holds at most {MAX_GAMES:,} games")
        self._known: dict[tuple[object, ...], Findings] = {}

    def look_up(self, board: Board, conditions: Conditions, pause: Callable[[], None]) -> Findings:
        """`pause` is called between small parts of the work, and may raise to end it."""
        if known := self._known.get(key := (board, *astuple(conditions))):
            return known
        index = 0

        def games() -> Iterator[Game]:
            nonlocal index
            for first in range(0, len(self.games), _CHUNK):
                pause()
                for index in range(first, min(first + _CHUNK, len(self.games))):
                    yield self.games[index]

        player = conditions.player.strip() or None
        side = (conditions.color or board.turn) if player else None
        wanted = find_games(
            games(), player=player, color=side, years=conditions.years.strip() or None
        )
        tally = MoveTally(board)
        found = [index for game in wanted if tally.add(game)]
        findings = Findings(len(found), tally.moves(), found[: -_GAMES_SHOWN - 1 : -1])
        if len(self._known) >= _POSITIONS_KEPT:
            self._known = {}
        self._known[key] = findings
        return findings

    def shown(self, conditions: Conditions, found: Findings | None) -> Explored | None:
        if not (self.games and found):
            return Explored(len(self.games), conditions) if self.games else None
        moves = [PlayedMove(m.move, m.games, m.wins, m.draws, m.losses) for m in found.moves]
        headings = {index: sentences.heading(self.games[index]) for index in found.latest}
        latest = [Example(each.title, each.detail, index) for index, each in headings.items()]
        return Explored(len(self.games), conditions, found.games, moves, latest)


def checked(conditions: Conditions) -> Conditions:
    if conditions.player.strip() and not any(map(str.isalnum, conditions.player)):
        raise ValueError(_("a name needs a letter or a digit"))
    try:
        find_games((), years=conditions.years.strip() or None)
    except ValueError:
        raise ValueError(_("give years such as 2023, 2020-2023 or 2020-")) from None
    return conditions
