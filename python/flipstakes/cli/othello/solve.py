"""`flipstakes othello solve`: perfect play for each position, checked against stored answers."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import typer

from flipstakes import othello
from flipstakes._support.files import has_content
from flipstakes._support.spool import Spool
from flipstakes._support.text import counted
from flipstakes.cli.othello import options, solutions
from flipstakes.cli.othello.position import Encoding, Position, read_problems
from flipstakes.cli.output import JsonFlag, note, note_if_stopped, progress
from flipstakes.othello._internal import HASH_MB, job_count

_HOPELESS_EMPTIES = 36


def command(
    position: Position,
    wld: Annotated[bool, typer.Option("--wld", help="Prove only win, draw or loss.")] = False,
    every_move: Annotated[bool, typer.Option("--all", help="Score every move.")] = False,
    seconds: Annotated[
        float | None, typer.Option("--time", metavar="SECONDS", help="Time for each position.")
    ] = None,
    nodes: options.Nodes = None,
    threads: options.Threads = 1,
    jobs: options.Jobs = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Solve on this Dask scheduler's workers.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Log one position's proof here, resume from it, and share it among the workers.",
        ),
    ] = None,
    hash_mb: options.Hash = HASH_MB,
    weights: options.Weights = None,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the exact score and a best move of a position, or of each one in a file.

    Answers stored in the file are checked, and a wrong one gives exit status 1. Each empty square
    more takes about twice as long: 26 take seconds, and 32 take minutes.

    Examples:
      flipstakes othello solve problems.obf --threads 2
      flipstakes othello solve game.txt --all --json
      flipstakes othello solve hard.obf --checkpoint proof.log --jobs 8
    """
    if wld and every_move:
        raise ValueError("--wld and --all cannot be used together")
    problems = Spool(read_problems(position, encoding))
    if not problems:
        raise ValueError(f"{position} holds no position")
    if checkpoint is not None:
        if every_move or nodes is not None:
            other = "--all" if every_move else "--nodes"
            raise ValueError(f"--checkpoint and {other} cannot be used together")
        if len(problems) > 1:
            raise ValueError(f"--checkpoint is for one position, not {len(problems)}")
    empties = max((each.board.empties for each in problems if not each.board.is_over()), default=0)
    if empties >= _HOPELESS_EMPTIES and seconds is None and nodes is None and checkpoint is None:
        note(f"warning: {empties} empty squares may take hours or far longer; --time sets a limit")
    how: dict[str, Any] = {"time": seconds, "nodes": nodes, "jobs": jobs}
    how["engine"] = othello.Engine(threads, hash_mb, weights=weights)
    solved: Spool[solutions.Solved] = Spool()
    began, wrong = time.perf_counter(), 0
    try:
        with ExitStack() as stack:
            if cluster is not None:
                from flipstakes._support.cluster import connected
                from flipstakes.cli.matches import silence_dask

                silence_dask()
                how["executor"] = stack.enter_context(connected(cluster))
            boards = (problem.board for problem in problems)
            found: Iterator[list[othello.SearchResult]]
            if checkpoint is not None:
                found = iter([[_prove(next(boards), checkpoint, wld=wld, **how)]])
            elif every_move:
                found = stack.enter_context(closing(othello.analyze_many(boards, depth=64, **how)))
            else:
                best = stack.enter_context(closing(othello.solve_many(boards, wld=wld, **how)))
                found = ([result] for result in best)
            show = stack.enter_context(progress("Solved", len(problems)))
            for pair in zip(problems, found, strict=True):
                solved.append(pair)
                wrong += bool(solutions.disagreement(*pair))
                show(len(solved))
    finally:
        if solved:  # what was solved before Ctrl-C is not lost
            report = solutions.as_json if as_json else solutions.as_table
            report(solved, time.perf_counter() - began)
            note_if_stopped(len(solved), len(problems), "positions")
    if wrong:
        note(f"error: {counted(wrong, 'position')} disagree{'s' * (wrong == 1)} with the file")
        raise typer.Exit(1)


def _prove(
    board: othello.Board, checkpoint: Path, engine: othello.Engine, jobs: int | None, **how: Any
) -> othello.SearchResult:
    if "executor" not in how:
        jobs = job_count(jobs, engine)
    answers, proven, is_done, resumes = 0, "", False, has_content(checkpoint)
    try:
        with progress("Searches") as show:

            def report(so_far: othello.SearchResult) -> None:
                nonlocal answers, proven, resumes
                bounds = f"proven from {so_far.lower:+} to {so_far.upper:+}"
                proven = f"{bounds}, likely {so_far.move} {so_far.score:+.0f}"
                if resumes:
                    note(f"Resuming {checkpoint}: {proven}.")
                else:
                    answers += 1
                resumes = False
                show(answers, proven)

            result = engine.solve(board, checkpoint=checkpoint, jobs=jobs, on_depth=report, **how)
        is_done = result.exact or (how["wld"] and (result.lower > 0 or result.upper < 0))
        return result
    finally:
        if proven and not is_done:
            note(f"unfinished: {proven}; the same command resumes from {checkpoint}")
