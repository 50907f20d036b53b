"""What is not needed is not loaded. The order of imports is import-linter's, in `scripts/lint`."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("flipstakes.cli", {"typing", "flipstakes._core"}),
        ("flipstakes.cli.app, flipstakes.cli.web", {"starlette", "uvicorn", "flipstakes.web"}),
        (
            "flipstakes.othello, flipstakes.longshot",
            {"numpy", "rich", "jinja2", "cloudpickle", "msgspec", "subprocess", "chardet"},
        ),
    ],
)
def test_an_import_loads_nothing_heavy(module, unwanted):
    script = f"import sys; old = {{*sys.modules}}; import {module}; print(*{{*sys.modules}} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "flipstakes" in loaded
    assert unwanted & set(loaded) == set()
