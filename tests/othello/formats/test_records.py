"""Rows, objects and columns as people keep them, and the dates in them."""

import io
import json
from pathlib import Path

import pytest

from flipstakes import othello
from flipstakes.othello import Board, Game, Move, Problem

FOLDER = Path(__file__).with_name("pasted")
MOVES, OTHER = "f5d6c3d3c4", "f5f6e6f4"
BOARD, START = Board.from_moves(MOVES), Board.from_moves("f5d6c3")
SQUARES, BEGUN = BOARD.to_text()[:64], START.to_text()[:64]
LOWER = SQUARES.translate(str.maketrans("XO-", "bw."))
PASSES = "f5f6d3g5h5h4f7h6c5"


def read(text):
    return list(
        othello.read_games(io.StringIO(text if isinstance(text, str) else json.dumps(text)))
    )


def rows(squares):
    return [squares[at : at + 8] for at in range(0, 64, 8)]


def squares_of(moves):
    return [moves[at : at + 2] for at in range(0, len(moves), 2)]


def grid(row, gap, empty, centre="oxxo", moves=MOVES):
    cells = [empty] * 64
    for at, disc in zip((27, 28, 35, 36), centre, strict=True):
        cells[at] = disc
    for number, square in enumerate(squares_of(moves), 1):
        cells[Move(square)] = str(number)
    return "\n".join(row.format(at, gap.join(each)) for at, each in enumerate(rows(cells), 1))


def egaroucid(game):
    def step(board, move):
        turned = board.transformed(3)
        is_white = board.turn == othello.Color.WHITE
        own, other = (turned.black, turned.white)[:: -1 if is_white else 1]
        return {"board_player": own, "board_opponent": other, "player": +is_white, "policy": move}

    steps = zip(game.boards(), [-1, *(63 - move for move in game.moves)], strict=True)
    found = {}
    for board, move in steps:
        found.setdefault(str(64 - board.empties), step(board, move))
    return found | {"black_player": "Ann", "white_player": "Bo", "memo": ""}


@pytest.mark.parametrize(
    "text",
    [
        f"# Club night\n\n| Black | White | Moves |\n|:--|:-:|--:|\n| Ann | Bo | `{MOVES}` |\n",
        f"Black | White | Moves\n--- | --- | ---\nAnn | Bo | {MOVES}",
        f"|**Game**|**Black**|**White**|Note|\n|-|-|-|-|\n|{MOVES}|**Ann**|Bo|a \\| b|",
        f"日付,黒番,白番,棋譜\n2024年11月23日,Ann,Bo,{MOVES}",
        f"날짜\t흑\t백\t기보\n2024. 11. 23.\tAnn\tBo\t{MOVES}",
        f"先手;後手;手順\nAnn;Bo;{MOVES.upper()}",
        f"Black  White  Moves\nAnn    Bo     {MOVES}",
        f"black,white,moves,transcript\nAnn,Bo,5,{MOVES}",
        f"# black,white,moves\nAnn,Bo,{MOVES},",
        {"黒": "Ann", "白": "Bo", "played_line": MOVES},
        {"data": {"results": [{"black": "Ann", "white": "Bo", "moves": 5, "kifu": MOVES}]}},
        {"tiger": {"black": "Ann", "white": "Bo", "moves": squares_of(MOVES)}},
        {"list": [{"blackPlayer": "Ann", "whitePlayer": "Bo", "moves": MOVES}], "total": 1},
        egaroucid(Game(MOVES)),
    ],
)
def test_players_are_known_in_every_kind_of_record(text):
    (game,) = read(text)
    assert (game.transcript(), game.headers["Black"], game.headers["White"]) == (MOVES, "Ann", "Bo")


@pytest.mark.parametrize(
    "text",
    [
        [MOVES, OTHER],
        json.dumps([MOVES.upper(), " ".join(squares_of(OTHER))], indent=2),
        [squares_of(MOVES), squares_of(OTHER)],
        [[int(move) for move in Game(each).moves] for each in (MOVES, OTHER)],
        f"```json\n{json.dumps([MOVES, OTHER])}\n```",
        {"Tiger": MOVES, "Diagonal": OTHER},
        {"name": "mine", "openings": [MOVES, OTHER]},
        {"games": [MOVES, OTHER]},
        {"black": [{"moves": MOVES}], "white": [{"moves": OTHER}]},
        grid("{0} {1}", " ", ".") + "\n\n" + grid("{0} {1}", " ", ".", moves=OTHER),
    ],
)
def test_collections(text):
    assert [game.transcript() for game in read(text)] == [MOVES, OTHER]


