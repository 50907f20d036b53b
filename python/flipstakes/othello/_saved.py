"""The file of a game that is being played: its moves, its two players and their seed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, Self, TypedDict

from flipstakes._core.othello import Board
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked_save
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Color, Move

FORMAT = "flipstakes-othello-game"
VERSION = 2


class _Fields(TypedDict):
    start: str
    moves: str
    black: str
    white: str
    seed: int
    headers: NotRequired[dict[str, str]]
    undone: NotRequired[str]


class SavedGame(NamedTuple):
    game: Game
    players: Mapping[Color, str]
    seed: int
    undone: Sequence[Move] = ()
    """The moves that were taken back, and that redo would play."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "start": self.game.start.to_text(),
            "moves": self.game.transcript(),
            **{color.value: self.players[color] for color in Color},
            "seed": self.seed,
            **({"headers": self.game.headers} if self.game.headers else {}),
            **({"undone": Game(self.undone, self.game.board).transcript()} if self.undone else {}),
        }

    def record(self) -> Game:
        """The game as other formats hold it. A side without a name is called by its player."""
        found = {str(color): self.players[color] for color in Color} | self.game.headers
        if self.game.board.is_over():
            discs = 32 + self.game.board.final_score() // 2
            found["Result"] = f"{discs}-{64 - discs}"
        return Game(self.game.moves, self.game.start, found)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        stored = checked_save(fields, FORMAT, "game of Othello", VERSION, _Fields)
        with error_context("start"):
            start = Board.from_text(stored["start"])
        with error_context("moves"):
            game = Game(stored["moves"], start, stored.get("headers"))
        with error_context("undone"):
            undone = Game(stored.get("undone", ""), game.board).moves
        players = {Color.BLACK: stored["black"], Color.WHITE: stored["white"]}
        return cls(game, players, stored["seed"], undone)
