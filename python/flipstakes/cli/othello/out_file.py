"""The file that a command writes: claimed from other commands, and never at an input's cost."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from flipstakes import othello
from flipstakes._support.files import check_writable, has_content, is_same_file
from flipstakes._support.locks import Claim
from flipstakes.othello import Game
from flipstakes.othello._internal import game_files


@contextmanager
def claimed_output(path: Path | None, force: bool) -> Iterator[Callable[[], None]]:
    """Keeps other commands from the file. Call what it yields just before the file is replaced."""

    def check() -> None:
        if path and has_content(path) and not force:
            raise ValueError(f"{path} exists; choose another name, or add --force to replace it")

    if path:
        check_writable(path)
    with Claim(path) if path else nullcontext():
        check()
        yield check


def is_input(out: Path, inputs: list[str]) -> bool:
    return any(
        is_same_file(out, file)
        for each in inputs
        for file in (game_files(Path(each)) if os.path.isdir(each) else [each])  # noqa: PTH112
    )


@contextmanager
def keeping_input(out: Path | None, inputs: list[str], **leaves_out: object) -> Iterator[None]:
    """An input is replaced only by all that it held, so there any warning of a loss is an error.

    `leaves_out` has the options that drop games.
    """
    if not out or not is_input(out, inputs):
        yield
        return
    advice = f"{out} is also an input, so it is left as it was; choose another name"
    if out.suffix.lower() == ".json":
        raise ValueError(f"JSON may hold more than its games, and {advice}")
    for name in (name for name, value in leaves_out.items() if value):
        raise ValueError(f"--{name.replace('_', '-')} leaves games out, and {advice}")
    try:
        with warnings.catch_warnings(action="error", category=UserWarning):
            yield
    except UserWarning as loss:
        raise ValueError(f"{loss}. But {advice}") from None


def write_output(
    games: Iterable[Game], path: Path | None, check: Callable[[], None], **options: Any
) -> int:
    """To a claimed file, which another program may have made while the games came, or to stdout."""

    def checked() -> Iterator[Game]:
        yield from games
        check()

    return othello.write_games(checked(), path or sys.stdout.buffer, **options)
