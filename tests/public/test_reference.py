"""The reference is made of the docstrings and the commands' help, so those must be whole."""

import doctest
import inspect
import re

import pytest

from flipstakes.cli.table import COMMANDS
from tests.public import listing

PUBLIC = {path: value for path, value in listing.public_objects() if callable(value)}
MAIN = """
    othello.Board othello.Engine othello.Evaluation othello.Game othello.Book othello.read_games
    othello.review othello.solve_many othello.puzzles othello.batch.Batch othello.batch.search
    othello.batch.mcts arena.match arena.Sprt envs.OthelloEnv envs.OthelloVersusEnv envs.LongShotEnv
    longshot.Game longshot.Race longshot.Bot longshot.Batch longshot.Edition longshot.advise
    longshot.forecast longshot.review longshot.simulate
"""


def described(path):
    """The object, and each of its methods and properties that no other library defines."""
    yield path, (value := PUBLIC[path])
    if inspect.isclass(value):
        others = [each for each in value.__mro__ if not each.__module__.startswith("flipstakes")]
        for name in set(listing.members(value)) - listing.PROTOCOLS:
            member = getattr(value, name, None)
            is_code = inspect.isroutine(member) or isinstance(member, property)
            if is_code and not any(hasattr(each, name) for each in others):
                yield f"{path}.{name}", member


def arguments(path, value):
    if inspect.isclass(value) and "(" not in listing.class_line(path, value):
        return []  # Users do not make these.
    return [*inspect.signature(value).parameters] if callable(value) else []


def lacks(path, value):
    text = value.__doc__ or ""
    if not text or text.startswith(f"{path.rpartition('.')[2]}("):  # A dataclass makes this one up.
        return ["a docstring"]
    named = {"self", "out", *re.findall(r"\w+", text)}  # A batch explains `out` once.
    return [name for name in arguments(path, value) if name not in named]


def test_every_docstring_is_there_and_names_each_argument():
    found = {name: lacks(name, value) for path in PUBLIC for name, value in described(path)}
    assert {name: lacking for name, lacking in found.items() if lacking} == {}


EXAMPLES = {
    name: value.__doc__
    for path in PUBLIC
    for name, value in described(path)
    if ">>>" in (value.__doc__ or "")
}


def test_the_main_names_have_examples():
    assert {f"flipstakes.{name}" for name in MAIN.split()} - {*EXAMPLES} == set()


@pytest.mark.parametrize("name", sorted(EXAMPLES))
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(EXAMPLES[name], {}, name, None, 0)
    assert not doctest.DocTestRunner(verbose=False).run(session).failed


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_every_option_has_its_help(words):
    assert [each.name for each in listing.parameters(words) if not each.help] == []
