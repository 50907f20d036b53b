"""An exercise: a position, the answers that count, and the replies. Files hold them as they are."""

from typing import Literal, NamedTuple

import msgspec

from flipstakes import othello
from flipstakes._support.arguments import whole_number
from flipstakes.othello import PASS, Board, Engine, Game, Move, Problem, ReviewedMove
from flipstakes.othello._internal import GRADES, PUZZLE_EMPTIES, changes_outcome, must_pass


class Exercise(msgspec.Struct, frozen=True, omit_defaults=True):
    """The person plays the side to move after the `given` moves of `line`."""

    kind: Literal["puzzle", "mistake", "drill", "lesson"]
    board: str
    line: tuple[str, ...] = ()
    """The answers and the replies, with passes. A puzzle's come from the solver instead."""
    given: int = 0
    others: tuple[tuple[int, str], ...] = ()
    """A repertoire's other moves, by their places in `line`. They are neither right nor wrong."""
    played: str = ""
    """The mistake that is being tried again."""
    score: float = 0
    """That of the best move."""
    loss: float = 0
    """The discs that `played` lost."""
    exact: bool = True
    grade: int = 0
    source: str = ""

    @classmethod
    def of_puzzle(cls, puzzle: Problem) -> "Exercise":
        facts = (puzzle.score or 0, 0, True, puzzle.grade or 1, puzzle.source)
        return cls("puzzle", puzzle.board.to_text(), (), 0, (), "", *facts)

    @classmethod
    def of_mistake(cls, move: ReviewedMove, source: str) -> "Exercise":
        facts = (str(move.move), move.best_score, move.loss, move.exact, 0, source)
        return cls("mistake", move.board.to_text(), (str(move.best),), 0, (), *facts)

    @property
    def key(self) -> str:
        """The same for the same task, wherever it comes from."""
        line = self.line if self.kind == "drill" else ()
        return " ".join([self.kind, self.board, str(self.given), *line])

    def start(self) -> Game:
        """Raises `ValueError` if the fields, which may come from a file, make no exercise."""
        whole = Game(self.line, board := Board.from_text(self.board))
        if self.kind == "puzzle":
            whole_number("a puzzle's empty squares", board.empties, 1, PUZZLE_EMPTIES[1])
            whole_number("grade", self.grade, 1, len(GRADES))
        else:
            whole_number("given", self.given, 0, len(self.line) - 1)
        if self.kind == "mistake":
            board.play(self.played)
        game = Game(whole.moves[: self.given], board)
        if game.board.legal_moves() in ([], [PASS]) or len(whole.moves) != len(self.line):
            raise ValueError("an exercise lacks a move to play")
        return game


class Ruling(NamedTuple):
    """What an answer leads to."""

    status: Literal["wrong", "aside", "right", "solved"]
    moves: list[Move]
    """The answer, and unless it is wrong all that follows until the person is to move again."""
    review: ReviewedMove | None = None


def best_answer(exercise: Exercise, game: Game) -> Move:
    if exercise.kind == "puzzle":
        return Engine(hash_mb=1).solve(game.board).pv[0]
    return Move(exercise.line[len(game.moves)])


def judge(exercise: Exercise, game: Game, move: Move) -> Ruling:
    """`game` is the exercise so far, and `move` is legal at its end."""
    board, made = game.board, len(game.moves)
    if exercise.kind == "puzzle":
        review = _reviewed(board, move)
        if changes_outcome(review):
            return Ruling("wrong", [move], review)
        return _answered(board, list(review.line), review)
    line = list(map(Move, exercise.line[made:]))
    if move == line[0]:
        return _answered(board, line)
    if exercise.kind == "mistake":
        # The review's word stands for the move that it marked, so the two never disagree.
        review = _reviewed(board, move)
        is_wrong = bool(review.mark) or move == Move(exercise.played)
        return Ruling("wrong" if is_wrong else "solved", [move], review)
    if (made, str(move)) in exercise.others:
        return Ruling("aside", [move])
    return Ruling("wrong", [move], _reviewed(board, move) if exercise.kind == "lesson" else None)


def _reviewed(board: Board, move: Move) -> ReviewedMove:
    return othello.review(Game([move], board), engine=Engine(hash_mb=16)).moves[-1]


def _answered(board: Board, line: list[Move], review: ReviewedMove | None = None) -> Ruling:
    side = board.turn
    for made, move in enumerate(line, 1):
        board = board.play(move)
        if board.turn == side and not must_pass(board) and made < len(line):
            return Ruling("right", line[:made], review)
    return Ruling("solved", line, review)
