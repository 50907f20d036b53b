"""The race kernels against a plain loop, two threads against one, and whole games a second."""

from functools import partial

import pytest

from benches.measure import Figure, best_times
from flipstakes import longshot
from flipstakes._core.longshot import kernels

START = longshot.Race()
MID_RACE = longshot.Race([7, 5, 8, 3, 6, 2, 4, 5], {1: [4], 3: [3, 7], 6: [5], 8: [1, 7]})
RACES = {"plain": 300_000, "portable": 1_000_000, "avx2": 8_000_000, "avx512": 16_000_000}
TARGETS = {"portable": None, "avx2": 20, "avx512": 20}


def races(race, kernel, threads=1, scale=1):
    return partial(race._odds, RACES[kernel] * scale, seed=1, threads=threads, kernel=kernel)


def games(bot, count):
    return partial(longshot.simulate, count, bot=bot, seed=1, threads=1)


def figures():
    names = ["plain", *kernels()]
    for label, race in [("from the start", START), ("mid-race", MID_RACE)]:
        times = best_times(*(races(race, name) for name in names))
        rates = {name: RACES[name] / time / 1e6 for name, time in zip(names, times, strict=True)}
        for name in kernels():
            detail = f"{rates[name]:.1f} and {rates['plain']:.1f} million races a second"
            ratio = rates[name] / rates["plain"]
            yield Figure(f"{name} kernel / plain loop, {label}", ratio, detail, TARGETS[name])

    one, two = best_times(*(races(START, names[-1], threads, scale=4) for threads in (1, 2)))
    yield Figure("races on two threads / on one", one / two, f"{two:.2f} s, {one:.2f} s", 1.8)

    steady, greedy = best_times(games("steady", 500), games("greedy", 50), rounds=3)
    detail = f"{500 / steady:,.0f} and {50 / greedy:,.0f} games a second in a balance report"
    yield Figure("four-player games, steady / greedy bots", 10 * greedy / steady, detail, 10)

    game = longshot.Game(4, seed=1)
    game.roll()
    (seconds,) = best_times(partial(longshot.Bot("expert", seed=1), game))
    detail = f"{seconds * 1e3:.0f} ms for 1,000 playouts of a whole four-player game"
    yield Figure("expert's first decision / 0.1 s", seconds / 0.1, detail)


@pytest.mark.parametrize("kernel", ["plain", *kernels()])
def test_races(benchmark, kernel):
    benchmark.extra_info["races"] = RACES[kernel]
    benchmark(races(START, kernel))


@pytest.mark.parametrize(("bot", "count"), [("random", 1000), ("greedy", 20), ("steady", 200)])
def test_games(benchmark, bot, count):
    benchmark(games(bot, count))
