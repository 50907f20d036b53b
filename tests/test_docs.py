"""Runs the examples of each page, in order, in one fresh folder.

Blocks marked `python` and `pycon` share their variables, and each line of an `sh` block is a
command. A `python` or `toml` block whose first line is `# NAME` becomes that file.
A command that needs what a
test cannot have is listed in `BEYOND_TESTS`; if it is ours, its options are still checked.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
DESCRIPTION = ROOT / "DESCRIPTION.md"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
BEYOND_TESTS = re.compile(
    r"(scripts/|pip |cargo |git |cd )"  # these build, install or measure
    r"|dask |flipstakes .* --cluster "  # these need other machines
    r"|flipstakes web"  # this runs until it is stopped
    r"|flipstakes .*nboard=\./"  # this the reader's own engine
    r"|flipstakes .*weights="  # and this hours of training
)


def run_command(line, cli):
    if BEYOND_TESTS.match(line):
        program, *words = shlex.split(line, comments=True)
        if program in ("flipstakes", "scripts/run"):
            assert cli(*words, "--help").status == 0, line
        elif program.startswith("scripts/"):
            assert (ROOT / program).exists(), line
        return
    if re.search("[|<>*]", line) or not line.startswith("flipstakes "):
        if sys.platform == "win32":
            pytest.skip(f"the page's examples ran as far as one for a POSIX shell: {line}")
        done = subprocess.run(line, shell=True, capture_output=True, text=True, input="")
        status, errors = done.returncode, done.stderr
    else:
        done = cli(*shlex.split(line, comments=True)[1:])
        status, errors = done.status, done.err
    assert status == 0, f"{line}\n{errors}"


@pytest.mark.parametrize("page", [*PAGES, DESCRIPTION], ids=lambda page: page.name)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    scope = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if name := re.match(r"# (\S+\.(py|toml))\n", code):
            Path(name[1]).parent.mkdir(exist_ok=True)
            Path(name[1]).write_text(code, "utf-8")
        if language == "python":
            exec(compile(code, page.name, "exec"), scope)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, scope, page.name, str(page), 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(session, clear_globs=False).failed
            scope = session.globs
        elif not name:
            assert language in ("sh", "text"), f"no test runs a block of {language!r}"
            for line in code.replace("\\\n", " ").splitlines():
                if language == "sh" or line.startswith(("flipstakes ", "scripts/")):
                    run_command(line, cli)


def links(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    titles = (re.sub(r"\]\([^)]*\)", "", heading.lower()) for heading in headings)
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_packages_description_needs_no_other_file():
    assert not re.search(r"\]\((?!https:)|<img|<a ", DESCRIPTION.read_text("utf-8"))


def test_the_python_guide_passes_mypy(tmp_path):
    blocks = BLOCK.findall((ROOT / "docs" / "othello.md").read_text("utf-8"))
    script = "\n".join(code for language, code in blocks if language == "python")
    assert "engine.analysis(" in script
    (tmp_path / "guide.py").write_text(script, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=cache", "guide.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
