import inspect
import re
from pathlib import Path

import pytest

from flipstakes import arena, envs, othello
from flipstakes.othello import batch

PAGE = (Path(__file__).parents[2] / "docs" / "othello-reference.md").read_text("utf-8")


def words_of(value):
    """Its arguments, or a class's own members. An environment's are mostly its library's."""
    if inspect.isclass(value):
        members = [*vars(value), *inspect.get_annotations(value)]
        return [] if value.__name__.endswith("Env") else members
    return inspect.signature(value).parameters if callable(value) else []


@pytest.mark.parametrize("module", [othello, batch, arena, envs], ids=lambda each: each.__name__)
def test_the_reference_has_every_public_name(module):
    section = PAGE.partition(f"## `{module.__name__}`")[2].partition("\n## ")[0]
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", section))))
    wanted = {word for name in module.__all__ for word in (name, *words_of(getattr(module, name)))}
    assert {word for word in wanted - listed if not word.startswith("_")} == set()