@pytest.mark.parametrize(
    "text",
    [
        {"board": BEGUN, "side": "W", "moves": "d3c4"},
        {"grid": [list(row) for row in rows(BEGUN)], "to_move": "White", "moves": ["d3", "c4"]},
        {"diagram": "\n".join(rows(BEGUN)), "turn": "O", "moves": [19, 26], "final": SQUARES},
        {"opening": "Tiger", "start": "f5d6c3", "moves": "d3c4"},
        f"| Position | Side | Moves |\n|---|---|---|\n| {BEGUN} | white | d3 c4 |",
        f"moves,final_board\n{MOVES},{SQUARES}",
        egaroucid(Game("d3c4", START)),
        grid("{0}|{1}|", "|", "  ", "○●●○"),
        "Black: Ann\n,a,b,c,d,e,f,g,h\n" + grid("{0},{1}", ",", "", "WBBW"),
        grid("{1}", "\t", "", [""] * 4),
        grid("{0} {1} {0}", "  ", "-", "O**O"),
        "b,f5\nw,d6\nb,c3\nw,d3\nb,c4",
        "ply,colour,square\n1,Black,f5\n2,White,d6\n3,Black,c3\n4,White,d3\n5,Black,c4",
        "Black;F5\nWhite;D6\nBlack;C3\nWhite;D3\nBlack;C4",
        '"BLACK","f5"\n"WHITE","d6"\n"BLACK","c3"\n"WHITE","d3"\n"BLACK","c4"',
        "f5,black\nd6,white\nc3,black\nd3,white\nc4,black",
        {"board": BEGUN, "side": " White. ", "moves": "d3c4"},
        "Round 3 f5 d6 c3 d3 c4",
        "Club night 2024 F5 D6 C3 D3 C4",
        f"Ann v Bo, game 12 {MOVES}",
        "Week 7. f5, d6, c3, d3, c4",
        f"{MOVES}*",
        "1. f5 d6 2. c3 d3 3. c4 *",
        "f5 d6 c3\nd3 c4 *",
        '(;FF["4"]GM["2"]SZ["8"]PB["Ann"];B[fe];W[df];B[cc];W[dc];B[cd])',
    ],
)
def test_each_ends_at_the_same_board(text):
    assert [game.board for game in read(text)] == [BOARD]


@pytest.mark.parametrize(
    "text",
    [
        "f5 f6 d3 g5 h5 h4 f7 h6 - c5",
        "1. f5 f6\n2. d3 g5\n3. h5 h4\n4. f7 h6\n5. - c5",
        '[Event "a"]\n1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. -  c5 *',
        grid("{1}", " ", ".", moves=PASSES),
        egaroucid(Game(PASSES)),
    ],
)
def test_passes(text):
    assert [game.transcript() for game in read(text)] == [PASSES]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (f"{MOVES} 34:30", "34-30"),
        (f"{MOVES} (24 : 40)", "24-40"),
        ("f5 d6 c3 d3 c4 (0:13)", None),
        (f"{MOVES} 1/2-1/2", "1/2-1/2"),
        ('[Result "34:30"]\nf5 d6 c3 d3 c4 34:30', "34-30"),
        (f"Moves;Ergebnis;Result\n{MOVES};x;34:30", "34-30"),
        ("(;GM[2]RE[1-0];B[f5];W[d6];B[c3];W[d3];B[c4])", "1-0"),
    ],
)
def test_results(text, result):
    assert [(game.board, game.headers.get("Result")) for game in read(text)] == [(BOARD, result)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SQUARES} White {int(Move('b3'))} -4",
        f"{SQUARES}\tO\tb3\t-4",
        f"id board side best score\n7 {SQUARES} O b3 \N{MINUS SIGN}4",
        f"name,board,turn,best move,score\nfirst,{LOWER},w,B3,-4",
        f"#id;position;side_to_move;answer;value;\n1;{SQUARES};white;b3;-4,0;",
        f"| Board | Best | Score |\n|---|---|---|\n| `{SQUARES} O` | b3 | -4 |",
        {"problems": [{"board": rows(SQUARES), "player": "white", "solution": "b3", "score": -4}]},
    ],
)
def test_problems_keep_their_answers(text):
    file = io.StringIO(text if isinstance(text, str) else json.dumps(text))
    assert list(othello.read_problems(file)) == [Problem(BOARD, -4, {Move("b3"): -4})]


