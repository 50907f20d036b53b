import subprocess

import pytest

from flipstakes import othello
from flipstakes.othello._formats.ggf.timed import Allowance, TimedGame

START = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
MUST_PASS = "B[F5]W[F6]B[D3]W[G5]B[H5]W[H4]B[F7]W[H6]"
WIPE_OUT = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]"


@pytest.fixture
def nboard(cli):
    """The replies that begin with `kind`, split into words, without that one."""

    def ask(kind, moves, *commands):
        lines = ["nboard 2", "set depth 3", f"set game (;GM[Othello]{START}{moves};)", *commands]
        done = cli("othello", "engine", "--protocol=nboard", stdin="\n".join(lines))
        assert done.status == 0
        replies = [line.replace("/", " ").split() for line in done.out.splitlines()]
        return [words[1:] for words in replies if words[0] == kind]

    return ask


def test_go_does_not_make_its_move(nboard):
    first, second, reply = (go[0] for go in nboard("===", "", "go", "go", "move F5/1.5/0.1", "go"))
    assert {first, second} <= {"D3", "C4", "F5", "E6"}
    assert reply in ("D6", "F4", "F6")


def test_a_forced_pass(nboard):
    assert nboard("===", MUST_PASS, "go")[0][0] == "PA"
    assert nboard("search", MUST_PASS, "hint 3")[-1][0].startswith("PA")


@pytest.mark.parametrize(
    ("moves", "told"), [("B[PA]", []), ("B[pass//0.01]", []), ("", ["move PA"])]
)
def test_a_game_whose_last_entry_is_a_pass(nboard, moves, told):
    board = othello.Board.from_moves("f5f6d3g5h5h4f7h6").play(othello.PASS)
    best = othello.Engine().search(board, depth=3).move
    assert nboard("===", MUST_PASS + moves, *told, "go")[0][0].lower() == str(best)


def test_a_finished_game_and_a_draw(nboard):
    assert nboard("===", WIPE_OUT, "go")[0][:2] == ["PA", "-64.00"]
    assert nboard("search", WIPE_OUT, "hint 1") == [["PA", "-64.00", "0", "100%"]]
    assert nboard("===", f"BO[8 *{'-' * 62}O *]", "go")[0][:2] == ["PA", "0.00"]


def test_hints_end_with_the_engines_best_moves(nboard):
    best = othello.Engine().analyze(othello.Board.from_moves("f5"), best=2, depth=3)
    hints = [(line[:2].lower(), score) for line, score, *_ in nboard("search", "B[F5]", "hint 2")]
    assert hints[-2:] == [(str(result.move), f"{result.score:.2f}") for result in best]


def test_analyze_goes_from_the_end_to_the_start_with_blacks_score(nboard):
    lines = nboard("analysis", WIPE_OUT, "analyze")
    assert [int(made) for made, _ in lines] == list(range(9, -1, -1))
    assert [score for _, score in lines[:2]] == ["64.00", "64.00"]


def test_bad_commands_change_nothing(nboard):
    commands = ["move A1", "set game nonsense", "set depth x", "dance", "go"]
    assert [words[0] for words in nboard("status", MUST_PASS, *commands)] == ["error:"] * 3
    assert nboard("===", MUST_PASS, *commands)[0][0] == "PA"


@pytest.mark.parametrize("endless", ["hint 4", "analyze"])
def test_ping_interrupts_a_search(flipstakes_command, endless):
    command = [*flipstakes_command, "othello", "engine", "--protocol=nboard"]
    with subprocess.Popen(
        command, 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as ai:
        print("set depth 60", endless, sep="\n", file=ai.stdin)
        assert ai.stdout.readline().startswith("status")
        print("ping 5", "quit", sep="\n", file=ai.stdin)
        assert ai.communicate(timeout=30)[0].splitlines()[-1] == "pong 5"


def test_clocks_are_read_with_fractions_and_written_without():
    game = TimedGame.parse(f"(;TI[1:30/0:00.5/2:00]{START}B[F5/0.00/10]W[d6//2.25];)")
    assert game.time_left(othello.Color.BLACK) == Allowance(80.5, 0.5)
    assert "TI[1:30/0:00/0:00]" in str(game)  # NTest would read `0:00.5` as five seconds
    assert TimedGame.parse(str(game)).moves == game.moves
