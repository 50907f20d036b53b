import math
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipstakes.arena import Sprt
from flipstakes.arena.stats.elo import estimate
from flipstakes.arena.stats.ratings import ratings


# The expected values here and in the next test are those of fastchess's tests.
@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ((34, 54, 63, 64, 75), (55.58, 27.65, 57.94, 28.28)),
        ((332, 433, 498, 333, 334), (-8.64, 10.33, -9.17, 10.96, 0.0505)),
    ],
)
def test_published_estimates(pairs, expected):
    found = estimate(pairs)
    assert [round(value, 4 if 0 < value < 1 else 2) for value in found[: len(expected)]] == [
        *expected
    ]


@pytest.mark.parametrize(
    ("pairs", "test", "llr", "digits"),
    [
        ((365, 16618, 36229, 16974, 390), "0,2", 2.25, 2),
        ((127, 4883, 10712, 5150, 104), "-1.75,0.25", 3.01, 2),
        ((0, 0, 0, 0, 5550), "0,5", 111.8, 1),
        ((223, 9863, 21279, 10037, 246), "0.5,2.5,logistic", -3.07, 2),
    ],
)
def test_published_likelihood_ratios(pairs, test, llr, digits):
    assert round(Sprt.parse(test).llr(pairs), digits) == llr


def test_bounds():
    assert Sprt(0, 5).bounds == pytest.approx((-2.944, 2.944), abs=1e-3)
    assert Sprt.parse("0, 5, 0.05, 0.1").bounds == pytest.approx((-2.251, 2.890), abs=1e-3)


@pytest.mark.parametrize("text", ["", "5", "5,0", "0,5,0.05", "0,nan", "0,1e9", "0,5,0,0", "a,b"])
def test_bad_tests_are_refused(text):
    with pytest.raises(ValueError, match="SPRT"):
        Sprt.parse(text)


def test_pairs_without_spread():
    assert estimate((0, 0, 0, 0, 3)) == (math.inf, math.inf, math.inf, math.inf, 15 / 16)
    assert estimate((0, 0, 9, 0, 0)) == (0, math.inf, 0, math.inf, 0.5)
    assert 0 < estimate((0, 0, 1, 0, 99)).elo_error < math.inf


@given(
    st.tuples(*[st.sampled_from([0, 1, 7, 1000, 10**7])] * 5).filter(any),
    st.sampled_from([(0.5, "normalized"), (200, "normalized"), (5, "logistic"), (999, "logistic")]),
)
def test_swapping_the_players_mirrors_every_figure(pairs, hypothesis):
    elo, model = hypothesis
    mirrored = Sprt(-elo, 0, model=model).llr(pairs[::-1])
    assert Sprt(0, elo, model=model).llr(pairs) == pytest.approx(-mirrored, rel=1e-3, abs=1e-4)
    assert estimate(pairs).elo == pytest.approx(-estimate(pairs[::-1]).elo, abs=1e-6)


def pair_chances(elo):
    """Half the openings decide the winner by colour; in the rest, the games are independent."""
    win = 2 / (1 + 10 ** (-elo / 400)) - 0.5
    return [(1 - win) ** 2 / 2, 0, 0.5 + win * (1 - win), 0, win**2 / 2]


def simulate(rng, elo, pairs):
    drawn = rng.choices(range(5), pair_chances(elo), k=pairs)
    return [drawn.count(score) for score in range(5)]


def test_the_interval_covers_the_true_elo():
    rng = random.Random(1)
    found = [estimate(simulate(rng, 40, 200)) for _ in range(4000)]
    coverage = sum(abs(each.elo - 40) <= each.elo_error for each in found) / len(found)
    assert 0.938 < coverage < 0.962


def by_share(pentanomial):
    return {index / 4: count for index, count in enumerate(pentanomial)}


def test_the_intervals_of_ratings_cover_the_truth():
    rng, true = random.Random(1), (50, 0, -50)
    covered = 0
    for _ in range(500):
        played = {
            (a, b): by_share(simulate(rng, true[a] - true[b], 100))
            for a, b in [(0, 1), (0, 2), (1, 2)]
        }
        found = zip(ratings(3, played), true, strict=True)
        covered += sum(rating.low <= elo <= rating.high for rating, elo in found)
    assert 0.93 < covered / 1500 < 0.97


def test_ratings_of_a_sweep_are_ordered_and_only_bounds():
    middle, last, first = ratings(3, {(0, 1): {1: 10**6}, (0, 2): {0: 50}})
    assert first.elo > middle.elo > last.elo
    assert (middle, first.high, last.low) == ((0, 0, 0), math.inf, -math.inf)
    # A lead of 625 Elo wins 50 pairs in a row in one match of 15, so no bound may be above that.
    assert 400 < first.low < 625
    assert last.high < -2000


def test_the_gaps_of_a_field_are_right_whatever_its_size():
    """Small fields with many games, and large ones with one pair a pairing."""
    rng = random.Random(3)
    for players, pairs, fields in [(3, 10, 400), (8, 3, 100), (30, 1, 30)]:
        found = spread = covered = 0
        for _ in range(fields):
            true = [rng.uniform(0, 400) for _ in range(players)]
            true = [elo - sum(true) / players for elo in true]
            played = {}
            for a, b in combinations(range(players), 2):
                win = 1 / (1 + 10 ** ((true[b] - true[a]) / 400))
                scores = [((rng.random() < win) + (rng.random() < win)) / 2 for _ in range(pairs)]
                played[a, b] = Counter(scores)
            for rating, elo in zip(ratings(players, played), true, strict=True):
                found, spread = found + rating.elo * elo, spread + elo * elo
                covered += rating.low <= elo <= rating.high
        assert 0.93 < found / spread < 1.07
        assert 0.92 < covered / (players * fields) < 0.98


@pytest.mark.parametrize("model", ["logistic", "normalized"])
@pytest.mark.parametrize("h1_is_true", [False, True])
def test_sprt_keeps_its_error_rates(model, h1_is_true):
    elo1 = 40 if model == "logistic" else estimate(pair_chances(40)).normalized_elo
    test, rng, runs, wrong = Sprt(0, elo1, 0.1, 0.1, model), random.Random(2), 200, 0
    lower, upper = test.bounds
    for _ in range(runs):
        pairs = [0] * 5
        while lower < (llr := test.llr(pairs)) < upper:
            more = simulate(rng, 40 * h1_is_true, 8)
            pairs = [old + new for old, new in zip(pairs, more, strict=True)]
        wrong += (llr >= upper) != h1_is_true
    assert 0.03 < wrong / runs < 0.15
