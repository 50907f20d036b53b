"""What matches, solves and proofs share: their workers, and their logs."""

import errno
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from flipstakes import arena, othello
from flipstakes._support import workers
from tests.processes import not_on_windows

BOARD = othello.Board.from_moves(
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
)


class Thing:
    def itself(self):
        return weakref.ref(self)

    def close(self):
        pass


def test_an_executor_keeps_an_object_only_while_it_is_in_use(monkeypatch):
    with ThreadPoolExecutor(1) as executor:
        with workers.open_workers(Thing, "threads", 1, executor, keeps_object=True) as opened:
            first = opened.submit("itself").result()
            monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.5)
            assert opened.submit("itself").result()() is first() is not None
        (expiry,) = [kept.expiry for kept in workers._kept.values() if kept.target is first()]
        expiry.join()
        assert first() is None


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": "1GiB"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_dask_client_serves_as_an_executor(client):
    engine, players = othello.Engine(hash_mb=1), ["depth=1", "random"]
    score = engine.solve(BOARD).score
    assert engine.solve(BOARD, executor=client).score == score
    assert [each.score for each in othello.solve_many([BOARD], executor=client)] == [score]
    assert arena.match(players, games=4, executor=client) == arena.match(players, games=4)


def test_a_table_that_would_pause_a_worker_is_refused(client, tmp_path):
    engine = othello.Engine(hash_mb=400)
    with pytest.raises(ValueError, match=r"would need 1,000 MB.*pauses at 819"):
        engine.solve(BOARD, executor=client, checkpoint=tmp_path / "proof")
    with pytest.raises(ValueError, match="use a smaller table"):
        next(othello.solve_many([BOARD], engine=engine, executor=client))
    assert not (tmp_path / "proof").exists()


def test_a_cluster_whose_workers_are_all_paused_says_so(client, monkeypatch):
    def pause_at(share):
        client.run(
            lambda dask_worker: setattr(dask_worker.memory_manager, "memory_pause_fraction", share)
        )

    said = []
    monkeypatch.setattr("flipstakes._support.cluster._SECONDS_BETWEEN_COUNTS", 0.05)
    monkeypatch.setattr("warnings.warn", lambda text, **_: (said.append(text), pause_at(0.8)))
    pause_at(0.001)
    while {each["status"] for each in client.scheduler_info()["workers"].values()} != {"paused"}:
        pass
    assert len(list(othello.solve_many([BOARD], executor=client))) == 1
    assert "every Dask worker is paused" in said[0]


@not_on_windows("it has no flock")
def test_a_file_system_without_locks_still_takes_logs(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", refuse)
    arena.match(["random", "greedy"], games=2, out=tmp_path / "run")
    assert arena.read_results(tmp_path / "run").games == 2
    assert othello.Engine().solve(BOARD, checkpoint=tmp_path / "proof").exact
