"""Othello's values as the page takes them, for a game and a study alike."""

from typing import Any

from flipstakes._session.othello import sentences
from flipstakes._support.text import counted, printable, shorten
from flipstakes.othello import PASS, Board, Color, Game, Move, SearchResult

SECONDS = 60
"""The longest that the scores of one position deepen."""


def names(game: Game) -> dict[Color, str]:
    return {color: _header(game, str(color)) or str(color) for color in Color}


def heading(game: Game) -> dict[str, str]:
    facts = [_header(game, name) for name in ("Event", "Date", "Result")]
    facts[-1] = facts[-1].replace("-", "\N{NON-BREAKING HYPHEN}")
    moves = counted(len(game.transcript()) // 2, "move")
    is_named = any(game.headers.get(str(color)) for color in Color)
    return {
        "title": " vs ".join(names(game).values()) if is_named else "Analysis",
        "detail": " · ".join(filter(None, facts)) or moves,
    }


def step(start: Board, before: Board | None, move: Move, board: Board) -> dict[str, Any]:
    """A position, with the move that led to it. Moves are numbered as a review numbers them."""
    return {
        "board": board.to_text(),
        "move": before and str(move),
        "color": before and before.turn.value,
        "number": start.empties - board.empties,
    }


def position(board: Board, players: dict[Color, str]) -> dict[str, Any]:
    return {
        "names": {color.value: name for color, name in players.items()},
        "turn": None if board.is_over() else board.turn.value,
        "legal": [str(move) for move in board.legal_moves() if move != PASS],
        "result": sentences.verdict(board, players) if board.is_over() else None,
    }


def scores(results: list[SearchResult]) -> list[dict[str, Any]]:
    return [each.to_dict() for each in results]


def game_from(options: dict[str, Any]) -> Game:
    """The moves and the start that a request gives. Neither is ever taken for a file's name."""
    match options.get("moves", ""), options.get("start"):
        case str(moves), None:
            return Game(moves)
        case str(moves), str(start):
            if (board := Board.from_text(start)).is_over():
                raise ValueError("neither side has a move in that position")
            return Game(moves, board)
    raise ValueError("moves and start must be text")


def _header(game: Game, name: str) -> str:
    return shorten(printable(game.headers.get(name, "")), 40)
