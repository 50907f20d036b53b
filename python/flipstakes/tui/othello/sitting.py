"""A game of Othello with its two players, undo and redo, saved after every move."""

from collections.abc import Mapping
from typing import Self

from flipstakes._support.files import naming
from flipstakes.othello import PASS, Board, Color, Game, Move
from flipstakes.tui import saves
from flipstakes.tui.othello.rivals import Rival

GAME = "othello"
FORMAT = "flipstakes-othello-game"
VERSION = 1
PERSON = "human"
YOU = "You"


class Sitting:
    """`players` has `human` or a match's player for each side. Passes play themselves."""

    def __init__(
        self, game: Game, players: Mapping[Color, str], seed: int, file: saves.SaveFile
    ) -> None:
        self.file = file
        self._players, self._seed = dict(players), seed
        self.rivals = {
            color: Rival(player, game.start, seed * 2 + (color == Color.WHITE))
            for color, player in players.items()
            if player.strip().lower() != PERSON
        }
        self.names = {color: YOU if self.rivals else str(color) for color in Color}
        self.names |= {color: rival.name for color, rival in self.rivals.items()}
        if len(set(self.names.values())) == 1:
            self.names = {color: f"{name} ({color})" for color, name in self.names.items()}
        self._undone: list[Move] = []
        self._show(game.start, game.moves)

    @classmethod
    def resume(cls, file: saves.SaveFile, players: Mapping[Color, str]) -> Self:
        """`players` replace the saved ones."""
        fields = file.read()
        with naming(file.path):
            if fields["format"] != FORMAT:
                raise ValueError("format: it is not a saved game of Othello")
            saves.check_version(fields, VERSION)
            line, moves = (saves.field(fields, name, str) for name in ("start", "moves"))
            with naming("start"):
                start = Board.from_text(line)
            with naming("moves"):
                game = Game(moves, start)
            saved = {c: saves.field(fields, c.value, str) for c in Color if c not in players}
            for color, player in saved.items():
                saves.refuse_program(player, f"to allow that, name it again with --{color.value}")
            seed = saves.field(fields, "seed", int)
        return cls(game, {**saved, **players}, seed, file)

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def is_over(self) -> bool:
        return self.board.is_over()

    @property
    def rival_to_move(self) -> Rival | None:
        return None if self.is_over else self.rivals.get(self.board.turn)

    @property
    def has_person(self) -> bool:
        return len(self.rivals) < len(Color)

    def play(self, move: Move | str) -> None:
        self.board.play(move)  # its error does not number the move, as a game's would
        self._undone = []
        self._show(self.game.start, [*self.game.moves, Move(move)])
        self.save()

    def undo(self) -> None:
        """Goes back to a person's last move, or by one move if nobody but engines plays."""
        stops = [index for index in self._stops(self.game) if index < len(self.game.moves)]
        if not stops:
            raise ValueError("there is nothing to undo")
        self._go_to(stops[-1])

    def redo(self) -> None:
        if not self._undone:
            raise ValueError("there is nothing to redo")
        whole = Game([*self.game.moves, *self._undone], self.game.start)
        later = (index for index in self._stops(whole) if index > len(self.game.moves))
        self._go_to(next(later, len(whole.moves)))

    def start_again(self, game: Game) -> None:
        """Another game for the same players, in a new file."""
        self.file, self._undone = saves.SaveFile(GAME), []
        self._show(game.start, game.moves)

    def save(self) -> None:
        players = {color.value: self._players[color] for color in Color}
        game = {"start": self.game.start.to_text(), "moves": self.game.transcript()}
        self.file.write(
            {"format": FORMAT, "version": VERSION, **game, **players, "seed": self._seed}
        )

    def close(self) -> None:
        for rival in self.rivals.values():
            rival.close()

    def _stops(self, game: Game) -> list[int]:
        """The indexes of the moves at which undo and redo come to rest."""
        return [
            index
            for index, (board, move) in enumerate(zip(game.boards(), game.moves, strict=False))
            if move != PASS and not (self.has_person and board.turn in self.rivals)
        ]

    def _go_to(self, length: int) -> None:
        moves = [*self.game.moves, *self._undone]
        self._show(self.game.start, moves[:length])
        self._undone = moves[len(self.game.moves) :]
        self.save()

    def _show(self, start: Board, moves: list[Move]) -> None:
        self.game = Game(moves, start)
        if self.game.board.legal_moves() == [PASS]:
            self.game = Game([*self.game.moves, PASS], start)
