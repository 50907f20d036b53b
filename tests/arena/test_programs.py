"""Real programs over both protocols: gtp-rhino, and our own server."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from flipstakes import arena, othello

MUST_PASS = "f5f6d3g5h5h4f7h6"
WHITE_TO_MOVE = othello.Board.from_moves("f5d6c3").to_text()


@pytest.fixture
def openings():
    Path("openings").write_text(f"{MUST_PASS}\n{MUST_PASS}c5\n{WHITE_TO_MOVE}\nf5d6\nf5f6\n")
    return "openings"


@pytest.mark.skipif(
    not shutil.which("gtp-rhino", path=f"{os.environ['PATH']}:/usr/games"),
    reason="gtp-rhino is missing; Debian's package grhino has it",
)
def test_gtp_rhino(openings):
    rhino = "gtp='gtp-rhino -m 1 -e 4 -w 4'"
    standings = arena.match([rhino, "depth=2"], games=10, openings=openings, tc="60+1", out="run")
    assert standings.forfeits == []
    games = list(othello.read_games("run"))
    assert all(game.board.is_over() for game in games)
    assert any(othello.PASS in game.moves[12:] for game in games)


@pytest.mark.parametrize(("protocol", "more"), [("gtp", ""), ("nboard", " depth=3 restart=no")])
def test_our_server_plays_the_games_of_the_built_in_player(
    flipstakes_command, program, stored, openings, protocol, more
):
    depth = ["--depth=3"] if protocol == "gtp" else []
    command = [*flipstakes_command, "othello", "engine", "--protocol", protocol, *depth]
    options = {"games": 10, "openings": openings}
    arena.match([program(protocol, *command) + more, "greedy"], out="served", **options)
    arena.match(["depth=3", "greedy"], out="built-in", **options)
    assert stored("served") == stored("built-in")


@pytest.mark.parametrize(("protocol", "more"), [("gtp", ""), ("nboard", " depth=2 restart=no")])
def test_a_program_is_told_the_moves_that_its_book_made(
    flipstakes_command, program, stored, protocol, more
):
    Path("start").write_text("f5f6")
    othello.build_book([othello.Game(f"{MUST_PASS}c5")], "book", depth=0)
    command = [*flipstakes_command, "othello", "engine", "--protocol", protocol, "--depth=2"]
    for name, player in (("served", program(protocol, *command) + more), ("built-in", "depth=2")):
        arena.match(
            [f"{player} book=book", "greedy book=book"], games=2, openings="start", out=name
        )
    assert stored("served") == stored("built-in")
    assert all(game.transcript().startswith(MUST_PASS) for game in othello.read_games("served"))


def test_a_changed_script_is_another_program_but_a_log_is_not(program):
    Path("engine.py").write_text(
        "import sys\nwith open(sys.argv[2], 'a') as log: log.write('run')\n"
        "for _ in sys.stdin: print('= \\n', flush=True)"
    )
    players = [program("gtp", sys.executable, "engine.py", "--log", "notes.txt"), "random"]
    for games in (1, 2):
        assert arena.match(players, games=games, out="run").games == games
    Path("engine.py").write_text(Path("engine.py").read_text() + " # edited")
    with pytest.raises(ValueError, match="checksum"):
        arena.match(players, out="run")


def test_a_gtp_program_that_cannot_set_a_board_is_refused_at_once(unruly, openings):
    with pytest.raises(ValueError, match="openings must be move lists"):
        arena.match([unruly("gtp", "none"), "random"], openings=openings)