@pytest.mark.parametrize("name", ["positions-answers.txt", "positions.json"])
def test_the_samples_answers_are_the_solvers(name):
    for problem in othello.read_problems(FOLDER / name):
        assert othello.Engine().solve(problem.board).score == problem.score


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ({"board": [[0, 1, 2, 0, 0, 0, 0, 0]] * 8, "moves": "f5d6"}, "digits are refused"),
        ({"board": {"black": 1, "white": 2}, "moves": "f5d6"}, "its board is not 64 squares"),
        ({"board": BEGUN, "turn": 1, "moves": "d3"}, "its turn is '1'; write black or white"),
        ({"board": f"{BEGUN} O", "turn": "black"}, "different sides"),
        (f"moves,final\n{OTHER},{SQUARES}", "its final is no position of its moves"),
        ([MOVES, 5], "game 2"),
        (f"board,best,score\n{SQUARES} O,b3,(4)", r"its score is '\(4\)'"),
        (grid("{1}", " ", ".").replace("4", "6"), "no move 4"),
        (egaroucid(Game(MOVES)) | {"9": {}}, "Egaroucid's game"),
        ("date,moves\n13/01/2024,f5d6\n01/13/2024,f5f6", "'date'.*another order"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cmd-digits.txt", "digits are refused"),
        ("cmd-mirrored.txt", "legal from the mirrored start"),
        ("edax-game.edx", "Edax's binary game"),
    ],
)
def test_samples_that_are_refused_for_their_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        list(othello.read_games(FOLDER / name))


@pytest.mark.parametrize(
    "dates",
    [
        ("03/04/2024", "23/11/2024"),
        ("4/3/2024", "11/23/2024 2:05 PM"),
        ("03.04.24", "23.11.24"),
        ("45385", "45619.5"),
        ("2024-04-03", "2024/11/23 14:05"),
        ("3-Apr-24", "November 23 2024"),
        ("20240403", "2024년 11월 23일"),
    ],
)
def test_a_column_of_dates_has_one_order(dates):
    games = read("Played,Moves\n" + "".join(f"{date},{MOVES}\n" for date in dates))
    assert [game.headers["Date"] for game in games] == ["2024.04.03", "2024.11.23"]
    assert list(othello.find_games(games[::-1], last=1, years=2024)) == games[1:]


def test_dates_of_no_known_order_are_named_only_where_a_search_needs_it():
    games = read(f"Played,Moves\n03/04/2024,{MOVES}\n01/05/2024,{OTHER}\nspring,{OTHER}")
    assert [game.headers["Date"] for game in games] == ["03/04/2024", "01/05/2024", "spring"]
    assert list(othello.find_games(games, years=2024)) == games[:2]
    with pytest.raises(ValueError, match="the column 'Played' has dates such as '03/04/2024'"):
        list(othello.find_games(games, last=1))


def test_the_latest_game_and_a_resignation(cli):
    assert "2024.11.23" in cli("othello", "games", FOLDER / "cmd-dates.csv", "--last", 1).out
    assert (
        '[Result "0-1"]' in cli("othello", "convert", FOLDER / "cmd-resigned.sgf", "--to=pgn").out
    )


def test_edax_writes_a_second_date_and_sgf_numbers_have_no_exponent():
    (game,) = read('[Date "2024.11.23"]\n[Date "0.0.0"]\n1. f5 {[%eval 1e-05]} *')
    othello.write_games([game], out := io.StringIO(), format="sgf")
    assert "DT[2024-11-23]" in out.getvalue()
    assert "V[0.00001]" in out.getvalue()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f4 d3 c6 f5", "mirrored start"),
        ('[Event "a"]\n1. F4 D3 2. C6 F5 *', "mirrored start"),
        ("(;GM[2];B[fd];W[dc];B[cf];W[fe])", "mirrored start"),
        (SQUARES.translate(str.maketrans("XO", "01")) + " 0", "digits are refused"),
        (SQUARES.translate(str.maketrans("XO-", "120")), "digits are refused"),
        (f"id,board\n1,{SQUARES.translate(str.maketrans('XO-', '120'))}", "digits are refused"),
    ],
)
def test_more_mirrored_games_and_boards_of_digits(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("root", "result"),
    [
        ('GM["2"]PB["Ann"]RE["1-0"]', "1-0"),
        ('FF["4"]\nGM["2"]\nSZ["8"]\nPB["Ann"]\nRE["1/2-1/2"]\n', "1/2-1/2"),
        ('GM["2"]PB["Ann"]IP["8/8/8/3pP3/3Pp3/8/8/8 w"]RE["24:40"]', "24-40"),
    ],
)
def test_more_roots_with_quoted_values(root, result):
    assert read(f"(;{root};B[fe])") == [Game("f5", headers={"Black": "Ann", "Result": result})]


@pytest.mark.parametrize(
    ("encoding", "header", "name"),
    [
        ("cp949", "흑,백,기보", "김철수"),
        ("cp932", "黒,白,棋譜", "高梨悠介"),
        ("utf-16", "黒,白,棋譜", "末國誠"),
    ],
)
@pytest.mark.filterwarnings("ignore:.* is not Unicode")
def test_more_tables_in_code_pages(encoding, header, name):
    saved = f"{header}\r\n{name},{name},{MOVES}\r\n".encode(encoding)
    assert next(othello.read_games(io.BytesIO(saved))).headers["Black"] == name
