import itertools
import json
import os
import pickle
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from flipstakes import othello
from flipstakes.othello import PASS, Board, Color, IllegalMoveError, InvalidMoveError, Move

START = "-" * 27 + "OX------XO" + "-" * 27 + " X"
MUST_PASS = "f5f6d3g5h5h4f7h6"
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


def test_the_start():
    board = Board()
    assert board.to_text() == START
    assert (board.turn, board.discs(), board.empties) == (Color.BLACK, (2, 2), 60)
    assert (board.black, board.white) == (1 << 28 | 1 << 35, 1 << 27 | 1 << 36)
    assert [str(move) for move in board.legal_moves()] == ["d3", "c4", "f5", "e6"]
    assert not board.is_over()
    assert board.winner() is None


def test_a_move_is_a_name_an_int_or_a_move():
    after = Board().play("f5")
    assert after == Board().play(37) == Board().play(Move("F5")) == Board.from_moves([37])
    assert after.discs() == (4, 1)
    assert after.winner() is None


def test_moves_are_true_ints_that_print_their_name():
    assert Move("a1") == 0
    assert Move(0)
    assert (str(PASS), int(PASS), Move("--")) == ("pass", 64, PASS)
    assert f"{Move(37)}|{Move(37):>3}|{Move(37):d}|{Move(37)!r}" == "f5| f5|37|Move('f5')"
    assert json.dumps(Move(37)) == "37"


def test_a_forced_pass_may_be_stated_or_left_out():
    board = Board.from_moves(MUST_PASS)
    assert board.legal_moves() == [PASS]
    reply = board.play(PASS).legal_moves()[0]
    for spelling in ("", "pass", "PA", " ps, ", "--"):
        assert Board.from_moves(f"{MUST_PASS}{spelling}{reply}") == board.play(PASS).play(reply)


def test_a_finished_game():
    board = Board.from_moves(WIPE_OUT)
    assert board.is_over()
    assert (board.legal_moves(), board.discs(), board.final_score()) == ([], (13, 0), 64)
    assert board.winner() is Color.BLACK
    assert Board(1, 1 << 63).winner() is None


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "a1", "a1 is illegal: it flips nothing for Black"),
        ("", "d4", "d4 is illegal: the square is taken"),
        ("f5", "pass", "White has a move"),
        (MUST_PASS, "a1", "Black has no move and must pass"),
        (WIPE_OUT, "a1", "the game is over"),
    ],
)
def test_an_illegal_move_says_why(moves, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Board.from_moves(moves).play(move)


@pytest.mark.parametrize("move", ["z9", "", "f5d6", "é5", "\ud800", 65, -1, 10**30])
def test_what_is_no_move_is_invalid(move):
    for use in (Board().play, Move):
        with pytest.raises(InvalidMoveError):
            use(move)


def test_an_error_in_a_list_names_its_place():
    with pytest.raises(IllegalMoveError, match="move 3: a1"):
        Board.from_moves("f5d6a1")
    with pytest.raises(InvalidMoveError, match='move 2: "x6"'):
        Board.from_moves("f5x6")
    with pytest.raises(IllegalMoveError, match="move 2"):
        Board.from_moves(itertools.repeat("f5"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START[:-2], "side to move is missing"),
        (START[9:], "56 characters"),
        ("0" + START[1:], "square a1 is '0': digits"),
        (START[:9] + "?" + START[10:], r"square b2 is '\?'"),
        (START[:-1] + "-", "side to move"),
    ],
)
def test_a_malformed_board_names_the_place(text, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_text(text)


def test_other_programs_symbols_are_read():
    text = START.replace("-", ".").replace("X", "*").replace("O", "w")
    assert Board.from_text(f" {text};\r\n") == Board()


def test_bad_bitboards_are_refused():
    with pytest.raises(ValueError, match="both have a disc on b1"):
        Board(3, 6)
    for bits in (-1, 1 << 64):
        with pytest.raises(ValueError, match="white must be from 0"):
            Board(0, bits)


def test_boards_are_values():
    board = Board.from_moves("f5d6c3")
    assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
    assert len({board, Board.from_moves("f5d6c3"), Board(board.black, board.white)}) == 2
    assert pickle.loads(pickle.dumps([Move(3), Color.WHITE])) == [Move(3), Color.WHITE]
    assert type(pickle.loads(pickle.dumps(Move(3)))) is Move


def test_all_images_share_a_canonical_board():
    images = {Board.from_moves("f5d6c3").transformed(index) for index in range(8)}
    assert len(images) == 8
    assert len({image.canonical() for image in images}) == 1


def test_diagrams():
    assert str(Board()).splitlines()[4] == "4 - - - O X - - -"
    circles = ElementTree.fromstring(Board()._repr_svg_()).findall("{*}circle")
    assert sorted(circle.get("r") for circle in circles) == ["15"] * 4 + ["4"] * 4


def test_perft():
    assert [othello.perft(Board(), depth) for depth in (0, 1, 9)] == [1, 4, 3005288]
    assert othello.perft(Board.from_moves(WIPE_OUT), 5) == 1
    with pytest.raises(ValueError, match="depth must be from 0"):
        othello.perft(Board(), -1)


@pytest.mark.parametrize(("name", "expected"), [("Portable", "portable\n"), ("sse9", "runs only")])
def test_the_kernel_can_be_forced(name, expected):
    code = "from flipstakes import othello; print(othello.kernel())"
    environment = {**os.environ, "FLIPSTAKES_KERNEL": name}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert expected in done.stdout + done.stderr


def test_children_that_are_kept_in_any_way_never_change():
    """Pairs that have been dropped are filled again."""
    board, chance = Board(), random.Random(1)
    kept, expected = [], []
    while children := board.children():
        truth = [(move, board.play(move)) for move in board.legal_moves()]
        assert children == truth
        assert list(map(hash, children)) == list(map(hash, truth))
        for part in (lambda pairs: pairs, lambda pairs: pairs[0], lambda pairs: pairs[-1][1]):
            if chance.random() < 0.3:
                kept.append(part(board.children()))
                expected.append(part(truth))
        board = chance.choice(truth)[1]
    assert kept == expected


@pytest.mark.parametrize("color", Color)
def test_a_side_may_be_given_by_its_word(color):
    assert Board(1, 2, color.value) == Board(1, 2, color)
