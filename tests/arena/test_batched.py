"""A policy that is asked for many games at once plays the games that it would play alone."""

from pathlib import Path

import numpy as np
import pytest

from flipstakes import arena
from flipstakes.othello import Color, batch

WORTH = np.random.default_rng(1).random(65)


def policy(positions):
    return (batch.legal_masks(positions) * WORTH).argmax(axis=1)


def singly(board):
    return max(board.legal_moves(), key=WORTH.__getitem__)


@pytest.mark.parametrize("others", [["random"], ["level=3", "depth=4 hash=2"], ["greedy", singly]])
def test_the_games_are_those_of_single_calls(stored, others):
    sizes = []

    def counted(positions):
        sizes.append(len(positions))
        return policy(positions)

    options = {"games": 24, "seed": 2, "in_process": True}
    for name, player in {"together": arena.batched(counted), "alone": singly}.items():
        arena.match([player, *others], out=name, **options)
    assert stored("together", ["times_us"]) == stored("alone", ["times_us"])
    assert max(sizes) >= 6


def test_workers_and_resuming_change_nothing(stored):
    players = {"a": arena.batched(policy, size=8), "b": arena.batched(policy), "c": "random"}
    arena.match(players, games=30, out="whole", log="logs")
    arena.match(players, games=11, out="parts", jobs=2)
    standings = arena.match(players, games=30, out="parts", jobs=2)
    assert stored("parts") == stored("whole")
    assert (standings.forfeits, standings.players[0].seconds_per_move > 0) == ([], True)
    assert Path("logs/1-a.log").read_text().count("# scores") == 20


def test_a_program_gets_a_process_for_each_game_in_play(mimic):
    assert not arena.match([arena.batched(policy), mimic("gtp", "Go")], games=2).forfeits


def test_an_illegal_action_costs_its_own_game_and_names_its_row():
    def slips(positions):
        actions = policy(positions)
        if len(actions) == 6:
            actions[4] = 27
        return actions

    standings = arena.match([arena.batched(slips), "random"], games=6, in_process=True)
    assert standings.players[0].faults == {"illegal": 1}
    assert standings.forfeits[0].number == 4
    assert standings.forfeits[0].detail.startswith("played 27, which is not a legal move")
    assert standings.forfeits[0].detail.endswith("(row 4 of 6)")


@pytest.mark.parametrize(
    ("broken", "detail"),
    [
        (lambda positions: policy(positions)[1:], "returned 3 actions for 4 positions"),
        (lambda positions: None, "returned None for 4 positions"),
        (lambda positions: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_failed_call_costs_all_its_games(broken, detail):
    standings = arena.match([arena.batched(broken), "random"], games=4, in_process=True)
    assert standings.players[0].losses == 4
    assert detail in standings.forfeits[0].detail


def test_what_a_batched_player_cannot_do_is_refused():
    with pytest.raises(ValueError, match="has no clock"):
        arena.match([arena.batched(policy), "random"], tc="10")
    with pytest.raises(ValueError, match="only Othello"):
        arena.match([arena.batched(policy), "random"], game="longshot")
    with pytest.raises(TypeError, match="policy must be a function"):
        arena.batched(Color)
