import copy
import multiprocessing
import pickle
import struct
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from flipstakes import othello
from flipstakes._core import StopToken
from flipstakes.othello import PASS, Board, Engine
from tests.processes import not_on_windows

GAME = (
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7"
    "b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
)
MIDGAME = Board.from_moves(GAME[:40])
WEIGHTS = Path(__file__).parents[2] / "rust" / "othello" / "weights.bin"


def with_empties(count):
    return Board.from_moves(GAME[: 2 * (60 - count)])


def essence(result):
    return result.pv, result.score, result.lower, result.upper, result.nodes


def test_a_finished_game_has_its_score_and_no_move():
    board = Board.from_moves("e6f4e3f6g5d6e7f5c5")
    engine = Engine()
    for result in (engine.search(board), engine.solve(board), *engine.analyze(board)):
        assert (result.move, result.score, result.exact, result.pv) == (None, -64, True, [])


def test_a_forced_pass_is_the_move():
    board = Board.from_moves("f5f6d3g5h5h4f7h6")
    result = Engine().search(board, depth=4, selective=False)
    assert result.move is PASS
    assert result.score == -Engine().search(board.play(PASS), depth=4, selective=False).score


def test_a_midgame_search_proves_nothing():
    result = Engine().search(MIDGAME, depth=9)
    assert (result.depth, result.exact, result.lower, result.upper) == (9, False, -64, 64)
    assert Board.from_moves(GAME[:40] + "".join(map(str, result.pv))).empties <= 40 - 5


@pytest.mark.parametrize("selective", [True, False])
def test_a_depth_that_reaches_the_end_is_exact(selective):
    board = with_empties(14)
    result = Engine().search(board, depth=14, selective=selective)
    assert result.exact
    assert result.score == Engine().solve(board).score
    assert not Engine().search(board, depth=13, selective=selective).exact


def test_a_wipe_out_in_sight_is_proven():
    result = Engine().search(Board.from_moves("e6f4e3f6g5d6e7f5"), depth=3)
    assert (str(result.move), result.score, result.exact) == ("c5", 64, True)


@pytest.mark.parametrize("empties", [50, 40, 30, 20])
def test_search_and_analyze_agree_without_estimates(empties):
    board, engine = with_empties(empties), Engine()
    results = engine.analyze(board, depth=7, selective=False)
    assert sorted(result.move for result in results) == board.legal_moves()
    assert results[0].score == engine.search(board, depth=7, selective=False).score
    best = Engine().analyze(board, best=2, depth=7, selective=False)
    assert [result.score for result in best] == [result.score for result in results[:2]]


def test_a_search_plays_a_move_that_its_analysis_puts_near_the_best():
    # A null window prunes the best moves here, and would play one that is four discs worse.
    board = Board.from_moves(
        "e6f6f5d6c5b4c3f4f7f8g8d2b6d7e8d3c6b7e3c8b8a8c4f3g2f2f1h1b2g5e2e7h5d1d8a6h2h3g4c2b3a3a7a2"
    )
    scores = {each.move: each.score for each in Engine().analyze(board, depth=8)}
    assert scores[Engine().search(board, depth=8).move] >= max(scores.values()) - 2


def test_limits_end_a_search():
    assert 20_000 <= Engine().search(MIDGAME, nodes=20_000).nodes < 22_000
    for limits in ({"nodes": 1}, {"time": 0}, {"clock": 0}, {"time": 0.01}):
        assert Engine().search(MIDGAME, **limits).move in MIDGAME.legal_moves()
    assert not Engine().solve(MIDGAME, nodes=100_000).exact


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("depth", 0),
        ("depth", -1),
        ("depth", 10**30),
        ("nodes", -5),
        ("time", -1),
        ("time", float("nan")),
        ("time", 10**400),
        ("clock", float("inf")),
        ("level", 11),
    ],
)
def test_a_bad_limit_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be from"):
        Engine().search(MIDGAME, **{name: value})


