"""What a collection of games plays in the opening, as one game with variations."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from flipstakes._core.othello import Board
from flipstakes._support.arguments import whole_number
from flipstakes._support.text import counted
from flipstakes.othello._finding import find_games
from flipstakes.othello._formats import headers
from flipstakes.othello._game import Game
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import Note
from flipstakes.othello._vocabulary import PASS, Color, Move

MOVES = 20
LEAST = 2

_Outcomes: TypeAlias = list[int]
"""How many games Black won, drew and lost, and how many have no result."""


def opening_tree(games: Iterable[Game], moves: int = MOVES, least: int = LEAST) -> Game:
    """The first `moves` that at least `least` games played, the most played as the main line.

    Each move's comment has its games, and their results for the side that made it. Games are joined
    across transpositions and mirror images, and the tree is turned as most of them were. A position
    that two lines reach goes on in the more played one. The games' own variations do not count.
    """
    counts = _Counts(games, whole_number("moves", moves, 1, 60))
    least = whole_number("least", least, 1, 10**9)
    root = Node(counts.starts.most_common(1)[0][0] if counts.starts else Board())
    start = root.board.canonical()
    if others := sum(count for each, count in counts.starts.items() if each.canonical() != start):
        warnings.warn(
            f"the tree leaves out {counted(others, 'game')} of another start", stacklevel=2
        )
    continued: dict[Board, Node] = {}
    level = [(0, root)]
    while level:
        reached, level = sorted(level, key=lambda each: -each[0]), []
        for _, node in reached:
            first = continued.setdefault(node.board.canonical(), node)
            if first is node:
                for move, outcomes in counts.moves(node.board, least):
                    note = Note(_in_words(outcomes, node.board.turn))
                    level.append((sum(outcomes), node.branch(move, note)))
            elif first.children:
                line = "".join(str(each.move) for each in first.path() if each.move != PASS)
                node.note = Note(f"{node.note.comment}. It goes on as {line}")
    event = headers.TREE_EVENT.format(counted(counts.starts.total() - others, "game"))
    return root.game({"Event": event})


class _Counts:
    def __init__(self, games: Iterable[Game], length: int) -> None:
        self.starts: Counter[Board] = Counter()
        self._as_played: Counter[tuple[Board, int]] = Counter()
        self._joined: dict[tuple[Board, Board], _Outcomes] = defaultdict(lambda: [0, 0, 0, 0])
        lines: Counter[tuple[Board, bytes, int]] = Counter()
        for game in find_games(games):
            self.starts[game._start] += 1
            end, outcome = length, headers.outcome(game)
            while (passes := game._moves.count(PASS, 0, end)) > end - length:
                end = length + passes
            lines[game._start, game._moves[:end], 3 if outcome is None else 1 - outcome] += 1
        usual = self.starts.most_common(1)[0][0].canonical() if self.starts else None
        for (board, moves, column), count in lines.items():
            if (before := board.canonical()) == usual:
                for move in moves:
                    self._as_played[board, move] += count
                    after = (board := board.play(move)).canonical()
                    self._joined[before, after][column] += count
                    before = after

    def moves(self, board: Board, least: int) -> list[tuple[Move, _Outcomes]]:
        """The most played first. Of mirror images, the one that most games chose stands for all."""
        before, found = board.canonical(), {}
        for move in sorted(board.legal_moves(), key=lambda move: -self._as_played[board, move]):
            step = before, board.play(move).canonical()
            if step not in found and sum(self._joined.get(step, ())) >= least:
                found[step] = move, self._joined[step]
        return sorted(found.values(), key=lambda each: -sum(each[1]))


def _in_words(outcomes: _Outcomes, mover: Color) -> str:
    won, drawn, lost = outcomes[:3] if mover is Color.BLACK else outcomes[2::-1]
    results = f": {won} won, {drawn} drawn, {lost} lost" if won + drawn + lost else ""
    return counted(sum(outcomes), "game") + results
