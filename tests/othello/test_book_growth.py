import copy
import io
import itertools
import pickle
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from flipstakes import arena, othello
from flipstakes._core import StopToken
from flipstakes._session.othello.opponent import start_opponent
from flipstakes._support.locks import Claim
from flipstakes.othello import Board, Book, Engine, Game
from flipstakes.othello._book import file
from flipstakes.othello._book.lookup import distinct_moves

SAMPLES = Path(__file__).parents[1] / "samples"


def scores(book, board):
    return {each.move: each.score for each in book.moves(board)}


def walk(book, board):
    """Every position of the book under `board`, with its moves."""
    found, todo = {}, [board]
    while todo:
        board = todo.pop().canonical()
        if board not in found and (moves := scores(book, board)):
            found[board] = moves
            todo += map(board.play, moves)
    return found


def contents(path, board=None):
    with Book(path) as book:
        return walk(book, board or Board())


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    path = tmp_path_factory.mktemp("grown") / "book"
    assert othello.grow_book(path, positions=300, depth=2, jobs=1) == 300
    return path


def test_scores_are_the_negamax_of_the_leaves_searches(grown):
    positions, engine = contents(grown), Engine(hash_mb=1)

    def naive(board, move):
        if (after := board.play(move).canonical()) in positions:
            return -max(naive(after, reply) for reply in positions[after])
        return engine.analyze(board, depth=2, moves=[move])[0].score

    assert len(positions) == 300
    for board, moves in positions.items():
        assert moves == {move: naive(board, move) for move in moves}


def test_no_move_that_is_left_out_beats_a_leaf(grown):
    positions, engine, checked = contents(grown), Engine(hash_mb=1), 0
    for board, moves in positions.items():
        listed = {board.play(move).canonical(): score for move, score in moves.items()}
        if leaves := [score for after, score in listed.items() if after not in positions]:
            for result in engine.analyze(board, depth=2):
                checked += 1
                is_listed = board.play(result.move).canonical() in listed
                assert is_listed or result.score <= min(leaves)
    assert checked > 1000


def test_good_lines_grow_longer_than_poor_ones(grown):
    with Book(grown) as book:
        board = Board.from_moves("f5")
        best, *_, worst = (walk(book, board.play(each.move)) for each in book.moves(board))
    assert len(best) > 4 * len(worst)
    assert min(each.empties for each in best) < min((each.empties for each in worst), default=58)


def test_a_high_cost_for_a_disc_grows_longer_lines(grown, tmp_path):
    othello.grow_book(tmp_path / "book", positions=300, depth=2, disc_cost=16)
    narrow, broad = contents(tmp_path / "book"), contents(grown)
    assert len(narrow) == len(broad)
    assert min(each.empties for each in narrow) <= min(each.empties for each in broad) - 5


def test_growth_from_a_position_does_not_depend_on_the_rest_of_the_book(grown, tmp_path):
    board, path = Board.from_moves("f5f4f3f6d3f2g6c3b3b2"), shutil.copy(grown, tmp_path)
    othello.grow_book(path, positions=900, depth=2)
    for each in (path, tmp_path / "new"):
        othello.grow_book(each, positions=100, board=board, depth=2)
    assert contents(path, board) == contents(tmp_path / "new", board)


def test_a_book_grows_from_several_positions_at_once(tmp_path):
    boards = [game.board for game in othello.generate_openings(12, moves=8, depth=2)]
    again = boards[0].transformed(3)
    assert othello.grow_book(tmp_path / "book", positions=12, board=[again, *boards], depth=2) == 12
    assert [len(contents(tmp_path / "book", board)) for board in boards] == [1] * 12
    othello.grow_book(tmp_path / "book", positions=200, board=iter(boards), depth=2)
    sizes = [len(contents(tmp_path / "book", board)) for board in boards]
    assert sum(sizes) == 212
    assert min(sizes) >= 5


def test_any_number_of_jobs_grows_the_same_book(grown, tmp_path):
    othello.grow_book(tmp_path / "book", positions=300, depth=2, jobs=3)
    assert contents(tmp_path / "book") == contents(grown)


@pytest.mark.parametrize("name", ["f5f6d3g5h5h4f7h6", "late"])
def test_passes_and_the_end_of_the_game(tmp_path, name):
    board = Board.from_moves("" if name == "late" else name)
    while name == "late" and board.empties > 6:
        board = board.play(board.legal_moves()[0])
    added = othello.grow_book(
        tmp_path / "book", positions=5000 if name == "late" else 9, board=board, depth=1
    )
    with Book(tmp_path / "book") as book:
        best = book.moves(board)[0]
    if name == "late":  # The whole tree is grown, and then there is nothing to add.
        assert added < 5000
        assert best.score == Engine().solve(board).score
    else:
        assert (added, best.move) == (9, othello.PASS)


