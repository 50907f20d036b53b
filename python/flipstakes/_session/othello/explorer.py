"""What a collection of games plays in a position."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from flipstakes._session.othello import sentences
from flipstakes._session.othello.schema import Example, Explored, PlayedMove
from flipstakes.othello import Board, BookMove, Game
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
        self._known: dict[Board, Findings] = {}

    def look_up(self, board: Board, pause: Callable[[], None]) -> Findings:
        """`pause` is called between small parts of the work, and may raise to end it."""
        if known := self._known.get(board):
            return known
        tally, found = MoveTally(board), []
        for first in range(0, len(self.games), _CHUNK):
            pause()
            chunk = enumerate(self.games[first : first + _CHUNK], first)
            found += [index for index, game in chunk if tally.add(game)]
        findings = Findings(len(found), tally.moves(), found[: -_GAMES_SHOWN - 1 : -1])
        if len(self._known) >= _POSITIONS_KEPT:
            self._known = {}
        self._known[board] = findings
        return findings

    def shown(self, found: Findings | None) -> Explored | None:
        if not (self.games and found):
            return Explored(len(self.games)) if self.games else None
        moves = [PlayedMove(m.move, m.games, m.wins, m.draws, m.losses) for m in found.moves]
        headings = {index: sentences.heading(self.games[index]) for index in found.latest}
        latest = [Example(each.title, each.detail, index) for index, each in headings.items()]
        return Explored(len(self.games), found.games, moves, latest)
