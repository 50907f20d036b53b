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
# Each of these goes straight to its rows, however many games have the same moves.
_ANY_PLAYERS = "SELECT 1 FROM games WHERE digest = ? AND symmetry = ? LIMIT 1"
_WITH_PLAYERS = "FROM games WHERE digest = ? AND symmetry IN (0,1,2,3,4,5,6,7) AND players = ?"
_THESE_PLAYERS = f"SELECT 1 {_WITH_PLAYERS}"
_DROP_NAMELESS = "DELETE FROM games WHERE digest = ? AND symmetry = ? AND players = ''"
_BEYOND_LATIN_1 = "SELECT players FROM games WHERE digest = ? AND players GLOB '*[^ -ÿ]*'"


def record_if_new(book: Connection, game: Game) -> bool:
    """Games are the same if their moves and players are, however the board was turned.

    A game with no names is the same as any that has the very same moves.
    """
    digest, symmetry = _digest(game)
    players = _players(game)
    if not players:
        is_known = book.execute(_ANY_PLAYERS, (digest, symmetry)).fetchone()
    else:
        is_known = book.execute(_THESE_PLAYERS, (digest, players)).fetchone()
        if not is_known and any("?" in game.headers.get(str(color), "") for color in Color):
            others = book.execute(_BEYOND_LATIN_1, [digest])
            is_known = any(_in_latin_1(str(names)) == players for (names,) in others)
    if is_known:
        return False
    # Full names take the place of a nameless or a maimed record, so other players' games count.
    lesser = book.execute(_DROP_NAMELESS, (digest, symmetry)).rowcount
    if not lesser and (maimed := _in_latin_1(players)) != players:
        lesser = book.execute(f"DELETE {_WITH_PLAYERS}", (digest, maimed)).rowcount
    book.execute("INSERT INTO games VALUES (?, ?, ?)", (digest, symmetry, players))
    return not lesser


def _in_latin_1(players: str) -> str:
    """What is left of them after WTHOR, which writes a question mark for any other letter."""
    return players.encode("latin-1", "ignore").decode("latin-1")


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
