"""What a study saves: its tree of moves, and where its reader stands."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from flipstakes._session.othello.tree import Tree
from flipstakes._support.arguments import whole_number
from flipstakes._support.saves import Encoded
from flipstakes.othello import Color
from flipstakes.othello._internal import Node, analysis_file

FORMAT = analysis_file.FORMAT


class Ledger:
    """The JSON of a tree's moves, kept between saves, so that a move or a comment saves quickly."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._revision = tree, -1
        self._entries: dict[Node, str] = {}
        self.commented: set[Node] = set()
        """The nodes whose comments have changed since the last `encoded`."""
        self.numbers: dict[Node, int] = {}
        """Each position's number in the file, as of the last `encoded`."""

    def is_current(self) -> bool:
        known = (self._revision, len(self.numbers))
        return known == (self._tree.revision, len(self._tree.nodes)) and not self.commented

    def encoded(self) -> Encoded:
        tree = self._tree
        if self._revision == tree.revision:
            added = len(tree.nodes) - len(self.numbers)
            new = list(islice(reversed(tree.nodes.values()), added))[::-1]
        else:
            self._revision, self._entries, self.numbers = tree.revision, {}, {}
            new = tree.root.below()
        for node in new:
            self.numbers[node] = len(self.numbers)
        for node in [*new, *(each for each in self.commented if each in self.numbers)]:
            if node.parent:
                entry = analysis_file.entry(node, self.numbers[node.parent])
                self._entries[node] = json.dumps(entry)
        self.commented.clear()
        return Encoded(f"[{', '.join(self._entries.values())}]")


@dataclass
class SavedStudy:
    tree: Tree
    current: Node
    side: Color | None = None
    shows_scores: bool = True
    wants_review: bool = False

    def to_dict(self) -> dict[str, Any]:
        fields = self.fields(Ledger(self.tree))
        return fields | {"moves": json.loads(fields["moves"])}

    def fields(self, ledger: Ledger) -> dict[str, Any]:
        """As `to_dict`, but with the moves encoded."""
        tree, moves = self.tree, ledger.encoded()
        return analysis_file.fields_of(tree.root.board, tree.headers, tree.recorded_end, moves) | {
            "current": ledger.numbers[self.current],
            "side": self.side and self.side.value,
            "scores": self.shows_scores,
            "review": self.wants_review,
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        stored, nodes, recorded_end = analysis_file.read_nodes(fields)
        current = nodes[whole_number("current", stored["current"], 0, len(nodes) - 1)]
        tree, side = Tree(nodes[0], stored["headers"], recorded_end), stored.get("side")
        return cls(tree, current, Color(side) if side else None, stored["scores"], stored["review"])
