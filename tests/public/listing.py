"""Lists all that users may rely on: names, signatures, options and JSON fields.

`python -m tests.public.listing` brings `promised.txt` up to date. A line may go from it only once
the changelog's upgrade steps name it.
"""

import contextlib
import dataclasses
import dis
import enum
import importlib
import inspect
import io
import itertools
import json
import re
import sys
import tempfile
from pathlib import Path

import typer

from flipstakes.cli.app import application, run
from flipstakes.cli.table import COMMANDS

PROMISED = Path(__file__).with_name("promised.txt")
CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"
SAMPLES = Path(__file__).parents[1] / "samples"
PACKAGES = ["", ".othello", ".othello.batch", ".longshot", ".arena", ".envs"]
# Other records are results: users only read them, so a field may be added anywhere.
RECORDS_THAT_USERS_MAKE = {"Note", "Problem", "Seat", "Sprt"}
PROTOCOLS = {"__call__", "__contains__", "__enter__", "__getitem__", "__iter__", "__len__"}
PROTOCOLS |= {"__aenter__", "__aiter__"}

ENDGAME = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
ENDGAME += "a6h1g2b7b4a4a5a7"
# Run in this order, in one folder. Together they must show every field.
REPORTS = [
    "bench --seconds 0",
    "othello perft 1",
    "othello analyze f5 --depth 1",
    f"othello solve {ENDGAME}",
    f"othello solve {ENDGAME} --all",
    "othello solve problem.obf",
    "othello review games.pgn --depth 1",
    "othello puzzles --count 1",
    "othello openings --count 2 --moves 3 --depth 1 --within 9",
    "othello games games.pgn --position f5",
    "othello games games.pgn --position f5 --player ann",
    "othello convert games.pgn games.ggf",
    "othello book build games.pgn --book book.sqlite --depth 1",
    "othello book grow --book book.sqlite --positions 1 --depth 1",
    "othello book show f5 --book book.sqlite",
    "othello book convert book.sqlite book.dat",
    "othello match random greedy --games 8 --sprt 0,9 --out run.jsonl",
    "othello match random greedy py=bot.py:choose --games 6 --in-process",
    "results run.jsonl",
    "longshot odds table.toml --races 1",
    "longshot review solo.json --playouts 1",
    "longshot advise table.toml --playouts 1",
    "longshot match random greedy --games 2",
    "longshot simulate --games 1 --bot steady",
    "longshot simulate --games 1 --bot steady --against other.toml",
    "longshot edition",
]
# The keys of these tables are data, not fields.
TABLES = {"bets", "bonuses", "faults", "headers", "sets"}


def public_objects():
    for package in PACKAGES:
        module = importlib.import_module(f"flipstakes{package}")
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(kind):
    """The public attributes that our own code gives a class or its instances."""
    found = set(kind.__members__) if issubclass(kind, enum.Enum) else set()
    for each in kind.__mro__:
        if each.__module__.startswith("flipstakes"):
            found |= {*vars(each), *inspect.get_annotations(each)}
            if inspect.isfunction(set_up := vars(each).get("__init__")):
                for owner, step in itertools.pairwise(dis.get_instructions(set_up)):
                    is_own = owner.argrepr.endswith("self")
                    if step.opname == "STORE_ATTR" and is_own:
                        found.add(step.argval)
    return sorted(name for name in found if not name.startswith("_") or name in PROTOCOLS)


def signature(function):
    found = inspect.signature(function)
    kept = [
        each.replace(annotation=each.empty)
        for each in found.parameters.values()
        if each.name != "self"
    ]
    return str(found.replace(parameters=kept, return_annotation=found.empty))


def class_line(path, kind):
    if issubclass(kind, Exception):
        return f"{path} is a {kind.__base__.__name__}"
    is_record = dataclasses.is_dataclass(kind) or issubclass(kind, tuple | enum.Enum)
    is_native_result = "__new__" not in vars(kind) and kind.__init__ is object.__init__
    if kind.__name__ in RECORDS_THAT_USERS_MAKE or not (is_record or is_native_result):
        return path + signature(kind)
    return path


