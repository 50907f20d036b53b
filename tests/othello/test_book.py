import pickle
import shutil
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path, PureWindowsPath

import pytest

from flipstakes import arena, othello
from flipstakes.othello import Board, Game
from flipstakes.othello._book.file import connect, uri_of
from flipstakes.othello._book_making.identity import record_if_new
from tests.processes import IS_WINDOWS

SAMPLE = Path(__file__).parents[1] / "samples" / "othello-book-v1.sqlite"


def game(moves, result="", black="", white=""):
    return Game(moves, headers={"Result": result, "Black": black, "White": white})


# The sample holds these. The second is a mirror image of the first, and the third transposes.
GAMES = [
    game("f5d6c3d3c4f4", "40-24", "Ann", "Bo"),
    game("e6f4c3c4d3d6", "32-32", "Bo", "Ann"),
    game("f5d6c4d3c3f4", "0-1"),
    game("f5f6"),
]


def counts(path, moves):
    with othello.Book(path) as book:
        found = book.moves(Board.from_moves(moves))
    return {str(each.move): (each.games, each.wins, each.draws, each.losses) for each in found}


@pytest.fixture(params=["new", "frozen"])
def path(request, tmp_path):
    if request.param == "frozen":
        return Path(shutil.copy(SAMPLE, tmp_path))
    awkward = tmp_path / ("a #%book" if IS_WINDOWS else "a ?#%book")
    assert othello.build_book(GAMES, awkward, depth=2) == 4
    return awkward


def test_moves_are_merged_over_symmetry_and_transposition(path):
    assert counts(path, "") == {"f5": (4, 1, 1, 1)}
    assert counts(path, "f5") == {"d6": (3, 1, 1, 1), "f6": (1, 0, 0, 0)}
    assert counts(path, "e6f4") == {"c3": (2, 1, 1, 0), "d3": (1, 0, 0, 1)}
    assert counts(path, "f5d6c3d3c4") == {"f4": (3, 1, 1, 1)}
    assert counts(path, "f5f4") == {}
    with othello.Book(path) as book:
        assert abs(book.moves(Board())[0].score) <= 64


def test_no_game_counts_twice(path):
    again = [*GAMES, game("f5d6c3d3c4f4"), game("e6f4c3c4d3d6", "", "ANN", "bo")]
    assert othello.build_book(again, path, depth=0) == 0
    named = [game("f5f6", "", "Cy", "Di"), game("f5f6", "", "Ed", "Flo")]
    assert othello.build_book(named, path, depth=0) == 1
    assert counts(path, "f5")["f6"][0] == 2
    with othello.Book(path) as book:
        assert book.games == 5


def test_an_accent_saved_either_way_is_one_player(tmp_path):
    games = [game("f5", "", name, "Bo") for name in ("Ren\xe9", "Rene\u0301")]
    assert othello.build_book(games, tmp_path / "book", depth=0) == 1
    assert len(othello.ReviewSummary(othello.review_many(games, depth=1, jobs=1)).players) == 2


def test_real_games_agree_with_a_plain_count_in_either_format(data, tmp_path):
    games = list(othello.read_games(data / "wthor" / "WTH_1980.wtb"))
    path = tmp_path / "book"
    assert othello.build_book(games, path, depth=0) == len(games)
    assert othello.build_book(othello.read_games(data / "pgn" / "WTH_1980.pgn"), path, depth=0) == 0
    plain = Counter()
    for each in games:
        boards = [board.canonical() for board in islice(each.boards(), 21)]
        plain.update(pairwise(boards))
    with othello.Book(path) as book:
        found = {
            (board, board.play(each.move).canonical()): each.games
            for board, _ in plain
            for each in book.moves(board)
        }
    assert found == plain


def test_scores_are_for_the_mover_and_later_builds_fill_them_in(tmp_path):
    path, wipe_out = tmp_path / "book", Game("e6f4e3f6g5d6e7f5c5")
    before_the_end = list(wipe_out.boards())[-2]
    for depth, score in ((0, None), (1, 64)):
        othello.build_book([wipe_out], path, depth=depth)
        with othello.Book(path) as book:
            assert book.moves(before_the_end) == [
                othello.BookMove(wipe_out.moves[-1], 1, 1, 0, 0, score)
            ]


