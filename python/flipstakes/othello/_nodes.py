"""A game seen position by position, for code that walks or edits its variations."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flipstakes._core.othello import Board
from flipstakes.othello._game import Game, branches, notes_of
from flipstakes.othello._notes import NO_NOTE, Note
from flipstakes.othello._vocabulary import PASS, Move


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A position, and the move that led to it. Its first child continues its line."""

    board: Board
    parent: "Node | None" = None
    move: Move = PASS
    note: Note = NO_NOTE
    children: "list[Node]" = field(default_factory=list)
    id: int = 0
    """For whoever numbers the nodes."""

    @classmethod
    def of(cls, game: Game) -> "Node":
        """The start of a game, with all its lines."""
        (root := cls(game.start))._graft(game, 0)
        return root

    def game(self, headers: Mapping[str, str] | None = None) -> Game:
        """All that follows it."""
        if not self.children:
            return Game(b"", self.board, headers)
        game = self.children[0]._variation(headers)
        game.variations[0] = [each._variation() for each in self.children[1:]]
        return game

    def branch(self, move: Move, note: Note = NO_NOTE) -> "Node":
        """A new last child, even if another has the same move, as a file may give a move twice."""
        self.children.append(child := Node(self.board.play(move), self, move, note))
        return child

    def child(self, move: Move) -> "Node | None":
        return next((each for each in self.children if each.move == move), None)

    def path(self) -> "list[Node]":
        """From the first move to this one."""
        return [*self.parent.path(), self] if self.parent else []

    def line(self) -> "list[Node]":
        """From this one to the end of its line."""
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    def end(self) -> "Node":
        return self.line()[-1]

    def below(self) -> "list[Node]":
        """Itself and all that follow it, each before its children."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting += reversed(node.children)
        return found

    def alternatives(self) -> "list[Node]":
        """The other moves from the position before it, if it is the first of them."""
        return self.parent.children[1:] if self.parent and self.parent.children[0] is self else []

    def after_pass(self) -> "Node":
        return self.children[0] if self.children and self.children[0].move == PASS else self

    def before_pass(self) -> "Node":
        return self.parent if self.parent and self.move == PASS else self

    def _graft(self, game: Game, depth: int) -> None:
        line = [self]
        for move, note in zip(game.moves, notes_of(game) or game.notes, strict=True):
            line.append(line[-1].branch(move, note))
        for at, variation in branches(game, depth):
            line[at]._graft(variation, depth + 1)

    def _variation(self, headers: Mapping[str, str] | None = None) -> Game:
        """The line that its move begins."""
        assert self.parent
        line = self.line()
        game = Game(bytes(node.move for node in line), self.parent.board, headers)
        game._notes = [node.note for node in line]
        for at, node in enumerate(line[1:], 1):
            if others := node.alternatives():
                game.variations[at] = [each._variation() for each in others]
        return game