def api_lines():
    for path, value in public_objects():
        if not inspect.isclass(value):
            yield path + (signature(value) if callable(value) else "")
            continue
        yield class_line(path, value)
        for name in members(value):
            member = getattr(value, name, None)
            has_signature = callable(member) and name not in PROTOCOLS
            yield f"{path}.{name}{signature(member) if has_signature else ''}"


def parameters(words):
    command = typer.main.get_command(application(words))
    for word in words:
        command = command.commands[word]
    return command.params


def option_lines():
    for words in [(), *COMMANDS]:
        yield (command := " ".join(["flipstakes", *words]))
        arguments = [each for each in parameters(words) if each.param_type_name == "argument"]
        for number, each in enumerate(arguments, 1):
            usage = f"<{number}>" + "..." * (each.nargs != 1)
            yield f"{command} {usage if each.required else f'[{usage}]'}"
        for each in (each for each in parameters(words) if each not in arguments):
            is_set = each.default is not None and each.default is not False
            yield from (f"{command} {name}" + f" = {each.default}" * is_set for name in each.opts)
            yield from (f"{command} {name}" for name in each.secondary_opts)


def fields(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            is_data = path.rpartition(".")[2] in TABLES or path == ".solo.actions"
            inner = f"{path}.{'*' if is_data else key}"
            yield inner[1:]
            yield from fields(item, inner)


def json_lines():
    from flipstakes import othello

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        game = othello.Game(ENDGAME, headers={"Black": "Ann"})
        othello.write_games([game, game], "games.pgn")
        best = othello.Engine().solve(game.board)
        Path("problem.obf").write_text(f"{game.board.to_text()}; {best.move}:{best.score:+.0f};\n")
        Path("bot.py").write_text("def choose(board):\n    return None\n")
        Path("table.toml").write_bytes((SAMPLES / "longshot-table-v1.toml").read_bytes())
        Path("solo.json").write_bytes((SAMPLES / "longshot-solo-v2.json").read_bytes())
        Path("other.toml").write_text('name = "Other"\n')
        for line in REPORTS:
            words = next(each for each in COMMANDS if line.startswith(" ".join(each)))
            with contextlib.redirect_stdout(io.StringIO()) as out:
                assert run([*line.split(), "--json"]) == 0, line
            for field in fields(json.loads(out.getvalue())):
                yield f"flipstakes {' '.join(words)} --json: {field}"


def current():
    return sorted({*api_lines()}) + sorted({*option_lines(), *json_lines()})


def extends(new, old):
    """Whether `new` is the signature `old` with more optional parameters, and none moved."""

    def parts(line):
        name, _, inside = line.removesuffix(")").partition("(")
        by_place, _, by_name = inside.partition("*, ")
        return name, *([word for word in part.split(", ") if word] for part in (by_place, by_name))

    (name, by_place, by_name), (old_name, old_by_place, old_by_name) = parts(new), parts(old)
    added = {*by_place, *by_name} - {*old_by_place, *old_by_name}
    is_kept = by_place[: len(old_by_place)] == old_by_place and {*old_by_name} <= {*by_name}
    is_call = new.endswith(")") and old.endswith(")") and name == old_name
    return is_call and is_kept and all("=" in word for word in added)


def broken(promised, found):
    gone = set(promised) - {*found, *(new.removesuffix("...") for new in found)}  # one may be many
    return sorted(old for old in gone if not any(extends(new, old) for new in found))


def unannounced(promised, found, changelog):
    """The lines that are gone or changed, and whose last name the newest upgrade steps lack."""
    steps = changelog.split("\n## ")[1].partition("### Upgrade steps")[2]
    named = {
        word for code in re.findall("`([^`]*)`", steps) for word in re.findall(r"[\w-]+", code)
    }
    names = {
        line: re.findall(r"[\w-]+", re.split(r"\(| = | is a ", line)[0])[-1]
        for line in broken(promised, found)
    }
    return [line for line, name in names.items() if name not in named]


if __name__ == "__main__":
    found = current()
    if lost := unannounced(
        PROMISED.read_text("utf-8").splitlines(), found, CHANGELOG.read_text("utf-8")
    ):
        sys.exit("Keep these, or give their upgrade steps in CHANGELOG.md:\n" + "\n".join(lost))
    PROMISED.write_text("\n".join(found) + "\n", "utf-8", newline="\n")
