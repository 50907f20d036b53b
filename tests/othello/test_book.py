import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path

import pytest

from flipstakes import arena, othello
from flipstakes.othello import Board, Game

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
    assert othello.build_book(GAMES, tmp_path / "a ?#%book", depth=2) == 4
    return tmp_path / "a ?#%book"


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
        ("PRAGMA user_version = 2", "version 2"),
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
