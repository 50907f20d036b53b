import re
import runpy
from pathlib import Path

import numpy as np
import pytest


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
