import io
import random
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipstakes import othello
from flipstakes.othello import Game

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
PASSING = "f5f6d3g5h5h4f7h6c5"
OTHER_START = othello.Board.from_moves("f5")
SUFFIXES = ["txt", "pgn", "ggf", "sgf", "wtb"]


def random_game(seed, length, start_after=0):
    choose = random.Random(seed).choice
    boards, moves = [othello.Board()], []
    while len(moves) < length and (legal := boards[-1].legal_moves()):
        moves.append(choose(legal))
        boards.append(boards[-1].play(moves[-1]))
    start_after = min(start_after, len(moves))
    return Game(moves[start_after:], boards[start_after])


def round_trip(games, format):
    """The games as they come back, and the warning about them."""
    with io.BytesIO() as file, warnings.catch_warnings(record=True, action="always") as caught:
        assert othello.write_games(games, file, format=format) == len(games)
        file.seek(0)
        return list(othello.read_games(file)), "".join(str(each.message) for each in caught)


shapes = st.tuples(st.integers(0, 10**6), st.integers(0, 90), st.just(0) | st.integers(0, 62))


@pytest.mark.parametrize("format", SUFFIXES)
@given(st.lists(shapes, min_size=1, max_size=4))
def test_moves_and_starts_come_back(format, shapes):
    games = [random_game(*shape[: 2 if format == "wtb" else 3]) for shape in shapes]
    games += [Game(PASSING), Game(PASSING[:-2] + "pass"), Game(WIPE_OUT), Game()]
    for game in games * (format == "wtb"):
        game.headers["Result"] = "32-32"
    back, warning = round_trip(games, format)
    for game, twin in zip(games, back, strict=True):
        if format == "wtb" and game.moves[-1:] == [othello.PASS]:
            assert twin.moves == game.moves[:-1]
            assert "a closing pass" in warning
        else:
            assert (twin.start, twin.moves) == (game.start, game.moves)


hostile = st.sampled_from(
    ["]B[c4]", ";)(;GM[2]", '"]\n[Event "x', "\\", "\x1b[2J", "{", "é黒", "\r"]
)


@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf"])
@given(st.lists(hostile | st.text(max_size=5), max_size=4).map("".join))
def test_a_name_stays_a_name_and_any_change_is_told(format, name):
    (game, after), warning = round_trip([Game("f5d6", headers={"Black": name}), Game("c4")], format)
    assert (game.transcript(), after.transcript()) == ("f5d6", "c4")
    assert (game.headers.get("Black", "") == name) != ("Black (1 game)" in warning)
    if format != "ggf" and name.isprintable() and name == name.strip() and name not in "?*":
        assert game.headers["Black"] == name


@pytest.mark.parametrize("suffix", SUFFIXES[1:])
def test_players_dates_and_results_come_back(tmp_path, suffix):
    known = {"Black": "André", "White": "Bo", "Date": "2024"}
    games = [
        Game(WIPE_OUT, headers=known | {"Result": "64-0"}),
        Game(PASSING, headers=known | {"Result": "20-44"}),
    ]
    othello.write_games(games, tmp_path / f"games.{suffix}")
    for game, twin in zip(games, othello.read_games(tmp_path / f"games.{suffix}"), strict=True):
        assert game.headers.items() <= twin.headers.items()


@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf"])
def test_a_loss_on_time_outranks_the_board(format):
    game = Game(WIPE_OUT, headers={"Result": "0-1", "Termination": "time forfeit"})
    assert round_trip([game], format) == ([game], "")


def test_obf_holds_the_last_position_and_says_so():
    (game,), warning = round_trip([Game("f5", headers={"Black": "Ann"})], "obf")
    assert game == Game("", OTHER_START)
    assert warning.endswith("cannot fully hold Black (1 game), the moves (1 game)")


def test_a_game_that_cannot_be_held_leaves_the_old_file_or_is_skipped(tmp_path):
    path = tmp_path / "games.wtb"
    path.write_text("precious")
    games = [Game(WIPE_OUT, headers={"Black": "Ann"}), Game("d6", OTHER_START)]
    with pytest.raises(ValueError, match=r"games\.wtb: game 2: .* usual start"):
        othello.write_games(games, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]
    errors = []
    assert othello.write_games(games, path, on_error=errors.append) == len(errors) == 1


def test_wthor_files_of_one_folder_keep_their_names(tmp_path):
    def write(file, name):
        othello.write_games([Game(WIPE_OUT, headers={"Black": name})], tmp_path / file)

    def black(file):
        (game,) = othello.read_games(tmp_path / file)
        return game.headers["Black"]

    write("one.wtb", "Ann")
    with pytest.warns(UserWarning, match=r"Black \(1 game\)"):
        write("two.wtb", "A name of more than nineteen letters")
    assert (black("one.wtb"), black("two.wtb")) == ("Ann", "A name of more than")
    (tmp_path / "WTHOR.JOU").unlink()
    write("three.wtb", "Cy")
    assert (black("one.wtb"), black("three.wtb")) == ("#1", "Cy")


def test_wthor_is_written_as_the_federation_writes_it(data, tmp_path):
    for name in ("WTHOR.JOU", "WTHOR.TRN"):
        (tmp_path / name).write_bytes((data / "wthor" / name).read_bytes())
    original = data / "wthor" / "WTH_1980.wtb"
    othello.write_games(othello.read_games(original), tmp_path / "copy.wtb")
    assert (tmp_path / "copy.wtb").read_bytes()[4:] == original.read_bytes()[4:]


def test_a_text_file_takes_text_formats():
    out = io.StringIO()
    othello.write_games([Game("f5d6c3", headers={"White": "Bo"})], out, format="pgn")
    assert out.getvalue() == '[Event "?"]\n[White "Bo"]\n\n1. f5 d6 2. c3 *\n\n'
    with pytest.raises(TypeError, match="binary"):
        othello.write_games([], out, format="wthor")
    with pytest.raises(ValueError, match="'csv' cannot be written"):
        othello.write_games([], "games.csv")


def test_wthor_makes_up_no_result_and_no_year(tmp_path):
    path = tmp_path / "games.wtb"
    with pytest.raises(ValueError, match="game 1: WTHOR holds only games with a result"):
        othello.write_games([Game("f5d6")], path)
    games = [Game(WIPE_OUT, headers={"Date": year, "Result": "64-0"}) for year in ("1999", "2024")]
    with pytest.warns(UserWarning, match=r"Date \(2 games\)"):
        othello.write_games(games, path)
    assert [game.headers.get("Date") for game in othello.read_games(path)] == [None, None]
