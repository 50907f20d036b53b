"""A solve that is cut into jobs: its scores, its checkpoint and its workers."""

import json
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

import psutil
import pytest

from flipstakes import othello
from flipstakes._core.othello import Proof, reported_result
from flipstakes.othello import Board, Engine
from tests.processes import Process

GAME = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
BOARD, HOPELESS = Board.from_moves(GAME[:80]), Board.from_moves(GAME[:32])
SAMPLE = Path(__file__).parents[1] / "samples" / "othello-proof-v1.jsonl"


@pytest.fixture(scope="module")
def score():
    return Engine().solve(BOARD).lower


@pytest.fixture
def log(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path / "proof.log"))


def assert_perfect(board, result, score):
    end = othello.Game(result.pv, board).board
    sign = 1 if board.turn is othello.Color.BLACK else -1
    assert (result.lower, result.upper, result.score) == (score, score, score)
    assert end.is_over()
    assert sign * end.final_score() == score


def random_board(chance, empties):
    board = Board()
    while board.empties > empties and not board.is_over():
        board = board.play(chance.choice(board.legal_moves()))
    return board


def prove(board, chance, *, moves=None, wld=False, guesses_badly=False):
    """Answers up to four jobs in any order, and checks that the answers replay."""
    searcher, answers, running = Engine(hash_mb=1)._searcher, [], []
    proof, again = (Proof(board, moves, wld, max(0, board.empties - 4)) for _ in range(2))
    while True:
        while len(running) < 4 and (job := proof.next_job()):
            running.append(job)
        if proof.is_finished():
            break
        job = running.pop(chance.randrange(len(running)))
        if guesses_badly and job[3]:
            move = bytes([chance.choice(job[3])])
            answer = reported_result(move, chance.uniform(-64, 64), -64, 64, 1, 1, 0)
        else:
            answer = searcher.answer(board, job)
        proof.record(job, answer)
        answers.append((job, answer))
    for job, answer in answers:
        again.record(job, answer)
    while job := again.next_job():
        again.record(job, searcher.answer(board, job))
    assert wld or again.result(0, 0).score == proof.result(0, 0).score
    return proof.result(0, 0)


@pytest.mark.parametrize("guesses_badly", [False, True])
def test_the_score_does_not_rest_on_guesses_or_on_the_order_of_answers(guesses_badly):
    chance, engine = random.Random(1), Engine(hash_mb=1)
    for empties in [*range(11)] * 8:
        board = random_board(chance, empties)
        score = engine.solve(board).lower
        assert_perfect(board, prove(board, chance, guesses_badly=guesses_badly), score)
        outcome = prove(board, chance, wld=True, guesses_badly=guesses_badly)
        assert outcome.lower <= score <= outcome.upper
        assert (outcome.lower > 0, outcome.upper < 0) == (score > 0, score < 0)
        if not board.is_over():
            assert engine.solve(board, moves=[outcome.move]).lower >= outcome.lower
            last = board.legal_moves()[-1:]
            only = prove(board, chance, moves=bytes(last), guesses_badly=guesses_badly)
            assert_perfect(board, only, engine.solve(board, moves=last).lower)


def test_mirror_images_are_searched_once():
    proof = Proof(Board(), None, False, 59)
    proof.record(proof.next_job(), reported_result(bytes([37]), -64, -64, 64, 1, 1, 0))
    assert len(list(iter(proof.next_job, None))) == 1  # of the four first moves


def test_processes_and_executors_find_the_score(score):
    assert_perfect(BOARD, Engine().solve(BOARD, jobs=2), score)
    with ThreadPoolExecutor(2) as executor:
        assert_perfect(BOARD, Engine().solve(BOARD, executor=executor), score)


def test_a_stopped_solve_resumes_and_repeats_no_job(tmp_path, score):
    path, engine, seen = tmp_path / "proof.log", Engine(), []

    def stop_at_five(so_far):
        seen.append(so_far)
        if len(seen) == 5:
            engine.stop()

    assert not engine.solve(BOARD, checkpoint=path, on_depth=stop_at_five).exact
    assert_perfect(BOARD, Engine().solve(BOARD, checkpoint=path, on_depth=seen.append), score)
    assert all(each.lower <= score <= each.upper for each in seen)
    entries = map(json.loads, path.read_text().splitlines()[1:])
    jobs = {(each["path"], *each["window"], each["candidates"]) for each in entries}
    assert len(jobs) == len(seen) - 1  # The resumed solve first tells what the file holds.


@pytest.mark.parametrize(
    "edit", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\n")]
)
def test_the_frozen_sample_needs_no_search(log, score, edit):
    log.write_bytes(edit(SAMPLE.read_bytes()))
    result = Engine().solve(BOARD, checkpoint=log)
    assert_perfect(BOARD, result, score)
    assert (result.nodes, log.read_bytes()) == (0, edit(SAMPLE.read_bytes()))


