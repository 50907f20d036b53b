"""`flipstakes web`."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from os import environ
from pathlib import Path
from typing import Annotated

import typer

from flipstakes.cli.language import Lang
from flipstakes.cli.othello.position import BadGames, Encoding
from flipstakes.cli.output import note, progress
from flipstakes.othello import Game, read_games


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILES]...", show_default=False, help="Othello games for the explorer."
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets your phone in."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 8464,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    encoding: Encoding = None,
    lang: Lang = None,
) -> None:
    """Play and analyse Othello, and play or follow Long Shot, in your browser.

    The first line that it prints is the address to open. Every step is saved, and Ctrl-C ends it.
    Beyond this machine, the address holds a random token, without which nobody can enter.
    The page follows the browser's language, unless --lang names one.

    Examples:
      flipstakes web
      flipstakes web WTH_2023.wtb my-games.pgn
      flipstakes web --host 0.0.0.0
      flipstakes web --lang ko
    """
    from flipstakes._support.languages import language
    from flipstakes.web import serve

    def on_ready(addresses: list[str]) -> None:
        address, *others = addresses
        print(address, flush=True)
        note("Open that address in a browser. Ctrl-C stops the server.")
        for other in others:
            note(f"If another device cannot reach it, try {other}")
        if not no_open:
            threading.Thread(target=_open, args=(address,), daemon=True).start()

    games = _games(files or [], encoding)
    serve(games, host, port, language(lang) if lang else None, on_ready, note)


def _games(files: list[Path], encoding: str | None) -> Iterator[Game]:
    bad = BadGames(skip=True)
    with progress("Reading files", len(files)) as show:
        for done, path in enumerate(files):
            show(done)
            yield from read_games(path, encoding=encoding, on_error=bad)
    bad.report()


def _open(address: str) -> None:
    """Without a desktop, a text browser would take over the terminal, and cannot run the page."""
    with suppress(webbrowser.Error):
        if (
            type(browser := webbrowser.get()) is not webbrowser.GenericBrowser
            or "BROWSER" in environ
        ):
            browser.open(address)
