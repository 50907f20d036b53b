"""Gathers the site's sources in a folder: the Markdown as it is, and the pages made from the code.

A comment `<!-- site: NAME ... -->` in the Markdown marks where the pages of those modules go, or
with `commands` those of the commands. The README's tables of pages give the site its menu.
"""

import importlib
import inspect
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from flipstakes.cli.app import application
from flipstakes.cli.table import COMMANDS

ROOT = Path(__file__).parents[2]
MARK = re.compile(r"<!-- site: (.*) -->")


def gather(folder: Path) -> None:
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=shutil.ignore_patterns("site"))
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name in ("CHANGELOG.md", "CONTRIBUTING.md"):
        shutil.copy(ROOT / name, folder)
    readme = (ROOT / "README.md").read_text("utf-8")
    (folder / "index.md").write_text(readme + "".join(menus(readme)), "utf-8")
    (made := folder / "docs" / "reference").mkdir()

    def contents(mark: re.Match[str]) -> str:
        if mark[1] == "commands":
            pages = {"-".join(words) + ".md": command_page(words) for words in COMMANDS}
        else:
            pages = {f"{name}.rst": module_page(name) for name in mark[1].split()}
        for name, lines in pages.items():
            (made / name).write_text("\n".join(lines), "utf-8")
        return toctree(":maxdepth: 1", *(f"reference/{name}" for name in pages))

    for page in (folder / "docs").glob("*.md"):
        page.write_text(MARK.sub(contents, page.read_text("utf-8")), "utf-8")


def toctree(*lines: str) -> str:
    return "\n".join(["\n```{toctree}", *lines, "```\n"])


def menus(readme: str) -> Iterator[str]:
    for caption, rows in re.findall(r"^\| (.*) \| Topic \|\n((?:\|.*\n)+)", readme, re.MULTILINE):
        links = re.findall(r"^\| \[(.*?)\]\((.*?)\)", rows, re.MULTILINE)
        yield toctree(":hidden:", f":caption: {caption}", *(f"{a} <{b}>" for a, b in links))


def module_page(name: str) -> Iterator[str]:
    module = importlib.import_module(name)
    yield f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n"
    for member in module.__all__:
        value = getattr(module, member)
        if inspect.isclass(value):
            yield f".. autoclass:: {member}"
            if issubclass(value, Exception):
                yield "   :show-inheritance:"
            if names := own_members(value):
                others = [each.__name__ for each in value.__mro__ if not is_ours(each)]
                yield f"   :members: {', '.join(names)}\n   :undoc-members:"
                yield f"   :inherited-members: {', '.join(others)}"  # Those are left out.
        elif callable(value):
            yield f".. autofunction:: {member}"
        else:
            yield f".. py:data:: {member}\n   :value: {value!r}"
        yield ""


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("flipstakes")


def own_members(kind: type) -> list[str]:
    """The public attributes that our code gives a class, its fields first."""
    ours = [each for each in reversed(kind.__mro__) if is_ours(each)]
    names = [name for each in ours for name in (*inspect.get_annotations(each), *vars(each))]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def command_page(words: tuple[str, ...]) -> Iterator[str]:
    command: Any = typer.main.get_command(application(words))
    for word in words:
        command = command.commands[word]
    name = " ".join(["flipstakes", *words])
    context = command.context_class(command, info_name=name)
    yield f"# {name}\n\n```text\n{name} {' '.join(command.collect_usage_pieces(context))}\n```\n"
    for text in command.help.split("\n\n"):
        is_laid_out = text.startswith("\b")
        yield f"```text{text[1:]}\n```\n" if is_laid_out else f"{escaped(text)}\n"
    yield "| Argument or option | Meaning |\n| --- | --- |"
    for usage, meaning in filter(None, (each.get_help_record(context) for each in command.params)):
        yield "| `{}` | {} |".format(usage.replace("|", r"\|"), escaped(meaning))


def escaped(text: str) -> str:
    """Help is plain text. Options become code, or Sphinx would join their two hyphens."""
    text = re.sub(r"(?<![`\w-])--[\w-]+", r"`\g<0>`", " ".join(text.split()))
    return re.sub(r"`[^`]*`|([][*_<|\\])", lambda found: "\\" * bool(found[1]) + found[0], text)


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
