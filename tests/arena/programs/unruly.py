"""A GTP or NBoard engine that plays its first legal move, and misbehaves as Black when told to.

Usage: unruly.py PROTOCOL MISDEED. In its working folder, it lists its process ids in `pids`.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from flipstakes import othello
from flipstakes.othello._formats.ggf.timed import TimedGame, TimedMove

protocol, misdeed = sys.argv[1:]
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
helper = subprocess.Popen(sleep, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
with Path("pids").open("a") as pids:
    print(os.getpid(), helper.pid, file=pids)
if misdeed == "no-start":
    sys.exit("cannot open eval.dat")


def choose(board):
    if board.turn == othello.Color.BLACK:
        if misdeed == "crash":
            sys.exit("out of cheese")
        if misdeed == "hang":
            Path(f"hung-{os.getpid()}").touch()
            time.sleep(600)
        while misdeed == "flood":
            print("thinking " * 1000, end="")
        while misdeed == "chatter":
            print("thinking " * 1000)
        if misdeed in ("d4", "pass", "resign", "\x1b[2J"):
            return misdeed
    return board.legal_moves()[0]


print("Unruly 1.0, a banner", flush=True)
game = TimedGame()
for line in sys.stdin:
    reply = "= \n" if protocol == "gtp" else ""
    match line.split():
        case ["clear_board"]:
            game = TimedGame()
        case ["play", *_] if misdeed == "refuse":
            reply = "? illegal move\n"
        case ["play", _, move] | ["move", move]:
            game.play(TimedMove.parse(move))
        case ["genmove", _]:
            if game.boards[-1].legal_moves() == [othello.PASS]:
                game.play(TimedMove(othello.PASS))
            move = choose(game.boards[-1])
            reply = f"= {move}\n"
            if not isinstance(move, str):
                game.play(TimedMove(move))
        case ["set", "game", *_]:
            game = TimedGame.parse(line)
        case ["go"]:
            reply = f"=== {choose(game.boards[-1])} -1.00 0.0"
        case ["ping", number]:
            reply = f"pong {number}"
    print(reply, flush=True)