@not_on_windows("it limits memory with `resource`, which Windows lacks")
def test_a_table_that_cannot_be_had_is_an_error():
    code = (
        "import resource; from flipstakes import othello;"
        "resource.setrlimit(resource.RLIMIT_AS, (1 << 31, 1 << 31))\n"
        "try: othello.Engine(hash_mb=4096)\n"
        "except MemoryError as error: print(isinstance(error, ValueError), error)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.startswith("False a table of 4096 MB cannot be had")


def test_each_finished_depth_is_reported():
    seen = []
    result = Engine().search(MIDGAME, depth=6, on_depth=seen.append)
    assert [each.depth for each in seen] == [1, 2, 3, 4, 5, 6]
    assert essence(seen[-1]) == essence(result) == essence(Engine().search(MIDGAME, depth=6))


def test_an_error_in_the_callback_ends_the_search():
    engine = Engine()
    with pytest.raises(RuntimeError, match="within its own search"):
        engine.solve(MIDGAME, on_depth=lambda _: engine.clear())
    assert engine.search(MIDGAME, depth=2).depth == 2


def test_two_threads_search_at_once_and_stop_when_told():
    engines, both_searching = [Engine(), Engine(threads=2)], threading.Barrier(3)

    def solve(engine):
        return engine.solve(
            MIDGAME, on_depth=lambda found: found.depth == 9 and both_searching.wait()
        )

    with ThreadPoolExecutor(2) as threads:
        results = threads.map(solve, engines)
        both_searching.wait()
        for engine in engines:
            engine.stop()
        assert [result.exact for result in results] == [False, False]
    assert engines[0].search(MIDGAME, depth=8).depth == 8


def test_a_token_stopped_before_its_search_begins_still_ends_it():
    engine, token = Engine(), StopToken()
    token.stop()
    assert not token.run(engine.solve, MIDGAME).exact
    assert token.run(StopToken().run, engine.search, MIDGAME, depth=30).depth == 1
    assert engine.search(MIDGAME, depth=8).depth == 8


def test_a_token_ends_only_the_searches_under_it():
    engine, token = Engine(), StopToken()
    found = token.run(engine.solve, MIDGAME, on_depth=lambda at: at.depth == 5 and token.stop())
    assert (found.depth, token.is_stopped) == (5, True)
    assert engine.search(MIDGAME, depth=8, on_depth=lambda _: token.stop()).depth == 8


def test_threads_that_share_an_engine_take_turns():
    engine, boards = Engine(), [with_empties(count) for count in range(8, 16)]
    with ThreadPoolExecutor(4) as threads:
        scores = [result.score for result in threads.map(engine.solve, boards)]
    assert scores == [Engine().solve(board).score for board in boards]


@pytest.mark.parametrize(
    "call",
    [
        "othello.Engine().solve(board)",
        "othello.Engine(threads=3).solve(board)",
        "othello.perft(board, 20)",
        "list(othello.solve_many([board] * 9, jobs=2))",
        "from flipstakes.othello import batch; batch.solve(batch.from_boards([board] * 3), jobs=2)",
    ],
)
def test_ctrl_c_stops_long_work(call):
    code = (
        "import signal, threading; from flipstakes import othello; board = othello.Board();"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start(); {call}"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert done.stderr.endswith("KeyboardInterrupt\n")


@pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    "method", [pytest.param("fork", marks=not_on_windows("Windows cannot fork")), "spawn"]
)
def test_engines_work_in_other_processes(method):
    engine, board = Engine(threads=2), with_empties(18)
    expected = engine.solve(board)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as processes:
        results = othello.solve_many([board] * 2, engine=engine, executor=processes)
        assert [result.score for result in results] == [expected.score] * 2


def test_results_and_engines_pickle():
    engine = Engine(hash_mb=2, level=2, seed=7)
    copied = pickle.loads(pickle.dumps(engine))
    result = engine.search(MIDGAME)
    assert essence(copied.search(MIDGAME)) == essence(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_many_positions_give_the_same_results_for_any_jobs():
    boards = [with_empties(count) for count in (*range(19), *range(12))]
    expected = [essence(Engine().solve(board)) for board in boards]
    for jobs in (1, 3):
        assert [essence(result) for result in othello.solve_many(boards, jobs=jobs)] == expected


def game_of(engine):
    board, moves = Board(), []
    while move := engine.search(board).move:
        board = board.play(move)
        moves.append(move)
    return tuple(moves)


@pytest.mark.parametrize("level", [1, 4, 7])
def test_the_seed_varies_a_levels_games(level):
    games = [game_of(Engine(hash_mb=1, level=level, seed=seed)) for seed in (0, 0, *range(1, 6))]
    assert games[0] == games[1]
    assert len(set(games)) > 2


def weights_file(body, version=2):
    return b"FLIPEVAL" + struct.pack("<II", version, zlib.crc32(body)) + body


def zero_weights():
    return weights_file(bytes(WEIGHTS.stat().st_size - 16))


def test_copies_never_take_up_other_weights(tmp_path):
    path = tmp_path / "w.bin"
    path.write_bytes(WEIGHTS.read_bytes())
    engine = Engine(weights=path)
    pickled = pickle.dumps(engine)
    assert pickle.loads(pickled).fingerprint == engine.fingerprint
    path.write_bytes(zero_weights())
    assert copy.copy(engine).fingerprint == engine.fingerprint
    [found] = othello.analyze_many([MIDGAME], depth=2, engine=engine)
    assert found[0].score == engine.analyze(MIDGAME, depth=2)[0].score != 0
    with pytest.raises(ValueError, match=r"w\.bin: the weights have changed"):
        pickle.loads(pickled)


@pytest.mark.parametrize("best", [None, 2])
def test_an_analysis_that_is_cut_short_is_still_best_first(best):
    for empties in range(12, 18):
        for nodes in (2_000, 5_000, 12_000, 30_000, 80_000, 200_000):
            found = Engine(hash_mb=1).analyze(with_empties(empties), nodes=nodes, best=best)
            scores = [each.score for each in found]
            assert scores == sorted(scores, reverse=True)


def test_other_weights_are_used(tmp_path):
    (tmp_path / "zeros").write_bytes(zero_weights())
    blank = Engine(weights=tmp_path / "zeros")
    assert blank.evaluate(MIDGAME) == 0 != Engine().evaluate(MIDGAME)
    assert blank.fingerprint != Engine().fingerprint == Engine(weights=WEIGHTS).fingerprint
    assert blank.solve(with_empties(18)).score == Engine().solve(with_empties(18)).score


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda sound: b"", "not a Flipstakes weights file"),
        (lambda sound: sound[:12], "cut off after 12 of"),
        (lambda sound: sound[:-1], "cut off"),
        (lambda sound: sound + b"\n", "checksum"),
        (lambda sound: sound[:999] + bytes([sound[999] ^ 1]) + sound[1000:], "checksum"),
        (lambda sound: sound[:8] + b"\x09" + sound[9:], "format version 9"),
    ],
)
def test_damaged_weights_are_refused(tmp_path, damage, cause):
    (tmp_path / "w.bin").write_bytes(damage(WEIGHTS.read_bytes()))
    with pytest.raises(ValueError, match=rf"w\.bin: .*{cause}"):
        Engine(weights=tmp_path / "w.bin")


