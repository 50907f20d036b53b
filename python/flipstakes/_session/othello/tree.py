"""Edits a game with its variations, within the limits of the analysis board."""

from collections.abc import Iterable, Mapping

from flipstakes._support.wording import _
from flipstakes.othello import PASS, Board, Game, Move
from flipstakes.othello._internal import Node, analysis_file, must_pass

MAX_MOVES = 50_000
MAX_TEXT = 2_000_000  # so that its file, where a character can take 12 bytes, always opens again
_MOST_SHOWN_WHOLE = 200


class Tree:
    """Forced passes are nodes too, and add themselves. A node keeps its id while it lives."""

    def __init__(self, root: Node, headers: Mapping[str, str], recorded_end: Board | None) -> None:
        self.root, self.headers = root, dict(headers)
        self.nodes: dict[int, Node] = {}
        """By id, in the order in which they came."""
        self.revision = 0
        """It rises with every change but a new move or a comment."""
        self._moves = 0
        nodes = root.below()
        for node in nodes:
            self._enter(node)
        for node in nodes:
            self._add_pass(node)
        self._check_room(0)
        self.recorded_end = recorded_end or root.end().board
        """The position that the headers' result belongs to."""

    @classmethod
    def of(cls, game: Game) -> "Tree":
        return cls(Node.of(game), game.headers, None)

    def __getitem__(self, number: int) -> Node:
        if number not in self.nodes:
            raise ValueError(_("that move is no longer in the analysis"))
        return self.nodes[number]

    def find(self, moves: Iterable[Move], near: Node) -> Node:
        """Where a file gave the same moves twice, those on the line through `near` are meant."""
        found = [self.root]
        for move in moves:
            found = [child for node in found for child in node.children if child.move == move]
        line = near.end().path()
        return next((node for node in found if node in line), found[0]) if found else self[-1]

    def add(self, parent: Node, move: Move) -> Node:
        """The node of the move, which starts a variation if it is new and not the first."""
        if known := parent.child(move):
            return known
        self._check_room(move != PASS)
        self._enter(node := parent.branch(move))
        self._add_pass(node)
        return node

    def add_line(self, node: Node, moves: Iterable[Move]) -> Node:
        for move in moves:
            node = self.add(node if move == PASS else node.after_pass(), move)
        return node

    def comment(self, node: Node, text: str) -> None:
        self.check_text(len(text) - len(node.note.comment))
        node.note = node.note._replace(comment=text.strip())

    def promote(self, node: Node) -> None:
        """Makes the line through it the main one."""
        for parent, child in zip([self.root, *node.path()], node.path(), strict=False):
            parent.children.sort(key=lambda each: each is not child)
        self.revision += 1

    def record(self, end: Node, headers: Mapping[str, str]) -> None:
        """Makes it the position that the result belongs to."""
        self.recorded_end, self.headers = end.board, dict(headers)
        self.revision += 1

    def remove(self, node: Node) -> Node:
        """Deletes a move and all that follows it. Returns the position before it."""
        if not (node.parent and len(node.parent.children) > 1):
            node = node.before_pass()
        if not node.parent:
            raise ValueError(_("the start cannot be deleted"))
        node.parent.children.remove(node)
        for each in node.below():
            del self.nodes[each.id]
            self._moves -= each.move != PASS
        self.revision += 1
        return node.parent

    def check_text(self, more: int = 0) -> None:
        """Refuses headers and comments that are too long, or would be with `more` characters."""
        held = sum(len(node.note.comment) for node in self.nodes.values())
        held += sum(1 + len(name) + len(text) for name, text in self.headers.items())
        if held + more > MAX_TEXT:
            raise ValueError(
                _("an analysis holds at most {most:,} characters of text", most=MAX_TEXT)
            )

    def shown(self, current: Node) -> list[Node]:
        """The nodes that a view lists, each before its children.

        Of a large tree, only the main line, the current one, and the other moves just before and
        after `current`, so that its size costs a view nothing.
        """
        if len(self.nodes) <= _MOST_SHOWN_WHOLE:
            return self.root.below()
        # A view takes a node's first child for its sequel, so that is never left out.
        lines = dict.fromkeys([*self.root.line(), *current.end().path()])
        return [self.root] + [
            child
            for node in lines
            for at, child in enumerate(node.children)
            if not at or child in lines or node in (current, current.parent)
        ]

    def game(self, last: Node) -> Game:
        """The line up to a node, without variations."""
        path = last.path()
        moves, notes = [node.move for node in path], [node.note for node in path]
        return Game(moves, self.root.board, self._headers_at(last), notes)

    def whole(self) -> Game:
        return self.root.game(self._headers_at(self.root.end()))

    def _headers_at(self, last: Node) -> Mapping[str, str]:
        return analysis_file.headers_at(last, self.headers, self.recorded_end)

    def _enter(self, node: Node) -> None:
        node.id = next(reversed(self.nodes), -1) + 1
        self.nodes[node.id] = node
        self._moves += node.move != PASS

    def _check_room(self, more: int) -> None:
        """Passes do not count, so the order in which the moves came makes no difference."""
        if self._moves + more > MAX_MOVES:
            raise ValueError(
                _("an analysis holds at most {most:,} moves; delete a variation", most=MAX_MOVES)
            )

    def _add_pass(self, node: Node) -> None:
        if not node.children and must_pass(node.board):
            self._enter(node.branch(PASS))
