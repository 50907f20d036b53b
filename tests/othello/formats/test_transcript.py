import io
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipstakes import othello

MUST_PASS = "f5f6d3g5h5h4f7h6"


def transcripts(text):
    return [game.transcript() for game in othello.read_games(io.StringIO(text))]


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3\nc4c3",
        "My games, 2024\r\n\r\nF5 D6, C3 D3  # a comment\r\n\r\n1. c4 c3\r\n",
        "1. f5 d6\n2. c3\nd3\n\nc4c3",
        '\uff465d6c3d3\n"c4c3"',
    ],
)
def test_ordinary_text_reads_like_clean_text(text):
    assert transcripts(text) == ["f5d6c3d3", "c4c3"]


def test_passes_are_put_in_and_may_be_spelled_out():
    implied, spelled = othello.read_games(io.StringIO(f"{MUST_PASS}c5\n{MUST_PASS} -- c5"))
    assert implied == spelled == pickle.loads(pickle.dumps(implied))
    assert implied.moves[8] == othello.PASS
    assert list(implied.boards())[::10] == [implied.start, implied.board]


def test_a_line_may_start_from_a_board():
    start = othello.Board.from_moves("f5")
    text = f"{start.to_text()} d6c3\n{start.to_text()}; D6:+0;"
    played, position = othello.read_games(io.StringIO(text))
    assert (played.start, played.board) == (start, othello.Board.from_moves("f5d6c3"))
    assert (position.board, position.moves) == (start, [])


def test_an_error_comes_after_the_good_games_and_names_its_place(tmp_path):
    (tmp_path / "games.txt").write_text("f5d6\n\nf5d6a1\n")
    games = othello.read_games(tmp_path / "games.txt")
    assert next(games).transcript() == "f5d6"
    with pytest.raises(othello.IllegalMoveError, match=r"games.txt: game 2, line 3: move 3.*a1"):
        next(games)


@pytest.mark.parametrize("content", [b"Dear reader,\nhello.", b"\x89PNG\r\n\x1a\n\0\0\0"])
def test_other_files_are_refused(content):
    with pytest.raises(ValueError, match="no format"):
        list(othello.read_games(io.BytesIO(content)))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.binary() | st.text("f5d6c3pa-XO;1. \n").map(str.encode))
def test_any_content_gives_legal_games_or_a_value_error(content):
    games = []
    with suppress(ValueError):
        games += othello.read_games(io.BytesIO(content), on_error=lambda _: None)
    for game in games:
        assert othello.Game(game.moves, game.start).board == game.board


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("openings/xot-large.txt", 10_784),
        ("obf/hard-20.obf", 276),
        ("obf/fforum-60-79.obf", 20),
        ("transcripts/playok_paste_example.txt", 1),
    ],
)
def test_real_files(data, name, count):
    assert len(list(othello.read_games(data / name))) == count
