import copy
import math
import pickle
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from flipstakes import arena, othello
from flipstakes.othello import Board, Engine, EngineError, ExternalEngine
from tests.processes import not_on_windows

OURS = [sys.executable, "-m", "flipstakes", "othello", "engine"]
NBOARD = [*OURS, "--protocol=nboard"]
BOARD = Board.from_moves("f5d6c3d3c4")
MUST_PASS = Board.from_moves("f5f6d3g5h5h4f7h6")
OVER = Board.from_moves("e6f4e3f6g5d6e7f5c5")
GAME = othello.Game(
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
    "a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
)
RHINO = Path("/usr/games/gtp-rhino")
SCRIPTED = """
import sys
print("warming up", file=sys.stderr, flush=True)
for line in sys.stdin:
    if line.startswith("ping"):
        print(line.replace("ping", "pong"), end="", flush=True)
    elif line.startswith(("go", "hint")):
        exec(sys.argv[1])
        sys.stdout.flush()
"""


def scripted(answer, **options):
    """An NBoard program that runs `answer` when it is asked to think."""
    return ExternalEngine.nboard([sys.executable, "-c", SCRIPTED, answer], **options)


def figures(results):
    return [(each.move, each.score, each.exact, each.pv) for each in results]


@pytest.fixture(scope="module")
def served():
    with ExternalEngine.nboard(NBOARD) as engine:
        yield engine


def test_our_own_server_gives_the_review_and_the_scores_of_engine(served):
    served.clear()
    found = othello.review(GAME, depth=4, exact=10, engine=served)
    assert list(othello.review_many([GAME], depth=4, exact=10, engine=served, jobs=1)) == [found]
    wanted = othello.review(GAME, depth=4, exact=10)
    assert [each.loss for each in found.moves[-10:]] == [each.loss for each in wanted.moves[-10:]]
    served.clear()
    assert figures(served.analyze(BOARD, depth=5)) == figures(Engine().analyze(BOARD, depth=5))
    assert figures([served.search(Board(), depth=6)]) == figures(
        [Engine().search(Board(), depth=6)]
    )
    assert served.name == "Flipstakes"


def test_passes_finished_games_and_chosen_moves(served):
    assert served.search(MUST_PASS, depth=2).move == othello.PASS
    assert figures(served.analyze(OVER)) == figures(Engine().analyze(OVER))
    assert {each.move for each in served.analyze(BOARD, depth=2, moves=["b3", "g5"])} == {17, 38}
    assert served.search(BOARD, othello.Limit(time=0.05), moves=["b3"]).move == 17
    assert served.search(BOARD, clock=1).move in BOARD.legal_moves()


def test_an_analysis_deepens_stops_and_leaves_the_engine_working(served):
    with served.analysis(BOARD, best=2) as analysis:
        assert [(len(results := next(analysis)), results[0].depth) for _ in "ab"] == [
            (2, 1),
            (2, 2),
        ]
        with pytest.raises(RuntimeError, match="busy"):
            served.search(BOARD)
    for _ in range(20):
        served.analysis(BOARD).stop()
    with ThreadPoolExecutor(3) as pool:
        found = pool.map(lambda depth: served.analyze(BOARD, depth=depth)[0].depth, range(1, 7))
        assert list(found) == list(range(1, 7))


def test_an_error_in_a_callback_reaches_the_caller(served):
    with pytest.raises(ZeroDivisionError):
        served.analyze(BOARD, depth=60, on_depth=lambda _: 1 / 0)
    with pytest.raises(RuntimeError, match="within its own search"):
        served.analyze(BOARD, on_depth=lambda _: served.search(BOARD))
    assert served.search(BOARD, depth=1).depth == 1


def test_hints_as_other_programs_write_them():
    lines = ["status Analyzing", "book F5-D6 1.0,2.0 12 30@98%", "search E6f4a1 +2.00 0 100%W"]
    lines += ["nodestats 7 0.1", "status Edax is waiting"]
    with scripted(f"print(*{lines}, sep='\\n')") as engine:
        proven, book = engine.analyze(Board(), best=2)
    assert (proven.pv, proven.lower, proven.exact) == ([44, 29], 2, False)
    assert (book.pv, book.score, book.depth) == ([37, 43], 1.5, 30)


@pytest.mark.parametrize(
    ("answer", "reason", "received"),
    [
        ("print('bye', flush=True); sys.exit(3)", "crash", b"bye"),
        ("print('hm')", "hang", b"hm"),
        ("print('=== a1')", "protocol", b"=== a1"),
        ("print('=== f5/many')", "protocol", b"many"),
        ("print('search nonsense')", "protocol", b"nonsense"),
    ],
)
def test_a_failure_quotes_the_exchange_and_ends_the_program(answer, reason, received):
    before = set(psutil.Process().children())
    with scripted(answer, timeout=2 if reason == "hang" else 60) as engine:
        with pytest.raises(EngineError, match=r"sent: b'go.*received.*warming up") as failure:
            engine.search(Board())
        assert set(psutil.Process().children()) <= before
    error = pickle.loads(pickle.dumps(failure.value))
    assert (error.reason, error.sent, received in error.received) == (reason, b"go\n", True)


