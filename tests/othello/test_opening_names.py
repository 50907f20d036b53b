"""The names of openings, against the lists that Zebra and NBoard ship."""

import re
from pathlib import Path

import pytest

from flipstakes import othello

TABLE = Path(othello.__file__).with_name("opening-names.txt")
TIGER = "f5d6c3d3c4"


def words(name):
    return set(re.findall(r"\w+", name.casefold()))


def test_every_name_is_in_a_published_list(data):
    published = {}
    for program in ("zebra", "nboard"):
        text = (data / "openings" / f"named_{program}.txt").read_text("latin-1")
        for moves, name in re.findall(r"^((?:[A-Ha-h][1-8])+) +(.+)", text, re.M):
            published.setdefault(othello.Board.from_moves(moves).canonical(), []).append(name)
    for line in TABLE.read_text("ascii").splitlines():
        board = othello.Board.from_moves(line.split()[0])
        ours = words(othello.opening_name(board))
        assert any(ours <= words(name) for name in published[board.canonical()]), line


def test_each_line_gets_its_own_name_in_every_orientation():
    rows = [line.split(" ", 1) for line in TABLE.read_text("ascii").splitlines()]
    assert len({name for _, name in rows}) == len(rows) >= 70
    for moves, name in rows:
        game = othello.Game(moves)
        assert othello.opening_name(game) == name
        assert {othello.opening_name(game.board.transformed(each)) for each in range(8)} == {name}


def test_a_name_goes_by_position_and_stays_with_a_game():
    assert othello.opening_name(othello.Board.from_moves("f5d6c4d3c3")) == "Tiger"
    game = othello.Game(f"{TIGER}b5")
    assert (othello.opening_name(game.board), othello.opening_name(game)) == (None, "Tiger")
    assert othello.opening_name(othello.Game("f5")) is None
    with pytest.raises(TypeError, match="Board or a Game, not str"):
        othello.opening_name(TIGER)


def test_commands_show_the_name(cli, tmp_path):
    book, page = str(tmp_path / "book.sqlite"), tmp_path / "review.html"
    othello.build_book([othello.Game(f"{TIGER}f4")], book, depth=0)
    for command in (["analyze", TIGER, "--depth", "1"], ["book", "show", TIGER, "--book", book]):
        assert "Opening: Tiger" in cli("othello", *command).out
        assert cli("othello", *command, "--json").json["opening"] == "Tiger"
    review = cli("othello", "review", f"{TIGER}f4", "--depth", "1", "--html", str(page))
    assert "Opening: Tiger" in review.out
    assert "Opening: Tiger" in page.read_text("utf-8")
    games = cli("othello", "review", f"{TIGER}f4", "f5", "--depth", "1", "--json").json["games"]
    assert [game["opening"] for game in games] == ["Tiger", None]


def test_play_tells_the_name(cli):
    options = ["--black", "human", "--white", "human", "--plain"]
    assert "Opening: Perpendicular." in cli("othello", "play", *options, stdin="f5\nd6\n").out