def test_missing_weights_are_named():
    with pytest.raises(FileNotFoundError, match=r"No such file.*nowhere"):
        Engine(weights="nowhere")


def frozen_bank(step=7919):
    """Stages, margins and rows. A sample is too large to store, so a formula makes it."""
    head = (np.arange(15_168) * step % 211 - 105).astype("<i2")
    rows = (np.arange(211_605 * 32, dtype=np.int64) * step % 101 - 50).astype("i1")
    return head[: 54 * 128].reshape(54, 128), head[54 * 128 :], rows.reshape(-1, 32)


def frozen_scores(path, *banks):
    stages, margins, rows = zip(*banks, strict=True)
    parts = np.hstack(stages), sum(margins).astype("<i2"), np.hstack(rows)
    path.write_bytes(weights_file(b"".join(part.tobytes() for part in parts), len(banks)))
    engine = Engine(weights=path)
    return [engine.evaluate(with_empties(count)) for count in range(3, 60, 7)]


def test_version_1_of_the_weights_keeps_its_meaning(tmp_path):
    scores = frozen_scores(tmp_path / "v1", frozen_bank())
    assert scores == [9.8125, 6.75, 18.0625, 14.25, 4.8125, 3.3125, 12.5625, 17.1875, 8.9375]


def test_version_2_of_the_weights_is_the_sum_of_two_banks(tmp_path):
    path, one, other = tmp_path / "w", frozen_bank(), frozen_bank(step=1009)
    empty, alone = [np.zeros_like(part) for part in one], frozen_scores(path, one)
    assert frozen_scores(path, one, empty) == frozen_scores(path, empty, one) == alone
    both = frozen_scores(path, one, other)
    assert both == pytest.approx(np.add(alone, frozen_scores(path, other)), abs=1 / 16)
    assert both == [15.5, 18.25, 24.1875, 31.6875, 9.25, 12.5625, 11.625, 24.25, 9.5]


def test_version_1_of_the_weights_is_checked_by_its_own_length(tmp_path):
    body = b"".join(part.tobytes() for part in frozen_bank())
    for damaged, cause in [(body[:-1], "6801711 of 6801712 bytes"), (body + b"0", "checksum")]:
        (tmp_path / "w").write_bytes(weights_file(damaged, version=1))
        with pytest.raises(ValueError, match=cause):
            Engine(weights=tmp_path / "w")


@pytest.mark.parametrize("limit", [othello.Limit(depth=2), othello.Limit(level=3)])
def test_a_solve_never_passes_off_a_shallow_search(limit):
    with pytest.raises(ValueError, match="a solve goes to the end of the game"):
        Engine().solve(with_empties(12), limit)
