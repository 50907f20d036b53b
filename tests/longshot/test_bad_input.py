"""Each argument, option and field in turn gets each odd value. It works, or is refused in words."""

import copy
import itertools
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
import typer

from flipstakes.cli.app import application
from flipstakes.longshot import Action, Bot, Edition, Game, Race, Seat, advise, simulate

SAMPLES = Path(__file__).parents[1] / "samples"
TABLE = SAMPLES / "longshot-table-v1.toml"
LIBRARY_WORDS = re.compile(
    r"i32|u64|struct |sequence|variant|invalid type|'\w+' object|argument '|codec|ambiguous"
    r"|unhashable|not supported between|Exceeds the limit"
)

IN_FILES = [None, True, -1, 0, 1.5, 2**64, 10**99, math.nan, math.inf, "", "\ud800", "é" * 10**5]
IN_FILES += [[], [[]], [None], ["x"], {}, {"x": 1}, {"1": {"1": 1}}]
LOOP = []
LOOP.append(LOOP)
IN_CALLS = [*IN_FILES, 10**5000, b"1", object(), Seat, LOOP, itertools.count(), {(1, 2): 3}]
IN_CALLS += [np.ones((2, 2)), np.broadcast_to(0, 10**12), [[[0] * 999] * 999] * 999]
IN_OPTIONS = ["", " ", "-1", "0", str(2**64), "9" * 5000, "nan", "inf", "\udcff", "é" * 10**5, "."]


def deciding():
    return Game.load(TABLE)


CALLS = {
    "Action": (Action, {"text": "pass"}),
    "Bot": (Bot, {"name": "expert", "playouts": 1, "time": 1, "seed": 1}),
    "Bot.__call__": (Bot("random"), {"game": None}),
    "Edition.from_toml": (Edition.from_toml, {"text": ""}),
    "Edition.market": (Edition().market, {"cards": None}),
    "Race": (Race, dict.fromkeys(["positions", "marks", "finished", "edition", "cards"])),
    "Race.odds": (Race().odds, {"races": 1, "seed": 1, "threads": 1}),
    "Game": (Game, {"players": 2, "seed": 1, "edition": None, "cards": None}),
    "Game.from_table": (
        Game.from_table,
        {"seats": [{}, {}], "active": 0}
        | dict.fromkeys(["positions", "marks", "finished", "rolled", "player", "seed", "cards"]),
    ),
    "Seat": (
        lambda **fields: Game.from_table([Seat(**fields), {}]),
        dict.fromkeys(vars(Seat(cash=0))),
    ),
    "Game.load": (lambda edition: Game.load(TABLE, edition=edition), {"edition": None}),
    "Game.from_dict": (Game.from_dict, {"fields": None}),
    "Game.copy": (Game().copy, {"seed": 1}),
    "Game.roll": (lambda **dice: Game().roll(**dice), {"horse": 1, "move": 1}),
    "Game.apply": (lambda action: deciding().apply(action), {"action": None}),
    "Game.describe": (deciding().describe, {"action": None}),
    "advise": (advise, {"game": deciding(), "time": 0.001, "playouts": 1, "seed": 1}),
    "simulate": (
        simulate,
        {"games": 1, "players": 2, "bot": "random", "threads": 1}
        | dict.fromkeys(["seed", "edition", "cards", "on_progress"]),
    ),
}


def complaint(call, *arguments, refusals=(TypeError, ValueError), **keywords):
    """What is wrong with the way that the call fails, if anything is."""
    try:
        call(*arguments, **keywords)
    except refusals as error:
        message = str(error)
        return message[:200] if len(message) > 500 or LIBRARY_WORDS.search(message) else None
    return None


@pytest.mark.parametrize(("call", "good"), CALLS.values(), ids=CALLS)
def test_calls(call, good):
    found = {(name, complaint(call, **good | {name: odd})) for name in good for odd in IN_CALLS}
    assert {each for each in found if each[1]} == set()


def places(data, above=()):
    """The path to each value, and to only the first of each list."""
    inner = data.items() if isinstance(data, dict) else enumerate(data[:1])
    for key, value in inner:
        yield (*above, key)
        if isinstance(value, dict | list):
            yield from places(value, (*above, key))


def spoiled(data, odd_values):
    for (*above, key), odd in itertools.product(places(data), odd_values):
        part = whole = copy.deepcopy(data)
        for step in above:
            part = part[step]
        part[key] = odd
        yield whole


def as_toml(value):
    match value:
        case dict():
            return "{" + ",".join(f'"{key}"={as_toml(item)}' for key, item in value.items()) + "}"
        case list():
            return "[" + ",".join(map(as_toml, value)) + "]"
    return str(value) if isinstance(value, float) else json.dumps(value)


def test_fields_of_a_saved_game(tmp_path):
    game = Game.from_table([{"bets": {1: 2}, "helmets": [1], "concessions": ["a1"]}, {}], rolled=1)
    game.apply("buy 1")
    found, path = set(), tmp_path / "game.json"
    for fields in spoiled(game.to_dict(), IN_FILES):
        path.write_text(json.dumps(fields))
        found.add(complaint(Game.load, path, refusals=ValueError))
    assert found == {None}


def test_fields_of_an_edition():
    fields, found = Edition().to_dict(), set()
    fields["sets"] = {"sneaker": fields["sets"]["sneaker"]}
    del fields["cards"][8:], fields["starting_cards"][2:]
    for odd in spoiled(fields, [True, -1, 2**40, 1.5, "x" * 999, [], [[]], {"x": 1}]):
        text = "\n".join(f"{key} = {as_toml(value)}" for key, value in odd.items())
        found.add(complaint(Edition.from_toml, text, refusals=ValueError))
    assert found == {None}


QUICK = {
    "odds": ["--races", 1],
    "advise": [TABLE, "--playouts", 1],
    "edition": [],
    "simulate": ["--games", 1, "--bot", "random"],
    "match": ["random", "random", "--games", 2],
    "play": ["Ann", "Bob"],
}


@pytest.mark.parametrize("name", QUICK)
def test_options(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    root = typer.main.get_command(application(["longshot", name]))
    for parameter in root.commands["longshot"].commands[name].params:
        flag = [] if parameter.param_type_name == "argument" else parameter.opts[:1]
        if getattr(parameter, "is_flag", False) or flag == ["--cluster"]:  # which would connect
            continue
        for odd in IN_OPTIONS:
            done = cli("longshot", name, *QUICK[name], *flag, odd)
            lines = done.err.splitlines()
            assert done.status == 0 or (len(lines) == 1 and lines[0].startswith("error: "))
            assert len(done.err) < 6500, flag  # an escape takes up to six characters
