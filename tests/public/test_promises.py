"""No documented name changes unnoticed, or goes without its upgrade step."""

import ast
import inspect
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from flipstakes.cli.table import COMMANDS
from tests.public import listing

SCRIPT = Path(__file__).with_name("user_script.py")


def test_the_public_surface_is_what_was_promised():
    promised, found = listing.PROMISED.read_text("utf-8").splitlines(), listing.current()
    changelog = listing.CHANGELOG.read_text("utf-8")
    assert listing.unannounced(promised, found, changelog) == [], "these need upgrade steps"
    added = sorted(set(found) - set(promised))
    assert added == [], "make these private, or promise them: python -m tests.public.listing"


def test_a_name_that_goes_needs_an_upgrade_step():
    promised = ["flipstakes.a.gone(x=1)", "flipstakes run --old = 3", "flipstakes.a.kept"]
    changelog = (
        "# Log\n## 2\n`gone`\n### Upgrade steps\n`run --old`\n## 1\n### Upgrade steps\n`gone`"
    )
    assert listing.unannounced(promised, promised[2:], changelog) == promised[:1]


def test_every_command_that_reports_has_its_fields_listed():
    for words in COMMANDS:
        if any("--json" in each.opts for each in listing.parameters(words)):
            assert any(line.startswith(" ".join(words)) for line in listing.REPORTS), words


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("f(a, b=1, c=2, *, x=3, y=4)", True),
        ("f(a, b=2, *, y=4)", False),
        ("f(a, c=2, b=1, *, y=4)", False),
        ("f(a, b=1, *, x, y=4)", False),
        ("f(a, b=1)", False),
        ("g(a, b=1, *, y=4)", False),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(new, is_kept):
    assert listing.extends(new, "f(a, b=1, *, y=4)") == is_kept


def test_the_users_script_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(SCRIPT), run_name="__main__")
    assert (tmp_path / "run.html").exists()


def test_the_users_script_passes_mypy(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=cache", "script.py"]
    (tmp_path / "script.py").write_bytes(SCRIPT.read_bytes())
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def used_in(function):
    """Dotted names, in which an annotated variable stands for each of its classes."""
    kinds = {}
    for node in ast.walk(function):
        if isinstance(node, ast.AnnAssign | ast.arg):
            name = node.arg if isinstance(node, ast.arg) else node.target.id
            kinds[name] = ast.unparse(node.annotation).split(" | ")
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            yield from (f"{kind}.{node.attr}" for kind in kinds.get(owner, [owner]))


def test_the_users_script_names_every_public_name():
    wanted = set()
    for path, value in listing.public_objects():
        wanted.add(short := ".".join(path.split(".")[-2:]))
        if inspect.isclass(value):
            wanted |= {f"{short}.{name}" for name in {*listing.members(value)} - listing.PROTOCOLS}
    functions = ast.parse(SCRIPT.read_text("utf-8")).body
    assert wanted - {name for function in functions for name in used_in(function)} == set()
