"""Hands a proof's jobs to the workers, and their answers to the proof and the checkpoint."""

import copy
import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from flipstakes._core import StopToken
from flipstakes._core.othello import Board, Proof, SearchResult
from flipstakes._support.files import StrPath
from flipstakes._support.workers import Local, Workers, open_workers
from flipstakes.othello._proof.checkpoint import Job, opened

_SECONDS_BETWEEN_LOOKS = 0.05


class _Prover:
    """One worker's engine, which keeps its table from job to job."""

    def __init__(self, engine: Any, is_own: bool) -> None:
        self._searcher = (engine if is_own else copy.copy(engine))._searcher

    def answer(self, root: Board, job: Job) -> SearchResult:
        found: SearchResult = self._searcher.answer(root, job)
        return found

    def close(self) -> None:
        del self._searcher


def provers(
    engine: Any, jobs: int | None, executor: Executor | None
) -> AbstractContextManager[Workers]:
    """The `Engine` itself on a thread, or copies of it in processes or on `executor`."""
    local: Local = "threads" if jobs in (None, 1) else "processes"
    make = partial(_Prover, engine, is_own=local == "threads" and executor is None)
    return open_workers(make, local, jobs, executor, keeps_object=True, megabytes=engine._megabytes)


def solve(
    board: Board,
    proof: Proof,
    checkpoint: StrPath | None,
    workers: AbstractContextManager[Workers],
    seconds: float | None,
    on_answer: Callable[[SearchResult], object] | None,
    token: StopToken,
) -> SearchResult:
    """What is known when the proof is finished, the time is up or the token is stopped."""
    began, nodes = time.monotonic(), 0
    deadline = began + (seconds or math.inf)
    running: dict[Future[SearchResult], Job] = {}

    def so_far() -> SearchResult:
        return proof.result(nodes, time.monotonic() - began)

    def is_stopped() -> bool:
        return token.is_stopped or StopToken.is_caller_stopped() or time.monotonic() >= deadline

    log = nullcontext() if checkpoint is None else opened(checkpoint, board, proof.record)
    with workers as (submit, slots, *_), log as append:
        if on_answer and (resumed := so_far()).depth:  # The next answer may be minutes away.
            on_answer(resumed)
        try:
            while not proof.is_finished() and not is_stopped():
                # No job waits in a queue, as the next answer may show that it is not needed.
                while len(running) < slots() and (job := proof.next_job()):
                    running[submit("answer", board, job)] = job
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    job, answer = running.pop(future), future.result()
                    proof.record(job, answer)
                    nodes += answer.nodes
                    if append:
                        append(job, answer)
                    if on_answer:
                        on_answer(so_far())
        finally:
            for future in running:
                future.cancel()
    return so_far()