def test_a_failed_build_changes_nothing(path):
    def games():
        yield Game("f5f4")
        raise ValueError("a bad game")

    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    for target in (path, path.with_name("new")):
        with pytest.raises(ValueError, match="a bad game"):
            othello.build_book(games(), target)
    with pytest.raises(ValueError, match="keeps 20 moves"):
        othello.build_book(GAMES, path, moves=30)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 5", "version 5"),
        ("PRAGMA user_version = 2", "no table grown"),
        ("PRAGMA application_id = 0", "not a Flipstakes book"),
        ("DROP TABLE moves", "damaged"),
        (None, "not a Flipstakes book"),
    ],
)
def test_other_files_are_refused_and_left_alone(tmp_path, change, cause):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    if change:
        with closing(sqlite3.connect(path)) as database:
            database.execute(change)
    else:
        path.write_text("f5d6\n")
    before = path.read_bytes()
    for use in (othello.Book, lambda path: othello.build_book(GAMES, path)):
        with pytest.raises(ValueError, match=cause):
            use(path)
    assert path.read_bytes() == before


def test_players_follow_the_book_and_then_play_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "f5f6d3g5h5h4f7h6c5"
    othello.build_book([Game(line)], "odd.sqlite", depth=1)
    Path("start.txt").write_text("f5f6d3")
    players = ["depth=2 book=odd.sqlite", "random book=odd.sqlite"]
    arena.match(players, games=2, openings="start.txt", out="run.jsonl")
    games = list(othello.read_games("run.jsonl"))
    assert [(g.transcript()[:18], g.board.is_over()) for g in games] == [(line, True)] * 2
    with pytest.raises(ValueError, match="not a Flipstakes book"):
        arena.match(["depth=1 book=start.txt", "random"], games=2)


@pytest.mark.parametrize("lost", [1, 3000, 4096])
def test_a_book_that_is_cut_short_is_refused(path, lost):
    path.write_bytes(path.read_bytes()[:-lost])
    for use in (othello.Book, lambda path: othello.build_book(GAMES, path)):
        with pytest.raises(ValueError, match="damaged"):
            use(path)


@pytest.mark.parametrize("value", ["NULL", "'many'", "x'ff'", "-1e999", "CAST(x'ff' AS TEXT)"])
def test_any_edited_value_is_harmless_or_named(cli, tmp_path, value):
    with closing(sqlite3.connect(SAMPLE)) as frozen:
        query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        columns = frozen.execute(query).fetchall()
    for table, column in columns:
        path = Path(shutil.copy(SAMPLE, tmp_path))
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(f"UPDATE OR IGNORE {table} SET {column} = {value}")
        shown = cli("othello", "book", "show", "f5", "--book", path)
        if column in ("games", "wins", "draws", "losses") or (
            column == "score" and value != "NULL"
        ):
            assert "damaged" in shown.refusal
        built = cli("othello", "book", "build", "f5d6c5", "--book", path, "--depth", 1, "--jobs", 1)
        for done in (shown, built):
            assert done.status == 0 or str(path) in done.refusal, (table, column)


def test_readers_go_on_during_a_build_and_a_slow_one_costs_no_game(path):
    def games():
        for each in islice(othello.built_in_openings(), 8000):
            yield Game(each)
        assert counts(path, "") == {"f5": (4, 1, 1, 1)}
        slow.execute("BEGIN")
        slow.execute("SELECT count(*) FROM games").fetchone()
        letting_go.start()

    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as slow:
        letting_go = threading.Timer(1.5, slow.commit)  # longer than one of SQLite's own waits
        assert othello.build_book(games(), path, depth=0) == 8000
        letting_go.join()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("Łukasz", "Dvořák"), ("高梨", "Bo"), ("高梨", "為則")])
def test_a_game_that_passed_through_wthor_counts_once(tmp_path, names, order):
    original = game("f5d6", "1-0", *names)
    othello.write_games([original], tmp_path / "games.wtb")
    games = [original, *othello.read_games(tmp_path / "games.wtb")][::order]
    assert othello.build_book([*games, *games], tmp_path / "book", depth=0) == 1
    assert othello.build_book([game("f5d6", "", "村上", names[1])], tmp_path / "book", depth=0) == 1


def test_games_with_the_same_moves_cost_each_other_nothing(tmp_path):
    with closing(connect(tmp_path / "book", create=True)) as book:
        steps = []
        book.set_progress_handler(lambda: steps.append(None), 1)
        costs = []
        for number in range(300):
            steps.clear()
            assert record_if_new(book, game("f5d6", "", f"Player {number}", "Bo"))
            costs.append(len(steps))
    assert costs[-1] < 2 * costs[5]


def test_a_book_pickles_and_has_an_address_on_a_network_share(path):
    with othello.Book(path) as book, pickle.loads(pickle.dumps(book)) as twin:
        assert twin.moves(Board()) == book.moves(Board())
    assert uri_of(PureWindowsPath(r"\\host\share\a b")) == "file:////host/share/a%20b"
    assert uri_of(PureWindowsPath(r"C:\a#b")) == "file:///C:/a%23b"
