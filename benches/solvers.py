"""Solvers that are timed side by side: any installed Flipstakes, and Edax."""

import json
import re
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benches.inputs import peers
from flipstakes import othello

HASH_MB = 512
EDAX_BITS = 24  # about as much
# It uses only what the release had, so it runs under that release's Python too.
SERVER = """
import json, sys, time
from flipstakes import othello
engine = othello.Engine(int(sys.argv[1]), int(sys.argv[2]))
engine.search(othello.Board(), depth=20)  # The first touch of a table is no part of a solve.
for line in sys.stdin:
    boards = [othello.Board.from_text(text) for text in json.loads(line)]
    clock, processor, results = time.perf_counter(), time.process_time(), []
    for board in boards:
        engine.clear()
        results.append(engine.solve(board))
    cost = time.perf_counter() - clock, time.process_time() - processor
    lines = [[each.lower, each.upper, [str(move) for move in each.pv]] for each in results]
    print(json.dumps([*cost, sum(each.nodes for each in results), lines]), flush=True)
"""


class Cost(NamedTuple):
    clock: float
    processor: float
    nodes: int

    def __str__(self) -> str:
        return f"{self.processor:.1f} s, {self.nodes / 1e9:.3f} G nodes"


class Flipstakes:
    """The package that `python` imports, in a process that lasts."""

    def __init__(self, python: str = sys.executable, threads: int = 1) -> None:
        command = [python, "-I", "-c", SERVER, str(threads), str(HASH_MB)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def solve(self, boards: list[othello.Board]) -> tuple[Cost, list[int]]:
        """What `boards` cost, and their scores, each of which its line must reach."""
        texts = [board.to_text() for board in boards]
        print(json.dumps(texts), file=self.process.stdin, flush=True)
        *cost, lines = json.loads(self.process.stdout.readline())
        for board, (lower, upper, moves) in zip(boards, lines, strict=True):
            end = othello.Game(moves, board).board
            reached = end.final_score() * (1 if board.turn is othello.Color.BLACK else -1)
            if not (end.is_over() and lower == upper == reached):
                raise SystemExit(f"the line from {board.to_text()} does not reach {lower}")
        return Cost(*cost), [lower for lower, _, _ in lines]

    def close(self) -> None:
        self.process.communicate()


class Edax:
    """Edax with 2 ** `bits` entries in its table. It runs in its own folder, beside its data."""

    def __init__(self, binary: str, bits: int) -> None:
        self.binary, self.bits = Path(binary).resolve(), str(bits)
        # Loading its weights and its table is no part of a solve.
        self.start_up = min(self._run(["X" * 62 + "O- X"])[0] for _ in range(3))

    def solve(self, boards: list[othello.Board]) -> tuple[Cost, list[int]]:
        seconds, rows = self._run([board.to_text() for board in boards])
        seconds -= self.start_up
        return Cost(seconds, seconds, sum(nodes for _, nodes in rows)), [score for score, _ in rows]

    def close(self) -> None:
        pass

    def _run(self, texts: list[str]) -> tuple[float, list[tuple[int, int]]]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "problems.obf")
            file.write_text("".join(f"{text};\n" for text in texts))
            command = [self.binary, "-n", "1", "-l", "60", "-h", self.bits, "-solve", file]
            before = _children_seconds()
            output = subprocess.check_output(
                command, cwd=self.binary.parent, stderr=subprocess.STDOUT
            )
        rows = re.findall(rb"^ *\d+\| *\d+ +([-+]\d+) +\S+ +(\d+)", output, re.M)
        return _children_seconds() - before, [(int(score), int(nodes)) for score, nodes in rows]


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def with_peers(empties: int = 64) -> dict[str, Flipstakes | Edax]:
    """This code, and the solvers that the file of peers has, for problems of so many `empties`."""
    # Edax wipes its whole table for each problem, so a small one is best served by a small table.
    bits = min(max(empties - 2, 10), EDAX_BITS)
    kinds = {"release": Flipstakes, "edax": partial(Edax, bits=bits)}
    found = {name: kinds[name](path) for name, path in peers("solvers").items() if name in kinds}
    return {"ours": Flipstakes(), **found}


def race(
    solvers: dict[str, Flipstakes | Edax],
    rounds: dict[str, list[othello.Board]],
    answers: dict[str, list[int]] | None = None,
) -> dict[str, Cost]:
    """Each solver's total cost. They take turns, so noise hits all alike, and must agree."""
    costs: dict[str, list[Cost]] = {name: [] for name in solvers}
    answers = dict(answers or {})
    for title, boards in rounds.items():
        for name, solver in solvers.items():
            cost, scores = solver.solve(boards)
            if answers.setdefault(title, scores) != scores:
                raise SystemExit(f"{name} gives {scores} for {title}, not {answers[title]}")
            costs[name].append(cost)
        latest = (
            f"{name} {each[-1].processor:.2f} s, {each[-1].nodes:,}" for name, each in costs.items()
        )
        print(f"    {title}: {'; '.join(latest)}", flush=True)
    for solver in solvers.values():
        solver.close()
    return {name: Cost(*map(sum, zip(*each, strict=True))) for name, each in costs.items()}
