"""Storing, resuming and refusing."""

import json
import random
import signal
import subprocess
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from flipstakes import arena, othello
from flipstakes._matchfile.reader import Reader
from flipstakes._matchfile.writer import Writer
from tests.processes import not_on_windows

PLAYERS = ["depth=1", "random"]
SAMPLE = Path(__file__).parents[1] / "samples" / "othello-match-v1.jsonl"
SAMPLE_2 = SAMPLE.with_name("othello-match-v2.jsonl")


def size_of(name):
    return Path(name).stat().st_size if Path(name).exists() else 0


def test_a_file_cut_anywhere_resumes_to_the_same_games(stored):
    Path("openings").write_text("f5d6\nf5f6\nf5f4")
    options = {"games": 5, "openings": "openings"}
    whole = arena.match(PLAYERS, out="whole", **options)
    data = Path("whole").read_bytes()
    ends = [at + step for at, byte in enumerate(data) if byte == 10 for step in (-1, 0, 1)]
    for size in [0, 1, *ends, *random.Random(1).sample(range(len(data)), 10)]:
        Path("cut").write_bytes(data[:size])
        assert arena.match(PLAYERS, out="cut", **options) == whole
        assert stored("cut") == stored("whole")


@pytest.mark.parametrize("tail", [b'{"number":4,"se\n\n', b"\0" * 500])
def test_a_damaged_last_line_is_dropped(stored, tail):
    arena.match(PLAYERS, games=4, out="run")
    Path("run").write_bytes(Path("run").read_bytes() + tail)
    with pytest.warns(UserWarning, match="last line is incomplete"):
        assert arena.read_results("run").games == 4
    assert arena.match(PLAYERS, games=6, out="run") == arena.match(PLAYERS, games=6)
    assert len(stored("run")) == 6


def test_a_match_resumes_after_kills_at_random_moments(
    flipstakes_command, stored, wait_until, all_ended
):
    command = [*flipstakes_command, "othello", "match", *PLAYERS, "--games=99999", "--out=killed"]
    rng = random.Random(1)
    for jobs in (1, 2, 1):
        before = size_of("killed")
        with subprocess.Popen([*command, f"--jobs={jobs}"], stderr=subprocess.DEVNULL) as match:
            wait_until(lambda before=before: size_of("killed") > before + 1000)
            time.sleep(rng.uniform(0, 0.1))
            family = [match.pid, *(child.pid for child in psutil.Process(match.pid).children())]
            match.kill()
        wait_until(lambda family=family: all_ended(family))
    games = Path("killed").read_text().count("\n") + 10
    resumed = arena.match(PLAYERS, games=games, out="killed")
    assert resumed == arena.match(PLAYERS, games=games, out="whole")
    assert stored("killed") == stored("whole")


@not_on_windows("Windows cannot limit the size of a process's files")
def test_a_full_disk_leaves_a_file_that_resumes(flipstakes_command):
    import resource

    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    command = [*flipstakes_command, "othello", "match", *PLAYERS, "--games=40", "--out=run"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert done.stderr.startswith("error: run: File too large; what is stored so far is safe")
    assert 0 < arena.read_results("run").games < 40
    assert arena.match(PLAYERS, games=40, out="run") == arena.match(PLAYERS, games=40)


def test_two_runs_cannot_write_one_file():
    with closing(Writer("run")), pytest.raises(RuntimeError, match="another match is writing"):
        arena.match(PLAYERS, out="run")
    assert size_of("run") == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": {"a": "depth=2", "b": "random"}}, "depth of a: 1 there, 2 here"),
        ({"players": {"b": "random", "a": "depth=1"}}, "players"),
        ({"seed": 1}, "seed"),
        ({"tc": "10+1"}, "tc of a"),
        ({"shuffle": False}, "shuffle"),
        ({"openings": "openings", "shuffle": True}, "openings"),
        ({"sprt": (0, 5)}, "sprt"),
    ],
)
def test_another_match_is_refused_and_the_file_untouched(change, cause):
    Path("openings").write_text("f5d6")
    match = {"players": {"a": "depth=1", "b": "random"}, "games": 2, "out": "run"}
    arena.match(**match)
    torn = Path("run").read_bytes()[:-20]
    Path("run").write_bytes(torn)
    with pytest.raises(ValueError, match=f"cannot resume run: .*{cause}"):
        arena.match(**match | change)
    assert Path("run").read_bytes() == torn


@pytest.mark.parametrize("text", ["my notes", '{"format": "other"}\n', "[" * 100_000])
def test_another_kind_of_file_is_left_alone(cli, text):
    Path("notes").write_text(text)
    assert "not the result file" in cli("othello", "match", *PLAYERS, "--out", "notes").refusal
    assert "not the result file" in cli("results", "notes").refusal
    assert Path("notes").read_text() == text


def test_the_sample_of_version_1_still_opens():
    standings = arena.read_results(SAMPLE)
    assert [(each.name, each.wins, each.faults) for each in standings.players] == [
        ("greedy", 4, {}),
        ("flaky", 2, {"crash": 3}),
    ]
    games = list(othello.read_games(SAMPLE))
    assert [game.board.is_over() for game in games] == [True, False] * 3
    assert [game.headers["Round"] for game in games] == list("123456")
    assert "in game 2 it raised KeyError" in str(standings)
    with SAMPLE.open("rb") as stream:
        reader = Reader.of_file(stream)
        fields = [reader.setup.to_json(), *(record.to_json() for record in reader)]
    assert fields == list(map(json.loads, SAMPLE.read_text().splitlines()))


def test_the_sample_of_version_2_still_opens():
    standings = arena.read_results(SAMPLE_2)
    assert [(each.name, each.wins) for each in standings.players] == [("depth=2", 2), ("greedy", 0)]
    assert all(0 < each.seconds_per_move < 1 for each in standings.players)
    assert [game.board.is_over() for game in othello.read_games(SAMPLE_2)] == [True, True]


@pytest.mark.parametrize("sample", [SAMPLE, SAMPLE_2])
def test_any_wrong_field_is_a_clear_error(sample):
    header, *games = map(json.loads, sample.read_text().splitlines())
    refused = 0
    for index, line in enumerate([header, games[0]]):
        for key in line:
            for wrong in (None, -1, 10**400, "x", [], [[], []], [5, 5], {"a": 1}):
                lines = [header, *games]
                lines[index] = {**line, key: wrong}
                Path("run").write_text("\n".join(map(json.dumps, lines)))
                try:
                    str(arena.read_results("run"))
                    list(othello.read_games("run"))
                except ValueError as error:
                    refused += str(error).startswith("run: ")
    assert refused > 120


def test_damage_in_the_middle_names_its_line(cli):
    lines = SAMPLE.read_text().splitlines()
    Path("damaged").write_text("\n".join([*lines[:2], "{", *lines[3:]]))
    assert "damaged: line 3 is damaged" in cli("results", "damaged").refusal
    Path("gap").write_text("\n".join(lines[:2] + lines[3:]))
    assert "line 3 holds game 2, not game 1" in cli("results", "gap").refusal
