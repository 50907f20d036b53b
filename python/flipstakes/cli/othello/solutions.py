"""What `solve` prints: each position's result, held against the answers in its file."""

from typing import NamedTuple

from flipstakes import othello
from flipstakes._support.spool import Spool
from flipstakes.cli.output import print_long_json, print_table

Solved = tuple[othello.Problem, list[othello.SearchResult]]
"""A problem with the result of its best move, and of the others if they were asked for."""

_COLUMNS = {"#": ">", "Empty": ">", "Move": "<", "Score": ">", "Seconds": ">", "Nodes": ">"}
_COLUMNS |= {"Million/s": ">", "Check": "<", "Other moves": "<"}


class _Verdict(NamedTuple):
    """The position's own score and bounds. Its best move's may be exact while another's is open."""

    score: float
    exact: bool
    lower: int
    upper: int


def _verdict(results: list[othello.SearchResult]) -> _Verdict:
    lower, upper = max(each.lower for each in results), max(each.upper for each in results)
    return _Verdict(results[0].score, lower == upper, lower, upper)


def disagreement(problem: othello.Problem, results: list[othello.SearchResult]) -> str:
    """What the file says that the results disprove."""
    best = _verdict(results)
    if problem.score is not None and not best.lower <= problem.score <= best.upper:
        return f"the file says {problem.score:+}"
    for result in results:
        stored = problem.move_scores.get(result.move) if result.move else None
        if stored is not None and not result.lower <= stored <= result.upper:
            return f"the file says {result.move}:{stored:+}"
    return ""


def as_json(solved: Spool[Solved], seconds: float) -> None:
    results = (
        {
            "board": problem.board.to_text(),
            **found[0].to_dict(),
            **_verdict(found)._asdict(),
            "moves": [each.to_dict() for each in found],
            "expected": problem.score,
            "wrong": bool(disagreement(problem, found)),
        }
        for problem, found in solved
    )
    nodes = sum(found[0].nodes for _, found in solved)
    print_long_json("results", results, nodes=nodes, seconds=seconds)


def as_table(solved: Spool[Solved], seconds: float) -> None:
    rows = [_row(number, *pair) for number, pair in enumerate(solved, 1)]
    if len(solved) > 1:
        rows.append({"#": "all", **_costs(sum(found[0].nodes for _, found in solved), seconds)})
    header = [name for name in _COLUMNS if any(row.get(name) for row in rows)]
    cells = ([row.get(name, "") for name in header] for row in rows)
    print_table(header, cells, "".join(_COLUMNS[name] for name in header))
    if len(solved) == 1 and (line := next(iter(solved))[1][0].pv):
        print("\nLine:", *line)


def _row(
    number: int, problem: othello.Problem, found: list[othello.SearchResult]
) -> dict[str, str]:
    best, *others = found
    return {
        "#": str(number),
        "Empty": str(problem.board.empties),
        "Move": str(best.move or "-"),
        "Score": _score(_verdict(found)),
        **_costs(best.nodes, best.seconds),
        "Check": _check(problem, found),
        "Other moves": " ".join(f"{other.move}:{_score(other)}" for other in others),
    }


def _check(problem: othello.Problem, found: list[othello.SearchResult]) -> str:
    if cause := disagreement(problem, found):
        return f"WRONG: {cause}"
    if problem.score is None:
        return ""
    best = _verdict(found)
    return "ok" if best.exact else "outcome ok" if best.lower > 0 or best.upper < 0 else "unproven"


def _score(result: othello.SearchResult | _Verdict) -> str:
    if result.exact:
        return f"{result.lower:+}"
    if result.lower > 0:
        return f">={result.lower:+}"
    return f"<={result.upper:+}" if result.upper < 0 else f"~{result.score:+.1f}"


def _costs(nodes: int, seconds: float) -> dict[str, str]:
    speed = nodes / max(seconds, 1e-9) / 1e6
    return {"Seconds": f"{seconds:.3f}", "Nodes": f"{nodes:,}", "Million/s": f"{speed:.1f}"}