def test_an_interrupted_growth_keeps_its_searches_and_goes_on(tmp_path):
    def interrupt(added):
        if added == 37:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        othello.grow_book(tmp_path / "book", time=60, depth=2, on_progress=interrupt)
    assert len(contents(tmp_path / "book")) == 37
    assert othello.grow_book(tmp_path / "book", positions=13, depth=2) == 13
    assert len(contents(tmp_path / "book")) == 50


def test_a_book_keeps_the_depth_at_which_it_first_grew(grown, tmp_path):
    path = shutil.copy(grown, tmp_path)
    for depth in (1, 3):
        with pytest.raises(ValueError, match=f"book: the book grows at depth 2, not {depth};"):
            othello.grow_book(path, positions=9, depth=depth)
    assert contents(path) == contents(grown)
    assert othello.grow_book(path, positions=9, depth=2) == 9


def test_the_built_in_book_does_not_grow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="grow a copy of"):
        othello.grow_book("builtin", positions=1)
    assert not list(tmp_path.iterdir())


def test_a_released_book_grows_and_keeps_its_games(tmp_path):
    path = shutil.copy(SAMPLES / "othello-book-v1.sqlite", tmp_path)
    othello.grow_book(path, positions=12, depth=4)
    othello.build_book([Game("f5f4")], path, depth=0)
    with Book(path) as book:
        assert (book.games, book.positions) == (5, 12)
        assert [each.games for each in book.moves(Board.from_moves("f5"))] == [3, 1, 1]


def test_the_frozen_sample_of_version_2():
    with Book(SAMPLES / "othello-book-v2.sqlite") as book:
        assert (book.games, book.positions) == (4, 12)
        found = book.moves(Board.from_moves("f5"))
    assert [(str(each.move), each.games, each.score) for each in found] == [
        ("d6", 3, 0.6875),
        ("f6", 1, -0.1875),
        ("f4", 0, -1.9375),
    ]


