"""NEON against the portable kernel, in instructions under QEMU, and ARM's answers against ours."""

import shutil
import subprocess
from pathlib import Path

from benches.inputs import MissingInputError, public_data
from benches.measure import Figure
from flipstakes import othello

ROOT = Path(__file__).resolve().parents[1]
TARGET = "aarch64-unknown-linux-gnu"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
GAME = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7"


def built(game, is_arm):
    """The command that runs the game's example program."""
    cargo = [ROOT / "scripts/cross", TARGET] if is_arm else ["cargo"]
    options = ["build", "--quiet", "--release", "--workspace", "--examples"]
    subprocess.run([*cargo, *options], cwd=ROOT, check=True)
    folder = ROOT / "target/cross" / TARGET if is_arm else ROOT / "target"
    return [*QEMU * is_arm, folder / f"release/examples/{game}_work"]


def answers(command, lines):
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    done.check_returncode()
    return [line for line in done.stderr.splitlines() if line.startswith("answer")]


def instructions(command, lines):
    """For each line of work. QEMU lists a block of code once, and then names it at each visit."""
    traced = [command[0], "-d", "in_asm,exec,nochain", *command[1:]]
    sizes, listed, count = {}, 0, 0
    with subprocess.Popen(traced, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdin.write("\n".join(lines).encode())
        run.stdin.close()
        for line in run.stderr:
            if line.startswith(b"Trace"):
                block = line[: line.index(b"[")]
                if listed:
                    sizes[block], listed = listed, 0
                count += sizes[block]
            elif line.startswith(b"0x"):
                listed += 1
            elif line.startswith(b"began"):
                count = 0
            elif line.startswith(b"answer"):
                yield count


def ratios(command, works):
    lines = [f"{kernel} {work}" for work, _ in works.values() for kernel in ("neon", "portable")]
    counts = list(instructions(command, lines))
    for (name, (_, most)), neon, plain in zip(
        works.items(), counts[::2], counts[1::2], strict=True
    ):
        name, detail = f"NEON's instructions / portable, {name}", f"{neon:,} and {plain:,}"
        yield Figure(name, neon / plain, detail, at_most=most)


def differences(name, game, works):
    ours = answers(built(game, False), [f" {work}" for work in works])
    theirs = answers(built(game, True), [f"neon {work}" for work in works])
    count = sum(a != b for a, b in zip(ours, theirs, strict=True))
    return Figure(f"answers that differ on ARM, {name}", count, f"of {len(ours)}", at_most=0)


def board(moves):
    return othello.Board.from_moves(GAME[: 2 * moves]).to_text()


def solved_a_little(text):
    """Four perfect moves on, a solve is small enough to trace."""
    position = othello.Board.from_text(text)
    for move in othello.Engine().solve(position).pv[:4]:
        position = position.play(move)
    return position.to_text()


def figures():
    if not shutil.which(QEMU[0]):
        raise MissingInputError("QEMU is not installed; scripts/test-arm names what is needed")
    searches = {
        "perft": (f"perft 5 {board(4)}", 1),
        "a midgame search": (f"search 7 {board(16)}", 1),
        "a solve": (f"search 64 {solved_a_little(board(40))}", 1),
    }
    yield from ratios(built("othello", True), searches)
    yield differences("seeded races", "longshot", ["1", "1000", "1000001"])
    deep = [f"search 14 {board(moves)}" for moves in range(0, 40, 8)]
    yield differences("scores and nodes at depth 14", "othello", deep)
    files = (public_data(f"obf/fforum-{span}.obf") for span in ("1-19", "20-39"))
    boards = [problem.board for file in files for problem in othello.read_problems(file)]
    solves = [f"search 64 {each.to_text()}" for each in boards]
    yield differences("scores and nodes of FFO 1 to 39", "othello", solves)
