"""FFO 40 to 59 on one thread, beside the release and Edax.

Programs on one thread are compared by processor time, which leaves out what a virtual machine's
host takes away.
"""

from collections.abc import Iterator

from benches.inputs import ffo_suite
from benches.measure import Figure
from benches.solvers import race, with_peers
from flipstakes import othello


def figures() -> Iterator[Figure]:
    costs = race(with_peers(), *ffo_suite())
    ours = costs["ours"]
    yield Figure(f"processor seconds with the {othello.kernel()} kernel", ours.processor, str(ours))
    if release := costs.get("release"):
        ratio = ours.processor / release.processor
        yield Figure("time / the release's", ratio, str(release), at_most=0.75)
    if edax := costs.get("edax"):
        yield Figure("speed / Edax's", edax.processor / ours.processor, str(edax), at_least=3.7)