@pytest.mark.parametrize(
    "moves", [b"", b"\x00\x00\x00", b"\xff\x00\x00", b"\x13\x00", b"\x13\xff\x7f", "text", None]
)
def test_a_damaged_row_is_refused(grown, tmp_path, moves):
    path = shutil.copy(grown, tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE grown SET moves = ?", [moves])
    before = Path(path).read_bytes()
    for use in (contents, lambda path: othello.grow_book(path, positions=1)):
        with pytest.raises(ValueError, match="damaged"):
            use(path)
    assert Path(path).read_bytes() == before


def test_bad_requests_make_no_file(tmp_path):
    with pytest.raises(ValueError, match="needs a limit"):
        othello.grow_book(tmp_path / "book")
    with pytest.raises(ValueError, match="depth"):
        othello.grow_book(tmp_path / "book", time=1, depth=0)
    with pytest.raises(ValueError, match="disc_cost"):
        othello.grow_book(tmp_path / "book", time=1, disc_cost=65)
    for boards, found in (([], "none"), (itertools.repeat(Board()), "more")):
        with pytest.raises(ValueError, match=f"1 to 100,000 positions, but was given {found}"):
            othello.grow_book(tmp_path / "book", time=1, board=boards)
    for board in ("f5", 3, [Board(), "f5"]):
        with pytest.raises(TypeError, match="board"):
            othello.grow_book(tmp_path / "book", time=1, board=board)
    with Claim(tmp_path / "book"), pytest.raises(BlockingIOError, match="another command"):
        othello.grow_book(tmp_path / "book", time=1)
    assert not list(tmp_path.iterdir())


def test_an_engine_plays_the_best_move_of_its_book(grown):
    engine, positions = Engine(book=grown), contents(grown)
    for each in (engine, copy.copy(engine), pickle.loads(pickle.dumps(engine))):
        for board, moves in list(positions.items())[:40]:
            result = each.search(board.transformed(5), depth=1)
            after = board.transformed(5).play(result.move).canonical()
            (score,) = {moves[move] for move in moves if board.play(move).canonical() == after}
            assert (result.score, result.nodes, result.depth) == (score, 0, 2)
            assert score == max(moves.values())
    assert engine.search(Board(), depth=1, moves=["c4"]).nodes
    assert Engine().search(Board(), depth=1).nodes
    with pytest.raises(TypeError, match="book must be"):
        Engine(book=3)


def given_away(book, game, plies):
    """By each side, in the first so many moves."""
    lost = dict.fromkeys(othello.Color, 0)
    for board, move in list(zip(game.boards(), game.moves, strict=False))[:plies]:
        if known := scores(book, board):
            lost[board.turn] += max(known.values()) - known[move]
    return lost.values()


def test_levels_vary_within_one_allowance_for_each_game():
    with Book.built_in() as book:
        reached, replies, losses = set(), set(), []
        for seed in range(30):
            engine, games = Engine(hash_mb=1, level=6, seed=seed, book=book), [Game(), Game()]
            for index in range(2):
                while (found := engine.search(games[index].board)).nodes == 0:
                    games[index] = games[index].play(found.move)
            game, again = games
            assert again.moves == game.moves
            losses += given_away(book, game, 60)
            reached.add(game.board.canonical())
            replies.add(game.transcript()[:4])
    assert 2.5 < max(losses) <= 3
    assert len(reached) > 2
    assert replies == {"f5d6", "f5f6"}


def test_play_uses_the_book_from_level_6(monkeypatch):
    def refuse(*_, **__):
        raise ValueError("it searched")

    monkeypatch.setattr(Engine, "search", refuse)
    assert str(start_opponent("level=6", Board()).choose(Game("f5"), 1, StopToken())) in (
        "d6",
        "f6",
    )
    with pytest.raises((ValueError, RuntimeError), match="it searched"):
        start_opponent("level=5", Board()).choose(Game("f5"), 1, StopToken())


def test_a_match_takes_the_word_builtin_and_an_engine_with_a_book(tmp_path):
    with Book.built_in() as book:
        players = ["random book=builtin", Engine(level=1, book=book)]
        arena.match(players, games=2, openings=[Game("f5")], out=tmp_path / "run.jsonl")
        for game in othello.read_games(tmp_path / "run.jsonl"):
            assert max(given_away(book, game, 4)) <= 3


def test_nboard_gives_book_lines(grown):
    replies = io.StringIO()
    commands = io.StringIO("move F5\nmove D6\nhint 5\ngo\n")
    othello.serve("nboard", Engine(book=grown), depth=1, commands=commands, replies=replies)
    *hints, chosen = (
        line.split()[:3] for line in replies.getvalue().splitlines() if line[:4] in ("book", "sear")
    )
    with Book(grown) as book:
        known = book.moves(Board.from_moves("f5d6"))
    lines = [["book", str(each.move).upper(), f"{each.score:.2f}"] for each in known]
    assert (hints[: len(lines)], chosen) == (lines, lines[0])
    assert sorted(line[1][:2] for line in hints) == ["C3", "C4", "C5", "C6", "C7"]


class Shifted(othello.Engine):
    """Stands for other weights: it thinks half a disc better of every move."""

    fingerprint = "shifted"

    def analyze(self, board, **limits):
        found = super().analyze(board, **limits)
        return [SimpleNamespace(pv=each.pv, score=each.score + 0.5) for each in found]


def leaves_are_scored_by(path, engine, depth):
    with closing(sqlite3.connect(path)) as book:
        rows = {file.board_of(key): moves for key, moves, _ in book.execute("SELECT * FROM grown")}
    for board, moves in rows.items():
        scores = dict(file.unpack_moves(board, moves))
        outside = [
            m for m in distinct_moves(board).values() if board.play(m).canonical() not in rows
        ]
        for move in (m for m in scores if board.play(m).canonical() not in rows):
            engine.clear()
            (best,) = engine.analyze(board, best=1, depth=depth, moves=outside)
            if scores[move] != best.score:
                return False
    return True


def test_growing_with_other_weights_first_scores_the_leaves_again(tmp_path):
    path, seen = tmp_path / "book", []
    othello.build_book([othello.Game("f5f4e3")], path, depth=2)
    othello.grow_book(path, positions=40, depth=1)
    assert not leaves_are_scored_by(path, Shifted(), 1)

    def stop(done, total):
        if done == 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        othello.grow_book(path, positions=0, depth=1, engine=Shifted(), on_rescore=stop)
    assert leaves_are_scored_by(path, othello.Engine(), 1)  # Nothing is mixed meanwhile.
    grow = partial(othello.grow_book, path, positions=0, depth=1, engine=Shifted())
    grow(on_rescore=lambda done, _: seen.append(done))
    assert seen[0] == 11
    assert leaves_are_scored_by(path, Shifted(), 1)
    with closing(sqlite3.connect(path)) as book:
        assert book.execute("SELECT DISTINCT weights FROM scores").fetchall() == [("shifted",)]
    grow(on_rescore=pytest.fail)


def test_a_missing_position_is_damage(tmp_path):
    othello.grow_book(path := tmp_path / "book", positions=2, depth=1)
    with closing(sqlite3.connect(path, isolation_level=None)) as book:
        book.executescript("DROP TABLE grown; CREATE TABLE grown (position, moves, depth)")
        book.execute("INSERT INTO grown VALUES (NULL, x'000000', 1)")
    with pytest.raises(ValueError, match="damaged: a position is missing"):
        othello.grow_book(path, positions=1, depth=1)


def test_the_sample_of_version_3_opens_and_knows_its_weights(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "samples" / "othello-book-v3.sqlite", tmp_path)
    with othello.Book(path) as book:
        assert (book.games, book.positions) == (1, 5)
        assert [(str(each.move), each.wins) for each in book.moves(othello.Board())] == [("f5", 1)]
    othello.grow_book(path, positions=1, depth=2, engine=Shifted(), on_rescore=pytest.fail)
