"""The file of a study: its tree of moves, and where its reader stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NotRequired, Self, TypedDict

from flipstakes._session.othello.tree import Node, Tree
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked_save
from flipstakes.othello import Board, Game, Move, Note

FORMAT = "flipstakes-othello-study"
VERSION = 1


class _Move(TypedDict):
    after: int
    move: str
    comment: NotRequired[str]
    score: NotRequired[float]
    seconds: NotRequired[float]


class _Fields(TypedDict):
    start: str
    headers: dict[str, str]
    recorded_end: str
    moves: list[_Move]
    current: int
    retry: int | None
    scores: bool
    review: bool


@dataclass
class SavedStudy:
    """In the file, the start is position 0, and the nth of `moves` leads to position n."""

    tree: Tree
    current: Node
    mistake: Node | None = None
    shows_scores: bool = True
    wants_review: bool = False

    def to_dict(self) -> dict[str, Any]:
        numbers = {node: number for number, node in enumerate(self.tree.root.below())}
        return {
            "format": FORMAT,
            "version": VERSION,
            "start": self.tree.root.board.to_text(),
            "headers": self.tree.headers,
            "recorded_end": self.tree.recorded_end.to_text(),
            "moves": [
                {"after": numbers[node.parent], "move": str(node.move)}
                | {
                    name: said
                    for name, said in node.note._asdict().items()
                    if said not in ("", None)
                }
                for node in numbers
                if node.parent
            ],
            "current": numbers[self.current],
            "retry": self.mistake and numbers[self.mistake],
            "scores": self.shows_scores,
            "review": self.wants_review,
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        stored = checked_save(fields, FORMAT, "analysis of Othello", VERSION, _Fields)
        with error_context("start"):
            tree = Tree(Game("", Board.from_text(stored["start"]), stored["headers"]))
        with error_context("recorded_end"):
            tree.recorded_end = Board.from_text(stored["recorded_end"])
        nodes = [tree.root]

        def numbered(name: str, number: int, least: int = 0) -> Node:
            return nodes[whole_number(name, number, least, len(nodes) - 1)]

        for index, each in enumerate(stored["moves"]):
            with error_context(f"moves[{index}]"):
                nodes.append(tree.add(numbered("after", each["after"]), Move(each["move"])))
            nodes[-1].note = Note(each.get("comment", ""), each.get("score"), each.get("seconds"))
        mistake = None if stored["retry"] is None else numbered("retry", stored["retry"], 1)
        current = numbered("current", stored["current"])
        return cls(tree, current, mistake, stored["scores"], stored["review"])
