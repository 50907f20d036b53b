import asyncio
import itertools
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from flipstakes import othello

BOARD = othello.Board.from_moves("f5d6c3d3c4")
OVER = othello.Board.from_moves("e6f4e3f6g5d6e7f5c5")


def figures(results):
    return [(each.move, each.score, each.depth, each.pv, each.nodes) for each in results]


@pytest.fixture
def engine():
    """It must work after each test."""
    engine = othello.Engine(hash_mb=1)
    yield engine
    assert engine.search(BOARD, depth=3).depth == 3


def test_a_limit_is_a_value_that_stands_for_the_keywords(engine):
    limit = othello.Limit(depth=4, time=5)
    assert {limit, pickle.loads(pickle.dumps(limit))} == {othello.Limit(4, 5.0)}
    assert repr(limit) == "Limit(depth=4, time=5.0)"
    assert engine.search(BOARD, limit).depth == engine.analyze(BOARD, limit)[-1].depth == 4
    with pytest.raises(TypeError, match="not both"):
        engine.search(BOARD, limit, depth=3)
    with pytest.raises(TypeError, match="limit must be a Limit"):
        engine.search(BOARD, 4)


def test_chosen_moves_get_the_scores_that_they_have_among_all(engine):
    *_, better, worst = othello.Engine().analyze(BOARD, depth=4, selective=False)
    chosen = [str(worst.move), better.move]
    found = engine.analyze(BOARD, depth=4, moves=chosen, selective=False)
    assert [each.score for each in found] == [better.score, worst.score]
    assert engine.search(BOARD, depth=4, moves=chosen, selective=False).score == better.score
    assert engine.search(BOARD, level=1, moves=[worst.move]).move == worst.move


@pytest.mark.parametrize(
    ("moves", "error"),
    [(["a1"], "a1 is illegal"), ([], "from 1"), (["z9"], "z9"), (itertools.repeat("f4"), "from 1")],
)
def test_moves_that_cannot_be_chosen(engine, moves, error):
    for call in (engine.search, engine.analyze, engine.analysis, engine.solve):
        with pytest.raises(ValueError, match=error):
            call(BOARD, moves=moves)


def test_an_analysis_to_a_depth_gives_each_depth_and_equals_analyze(engine):
    with engine.analysis(BOARD, othello.Limit(depth=8), best=3) as analysis:
        seen = list(analysis)
    assert [results[0].depth for results in seen] == list(range(1, 9))
    wanted = othello.Engine(hash_mb=1).analyze(BOARD, depth=8, best=3)
    assert figures(seen[-1]) == figures(analysis.results) == figures(wanted)


def test_with_no_limit_it_passes_the_default_depth_and_a_finished_game_ends(engine):
    with engine.analysis(BOARD, best=1) as analysis:
        assert any(results[0].depth == 13 for results in analysis)
    assert [[each.move for each in results] for results in engine.analysis(OVER)] == [[None]]


def test_a_thousand_stopped_at_once_from_other_threads(engine):
    with ThreadPoolExecutor(2) as pool:
        for number in range(1000):
            with engine.analysis(BOARD) as analysis:
                pool.submit(analysis.stop if number % 2 else engine.stop).result(timeout=60)
                assert list(analysis)


def test_a_thousand_tasks_that_share_an_engine_are_cancelled(engine):
    async def watch():
        async with engine.analysis(BOARD) as analysis:
            async for _ in analysis:
                pass

    async def main():
        for _ in range(100):
            tasks = [asyncio.create_task(watch()) for _ in range(10)]
            await asyncio.sleep(0)
            for task in tasks:
                task.cancel()
            ends = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 60)
            assert {type(end) for end in ends} == {asyncio.CancelledError}

    asyncio.run(main())


def test_async_for_gives_each_depth(engine):
    async def depths():
        return [results[0].depth async for results in engine.analysis(BOARD, depth=4)]

    assert asyncio.run(depths()) == [1, 2, 3, 4]


def test_a_search_inside_its_own_analysis_is_refused_and_another_thread_waits(engine):
    with ThreadPoolExecutor(1) as pool:
        with engine.analysis(BOARD) as analysis:
            next(analysis)
            for call in (engine.search, engine.analyze, engine.solve, engine.analysis):
                with pytest.raises(RuntimeError, match="its own analysis is open"):
                    call(BOARD)
            waiting = pool.submit(engine.search, BOARD, depth=2)
            assert not waiting.done()
        assert waiting.result(timeout=60).depth == 2


def test_one_that_waits_for_its_turn_stops_without_it(engine):
    def stopped_while_waiting():
        with engine.analysis(BOARD) as second:
            pass
        return second.results

    with engine.analysis(BOARD) as first, ThreadPoolExecutor(1) as pool:
        next(first)
        assert pool.submit(stopped_while_waiting).result(timeout=60) == []


def test_one_that_is_dropped_stops(engine):
    next(engine.analysis(BOARD))
    for thread in threading.enumerate():
        if thread.name == "flipstakes-analysis":
            thread.join(60)
            assert not thread.is_alive()


@pytest.mark.parametrize(
    "work",
    [
        "threading.Thread(target=lambda: engine.search(board, on_depth=stay), daemon=True).start()",
        "analysis = engine.analysis(board); next(analysis); inside.set()",
    ],
)
def test_the_interpreter_exits_cleanly_during_a_search(work):
    script = f"""
import threading, time
from flipstakes import othello
engine, board, inside = othello.Engine(), othello.Board(), threading.Event()
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # the other thread wakes while the interpreter is exiting
def stay(_):
    inside.set()
    while True:
        time.sleep(0.001)
import sys; sys.slow = Slow()
{work}
inside.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
