"""Imports run one way, and what is not needed is not loaded."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "python" / "flipstakes"
# A part may import those in the rows below its own.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"tui"},
    {"__init__"},
    {"arena", "envs", "_bench"},
    {"othello", "longshot"},
    {"_matchfile", "_savefile"},
    {"_support"},
    {"_core", "__version__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
LIBRARIES = {
    "typer": {"cli"},
    "textual": {"tui"},
    "distributed": {"arena"},
    "gymnasium": {"envs"},
    "pettingzoo": {"envs"},
}


def imports():
    """Each module's path within the package, and each dotted name that it imports, as words."""
    for file in sorted(PACKAGE.rglob("*.py")):
        module = file.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, each.name.split(".")) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from ((module, [*node.module.split("."), each.name]) for each in node.names)


IMPORTS = list(imports())
OWN = [(module, name[1:] or ["__init__"]) for module, name in IMPORTS if name[0] == "flipstakes"]


def test_a_part_imports_only_those_below_it():
    assert {module[0] for module, _ in IMPORTS} <= DEPTH.keys()
    assert [(a, b) for a, b in OWN if a[0] != b[0] and DEPTH[a[0]] >= DEPTH[b[0]]] == []


def test_the_code_of_one_game_never_imports_the_others():
    def games(words):
        return {word.strip("_") for word in words} & {"othello", "longshot"}

    assert [(a, b) for a, b in OWN if games(a) and games(b) - games(a)] == []


def test_the_boards_and_environments_use_only_the_games_public_names():
    users = [(a, b) for a, b in OWN if a[0] in ("tui", "envs") and b[0] in ("othello", "longshot")]
    assert [(a, b) for a, b in users if any(word.startswith("_") for word in b)] == []


def test_each_framework_stays_in_its_part():
    assert [(a, b) for a, b in IMPORTS if a[0] not in LIBRARIES.get(b[0], {a[0]})] == []


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("flipstakes.cli", {"typing", "flipstakes._core"}),
        ("flipstakes.othello, flipstakes.longshot", {"numpy", "rich", "jinja2", "cloudpickle"}),
    ],
)
def test_an_import_loads_nothing_heavy(module, unwanted):
    script = f"import sys; old = {{*sys.modules}}; import {module}; print(*{{*sys.modules}} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "flipstakes" in loaded
    assert unwanted & set(loaded) == set()