@pytest.mark.parametrize("kept", [-1, -40, 30])
def test_a_half_written_line_costs_only_itself(log, score, kept):
    log.write_bytes(SAMPLE.read_bytes()[:kept])
    whole_lines = log.read_bytes().rpartition(b"\n")[0]
    assert_perfect(BOARD, Engine().solve(BOARD, checkpoint=log), score)
    assert log.read_bytes().startswith(whole_lines)
    assert Engine().solve(BOARD, checkpoint=log).nodes == 0


def signed(**changes):
    entry = {**json.loads(SAMPLE.read_text().splitlines()[-1]), **changes}
    del entry["crc"]
    entry["crc"] = crc32(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
    return json.dumps(entry).encode() + b"\n"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda data: data.replace(b'"board":"-', b'"board":"X'), "of another position"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "reads version 1, not 2"),
        (lambda data: data.replace(b'"window":[-64', b'"window":[-62'), "line 2 is damaged"),
        (lambda data: data.replace(b"}\n", b"}\n[\n", 2) + b'{"pa', "line 2 is damaged"),
        (lambda data: data + b"\xff" * 10_000, "is damaged"),
        (lambda data: data + signed(path="d4"), "not possible"),
        (lambda data: data + signed(bounds=[3, 1]), "not possible"),
        (lambda data: data + signed(bounds=[64, 64]), "contradicts"),
        (lambda data: data + signed(window=[0, 10**20]), "beyond 64"),
        (lambda _: b"my notes", "not a solve's checkpoint"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_untouched(log, edit, cause):
    log.write_bytes(edit(SAMPLE.read_bytes()))
    with pytest.raises(ValueError, match=f"proof.log: .*{cause}"):
        Engine().solve(BOARD, checkpoint=log)
    assert log.read_bytes() == edit(SAMPLE.read_bytes())


def test_two_solves_cannot_share_a_checkpoint(tmp_path):
    def solve(on_depth=None):
        Engine().solve(BOARD, checkpoint=tmp_path / "proof.log", on_depth=on_depth)

    with pytest.raises(RuntimeError, match="another solve is writing"):
        solve(lambda _: solve())


def test_a_solve_that_runs_out_of_time_still_gives_a_move(tmp_path):
    result = Engine().solve(HOPELESS, checkpoint=tmp_path / "proof.log", time=0.05)
    assert result.move in HOPELESS.legal_moves()
    assert not result.exact


def test_a_worker_that_dies_costs_only_its_job(score):
    others, killed = set(psutil.Process().children()), []

    def kill_the_workers(_):
        if not killed:
            killed.extend(set(psutil.Process().children()) - others)
            for worker in killed:
                worker.kill()

    assert_perfect(BOARD, Engine().solve(BOARD, jobs=2, on_depth=kill_the_workers), score)
    assert killed


def test_the_command_resumes_and_names_what_does_not_fit(cli, log, tmp_path, score):
    solve = ("othello", "solve", "--checkpoint", log)
    (result,) = cli(*solve, GAME[:80], "--json").json["results"]
    assert (result["score"], result["exact"], result["nodes"]) == (score, True, 0)
    (tmp_path / "two.obf").write_text(f"{BOARD.to_text()};\n" * 2)
    for arguments, cause in [
        ([GAME], "another position"),
        ([GAME[:80], "--all"], "--checkpoint and --all"),
        ([GAME[:80], "--nodes", 5], "--checkpoint and --nodes"),
        ([tmp_path / "two.obf"], "for one position"),
    ]:
        done = cli(*solve, *arguments)
        assert done.status == 2
        assert cause in done.err


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_cluster_outlives_a_worker_and_stops_at_ctrl_c(flipstakes_command, tmp_path, score):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):

        def searching():
            counts = client.run(lambda dask_worker: dask_worker.state.executing_count)
            return any(counts.values())

        solve = [*flipstakes_command, "othello", "solve", GAME[:32]]
        for more in ([], ["--checkpoint", tmp_path / "proof.log"]):
            with Process([*solve, "--cluster", cluster.scheduler_address, *more]) as run:
                wait_until(searching)
                run.press_ctrl_c()
                assert run.wait(60) == 130
            wait_until(lambda: not searching())

        doomed = [cluster.workers[0].pid]

        def kill_a_worker(_):
            if doomed:
                psutil.Process(doomed.pop()).kill()

        found = Engine().solve(BOARD, executor=client.get_executor(), on_depth=kill_a_worker)
        assert_perfect(BOARD, found, score)


def test_the_command_says_where_an_unfinished_solve_stands(cli, tmp_path, monkeypatch):
    solve = othello.Engine.solve

    def solve_one_search(engine, board, *, on_depth, **how):
        return solve(
            engine, board, on_depth=lambda so_far: (on_depth(so_far), engine.stop()), **how
        )

    command = ["othello", "solve", GAME[:80], "--checkpoint", tmp_path / "log", "--jobs", 1]
    with monkeypatch.context() as patch:
        patch.setattr(othello.Engine, "solve", solve_one_search)
        assert cli(*command).err.startswith("unfinished: proven from -64 to +64, likely")
    resumed = cli(*command).err
    assert resumed.startswith(f"Resuming {tmp_path / 'log'}: proven from -64 to +64")
    assert "unfinished" not in resumed
