import io
import pickle
import struct
import warnings

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from flipstakes import arena, othello
from flipstakes.othello import Game, Note

PASSING = Game("f5f6d3g5h5h4f7h6c5")
AWKWARD = [
    "}",
    "{",
    "]",
    "\\",
    "\n",
    "\n(;GM[2]",
    '\n[Event "x"]',
    "%5B",
    "%C2%85",
    "[%eval 1]",
    ";)",
]

words = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=4).map("".join)
numbers = st.none() | st.floats(-1e6, 1e6)
notes = st.builds(Note, words.map(str.strip), numbers, numbers) | st.just(Note())
names = st.text(st.characters(categories=["L", "N"]) | st.sampled_from(" '\"\\(),."), max_size=9)


def read(text):
    (game,) = othello.read_games(io.StringIO(text))
    return game


def written(game, format):
    othello.write_games([game], out := io.StringIO(), format=format)
    return out.getvalue()


@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf"])
@given(st.lists(notes, min_size=10, max_size=10), names, st.integers(0, 3), st.integers(4, 10))
@example(
    [Note(each) for each in AWKWARD if each == each.strip()] + [Note("a\n(;GM[2]")] * 2, "", 0, 10
)
def test_any_notes_and_names_survive(format, notes, name, begin, end):
    start = list(PASSING.boards())[begin]
    game = Game(PASSING.moves[begin:end], start, {"Black": f"A{name}z"}, notes[begin:end])
    back = read(written(game, format))
    assert (back, back.notes) == (game, game.notes)
    assert pickle.loads(pickle.dumps(read(written(game, format)))).notes == game.notes


@pytest.mark.parametrize(
    "text",
    [
        '[Event "A"]\n{Intro} 1. f5 (1. e6 {no}) f6 {Risky\n[%eval -1.5] [%emt 0:01:02.5]} *',
        "(;GM[Othello]GC[Intro]B[f5]W[F6/-1.50/1:02.5]C[Risky];)",
        "(;GM[2]C[Intro];B[fe](;C[Risky]W[ff]V[1.5];MT[62.5])(;W[df]C[no]))",
    ],
)
def test_notes_as_each_format_has_them(text):
    game = read(text)
    assert (game.notes, game.headers["Comment"]) == ([Note(), Note("Risky", -1.5, 62.5)], "Intro")


def test_notes_follow_their_moves_past_a_pass_that_was_left_out():
    game = read('[Event "A"]\nf5 f6 d3 g5 h5 h4 f7 h6?? c5 $1 ; last')
    assert [note.comment for note in game.notes[7:]] == ["??", "", "! last"]
    assert game.play("f4").notes == [*game.notes, Note()]
    with pytest.raises(ValueError, match="each of the 2 moves"):
        Game("f5d6", notes=[Note()])
    with pytest.raises(ValueError, match="score of a note"):
        Game("f5", notes=[Note(score=float("nan"))])


def test_a_format_without_notes_says_what_it_lost():
    with pytest.warns(UserWarning, match=r"comments \(1 game\), the times of moves"):
        written(Game("f5", notes=[Note("!", None, 2)]), "transcript")


def test_sgf_dates_and_fractional_results():
    with pytest.warns(UserWarning, match="Date"):
        assert "DT[2024]" in written(Game("f5", headers={"Date": "2024.??.??"}), "sgf")
    assert read("(;GM[2]RE[B+3.5];B[f5])").headers["Result"] == "1-0"
    assert read("(;GM[2]KM[0.5]RE[B+3.5];B[f5])").headers["Result"] == "34-30"


@pytest.mark.parametrize("kind", ["8", "s8r18", "8k", "8kr20"])
def test_the_type_of_a_ggf_game_is_kept_even_through_pgn(kind):
    game = read(written(read(f"(;GM[Othello]TY[{kind}]B[f5];)"), "pgn"))
    assert f"TY[{kind}]" in written(game, "ggf")
    assert "TY[8r5]" in written(Game("d6", othello.Board.from_moves("f5")), "ggf")


@pytest.mark.parametrize(("stored", "kept"), [(0, 22), (22, 22), (24, 24)])
def test_wthor_keeps_the_depth_of_its_theoretical_scores(stored, kept):
    header = bytes([20, 24, 1, 2]) + struct.pack("<IHHBBBx", 1, 0, 2023, 8, 0, stored)
    games = othello.read_games(io.BytesIO(header + struct.pack("<HHHBB60s", 0, 0, 0, 9, 8, b"8")))
    with warnings.catch_warnings(action="ignore"):
        othello.write_games(games, out := io.BytesIO(), format="wthor")
    assert out.getvalue()[14] == kept


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_two_writers_in_one_wthor_folder_keep_their_own_names(tmp_path):
    def first():
        yield Game("f5", headers={"Black": "Ann", "Event": "One", "Result": "1-0"})
        second = Game("f5", headers={"Black": "Bo", "Event": "Two", "Result": "1-0"})
        othello.write_games([second], tmp_path / "second.wtb")

    othello.write_games(first(), tmp_path / "first.wtb")
    found = [next(othello.read_games(path)).headers for path in sorted(tmp_path.glob("*.wtb"))]
    assert [(each["Black"], each["Event"]) for each in found] == [("Ann", "One"), ("Bo", "Two")]


def test_a_match_gives_the_times_and_scores_after_its_opening(tmp_path):
    arena.match(["depth=1", "depth=2"], games=2, out=tmp_path / "run.jsonl")
    game = next(othello.read_games(tmp_path / "run.jsonl"))
    for at, (move, note) in enumerate(zip(game.moves, game.notes, strict=True)):
        assert (note.score is None, note.seconds is None) == (at < 10 or move == othello.PASS,) * 2
