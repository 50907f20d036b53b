"""Tells whether a book already has a game, which may have come in another format."""

from __future__ import annotations

from typing import TYPE_CHECKING
from unicodedata import normalize

from flipstakes._core.othello import transform_moves
from flipstakes.othello._book.file import exact_key
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS, Color

if TYPE_CHECKING:
    from sqlite3 import Connection

_NAME_LENGTH = 19  # all that WTHOR keeps


def record_if_new(book: Connection, game: Game) -> bool:
    """Games are the same if their moves and players are, however the board was turned.

    A game with no names is the same as any that has the very same moves.
    """
    digest, symmetry = _digest(game)
    players = _players(game)
    known = book.execute(
        "SELECT symmetry, players FROM games WHERE digest = ?", [digest]
    ).fetchall()
    if any(names == players if players else turn == symmetry for turn, names in known):
        return False
    # The names take the place of a nameless record, so that other players' games still count.
    nameless = "DELETE FROM games WHERE digest = ? AND symmetry = ? AND players = ''"
    was_nameless = bool(known) and book.execute(nameless, (digest, symmetry)).rowcount > 0
    book.execute("INSERT INTO games VALUES (?, ?, ?)", (digest, symmetry, players))
    return not was_nameless


def _digest(game: Game) -> tuple[bytes, int]:
    """Of the least of the game's eight images, with the symmetry that gives that image."""
    from hashlib import blake2b

    squares = bytes(game.moves).replace(bytes([PASS]), b"")
    image, symmetry = min(
        (exact_key(game.start.transformed(each)) + transform_moves(squares, each), each)
        for each in range(8)
    )
    return blake2b(image, digest_size=16).digest(), symmetry


def _players(game: Game) -> str:
    """Each name is reduced to what every format keeps of it. Empty if neither is known."""
    names = []
    for color in Color:
        name = normalize("NFC", game.headers.get(str(color), ""))[:_NAME_LENGTH]
        is_number = name.startswith("#") and name[1:].isdigit()  # WTHOR without its name file
        names.append("" if is_number else "".join(filter(str.isalnum, name)).casefold())
    return " ".join(names) if any(names) else ""
