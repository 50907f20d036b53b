"""Finds puzzles in games, and writes them as a file or as a sheet to print."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from flipstakes._core.othello import Board
from flipstakes._support.arguments import instance, instances, one_of, whole_number, wrong_type
from flipstakes._support.files import StrPath, atomic_writer, write_text
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import Phrase, _, joined, pgettext
from flipstakes.othello._engine import Engine
from flipstakes.othello._finding import sides_of
from flipstakes.othello._formats.obf import Problem, line_of
from flipstakes.othello._game import Game
from flipstakes.othello._openings import built_in_openings
from flipstakes.othello._svg import svg
from flipstakes.othello._vocabulary import PASS, Color, Move
from flipstakes.othello._words import SIDES

EMPTIES = (6, 14)
GRADES = {1: _("Easy"), 2: _("Medium"), 3: _("Hard")}
MOST_ON_A_SHEET = 1000
_FEWEST_EMPTIES, _MOST_EMPTIES = 3, 24
_LEVEL = 6.5
"""Its games are close, and still varied."""


def puzzles(
    games: Iterable[Game] | None = None,
    *,
    empties: tuple[int, int] = EMPTIES,
    player: str | None = None,
    seed: int = 0,
) -> Iterator[Problem]:
    """Yields endgames in which only one move keeps the win, or only one the draw.

    Each has the exact score of every move, the answer first, and a grade. `empties` is the least
    and the most empty squares. A game gives one puzzle at most, which `seed` chooses; but with
    `player`, it gives each one that this player missed. Without `games`, the engine plays them,
    without end. No position comes twice, even turned or mirrored.

    Raises:
        ValueError: For a `player` without `games`.

    Example:
        >>> from flipstakes import othello
        >>> puzzle = next(othello.puzzles(empties=(6, 6)))
        >>> puzzle.board.empties, puzzle.score >= 0
        (6, True)
    """
    if not isinstance(empties, tuple | list) or len(empties) != 2:
        raise wrong_type("empties", "a pair of numbers", empties)
    least = whole_number("empties", empties[0], _FEWEST_EMPTIES, _MOST_EMPTIES)
    sizes = range(least, whole_number("the end of empties", empties[1], least, _MOST_EMPTIES) + 1)
    random = Random(whole_number("seed", seed, 0, 2**64 - 1))
    if games is None and player is not None:
        raise ValueError("a player's puzzles need the player's games")
    given = _own_games(random, least) if games is None else instances("games", games, Game)
    if player is None:
        return _found_in(((game, None) for game in given), sizes, random)
    sides = sides_of(instance("player", player, str))
    return _found_in(((game, sides(game)) for game in given), sizes, random)


def missed_puzzles(games: Iterable[tuple[Game, list[Color]]]) -> Iterator[Problem]:
    """Those that the given sides of each game missed."""
    return _found_in(games, range(EMPTIES[0], EMPTIES[1] + 1), Random(0))


def _found_in(
    games: Iterable[tuple[Game, list[Color] | None]], sizes: range, random: Random
) -> Iterator[Problem]:
    """A game that comes with sides gives the puzzles that those sides missed."""
    searcher, seen = Engine(hash_mb=16)._searcher, set()
    for game, sides in games:
        played: list[Move | None] = [*game.moves, None]
        positions = [
            (board, move if sides else None)
            for board, move in zip(game.boards(), played, strict=True)
            if board.empties in sizes and board.canonical() not in seen
            if sides is None or (move is not None and board.turn in sides)
        ]
        if sides is None:
            random.shuffle(positions)
        for index, results, grade in searcher.puzzles(positions, sides is None):
            board = positions[index][0]
            seen.add(board.canonical())
            scores = {each.pv[0]: each.lower for each in results}
            yield Problem(board, results[0].lower, scores, grade, source_of(game, board))


def write_puzzles(problems: Iterable[Problem], path: StrPath, *, lang: str = "en") -> int:
    """Writes `problems` from `puzzles`, whole or not at all, and returns how many.

    A `path` that ends in `.obf` is a problem file. One that ends in `.html` is a sheet to print,
    with the answers on their own page, in the language `lang`: `en`, `ja` or `ko`. Any other suffix
    is a `ValueError`.
    """
    one_of("the suffix of path", suffix := Path(path).suffix.lower(), ".obf", ".html", ".htm")
    checked = map(_graded, instances("problems", problems, Problem))
    if suffix != ".obf":
        return _write_sheet(list(islice(checked, MOST_ON_A_SHEET + 1)), path, lang)
    written = 0
    with atomic_writer(path) as out:
        for written, problem in enumerate(checked, 1):  # noqa: B007
            out.write(line_of(problem).encode())
    return written


def task(board: Board, score: float) -> Phrase:
    side = SIDES[board.turn]
    if score > 0:
        return _("{side} to play and win", side=side)
    return _("{side} to play and draw", side=side)


def _graded(problem: Problem) -> Problem:
    if problem.grade not in GRADES:
        raise ValueError("problems must come from puzzles, which grades them")
    return problem


def _write_sheet(problems: list[Problem], path: StrPath, lang: str) -> int:
    from flipstakes._support.pages import render

    if not 1 <= len(problems) <= MOST_ON_A_SHEET:
        raise ValueError(f"a sheet holds from 1 to {MOST_ON_A_SHEET:,} puzzles")
    engine = Engine(hash_mb=16)
    entries = []
    for problem in sorted(problems, key=lambda each: each.grade or 0):
        best = engine.solve(problem.board)
        margin = best.lower // 2
        entries.append(
            {
                "picture": svg(problem.board, style="print", caption="", lang=lang),
                "task": task(problem.board, best.score),
                "grade": GRADES[problem.grade or 1],
                "answer": best.pv[0],
                "line": joined(
                    (pgettext("move", "pass") if m == PASS else m for m in best.pv[1:]), " "
                ),
                "result": f"{32 + margin}\N{EN DASH}{32 - margin}",
                "source": printable(problem.source),
            }
        )
    write_text(path, render("puzzles.html", lang=lang, puzzles=entries))
    return len(entries)


def _own_games(random: Random, least: int) -> Iterator[Game]:
    openings = built_in_openings()
    engine = Engine(hash_mb=1, level=_LEVEL, seed=random.getrandbits(64))
    while True:
        game = Game(random.choice(openings))
        moves, board = game.moves, game.board
        while board.empties > least and not board.is_over():
            moves.append(move := engine.search(board).pv[0])
            board = board.play(move)
        yield Game(moves)


def source_of(game: Game, board: Board | None = None) -> str:
    """Who played where, and the number of the move at `board`. It is stored, so it has no words."""
    black, white, event, date = (
        shorten(printable(game.headers.get(name, "")), 40)
        for name in ("Black", "White", "Event", "Date")
    )
    players = f"{black} \N{EN DASH} {white}" if black and white else ""
    move = f"#{game.start.empties - board.empties + 1}" if board and players else ""
    return " · ".join(filter(None, [players, event, date, move]))