def test_a_program_ends_with_its_block_and_a_missing_one_is_named():
    before = set(psutil.Process().children())
    with scripted("print('=== f5')") as engine:
        assert math.isnan(engine.search(Board()).score)
    assert set(psutil.Process().children()) <= before
    with pytest.raises(ValueError, match="is closed"):
        engine.search(Board())
    with copy.copy(engine) as twin:
        assert twin.search(Board()).move == 37
    with pytest.raises(EngineError, match="no-such-engine, which was not found"):
        ExternalEngine.gtp(["no-such-engine"])


def test_a_command_as_one_text_is_told_to_be_a_list():
    with pytest.raises(EngineError, match=r"not found; .* a list, such as \['./ntest', 'x'\]"):
        ExternalEngine.nboard("./ntest x")


def test_what_a_protocol_lacks_is_named(served):
    with pytest.raises(ValueError, match="NBoard's protocol cannot set nodes"):
        served.search(BOARD, nodes=100)
    with ExternalEngine.gtp([*OURS, "--depth=2"]) as engine:
        assert engine.search(BOARD).move == Engine().search(BOARD, depth=2).move
        for call in (engine.analyze, engine.analysis, engine.solve):
            with pytest.raises(ValueError, match="GTP has no scores"):
                call(BOARD)
        with pytest.raises(ValueError, match="GTP cannot set depth"):
            engine.search(BOARD, depth=2)


@not_on_windows("gtp-rhino is a program for Unix")
@pytest.mark.skipif(not RHINO.exists(), reason="gtp-rhino is not installed")
def test_gtp_rhino_plays_a_game_and_a_match_against_an_engine_object():
    with ExternalEngine.gtp([RHINO, "-l", "1"]) as rhino:
        game, ours = othello.Game(), Engine(level=2)
        while not game.board.is_over():
            mover = rhino if game.board.turn == othello.Color.WHITE else ours
            game = game.play(mover.search(game.board).move)
        assert rhino.search(BOARD).move in BOARD.legal_moves()
        standings = arena.match([rhino, ours], games=2)
    assert (standings.games, standings.forfeits) == (2, [])
    assert "<td>Engine(" in standings._repr_html_()


def test_the_commands_take_another_engine(cli):
    player = f"nboard={shlex.quote(shlex.join(NBOARD))} depth=3"
    theirs = cli("othello", "analyze", "f5d6c3", "--engine", player)
    assert theirs.out == cli("othello", "analyze", "f5d6c3", "--depth", 3).out != ""
    review = cli("othello", "review", "f5d6c3d3c4g5", "--exact=0", "--engine", player, "--json")
    assert review.json["games"][0]["moves"][-1]["mark"]
    assert "gives no scores" in cli("othello", "analyze", "--engine", "gtp=x").refusal
    assert "as nboard=COMMAND" in cli("othello", "analyze", "--engine", "./edax").refusal


FORKING = """
import os, sys
from flipstakes import othello
engine = othello.ExternalEngine.nboard(sys.argv[1:], timeout=20)
analysis = othello.Engine().analysis(board := othello.Board())
first = engine.search(board, depth=2).move
if not (child := os.fork()):
    analysis.stop()
    try:
        list(analysis)
    except RuntimeError as error:
        print(error)
    sys.exit(engine.search(board, depth=2).move != first)
print(os.waitpid(child, 0)[1], engine.search(board, depth=2).move == first)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_forked_child_leaves_the_program_and_the_analysis_to_its_parent():
    done = subprocess.run(
        [sys.executable, "-c", FORKING, *NBOARD], capture_output=True, text=True, timeout=60
    )
    assert done.stdout.splitlines() == [
        "the analysis belongs to the process that this one was forked from",
        "0 True",
    ]


def like_edax(protocol, folder):
    mimic = Path(__file__).parents[2] / "arena" / "programs" / "mimic.py"
    return ExternalEngine(protocol, [sys.executable, mimic, "Edax"], cwd=folder)


def test_a_program_that_does_not_deepen_still_scores_every_move_in_time(tmp_path):
    legal = BOARD.legal_moves()
    with like_edax("nboard", tmp_path) as engine:
        with engine.analysis(BOARD) as analysis:
            depths = [[each.depth for each in next(analysis)] for _ in range(3)]
        assert depths == [[depth] * len(legal) for depth in (1, 2, 3)]
        assert [each.move for each in engine.analyze(BOARD, time=0.5)] == legal
        assert engine.search(BOARD, time=0.5, moves=legal[-1:]).move == legal[-1]


def test_a_gtp_program_gets_any_board_and_keeps_no_earlier_limit(tmp_path):
    with like_edax("gtp", tmp_path) as engine:
        for limits in ({"time": 1}, {}):
            assert engine.search(BOARD, **limits).move == BOARD.legal_moves()[0]
    _, timed, untimed = (tmp_path / "heard").read_text().split("name\n")
    assert ("time_settings" in timed, "time_" in untimed) == (True, False)
