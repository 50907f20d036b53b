"""An engine that plays its first legal move, with one real program's habits.

Usage: mimic.py KIND. It appends the commands that it gets to `heard` in its working folder.
"""

import os
import sys
import time
from pathlib import Path

from flipstakes import othello
from flipstakes.othello import PASS, Board

kind = sys.argv[1]
boards, depth = [Board()], [0]


def play(colour, move):
    if boards[-1].turn.value != colour:
        if kind == "Go":
            raise ValueError("the colours must alternate")
        boards.append(boards[-1].play(PASS))
    move = boards[-1].legal_moves()[0] if move is None else move
    boards.append(boards[-1].play(move))
    return move


def gtp(words):
    match words:
        case ["name"]:
            return kind
        case ["list_commands"]:
            return "loadsgf"
        case ["clear_board"]:
            boards[:] = [Board()]
        case ["loadsgf", file]:
            is_ignored = kind == "Edax" and file.endswith(".sgf")
            boards[:] = [Board() if is_ignored else next(iter(othello.read_games(file))).board]
        case ["play", colour, move]:
            play(colour, move)
        case ["genmove", colour]:
            print("thinking about", os.environ.get("TOPIC"), file=sys.stderr, flush=True)
            if kind == "Slow" and not Path("asked").exists():
                Path("asked").touch()
                while not Path("go on").exists():
                    time.sleep(0.01)
            return play(colour, None)
        case ["time_settings" | "time_left", *_] if kind == "Egaroucid":
            raise ValueError("unknown command")
        case ["time_settings" | "time_left", *numbers] if kind == "Go":
            int(numbers[-2]), numbers[0].isalpha() or int(numbers[0])
        case ["nonsense"]:
            raise ValueError("unknown command")
    return ""


def nboard(words, line):
    match words:
        case ["nboard", _]:
            print("set myname", kind)
        case ["set", "game", *_]:
            Path("game.ggf").write_text(line.split(maxsplit=2)[2])
            boards[:] = [next(iter(othello.read_games("game.ggf"))).board]
        case ["move", move]:
            boards.append(boards[-1].play(move.partition("/")[0]))
        case ["go"]:
            time.sleep(600 if kind == "Deep" else 0)
            print(f"=== {boards[-1].legal_moves()[0]} -1.50 0.0")
        case ["set", "depth", number]:
            depth[0] = int(number)
        case ["hint", count]:  # As Edax does, it finishes one move before it begins the next.
            for move in boards[-1].legal_moves()[: int(count) if depth[0] < 4 else 1]:
                print(f"search {move} {depth[0]} 0 {depth[0]}")
            print("status Edax is waiting" if depth[0] < 4 else "")
        case ["ping", number]:
            print("pong", number)


is_gtp = True
for line in sys.stdin:
    with Path("heard").open("a") as heard:
        heard.write(line)
    is_gtp &= not line.startswith("nboard")
    if is_gtp:
        try:
            print(f"= {gtp(line.split())}\n")
        except ValueError as error:
            print(f"? {error}\n")
    else:
        nboard(line.split(), line)
    sys.stdout.flush()
