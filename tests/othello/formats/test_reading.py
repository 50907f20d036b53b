import io
import json

import pytest

from flipstakes import othello

MUST_PASS = "f5f6d3g5h5h4f7h6"
START = "8 ---------------------------O*------*O--------------------------- *"
AFTER_F5 = othello.Board.from_moves("f5")


def read(text, **options):
    return list(othello.read_games(io.StringIO(text), **options))


def quest(*moves, **position):
    steps = [{"t": 1, "m": move} for move in moves]
    players = [{"name": "Ann"}, {"name": "Bo"}]
    return json.dumps({"players": players, "position": {"moves": steps, **position}})


def full_width(text):
    return "".join(chr(ord(each) + 0xFEE0) if each != " " else "\u3000" for each in text)


@pytest.mark.parametrize(
    "text",
    [
        "1. F5 f6 2. E6 f4",
        "F5 f6 2. E6 f4",
        "1.f5 2.f6 3.e6 4.f4",
        "1) f5 f6\n2) e6 f4",
        "1. f5 f6\n\n2. e6 f4",
        "1 f5\n2 f6\n3 e6\n4 f4",
        "f5 f6\ne6 f4",
        "f5, f6, e6, f4.",
        "f5;f6;e6;f4",
        "F5-F6-E6-F4",
        "Game 1: f5f6e6f4",
        "f5f6e6f4 34-30",
        "f5f6e6f4   Diagonal, with a name",
        "Title\n-----\nf5\tf6\te6\tf4",
        full_width("1. F5 f6 2. E6, f4"),
        '[Black "A"] [White "B"]\n1. f5! {a (note}\nf6 $2 (1... d6 (1... f4)) ; more\n2. e6?? f4 *',
        '[Black "A "the Ace" B"]\n1. f5 f6 2. e6 f4 1/2-1/2',
        "(;FF[4]GM[2]SZ[8]AB[ed][de]AW[dd][ee]C[a \\] ) note];B[fe];W[ff](;B[ef];W[fd])(;B[dc]))",
        "(;GM[2]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[f6];B[e6];W[f4];)",
        f"1 (;GM[othello]PB[smile;)]KB[c4//1]\nBO[{START}]B[F5//0.1]W[f6/1.0] B[e6]W[f4];)",
        quest("f5", "f6", "e6", "f4"),
        quest("e6", "f4", startPos="F5F6"),
        json.dumps([json.loads(quest("f5", "f6", "e6", "f4"))], indent=2),
        "id,winner,game_moves\n7,1,f5f6e6f4",
        "7,-1,f5f6e6f4",
        "```\nf5f6e6f4\n```",
        "```csv\nid,moves\n7,f5f6e6f4\n```",
        '```\n[Black "A"]\n1. f5 f6 2. e6 f4\n```',
        'sep=;\nMy games;;\n\nMoves;Black;Note\n"f5, f6, e6, f4";Ann;"two\nlines"\n;;\n',
        "Black\tMoves\nAnn\t1. F5 f6 2. E6 f4",
    ],
)
def test_one_game_in_every_dress(text, cli):
    assert [game.transcript() for game in read(text)] == ["f5f6e6f4"]
    assert cli("othello", "convert", text).out == "f5f6e6f4\n"


@pytest.mark.parametrize("spelled", ["", "pass", "PA", "ps", "--", "パス"])
def test_passes_in_every_spelling(spelled):
    assert read(f"{MUST_PASS} {spelled} c5") == [othello.Game(f"{MUST_PASS}c5")]


@pytest.mark.parametrize("spelled", ["", ";B[]", ";B[tt]", ";B[PA]"])
def test_sgf_passes(spelled):
    nodes = "".join(f";{'BW'[at % 4 // 2]}[{MUST_PASS[at : at + 2]}]" for at in range(0, 16, 2))
    assert read(f"(;GM[2]{nodes}{spelled};W[c5])") == [othello.Game(f"{MUST_PASS}c5")]


def test_sgf_starts_take_rectangles_and_the_first_mover():
    (game,) = read("(;GM[2]AB[de:fe][ed]AW[dd];W[f6])")
    assert game.start == AFTER_F5


def test_csv_columns_become_headers_in_any_encoding():
    text = 'black_player;WHITE;moves;result\n"André; jr";Bo;f5d6;34-30\n'
    with pytest.warns(UserWarning, match="cp1252"):
        (game,) = othello.read_games(io.BytesIO(text.encode("latin-1")))
    assert game.headers == {"Black": "André; jr", "White": "Bo", "Result": "34-30"}


def drawn(row, symbols="XO-", gap=" ", order=range(8)):
    squares = AFTER_F5.to_text().translate(str.maketrans("XO-", symbols))
    return "\n".join(row.format(at + 1, gap.join(squares[8 * at : 8 * at + 8])) for at in order)


@pytest.mark.parametrize(
    "text",
    [
        str(AFTER_F5),
        drawn("{1}", gap="") + "\nO",
        "White to move\n  A B C D E F G H\n" + drawn("{0} {1} {0}    a note", "*O."),
        drawn("+-+-+-+-+-+-+-+-+\n{0} |{1}|", "bw.", "|") + "\nto move: W",
        drawn("{0} {1}", order=range(7, -1, -1)) + "\n  a b c d e f g h\nO to play",
        full_width(" ABCDEFGH") + "\n" + drawn("{0}{1}", "●○・", "") + "\n白番",
    ],
)
def test_diagrams(text, cli):
    assert read(text) == [othello.Game("", AFTER_F5)]
    assert (
        cli("othello", "analyze", text, "--depth", 1, "--json").json["board"] == AFTER_F5.to_text()
    )


