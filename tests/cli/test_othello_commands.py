import os
import subprocess

import pytest

from flipstakes import othello

BOARD = othello.Board.from_moves("f5d6c3")


def test_perft(cli):
    assert cli("othello", "perft", 6, "--json").json["nodes"] == 8200
    assert cli("othello", "perft", 6).out.startswith("8200 leaves")


@pytest.mark.parametrize(
    "typed",
    [
        ["f5d6c3"],
        ["1. F5 d6 2. C3"],
        [BOARD.to_text()],
        BOARD.to_text().split(),
        ["-"],
        ["my game"],
    ],
)
def test_every_way_to_give_a_position(cli, tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my game").write_text(BOARD.to_text(), "utf-16")
    found = cli("othello", "analyze", *typed, "--depth", 2, "--json", stdin="f5 d6 c3\n").json
    assert found["board"] == BOARD.to_text()
    assert [(each["move"], each["score"]) for each in found["results"]] == [
        (str(result.move), result.score) for result in othello.Engine().analyze(BOARD, depth=2)
    ]


@pytest.mark.parametrize(
    ("moves", "move"), [("f5f6d3g5h5h4f7h6", "pass"), ("e6f4e3f6g5d6e7f5c5", None)]
)
def test_a_pass_and_a_finished_game(cli, moves, move):
    (result,) = cli("othello", "analyze", moves, "--depth=2", "--json").json["results"]
    assert result["move"] == move
    assert cli("othello", "analyze", moves, "--depth=2").out.splitlines()[-1].split()[0] == (
        move or "-"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perft", -1], "depth must be"),
        (["perft", 10**30], "depth must be"),
        (["perft", "deep"], "DEPTH"),
        (["analyze", "f5a1"], "move 2"),
        (["analyze", BOARD.to_text()[1:]], "64 squares"),
        (["analyze", BOARD.to_text().replace("X", "Q", 1)], "square c3"),
        (["analyze", "missing.txt"], "missing.txt: No such file"),
        (["review", "missing"], "neither a file nor a game"),
        (["review", BOARD.to_text()], "no moves to review"),
        (["review", "f5", "--game", 0], "--game must be"),
        (["openings", "--within", "nan"], "within must be"),
        (["solve", "e6f4e3f6g5d6e7f5c5", "--jobs", 2**64], "jobs must be"),
        (["analyze", "-"], "has none"),
        (["analyze", "--time", -1], "time must be"),
    ],
)
def test_bad_input(cli, arguments, cause):
    assert cause in cli("othello", *arguments).refusal


def test_a_closed_pipe_is_quiet(flipstakes_command):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*flipstakes_command, "othello", "perft", "1"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_bench(cli):
    found = cli("bench", "--seconds=0", "--json").json
    assert found["kernel"] == othello.kernel()
    assert all(speed["per_second"] > 0 for speed in found["speeds"])


@pytest.mark.parametrize("megabytes", [0, 2**20 + 1])
def test_a_bad_size_of_table_is_called_what_the_user_called_it(cli, megabytes):
    with pytest.raises(ValueError, match="hash_mb must be from 1 to 1048576,"):
        othello.Engine(hash_mb=megabytes)
    for words in (
        ["analyze", "--hash", megabytes],
        ["analyze", "--engine", f"depth=1 hash={megabytes}"],
        ["match", "random", f"depth=1 hash={megabytes}"],
    ):
        assert "hash must be from 1 to 1048576," in cli("othello", *words).refusal
