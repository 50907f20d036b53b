"""Does each main job once with the Flipstakes that is installed, without extras, on any system."""

import importlib.util
import json
import os
import subprocess
import sysconfig
import tempfile
from http.client import HTTPConnection
from pathlib import Path

import flipstakes

COMMAND = Path(sysconfig.get_path("scripts")) / "flipstakes"


def run(line: str, typed: str = "", status: int = 0) -> str:
    print(f"flipstakes {line}", flush=True)
    command = [str(COMMAND), *line.split()]
    done = subprocess.run(
        command, input=typed, cwd=folder, capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def try_the_page() -> None:
    print("flipstakes web", flush=True)
    command = [str(COMMAND), "web", "--no-open", "--port", "0"]
    saves = os.environ | {"FLIPSTAKES_SAVES": folder}
    with subprocess.Popen(command, cwd=folder, env=saves, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(server.stdout.readline().decode().split("/")[2])
            files = (
                "/",
                "/static/main.js",
                "/static/style/base.css",
                "/api/words?lang=ko",
                "/shared/board.js",
            )
            for path, body in [*((path, None) for path in files), ("/api/upload", "f5d6")]:
                connection.request("POST" if body else "GET", path, body)
                response = connection.getresponse()
                assert (response.status, bool(response.read())) == (200, True), path
        finally:
            server.terminate()


package = Path(flipstakes.__file__).parent
assert package.is_relative_to(sysconfig.get_path("platlib")), f"{package} is not installed"
assert (package / "py.typed").exists()
assert (package / "_core" / "othello.pyi").exists()
assert not any(map(importlib.util.find_spec, ["distributed", "pettingzoo"])), "extras are installed"

# On Windows the server outlives its launcher by a moment, and holds on to the folder.
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    run("othello match depth=6 depth=2 --games 200 --jobs 2 --out run.jsonl --html run.html")
    standings = json.loads(run("results run.jsonl --json"))
    assert standings["games"] == 200
    assert standings["players"][0]["wins"] > 100
    assert json.loads(run("othello perft 8 --json"))["nodes"] == 390_216
    run("othello review f5d6c3d3c4 --depth 4 --html review.html")
    assert "f5" in run("othello play --plain --save othello.json", "f5\nquit\n")

    odds = json.loads(run("longshot odds --seed 1 --json"))
    assert abs(odds["places"][0][0] - 0.343) < 0.005
    run("longshot match greedy random --games 10")
    run("longshot simulate --games 20 --html balance.html")
    run("longshot play Ann Bob --plain --save race.json", "\nquit\n")
    assert "Win chance" in run("longshot advise race.json --playouts 100")

    try_the_page()

    missing = run("othello match random greedy --cluster unused", status=1)
    assert "`cluster` extra" in missing, missing

for app in ("othello", "longshot"):
    importlib.import_module(f"flipstakes.tui.{app}.app")

try:
    importlib.import_module("flipstakes.envs")
except ImportError as error:
    missing = str(error)
assert "`rl` extra" in missing, missing
