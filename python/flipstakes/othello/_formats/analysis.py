"""The file of the analysis board: a game's tree of moves, and where its reader stands.

The start is position 0, and the nth of `moves` leads to position n.
"""

import json
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from flipstakes._core.othello import Board
from flipstakes._support import saves
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import error_context
from flipstakes.othello._game import Game, without_ending
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import Note
from flipstakes.othello._vocabulary import Move

FORMAT = "flipstakes-othello-study"
VERSION = 2


class _Move(TypedDict):
    after: int
    move: str
    comment: NotRequired[str]
    score: NotRequired[float]
    seconds: NotRequired[float]


class Fields(TypedDict):
    start: str
    headers: dict[str, str]
    recorded_end: str
    moves: list[_Move]
    current: int
    side: NotRequired[Literal["black", "white"] | None]
    scores: bool
    review: bool


def read_nodes(fields: Mapping[str, Any]) -> tuple[Fields, list[Node], Board]:
    """The checked fields, each position by its number, and the one that the result belongs to."""
    stored = saves.checked_save(fields, FORMAT, "analysis of Othello", VERSION, Fields)
    with error_context("start"):
        nodes = [Node(Board.from_text(stored["start"]))]
    with error_context("recorded_end"):
        recorded_end = Board.from_text(stored["recorded_end"])
    try:
        for each in stored["moves"]:
            note = Note(each.get("comment", ""), each.get("score"), each.get("seconds"))
            parent = nodes[whole_number("after", each["after"], 0, len(nodes) - 1)]
            nodes.append(parent.branch(Move(each["move"]), note))
    except ValueError:
        with error_context(f"moves[{len(nodes) - 1}]"):
            raise
    return stored, nodes, recorded_end


def headers_at(end: Node, headers: Mapping[str, str], recorded_end: Board) -> Mapping[str, str]:
    """A line has the recorded result only if it ends as the record did."""
    is_as_recorded = recorded_end in (end.board, end.before_pass().board)
    return headers if is_as_recorded else without_ending(headers)


def game_of(fields: Mapping[str, Any]) -> Game:
    stored, (root, *_), recorded_end = read_nodes(fields)
    return root.game(headers_at(root.end(), stored["headers"], recorded_end))


def entry(node: Node, after: int) -> dict[str, Any]:
    """One of `moves`."""
    said = {name: value for name, value in node.note._asdict().items() if value not in ("", None)}
    return {"after": after, "move": str(node.move)} | said


def fields_of(
    start: Board, headers: Mapping[str, str], recorded_end: Board, moves: object
) -> dict[str, Any]:
    """Its reader stands at the start."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "start": start.to_text(),
        "headers": headers,
        "recorded_end": recorded_end.to_text(),
        "moves": moves,
        "current": 0,
        "side": None,
        "scores": True,
        "review": False,
    }


def compose(game: Game) -> str:
    numbers = {node: number for number, node in enumerate(Node.of(game).below())}
    moves = [entry(node, numbers[node.parent]) for node in numbers if node.parent]
    return saves.compose(fields_of(game.start, game.headers, game.board, moves))


def parse(text: str) -> Game:
    return game_of(json.loads(text))
