"""`flipstakes othello solve`: perfect play for each position, checked against stored answers."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Annotated, Any

import typer

from flipstakes import othello
from flipstakes._support.text import counted
from flipstakes.cli.othello import options
from flipstakes.cli.othello.analyze import result_json
from flipstakes.cli.othello.position import Position, read_problems
from flipstakes.cli.output import JsonFlag, note, print_json, print_table, progress

Solved = tuple[othello.Problem, list[othello.SearchResult]]
"""A problem with the result of its best move, and of the others if they were asked for."""


def command(
    position: Position,
    wld: Annotated[bool, typer.Option("--wld", help="Prove only win, draw or loss.")] = False,
    every_move: Annotated[bool, typer.Option("--all", help="Score every move.")] = False,
    seconds: Annotated[
        float | None, typer.Option("--time", metavar="SECONDS", help="Time for each position.")
    ] = None,
    nodes: options.Nodes = None,
    threads: options.Threads = 1,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="Positions at once. By default, enough to fill the cores."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Solve on this Dask scheduler's workers.")
    ] = None,
    hash_mb: options.Hash = 64,
    weights: options.Weights = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the exact score and a best move of a position, or of each one in a file.

    Answers stored in the file are checked, and a wrong one gives exit status 1. Each empty square
    more takes about two and a half times as long: 24 take seconds, and 30 take minutes.

    Examples:
      flipstakes othello solve problems.obf --threads 2
      flipstakes othello solve game.txt --all --json
    """
    if wld and every_move:
        raise ValueError("--wld and --all cannot be used together")
    problems = list(read_problems(position))
    if not problems:
        raise ValueError(f"{position} holds no position")
    how: dict[str, Any] = {"time": seconds, "nodes": nodes, "jobs": jobs}
    how["engine"] = othello.Engine(threads, hash_mb, weights=weights)
    solved: list[Solved] = []
    began = time.perf_counter()
    try:
        with ExitStack() as stack:
            if cluster is not None:
                from flipstakes.arena.cluster import dask_executor

                how["executor"] = stack.enter_context(dask_executor(cluster))
            boards = (problem.board for problem in problems)
            found: Iterator[list[othello.SearchResult]]
            if every_move:
                found = stack.enter_context(closing(othello.analyze_many(boards, depth=64, **how)))
            else:
                best = stack.enter_context(closing(othello.solve_many(boards, wld=wld, **how)))
                found = ([result] for result in best)
            show = stack.enter_context(progress("Solved", len(problems)))
            for pair in zip(problems, found, strict=True):
                solved.append(pair)
                show(len(solved))
    finally:
        if solved:  # what was solved before Ctrl-C is not lost
            (_print_json if as_json else _print_table)(solved, time.perf_counter() - began)
    if wrong := sum(bool(_disagreement(*pair)) for pair in solved):
        note(f"error: {counted(wrong, 'position')} disagree{'s' * (wrong == 1)} with the file")
        raise typer.Exit(1)


def _disagreement(problem: othello.Problem, results: list[othello.SearchResult]) -> str:
    """What the file says that the results disprove."""
    best = results[0]
    highest = max(result.upper for result in results)
    if problem.score is not None and not best.lower <= problem.score <= highest:
        return f"the file says {problem.score:+}"
    for result in results:
        stored = problem.move_scores.get(result.move) if result.move else None
        if stored is not None and not result.lower <= stored <= result.upper:
            return f"the file says {result.move}:{stored:+}"
    return ""


def _print_json(solved: list[Solved], seconds: float) -> None:
    results = [
        {
            "board": problem.board.to_text(),
            **result_json(found[0]),
            "moves": list(map(result_json, found)),
            "expected": problem.score,
            "wrong": bool(_disagreement(problem, found)),
        }
        for problem, found in solved
    ]
    nodes = sum(found[0].nodes for _, found in solved)
    print_json({"results": results, "nodes": nodes, "seconds": seconds})


def _print_table(solved: list[Solved], seconds: float) -> None:
    rows: list[tuple[object, ...]] = []
    for number, (problem, found) in enumerate(solved, 1):
        best = found[0]
        agrees = "" if problem.score is None else "ok" if best.exact else "unproven"
        check = f"WRONG: {cause}" if (cause := _disagreement(problem, found)) else agrees
        if check == "unproven" and (best.lower > 0 or best.upper < 0):
            check = "outcome ok"
        others = " ".join(f"{other.move}:{_score(other)}" for other in found[1:])
        costs = _costs(best.nodes, best.seconds)
        rows.append(
            (number, problem.board.empties, best.move or "-", _score(best), *costs, check, others)
        )
    if len(solved) > 1:
        rows.append(
            (
                "all",
                "",
                "",
                "",
                *_costs(sum(found[0].nodes for _, found in solved), seconds),
                "",
                "",
            )
        )
    header = [
        "#",
        "Empty",
        "Move",
        "Score",
        "Seconds",
        "Nodes",
        "Million/s",
        "Check",
        "Other moves",
    ]
    used = [index for index in range(len(header)) if any(row[index] != "" for row in rows)]
    align = "".join(">><>>>><<"[index] for index in used)
    print_table([header[i] for i in used], ([row[i] for i in used] for row in rows), align)
    if len(solved) == 1 and (line := solved[0][1][0].pv):
        print("\nLine:", *line)


def _score(result: othello.SearchResult) -> str:
    if result.exact:
        return f"{result.lower:+}"
    if result.lower > 0:
        return f">={result.lower:+}"
    return f"<={result.upper:+}" if result.upper < 0 else f"~{result.score:+.1f}"


def _costs(nodes: int, seconds: float) -> tuple[str, str, str]:
    return f"{seconds:.3f}", f"{nodes:,}", f"{nodes / max(seconds, 1e-9) / 1e6:.1f}"
