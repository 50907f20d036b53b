"""A callable's checksum follows its behaviour, and nothing else."""

import threading
from functools import partial
from types import ModuleType

import numpy as np
import pytest

from flipstakes._players.checksum import of_callable


class Network:
    def __init__(self, weights):
        self.lock, self.itself, self.weights = threading.Lock(), self, weights

    def __call__(self, board):
        return board.legal_moves()[0]


def closing_over(value):
    return lambda board: value


@pytest.mark.parametrize("make", [Network, closing_over, lambda value: partial(max, key=value)])
def test_each_value_has_its_own_checksum(make):
    def values():
        simple = [1, 1.0, True, "1", b"1", None, [1], (1,), {1}, [[1], 2], [[1, 2]], {"a": 1}]
        return [*simple, {"a": 2}, np.zeros(3), np.ones(3), Network(1), Network(2)]

    first, second = ([of_callable(make(value)) for value in values()] for _ in range(2))
    assert first == second
    assert len(set(first)) == len(first)


def test_the_state_of_a_generator_does_not_count():
    assert len({of_callable(Network(np.random.default_rng(seed))) for seed in (1, 2)}) == 1


def test_a_value_in_another_module_of_the_users_counts(tmp_path):
    settings = ModuleType("settings")
    settings.__file__, sums = str(tmp_path / "settings.py"), set()
    for settings.DEPTH in (1, 2):
        sums.add(of_callable(lambda board: settings.DEPTH))
    assert len(sums) == 2