def test_a_diagram_with_no_side_says_which_it_takes():
    with pytest.warns(UserWarning, match="it is White"):
        assert read(drawn("{0} {1}") + "\nd6") == [othello.Game("d6", AFTER_F5)]


def three(record, separator="\n", before=""):
    return before + separator.join(record.format(move) for move in ("d6", "a1", "f6"))


@pytest.mark.parametrize(
    "text",
    [
        three("f5{}"),
        three("1. f5 {}\n2. c4 d3").replace("f6\n2. c4 d3", "f6").replace("d6\n2. c4 d3", "d6"),
        three('[Black "A"]\n1. f5 {} *'),
        three(f"(;GM[Othello]BO[{START}]B[f5]W[{{}}];)", ""),
        three("(;GM[2];B[f5];W[{}])"),
        "[" + ",".join(quest("f5", move) for move in ("d6", "a1", "f6")) + "]",
        three("Ann,f5{}", before="Black,Moves\n"),
    ],
)
def test_a_bad_game_is_named_and_loses_no_other(text):
    with pytest.raises(othello.IllegalMoveError, match=r"<input>: game 2, line \d: move 2: a1 is"):
        read(text)
    errors = []
    assert [game.transcript() for game in read(text, on_error=errors.append)] == ["f5d6", "f5f6"]
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("good", "damaged"),
    [
        ("(;GM[Othello]B[f5]W[d6];)", "(;GM[Othello]B[f5]W[d"),
        ("(;GM[Othello]B[f5]W[d6];)", "llo]B[f5]W[d6];)"),
        ("(;GM[Othello]B[f5]W[d6];)", "(;GM[Othello]B[f5]Wd6];)"),
        ("(;GM[2];B[f5];W[d6])", "(;GM[2];B[f5];W[d6]"),
        ("(;GM[2];B[f5];W[d6])", "(;GM[2];B[f5];B[d6])"),
        ('[Event "A"]\n1. f5 d6', '[Event "A"]\n1. f5 {d6'),
        ('[Event "A"]\n1. f5 d6', '[Event "A\n1. f5 d6'),
        (quest("f5", "d6"), quest("f5", "d6")[:-9]),
        ("Ann,f5d6", '"Ann,f5d6'),
        ("1. f5 d6", "1. f5 d6\n2. c3 z9\n3. c4 f4"),
    ],
)
def test_a_damaged_record_is_no_game_and_loses_no_other(good, damaged):
    errors = []
    games = read("\n".join([good, damaged, good]), on_error=errors.append)
    assert ([game.transcript() for game in games], len(errors)) == (["f5d6", "f5d6"], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"(;GM[Othello]TY[8a]BO[{START}]B[f5];)", "anti-Othello"),
        (f"(;GM[Othello]TY[s8r18a]BO[{START}];)", "anti-Othello"),
        ("(;GM[Othello]TY[10]B[f5];)", "size is 10"),
        ("(;GM[Amazons]B[f5];)", "not of Othello"),
        ("(;GM[2]SZ[6];B[f5])", "size is 6"),
        ("(;GM[1]SZ[19];B[dd])", r"GM\[1\]"),
        ('[Variant "Anti"]\n1. f5', "anti-Othello"),
        ('[Variant "10x10"]\n1. f5', "size is 10"),
        (quest("f5", size=6), "size is 6"),
        ('{"some": "thing"}', "no field of moves and no board"),
        ("  a b c d e f\n1 - - - - - -", "size is 6"),
        (str(AFTER_F5).replace("4 - - - O", "4 - - O"), "7 rows"),
    ],
)
def test_what_is_not_plain_othello_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_an_archive_is_named():
    with pytest.raises(ValueError, match="compressed"):
        list(othello.read_games(io.BytesIO(b"PK\x03\x04")))


class Endless(io.RawIOBase):
    def __init__(self, head, filler):
        self.head, self.filler, self.given = head.encode(), filler.encode() * 4096, 0

    def read(self, size):
        data, self.head = self.head or self.filler, b""
        self.given += len(data)
        assert self.given < 20 << 20  # the sample for the encoding, and a little more
        return data


@pytest.mark.parametrize(
    ("head", "filler", "limit"),
    [
        ("f5", "d6", "longer than"),
        ('[Event "A"]\n', "f5 d6 c3 d3 c4 f4 f6 f3\n", "longer than"),
        ("(;GM[Othello]PB[", "a", "longer than"),
        ("(;GM[Othello];)", "a", "no game begins"),
        ("(;GM[2]", "(;", "nest"),
        ('{"a":', '{"a":', "nest"),
        ('{"a":', "[", "longer than"),
    ],
)
def test_endless_input_meets_a_limit(head, filler, limit):
    with pytest.raises(ValueError, match=limit):
        list(othello.read_games(Endless(head, filler)))


def test_json_lists_may_be_longer_than_a_line_may():
    game = json.loads(quest("f5"))
    game["players"][0]["name"] = '\\"}' * 1000
    games = read(json.dumps([game] * 250))
    assert {game.headers["Black"] for game in games} == {'\\"}' * 1000}
    assert len(games) == 250
