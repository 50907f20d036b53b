"""Each argument, option and field in turn gets each odd value. What is not valid is refused."""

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
from flipstakes.longshot import (
    Action,
    Bot,
    Edition,
    Game,
    Race,
    Seat,
    advise,
    forecast,
    review,
    simulate,
)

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


def rolled():
    game = Game(seed=1)
    game.roll()
    return game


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
    "forecast": (forecast, {"game": deciding(), "time": 0.001, "playouts": 1, "seed": 1}),
    "review": (
        review,
        {"game": rolled(), "time": 0.001, "playouts": 1, "seed": 1}
        | dict.fromkeys(["names", "on_progress"]),
    ),
    "simulate": (
        simulate,
        {"games": 1, "players": 2, "bot": "random", "threads": 1}
        | dict.fromkeys(["seed", "edition", "cards", "on_progress", "against"]),
    ),
}


# The odd values that are valid for a field, wherever it stands. `None` leaves a field out.
VALID = {
    **dict.fromkeys(["playouts", "positions", "edition", "threads", "on_progress"], (None,)),
    **dict.fromkeys(["seed", "active", "player", "cash", "wilds_used", "1"], (None, 0)),
    **dict.fromkeys(["bets", "bonuses_used"], (None, {})),
    **dict.fromkeys(["finished", "concessions", "helmets", "jerseys", "horses"], (None, [])),
    "time": (None, 1.5),
    "cards": (None, "", []),
    "marks": (None, {}),
    "rolled": (None,),
    "seats": ([[]],),
    **dict.fromkeys(["against", "names"], (None,)),
}


def is_among(odd, values):
    return any(type(odd) is type(each) and odd == each for each in values)


def complaint(is_valid, call, *arguments, refusals=(TypeError, ValueError), **keywords):
    """What is wrong with the way that the call takes or refuses its input, if anything is."""
    try:
        call(*arguments, **keywords)
    except refusals as error:
        message = str(error)
        is_unclear = len(message) > 500 or LIBRARY_WORDS.search(message)
        return message[:200] if is_unclear else None
    return None if is_valid else "it is accepted"


def test_a_complaint_is_made_of_bad_input_that_is_accepted():
    assert complaint(False, Bot, time=1.5) == "it is accepted"
    assert complaint(False, Bot, time=True) is None


@pytest.mark.parametrize(("call", "good"), CALLS.values(), ids=CALLS)
def test_calls(call, good):
    found = {
        (name, at, complaint(is_among(odd, VALID.get(name, ())), call, **good | {name: odd}))
        for name in good
        for at, odd in enumerate(IN_CALLS)
    }
    assert {each for each in found if each[-1]} == set()


def places(data, above=()):
    """The path to each value, and to only the first of each list."""
    inner = data.items() if isinstance(data, dict) else enumerate(data[:1])
    for key, value in inner:
        yield (*above, key)
        if isinstance(value, dict | list):
            yield from places(value, (*above, key))


def spoiled(data, odd_values, valid):
    """Each spoiled copy, after whether it is still valid."""
    for (*above, key), odd in itertools.product(places(data), odd_values):
        part = whole = copy.deepcopy(data)
        for step in above:
            part = part[step]
        part[key] = odd
        yield is_among(odd, valid.get(key if key != 0 else (above[-1], 0), ())), whole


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
    valid = VALID | {"history": ([],), ("seats", 0): ([], {})}
    for is_valid, fields in spoiled(game.to_dict(), IN_FILES, valid):
        path.write_text(json.dumps(fields))
        found.add(complaint(is_valid, Game.load, path, refusals=ValueError))
    assert found == {None}


def test_fields_of_an_edition():
    fields, found = Edition().to_dict(), set()
    fields["sets"] = {"sneaker": fields["sets"]["sneaker"]}
    del fields["cards"][8:], fields["starting_cards"][2:]
    odd_values = [True, -1, 2**40, 1.5, "x" * 999, [], [[]], {"x": 1}]
    valid = dict.fromkeys(["concessions", "marks", "abilities"], ([],))
    valid |= dict.fromkeys(["easy", "hard"], (-1,))
    for is_valid, odd in spoiled(fields, odd_values, valid):
        text = "\n".join(f"{key} = {as_toml(value)}" for key, value in odd.items())
        found.add(complaint(is_valid, Edition.from_toml, text, refusals=ValueError))
    assert found == {None}


QUICK = {
    "odds": ["--races", 1],
    "advise": [TABLE, "--playouts", 1],
    "edition": [],
    "simulate": ["--games", 1, "--bot", "random"],
    "match": ["random", "random", "--games", 2],
    "play": ["Ann", "Bob"],
}
VALID_OPTIONS = {
    **dict.fromkeys(["--seed", "--pace", "--max-forfeits"], ("0",)),
    **dict.fromkeys(["--cards", "--finished", "--marks"], ("", " ")),
    **dict.fromkeys(["--out", "--save", "--csv", "--log", "play"], IN_OPTIONS),  # files and people
    "--best": (str(2**64),),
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
            if done.status == 0:
                assert odd in VALID_OPTIONS.get(flag[0] if flag else name, ()), flag
            else:
                assert len(lines) == 1
                assert lines[0].startswith("error: ")
            assert len(done.err) < 6500, flag  # an escape takes up to six characters
