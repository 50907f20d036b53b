"""Finds what a game's moves are worth, from the last to the first, by proof, book and search."""

from __future__ import annotations

import copy
from typing import NamedTuple

from flipstakes._core.othello import Board, SearchResult, must_pass
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book.lookup import Book, grown_scores
from flipstakes.othello._engine import Engine
from flipstakes.othello._review.records import MISTAKE
from flipstakes.othello._vocabulary import PASS, Move

_DEEPER = 4
"""How much further a search looks before it confirms a mistake."""
_NEARLY_SOLVED = 4
"""For so many empty squares before the proofs, a solve that is cut short beats a search."""
_BOOK_LINE = 12


class Value(NamedTuple):
    """What a position is worth to its side to move, and the line that shows it."""

    score: float
    is_exact: bool
    line: tuple[Move, ...]

    @classmethod
    def of(cls, result: SearchResult, is_exact: bool) -> Value:
        return cls(round(result.score, 2), is_exact, tuple(result.pv))

    def before(self, move: Move) -> Value:
        return Value(0 - self.score, self.is_exact, (move, *self.line))  # 0 - 0.0 has no sign


class Judge:
    def __init__(self, engine: BaseEngine, depth: int, exact: int) -> None:
        self._engine, self._depth, self._solved = engine, depth, max(exact, depth)
        self._book = _book_of(engine)
        self._value: Value | None = None
        self._later: dict[Board, float] = {}  # by canonical position, for its side to move

    def step_back(self, board: Board, move: Move) -> tuple[Value, Value]:
        """The values of the move that was played and of the best. The played one wins a tie."""
        after = board.play(move)
        value = self._value or self._search(after)
        self._later[after.canonical()] = value.score
        # A mirror image of the move is the same move, as all four first moves are.
        legal = board.legal_moves()
        others = [each for each in legal if board.play(each).canonical() != after.canonical()]
        played = value.before(move)
        if booked := self._from_book(board, played):
            played, rival = booked
        elif others:
            played, rival = self._weigh(board, played, others)
            if rival.score - played.score >= MISTAKE and not self._is_nearly_solved(board):
                played, rival = self._look_deeper(board, played, rival)
        else:
            rival = played
        is_exact = played.is_exact and rival.is_exact
        self._value = rival if rival.score > played.score else played._replace(is_exact=is_exact)
        return played, self._value

    def close(self) -> None:
        if self._book:
            self._book.close()

    def _weigh(self, board: Board, played: Value, others: list[Move]) -> tuple[Value, Value]:
        """The played move, and the best of `others` unless a search finds none of them better."""
        rival = self._search(board)
        if rival.line[0] not in others:
            if rival.is_exact and not played.is_exact:
                is_turned = rival.line[0] != played.line[0]
                played = rival._replace(line=played.line) if is_turned else rival
            elif rival.score > played.score:
                # This search thinks better of the move than hindsight does: is another better?
                rival = self._search(board, others)
        return played, rival if rival.is_exact else self._in_hindsight(rival, board)

    def _look_deeper(self, board: Board, played: Value, rival: Value) -> tuple[Value, Value]:
        """Hindsight and a search err apart, so one deeper search weighs both moves alike."""
        depth = min(self._depth + _DEEPER, 60)
        moves = [rival.line[0]] + [played.line[0]] * (not played.is_exact)
        found = {each.move: each for each in self._engine.analyze(board, depth=depth, moves=moves)}
        if deeper := found.get(played.line[0]):
            played = Value.of(deeper, deeper.exact)
        if deeper := found.get(rival.line[0]):
            rival = Value.of(deeper, deeper.exact)
        return played, rival if rival.is_exact else self._in_hindsight(rival, board)

    def _from_book(self, board: Board, played: Value) -> tuple[Value, Value] | None:
        """The book has searched more deeply than the review would."""
        if not self._book or self._is_nearly_solved(board):
            return None
        if not (scores := grown_scores(self._book, board, self._depth)):
            return None
        rival = Value(round(max(scores.values()), 2), False, _best_line(self._book, board))
        after = board.play(played.line[0]).canonical()
        for move, score in scores.items():
            if board.play(move).canonical() == after:
                return played._replace(score=round(score, 2), is_exact=False), rival
        if rival.score - played.score >= MISTAKE:
            return self._look_deeper(board, played, rival)
        return played._replace(score=min(played.score, rival.score)), rival

    def _in_hindsight(self, value: Value, board: Board) -> Value:
        """A line that transposes into the game is worth what the game's position is."""
        for made, move in enumerate(value.line, 1):
            board = board.play(move)
            if (score := self._later.get(board.canonical())) is not None:
                return value._replace(score=min(value.score, 0 - score if made % 2 else score))
        return value

    def _is_nearly_solved(self, board: Board) -> bool:
        """Only our own engine can be told how many nodes to spend."""
        return board.empties <= self._solved + _NEARLY_SOLVED * isinstance(self._engine, Engine)

    def _search(self, board: Board, moves: list[Move] | None = None) -> Value:
        if board.empties <= self._solved or board.is_over():
            result = self._engine.solve(board, moves=moves)
            return Value.of(result, result.exact)
        if must_pass(board):
            return self._search(board.play(PASS)).before(PASS)
        if self._is_nearly_solved(board):
            nodes = 2 << min(self._solved, 40)  # That is twice what the last full proof takes.
            result = self._engine.solve(board, moves=moves, nodes=nodes)
            return Value.of(result, result.exact)
        # Unlike `search`, `analyze` makes no mistakes on purpose when the engine has a level.
        (result,) = self._engine.analyze(board, best=1, depth=self._depth, moves=moves)
        return Value.of(result, result.lower == 64)


def _book_of(engine: BaseEngine) -> Book | None:
    """Whoever names another engine or other weights wants that opinion, and not our book's."""
    if not isinstance(engine, Engine):
        return None
    if engine._book:
        return copy.copy(engine._book)
    return None if engine._weights or engine._evaluation else Book.built_in()


def _best_line(book: Book, board: Board) -> tuple[Move, ...]:
    line: list[Move] = []
    while len(line) < _BOOK_LINE and (scores := grown_scores(book, board, 0)):
        line.append(max(scores, key=scores.__getitem__))
        board = board.play(line[-1])
    return tuple(line)
