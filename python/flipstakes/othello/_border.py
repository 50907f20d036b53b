"""Hands the bindings the classes and functions that they call. Pictures load when first drawn."""

from typing import Any

from flipstakes._core import register
from flipstakes._core.othello import Board, SearchResult
from flipstakes.othello import _vocabulary


def _board_text(board: Board) -> str:
    from flipstakes.othello._diagram import as_text

    return as_text(board)


def _board_svg(board: Board) -> str:
    from flipstakes.othello._diagram import as_svg

    return as_svg(board)


def _result_row(result: SearchResult) -> dict[str, Any]:
    from flipstakes.othello._rows import result_row

    return result_row(result)


def _result_html(result: SearchResult) -> str:
    from flipstakes.othello._rows import result_html

    return result_html(result)


def _result_fields() -> object:
    from flipstakes.othello._rows import RESULT_FIELDS

    return RESULT_FIELDS


register(
    Color=_vocabulary.Color,
    MOVES=_vocabulary.MOVES,
    IllegalMoveError=_vocabulary.IllegalMoveError,
    InvalidMoveError=_vocabulary.InvalidMoveError,
    board_text=_board_text,
    board_svg=_board_svg,
    result_row=_result_row,
    result_html=_result_html,
    result_fields=_result_fields,
)
