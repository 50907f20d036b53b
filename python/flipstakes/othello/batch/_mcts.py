"""Monte Carlo tree search of many positions at once, guided by the caller's network."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core.othello import Trees
from flipstakes._support.arguments import one_of, real_number, whole_number, wrong_type
from flipstakes._support.arrays import Array, check_memory, flat, from_framework
from flipstakes._support.files import error_context
from flipstakes.othello._layout import ACTIONS, PLANES, flat_positions
from flipstakes.othello._vocabulary import PASS

Network: TypeAlias = Callable[[Array, Array], tuple[Any, Any]]

_BYTES_A_ROW = 2500  # for the arrays that go to the network and come back


class MctsResults(NamedTuple):
    """What `mcts` found: one row for each position."""

    actions: Array
    """(n,) int64: 64 for a pass, and in a finished game."""
    policies: Array
    """(n, 65) float32: the policy to learn: in PUCT, the visits' shares. 0 in a finished game."""
    values: Array
    """(n,) float32: the mean value of the simulations, for the side to move."""


def mcts(
    positions: ArrayLike,
    network: Network,
    *,
    simulations: int = 100,
    method: Literal["puct", "gumbel"] = "puct",
    considered: int = 16,
    c_puct: float = 1.5,
    noise: float = 0.0,
    alpha: float = 1.0,
    temperature: float = 0.0,
    seed: int | None = None,
) -> MctsResults:
    """Searches each position by PUCT, as AlphaZero does, or by Gumbel search, as mctx does.

    Args:
        positions: (n, 2) uint64.
        network: Called once for the roots and once for each round of leaves, always with n rows:
            observations (n, 2, 8, 8) float32 and masks (n, 65) bool. It returns logits (n, 65), and
            values (n,) from -1 to 1 for the side to move.
        simulations: For each position.
        method: Gumbel search needs far fewer simulations to improve on the network's policy.
        considered: How many actions Gumbel search begins with at a root.
        c_puct: In PUCT, how much the priors count against the values found.
        noise: In PUCT, the share of each root's priors that Dirichlet noise replaces; 0.25 is
            usual. In Gumbel search, the scale of the Gumbel noise; 1 is usual.
        alpha: The Dirichlet noise's concentration.
        temperature: In PUCT, at 0 the action is the most visited; at 1 it is drawn by its visits.
        seed: Decides the noise and the draws.

    Example:
        >>> import numpy as np
        >>> from flipstakes.othello import batch
        >>> def network(observations, masks):
        ...     return np.zeros(masks.shape), np.zeros(len(masks))
        >>> batch.mcts(batch.Batch(2).positions(), network, simulations=8).policies.shape
        (2, 65)
    """
    pairs = flat_positions(positions)
    rows = len(pairs) // 2
    if not callable(network):
        raise wrong_type("network", "a function", network)
    simulations = whole_number("simulations", simulations, 1, Trees.MAX_SIMULATIONS)
    c_puct = real_number("c_puct", c_puct, 0, 1e6)
    noise, alpha = real_number("noise", noise, 0, 1), real_number("alpha", alpha, 0.001, 1e6)
    temperature = real_number("temperature", temperature, 0, 1e6)
    one_of("method", method, "puct", "gumbel")
    is_gumbel, considered = method == "gumbel", whole_number("considered", considered, 1, ACTIONS)
    if is_gumbel and temperature:
        raise ValueError("Gumbel search varies its actions by noise, and takes no temperature")
    rng = np.random.default_rng(None if seed is None else whole_number("seed", seed, 0, 2**64 - 1))
    needed = rows * (_BYTES_A_ROW + (simulations + 1) * Trees.BYTES_A_NODE)
    check_memory(needed, f"{simulations:,} simulations of {rows:,} positions")

    trees = Trees(pairs, simulations, c_puct, considered if is_gumbel else None)
    _evaluate(trees, network, rows)
    if noise:
        size = rows * ACTIONS
        trees.add_noise(
            rng.gumbel(size=size) if is_gumbel else rng.standard_gamma(alpha, size), noise
        )
    for _ in range(simulations):
        trees.descend()
        _evaluate(trees, network, rows)
    policies, values = np.empty((rows, ACTIONS), np.float32), np.empty(rows, np.float32)
    trees.results(actions := np.empty(rows, np.int64), flat(policies), values)
    return MctsResults(
        _drawn(policies, temperature, rng) if temperature else actions, policies, values
    )


def _evaluate(trees: Trees, network: Network, rows: int) -> None:
    if not trees.is_waiting():
        return
    # They are new each time, as the network may keep or change them.
    planes, masks = np.empty((rows, *PLANES), np.float32), np.empty((rows, ACTIONS), np.bool_)
    trees.leaves(flat(planes), flat(masks))
    answer = network(planes, masks)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise wrong_type("the network's answer", "the pair (logits, values)", answer)
    with error_context("the network's answer"):
        logits = _numbers("logits", answer[0], (rows, ACTIONS))
        trees.expand(logits, _numbers("values", answer[1], (rows,), (rows, 1)))


def _numbers(name: str, given: object, *shapes: tuple[int, ...]) -> Array:
    array = from_framework(given)
    if array.shape not in shapes:
        raise ValueError(f"{name} must have the shape {shapes[0]}, not {array.shape}")
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise ValueError(f"{name} must be real numbers, not {array.dtype}")
    return np.require(array, np.float64, ["C", "A"]).reshape(-1)


def _drawn(policies: Array, temperature: float, rng: np.random.Generator) -> Array:
    # The greatest of these is a draw by the visits to the power 1 / temperature.
    with np.errstate(divide="ignore"):
        scores = np.log(policies) + temperature * rng.gumbel(size=policies.shape)
    return np.where(policies.any(axis=1), scores.argmax(axis=1), int(PASS)).astype(np.int64)
