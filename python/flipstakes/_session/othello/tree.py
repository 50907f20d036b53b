"""A game with its variations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from flipstakes._support.wording import _
from flipstakes.othello import PASS, Board, Game, Move, Note
from flipstakes.othello._internal import must_pass

MAX_MOVES = 1000
MAX_TEXT = 200_000  # so that its file, where a character can take 12 bytes, always opens again
_ENDING = ("Result", "Termination", "TheoreticalResult", "TheoreticalEmpties")


@dataclass(eq=False)
class Node:
    """A position, and the move that led to it. Its first child continues its line."""

    id: int
    board: Board
    parent: "Node | None" = None
    move: Move = PASS
    note: Note = field(default_factory=Note)
    children: "list[Node]" = field(default_factory=list)

    def path(self) -> "list[Node]":
        """From the first move to this one."""
        return [*self.parent.path(), self] if self.parent else []

    def end(self) -> "Node":
        return self.children[0].end() if self.children else self

    def below(self) -> "list[Node]":
        """Itself and all that follow it, each before its children."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting += reversed(node.children)
        return found

    def after_pass(self) -> "Node":
        return self.children[0] if self.children and self.children[0].move == PASS else self

    def before_pass(self) -> "Node":
        return self.parent if self.parent and self.move == PASS else self


class Tree:
    """Forced passes are nodes too, and add themselves. A node keeps its id while it lives."""

    def __init__(self, game: Game) -> None:
        self.headers = dict(game.headers)
        self.root = Node(0, game.start)
        self._nodes = {0: self.root}
        self._add_pass(self.root)
        node = self.root
        for move, note in zip(game.moves, game.notes, strict=True):
            if not node.board.is_over():  # a record may end in idle passes
                node = self.add(node, move)
                node.note = note
        self.recorded_end = node.after_pass().board
        """The position that the headers' result belongs to."""

    def __getitem__(self, number: int) -> Node:
        if number not in self._nodes:
            raise ValueError(_("that move is no longer in the analysis"))
        return self._nodes[number]

    def find(self, moves: Iterable[Move]) -> Node:
        node = self.root
        for move in moves:
            node = self[next((child.id for child in node.children if child.move == move), -1)]
        return node

    def add(self, parent: Node, move: Move) -> Node:
        """The node of the move, which starts a variation if it is new and not the first."""
        if known := next((child for child in parent.children if child.move == move), None):
            return known
        board = parent.board.play(move)
        if move != PASS and self._is_full():
            raise ValueError(
                _("an analysis holds at most {most:,} moves; delete a variation", most=MAX_MOVES)
            )
        node = Node(next(reversed(self._nodes)) + 1, board, parent, move)
        parent.children.append(node)
        self._nodes[node.id] = node
        self._add_pass(node)
        return node

    def add_line(self, node: Node, moves: Iterable[Move]) -> Node:
        for move in moves:
            node = self.add(node if move == PASS else node.after_pass(), move)
        return node

    def promote(self, node: Node) -> None:
        """Makes the line through it the main one."""
        for parent, child in zip([self.root, *node.path()], node.path(), strict=False):
            parent.children.sort(key=lambda each: each is not child)

    def remove(self, node: Node) -> Node:
        """Deletes a move and all that follows it. Returns the position before it."""
        node = node.before_pass()
        if not node.parent:
            raise ValueError(_("the start cannot be deleted"))
        node.parent.children.remove(node)
        for each in node.below():
            del self._nodes[each.id]
        return node.parent

    def check_text(self, more: int = 0) -> None:
        """Refuses headers and comments that are too long, or would be with `more` characters."""
        held = sum(len(node.note.comment) for node in self._nodes.values())
        held += sum(1 + len(name) + len(text) for name, text in self.headers.items())
        if held + more > MAX_TEXT:
            raise ValueError(
                _("an analysis holds at most {most:,} characters of text", most=MAX_TEXT)
            )

    def game(self, last: Node) -> Game:
        """The line up to a node. It has the recorded result only if it ends as the record did."""
        path = last.path()
        headers = self.headers if last.board == self.recorded_end else without_ending(self.headers)
        moves, notes = [node.move for node in path], [node.note for node in path]
        return Game(moves, self.root.board, headers, notes)

    def _is_full(self) -> bool:
        """Passes do not count, so the order in which the moves came makes no difference."""
        nodes = self._nodes.values()
        return len(nodes) > MAX_MOVES and sum(node.move != PASS for node in nodes) >= MAX_MOVES

    def _add_pass(self, node: Node) -> None:
        if must_pass(node.board):
            self.add(node, PASS)


def without_ending(headers: Mapping[str, str]) -> dict[str, str]:
    """For a game that is played on: without the headers that tell how it ended."""
    return {name: text for name, text in headers.items() if name not in _ENDING}
