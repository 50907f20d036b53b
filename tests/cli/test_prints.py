"""What a user's evaluation prints stays out of a command's results."""

import json
import subprocess

import pytest

from flipstakes import othello

TALKATIVE = """
import os
from flipstakes import othello

print("loading")
fitted = othello.Evaluation(squares=0).fit([[1, 2]], [0], steps=1)

def evaluate(board):
    print("from Python")
    os.write(1, b"as from C\\n")
    return board.lead
"""


@pytest.fixture
def run(flipstakes_command, tmp_path):
    (tmp_path / "own.py").write_text(TALKATIVE)

    def call(*arguments, stdin=""):
        command = [*flipstakes_command, "othello", *arguments]
        done = subprocess.run(
            command, input=stdin, cwd=tmp_path, capture_output=True, text=True, check=True
        )
        assert "loading" in done.stderr
        return done.stdout

    return call


def test_analyze_prints_only_json(run):
    printed = run("analyze", "--engine", "evaluation=own.py:evaluate depth=1", "--json")
    assert json.loads(printed)["board"] == othello.Board().to_text()


def test_review_prints_only_json(run):
    printed = run("review", "f5d6", "--engine", "evaluation=own.py:fitted depth=1", "--json")
    assert len(json.loads(printed)["games"]) == 1


def test_a_served_engine_prints_only_its_protocol(run):
    printed = run("engine", "--evaluation", "own.py:evaluate", "--depth", "1", stdin="genmove b\n")
    assert printed.split() in (["=", move] for move in ("d3", "c4", "f5", "e6"))
