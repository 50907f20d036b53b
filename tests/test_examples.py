import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from flipstakes.othello import batch


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    def example(name):
        monkeypatch.chdir(tmp_path)
        runpy.run_path(str(Path(__file__).parents[1] / "examples" / name))
        return [int(share) for share in re.findall(r"(\d+)%", capsys.readouterr().out)]

    return example


def test_rate_a_bot(run):
    shares = run("rate_a_bot.py")
    assert len(shares) == 4
    assert shares[0] > 50 > shares[-1]


def test_label_positions(run):
    run("label_positions.py")
    with np.load("labelled.npz") as saved:
        assert saved["planes"].shape == (len(saved["scores"]), 2, 8, 8)
        assert len(saved["scores"]) > 900
        assert not (saved["scores"] % 2).any()


def test_train_by_self_play(run):
    assert run("train_by_self_play.py")[-1] >= 80


def test_tune_by_spsa(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["tune_by_spsa.py", "25"])
    runpy.run_path(str(Path(__file__).parents[1] / "examples/tune_by_spsa.py"), run_name="__main__")
    wins, _, losses = re.search(r"tuned +(\d+) +(\d+) +(\d+)", capsys.readouterr().out).groups()
    assert int(wins) > 2 * int(losses)


class LinearLearner:
    """Stands in for the example's network, so that the rest of it runs without PyTorch."""

    def __init__(self):
        self.weights = np.zeros(128)

    def __call__(self, planes, masks):
        return np.zeros(masks.shape), np.tanh(planes.reshape(-1, 128) @ self.weights)

    def learn(self, positions, policies, values, pace):
        planes = batch.observations(positions).reshape(-1, 128)
        assert (policies <= batch.legal_masks(positions)).all()
        self.weights += 0.05 * (values - np.tanh(planes @ self.weights)) @ planes / len(values)


@pytest.mark.parametrize("framework", ["numpy", "torch"])
def test_alphazero(capsys, tmp_path, monkeypatch, framework):
    pytest.importorskip(framework)
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/alphazero.py"))
    learner = LinearLearner() if framework == "numpy" else example["Learner"]()
    example["main"](learner, minutes=1e-6, size=128, rated_games=4)
    report = capsys.readouterr().out
    assert "20 games" in report
    assert "forfeit" not in report
    assert "<polyline" in Path("alphazero.svg").read_text()
    if framework == "numpy":  # One round is enough to learn that corners are good.
        corners = [0, 7, 56, 63]
        assert learner.weights[corners].min() > 0 > learner.weights[64:][corners].max()


def test_fit_patterns(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/fit_patterns.py"))
    example["main"](minutes=0, size=1000, rated_games=40, least_rounds=3)
    wins, losses = re.search(r"patterns +(\d+) +\d+ +(\d+)", capsys.readouterr().out).groups()
    assert int(wins) > int(losses)
