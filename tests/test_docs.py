"""Runs the examples of each page, in order, in one fresh folder.

Blocks marked `python` and `pycon` share their variables. Of an `sh` block, the lines that begin
with `flipstakes` run. Mark a block `text` if it needs what a test cannot have.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def run_command(line, cli):
    if re.search("[|<>]", line):
        done = subprocess.run(line, shell=True, capture_output=True, text=True, input="")
        status, errors = done.returncode, done.stderr
    else:
        done = cli(*shlex.split(line, comments=True)[1:])
        status, errors = done.status, done.err
    assert status == 0, f"{line}\n{errors}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    scope = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), scope)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, scope, page.name, str(page), 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(session, clear_globs=False).failed
            scope = session.globs
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("flipstakes "):
                    run_command(line, cli)


def test_the_readme_lists_every_page_and_links_lead_somewhere():
    def targets(page):
        links = re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
        return {(page.parent / link).resolve() for link in links}

    assert set(PAGES[1:]) <= targets(PAGES[0])
    assert [target for page in PAGES for target in targets(page) if not target.exists()] == []
