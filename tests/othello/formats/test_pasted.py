"""What people paste and export. `pasted/` has a sample of each kind, and more of each are here."""

import csv
import io
import json
import re
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipstakes import othello
from flipstakes.othello import Board, Game

FOLDER = Path(__file__).with_name("pasted")
_, *EXPECTED = csv.reader((FOLDER / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
MOVES = "f5d6c3d3c4"
BOARD = Board.from_moves(MOVES)
SQUARES = BOARD.to_text()[:64]
ROWS = [SQUARES[at : at + 8] for at in range(0, 64, 8)]
START = Board.from_moves("f5d6c3")
HINTED = "".join("?" if BOARD.is_legal(at) else symbol for at, symbol in enumerate(SQUARES))


def read(text):
    return list(othello.read_games(io.BytesIO(text.encode() if isinstance(text, str) else text)))


def drawn(symbols, row="{0} {1}", gap=" ", squares=HINTED):
    """`symbols` stand for Black, White, an empty square and a legal move."""
    squares = squares.translate(str.maketrans("XO-?", symbols))
    return "\n".join(row.format(at + 1, gap.join(squares[8 * at : 8 * at + 8])) for at in range(8))


@pytest.mark.filterwarnings("ignore:the board names no side", "ignore:.* is not Unicode")
@pytest.mark.parametrize(("name", "positions", "black"), [row[:3] for row in EXPECTED])
def test_samples(name, positions, black):
    games = list(othello.read_games(FOLDER / name))
    for game, position in zip(games, positions.split(";"), strict=True):
        assert game.board.to_text().startswith(position)
    assert not black or games[0].headers["Black"] == black


KINDS = {
    "hints": [
        drawn("XO.*") + "\nO to move",
        "White's turn\n" + drawn("●○・*", "{0}{1}", ""),
        drawn("BW-w") + "\nTurn: W",
        drawn("XO.*"),
        drawn("*O-.") + "\nWhite to play",
    ],
    "diagrams": [
        drawn("■□··") + "\nNext: White",
        "  a b c d e f g h\n" + drawn("XO  ") + "\nWhite moves",
        drawn("XO  ", "+---+---+\n{0} | {1} |", " | ") + "\nSide to move: O",
        drawn("⚫⚪🟩🟩", "{1}", "") + "\n手番: 白",
        drawn("XO--").replace("4 - - X X", "4 - -(X)X") + "\nCurrent player is white",
    ],
    "board lines": [
        f"{SQUARES.lower()}, white to move",
        "/".join(ROWS) + " O",
        f"BO[8 {' '.join(ROWS).replace('X', '*')} O]",
        f"Position: {SQUARES.replace('-', '.')}\nWhite to move",
        "8/8/3P4/3Ppp2/2ppp3/2pP4/8/8 w",
        f"{SQUARES} O -4",
    ],
    "a start beside moves": [
        f"Start: {START.to_text()}\nMoves: d3 c4",
        f"{START.to_text()},d3c4",
        f"moves;position;black\nd3 c4;{START.to_text()};Ann",
        json.dumps({"start": START.to_text(), "moves": "d3c4"}),
        f"position,moves\n{START.to_text()},{MOVES}",
        f"{START}\nThen d3 c4",
    ],
    "labels": [
        f"Transcript {MOVES}",
        f"Round 3, table 2 - {MOVES}",
        "Game 12 f5 d6 c3\nd3 c4",
        f"棋譜：{MOVES}",  # noqa: RUF001
        f"moves = {MOVES.upper()}",
        "Ann against Bo 1. f5 d6 2. c3 d3 3. c4",
    ],
    "sentences after": [
        f"{MOVES}\nWhat a game! Thanks for playing.",
        "f5 d6 c3 d3 c4 White resigned.",
        f"{MOVES}\n\n--\nSent from my phone",
        '[Black "Ann"]\n1. f5 d6 2. c3 d3 3. c4 1-0\nPlayed at the club.',
    ],
    "sides between moves": [
        "Black: f5, White: d6, Black: c3, White: d3, Black: c4",
        "1. B f5\n2. W d6\n3. B c3\n4. W d3\n5. B c4",
        "●F5 ○D6 ●C3 ○D3 ●C4",
        "+f5-d6+c3-d3+c4",
        "1手目 黒 f5\n2手目 白 d6\n3手目 黒 c3\n4手目 白 d3\n5手目 黒 c4",
        "Black f5\nWhite d6\nBlack c3\nWhite d3\nBlack c4",
    ],
    "lists and score sheets": [
        "* f5\n- d6\n- c3\n- d3\n- c4",
        "| # | Black | White |\n|---|---|---|\n| 1 | f5 | d6 |\n| 2 | c3 | d3 |\n| 3 | c4 | |",
        "move,black,white\n1,f5,d6\n2,c3,d3\n3,c4,",
        "Black plays f5\nWhite plays d6\nBlack plays c3\nWhite plays d3\nBlack plays c4",
        "1. f5 (0:03) d6 (0:10) 2. c3 (0:01) d3 (1:02:03) 3. c4 (12:00)",
    ],
    "links": [
        f"https://example.org/game/{MOVES}",
        "Look: <https://example.org/?id=a1b2&moves=F5%2CD6%2CC3%2CD3%2CC4#top>",
        f"www.example.org/#board={START.to_text().replace(' ', '')}&transcript=d3c4",
        f"Source: https://example.org/a1b2\n{MOVES}",
    ],
    "odd tags": [
        '[Black Player "Ann"]\n[Round 3]\n1. f5 d6 2. c3 d3 3. c4',
        "[Event 'Club']\n[Site.Name: \"Here\"]\n1. f5 d6 2. c3 d3 3. c4 *",
        '[対局者 "黒"] [X-App="1.2"]\nf5 d6 c3 d3 c4',
    ],
    "lists": [
        "['f5', 'd6', 'c3', 'd3', 'c4']",
        "37 43 18 19 26",
        json.dumps({"games": [{"move_list": [37, 43, 18, 19, 26]}]}, indent=1),
        json.dumps([{"history": [{"move": MOVES[at : at + 2]} for at in range(0, 10, 2)]}]),
        'id\tmoves\n1\t["f5","d6","c3","d3","c4"]',
    ],
    "marks and scores": [f"{MOVES} +6", "f5! d6 c3!? d3?? c4", f"{MOVES}: -2.5", "f5>d6>c3>d3>c4"],
}


@pytest.mark.parametrize(
    "text",
    [pytest.param(text, id=f"{k}-{at}") for k in KINDS for at, text in enumerate(KINDS[k])],
)
def test_more_of_each_kind_as_a_file_and_as_an_argument(text, cli):
    assert [game.board for game in read(text)] == [BOARD]
    assert cli("othello", "convert", text, "--to", "obf").out == f"{BOARD.to_text()};\n"


@pytest.mark.parametrize(
    ("declared", "name"),
    [("EUC-JP", "高梨"), ("gb2312", "黑方"), ("windows-1251", "Иван"), ("ISO-8859-2", "Łukasz")],
)
def test_sgf_is_read_in_the_encoding_that_it_declares(declared, name):
    text = f"(;GM[2]CA[{declared}]PB[{name}];B[f5])"
    for saved in (text.encode(declared), text.encode("utf-16"), text.encode("utf-8-sig")):
        assert read(saved)[0].headers["Black"] == name


@pytest.mark.parametrize(
    "text",
    [
        "Black: Ann (1523)\nWhite: Bo (1611)\nResult: 24 - 40\n{}",
        "{}\nBlack = Ann\nBlack rating = 1523\nWhite = Bo\nWhite Elo = 1611\nWhite wins 40-24",
        "Ann (1523) 24-40 Bo (1611)\n{}",
        "Ann [1523] vs. Bo [1611]: {} 24-40",
        "●Ann (R1523)\n○Bo (R1611)\n{}\nBlack lost, 24 : 40.",
    ],
)
def test_names_ratings_and_results_stay_with_their_games(text, cli):
    wanted = {"Black": "Ann", "BlackElo": "1523", "White": "Bo", "WhiteElo": "1611"}
    wanted["Result"] = "24-40"
    for gap in ("\n", "\n\n"):
        first, second = read(text.format(MOVES) + gap + text.format("f5f6e6").replace("Ann", "Cy"))
        assert (first.headers, second.headers) == (wanted, wanted | {"Black": "Cy"})
    assert '[WhiteElo "1611"]' in cli("othello", "convert", text.format(MOVES), "--to=pgn").out


@pytest.mark.parametrize(
    "text",
    [
        f"{MOVES}\nBetter was c5 instead.",
        f"I would have gone for g5 here\n{MOVES}",
        f"{BOARD}\nLast move: c4",
        f"{MOVES}\nthe top row was X O X O - - - - at the end",
        'I opened with e6\n[Black "Ann"]\nf5 d6 c3 d3 c4',
        f'c4 c3\n{{"moves": "{MOVES}"}}',
        "(;GM[2];B[f5];W[d6];B[c3];W[d3];B[c4])\nand then f4",
        f"Games after f5,\nid,moves\n1,{MOVES}",
    ],
)
def test_a_line_with_a_move_or_a_row_is_not_left_out_in_silence(text):
    with pytest.warns(UserWarning, match=r"line \d+ is left out"):
        assert [game.board for game in read(text)] == [BOARD]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[56, 64, 33, 34]", "its moves are numbers"),
        (drawn("XO.*", squares=HINTED.replace("-", "?", 2)) + "\nO to move", "stars"),
        (SQUARES[1:] + " O", "a square or the side to move is missing"),
        (f"{SQUARES} Red", "64 squares and the side"),
        (f"start,moves\n<b>{START.to_text()}</b>,d3", "game 1, line 2"),
        ("Moves: f5 d6 z3 d3", "is not a square"),
        ("https://example.org/?kifu=f5d6a1", "a1 is illegal"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["black,white,moves\n", "moves\n", "Export\nid;Moves\n\n"])
def test_a_table_with_only_a_header_holds_no_games(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("last", "result", "ending"),
    [
        ({"s": "LOSE:RESIGN"}, "1-0", "resignation"),
        ({"s": "LOSE:TIMEUP"}, "1-0", "time forfeit"),
        ({"m": "d6", "s": "LOSE:TIMEUP"}, "1-0", "time forfeit"),
        ({"s": "WIN:TIMEUP"}, "0-1", "time forfeit"),
    ],
)
def test_a_quest_game_that_ends_early_has_a_result(last, result, ending):
    (game,) = read(json.dumps({"position": {"moves": [{"m": "f5", "t": 1500}, last]}}))
    assert (game.headers["Result"], game.headers["Termination"]) == (result, ending)
    assert game.notes[0].seconds == 1.5
    assert next(othello.read_games(FOLDER / "quest-resign.json")).headers["Result"] == "1-0"


SAMPLES = [text for texts in KINDS.values() for text in texts]
PIECES = st.sampled_from([*SAMPLES, *'\n ,;:()[]{}"', "f5", "Black", "1."]) | st.text(max_size=4)


@given(st.lists(st.tuples(PIECES, st.integers(0, 9), st.integers(1, 300)), max_size=6))
def test_any_text_reads_or_is_refused_with_its_place(pieces):
    text = "".join(piece[begin % len(piece) :][:size] for piece, begin, size in pieces if piece)
    refusal = ""
    with warnings.catch_warnings(action="ignore"):
        try:
            games = list(othello.read_games(io.StringIO(text)))
        except ValueError as error:
            games, refusal = [], str(error)
    assert all(Game(game.moves, game.start).board == game.board for game in games)
    assert not refusal or re.match(r"<input>: (.*\bline \d|it is in no format)", refusal)


@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("White: Bo, Black: Lee, Ann", {}),
        ("Black: Lee, Ann vs White: Bo", {}),
        ("Black: Lee, Ann (1523)  White: Bo", {"BlackElo": "1523"}),
        ("Event: Cup: final | Black player: Lee, Ann | White player: Bo", {"Event": "Cup: final"}),
        ("Bo (white) vs Lee, Ann (Black)", {}),
        ("Black: Lee, Ann White: Bo Note: fine, Black: no", {"Comment": "fine, Black: no"}),
    ],
)
def test_several_fields_on_a_line(line, more):
    (game,) = read(f"{line}\n{MOVES}")
    assert (game.transcript(), game.headers) == (MOVES, {"Black": "Lee, Ann", "White": "Bo"} | more)


@pytest.mark.parametrize("remark", ["- d3 is next", "* c4 was better", "White plays d3 next."])
def test_a_remark_is_no_item_of_a_list(remark):
    with pytest.warns(UserWarning, match="line 2 is left out"):
        assert read(f"f5d6c3\n{remark}") == [Game("f5d6c3")]


@pytest.mark.parametrize("slip", ["a1", "z9"])
def test_a_slip_in_a_score_sheet_is_placed(slip):
    with pytest.raises(ValueError, match=f"game 1, line 2: move 4: .?{slip}"):
        read(f"1,f5,d6\n2,c3,{slip}\n3,c4,f4")


def test_numbered_rows_of_whole_games_stay_apart():
    assert read("1,f5d6\n2,c4c3") == [Game("f5d6"), Game("c4c3")]
