"""One function asks a player of either game, and names what went wrong."""

import shlex
import sys

import pytest

from flipstakes import longshot, othello
from flipstakes._core import StopToken
from flipstakes._players import Clock, Fault, Timing, ask, begin, parse_player
from flipstakes._players import longshot as longshot_players
from flipstakes._players import othello as othello_players


def seated(game, description, timing=None):
    spec, timing = parse_player(description), timing or Timing()
    if game == "othello":
        config = othello_players.configure(spec, timing, True, False)
        position = othello_players.OthelloPosition(othello.Game("f5"))
    else:
        config = longshot_players.configure(spec, timing, True)
        position = longshot_players.LongShotPosition(longshot.Game(2, seed=1))
        position.game.roll()
    player, clock = config.create(), Clock(config.timing)
    begin(player, position, 1, clock)
    return player, position, clock


@pytest.mark.parametrize("game", ["othello", "longshot"])
@pytest.mark.parametrize(
    ("function", "reason"),
    [(lambda _: 1 / 0, "crash"), (lambda _: None, "illegal"), (lambda _: "a1", "illegal")],
)
def test_a_fault_has_the_same_name_in_both_games(game, function, reason):
    with pytest.raises(Fault) as caught:
        ask(*seated(game, function))
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("game", "endless"), [("othello", "depth=60"), ("longshot", "expert time=100000")]
)
def test_a_stop_that_comes_before_the_question_is_not_lost(game, endless):
    player, position, clock = seated(game, endless)
    (stop := StopToken()).stop()
    move, *_ = ask(player, position, clock, stop)
    assert position.checked(move) == move


def test_only_a_strict_clock_forfeits():
    player, position, clock = seated("othello", "depth=4", Timing(margin=0))
    timing = Timing(per_move=1e-9, margin=0)
    assert ask(player, position, Clock(timing, lenient=True))[0] == ask(player, position, clock)[0]
    with pytest.raises(Fault, match="time"):
        ask(player, position, Clock(timing))


def test_the_failure_of_a_program_quotes_the_last_exchange():
    script = """
import sys
sys.stdout.reconfigure(newline="")
sys.stderr.reconfigure(newline="")
for line in sys.stdin:
    if line.startswith("genmove"):
        print("thinking", flush=True)
        sys.exit("no weights")
    print("= \\n", flush=True)
"""
    command = shlex.quote(shlex.join([sys.executable, "-c", script]))
    with pytest.raises(Fault, match="status 1: no weights") as caught:
        ask(*seated("othello", f"gtp={command}"))
    cause = caught.value.__cause__
    assert (cause.sent, cause.received) == (b"genmove white\n", b"thinking\n")
    assert cause.stderr == b"no weights\n"
    assert "genmove white" in str(cause)
