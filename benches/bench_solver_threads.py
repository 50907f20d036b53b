"""FFO 40 to 59 on one thread, two and sixteen, and the memory of a solve."""

from collections.abc import Iterator

from benches.inputs import ffo_suite
from benches.measure import Figure, run_command
from benches.solvers import HASH_MB, Flipstakes, race


def figures() -> Iterator[Figure]:
    rounds, answers = ffo_suite()
    solvers = {f"threads={threads}": Flipstakes(threads=threads) for threads in (1, 2, 16)}
    one, two, many = race(solvers, rounds, answers).values()
    detail = f"{one.clock:.1f} s and {two.clock:.1f} s; on two, {two}"
    yield Figure("speed of two threads / one", one.clock / two.clock, detail, at_least=1.85)
    yield Figure(
        "nodes of 16 threads / one", many.nodes / one.nodes, f"{many}; {one}", at_most=1.15
    )

    options = ["--threads", "16", "--hash", str(HASH_MB)]
    _, peak = run_command("othello", "solve", rounds["FFO 50"][0].to_text(), *options)
    yield Figure("megabytes beside the table, with 16 threads", peak - HASH_MB, "weights included")
