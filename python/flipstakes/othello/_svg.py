"""`svg`: what a picture of a board or a game shows, and its caption."""

from collections.abc import Iterable, Mapping
from math import isnan
from typing import Any, SupportsIndex

from flipstakes._core.othello import Board, SearchResult, parse_moves
from flipstakes._support.arguments import instance, instances, one_of, real_number, wrong_type
from flipstakes._support.text import shorten
from flipstakes._support.wording import Phrase, _, joined
from flipstakes.othello._diagram import STYLES, Sight, drawn
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS, Color, Move
from flipstakes.othello._words import SIDES, versus


def svg(
    board: Board | Game,
    *,
    marks: Iterable[SupportsIndex | str] | Mapping[Any, str] = (),
    scores: Iterable[SearchResult] | Mapping[Any, float] = (),
    style: str = "color",
    caption: str | None = None,
    lang: str = "en",
) -> str:
    """A picture of a board, or the numbered diagram of a game. A notebook shows the text as one.

    `marks` are squares to frame, or a mapping from squares to short labels. `scores` are written on
    their squares: the results of `analyze`, or a mapping from moves to numbers. `style="print"` is
    black on white. By default, the `caption` names the side to move, or a game's players and
    result, in the language `lang`: `en`, `ja` or `ko`. An empty caption is left out.
    """
    from flipstakes._support.languages import language

    one_of("style", style, *STYLES)
    word = language(instance("lang", lang, str)).word
    framed, labels = _marked(marks)
    labels = _scored(scores) | labels
    if isinstance(board, Game):
        symbols, numbers = _numbered(board)
        labels, dots, said = numbers | labels, [], _about(board)
    elif isinstance(board, Board):
        symbols, said = list(board.to_text()[:64]), _state(board)
        dots = board.legal_moves()
    else:
        raise wrong_type("board", "a Board or a Game", board)
    caption = said if caption is None else instance("caption", caption, str)
    return drawn(Sight(symbols, dots, framed, labels), word(caption or said), bool(caption), style)


def _numbered(game: Game) -> tuple[list[str], dict[int, str]]:
    """Each disc in the colour that played it, as in a transcript on paper."""
    symbols, numbers = list(game.start.to_text()[:64]), dict[int, str]()
    for board, move in zip(game.boards(), game.moves, strict=False):
        if move != PASS:
            symbols[move], numbers[move] = board.to_text()[-1], str(len(numbers) + 1)
    return symbols, numbers


def _state(board: Board) -> Phrase:
    if not board.is_over():
        return _("{name} to move", name=SIDES[board.turn])
    black, white = board.discs()
    return _("Game over: Black {black}, White {white}", black=black, white=white)


def _about(game: Game) -> Phrase:
    if not any(str(color) in game.headers for color in Color):
        return _state(game.board)
    black, white = (shorten(game.headers.get(str(c), ""), 30) or SIDES[c] for c in Color)
    if not game.board.is_over():
        return versus(black, white)
    discs = 32 + game.board.final_score() // 2
    return joined([black, f"{discs}\N{EN DASH}{64 - discs}", white], " ")


def _marked(marks: Iterable[Any]) -> tuple[set[int], dict[int, str]]:
    if isinstance(marks, Mapping):
        labels: dict[int, str] = {Move(square): str(text) for square, text in marks.items()}
        return set(labels), labels
    if not isinstance(marks, Iterable):
        raise wrong_type("marks", "squares, or a mapping from squares to labels", marks)
    return set(parse_moves(marks) if isinstance(marks, str) else map(Move, marks)), {}


def _scored(scores: Iterable[Any]) -> dict[int, str]:
    if not isinstance(scores, Mapping):
        results = instances("scores", scores, SearchResult)
        scores = {each.move or PASS: each.score for each in results if not isnan(each.score)}
    numbers = {Move(move): real_number("scores", n, -999, 999) for move, n in scores.items()}
    return {move: f"{number:+z.{1 if number % 1 else 0}f}" for move, number in numbers.items()}
