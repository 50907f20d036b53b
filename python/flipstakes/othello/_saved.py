"""The file of a game that is being played: its moves, its two players and their seed."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self, TypedDict

from flipstakes._core.othello import Board
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Color

FORMAT = "flipstakes-othello-game"
VERSION = 1


class _Fields(TypedDict):
    start: str
    moves: str
    black: str
    white: str
    seed: int


class SavedGame(NamedTuple):
    game: Game
    players: Mapping[Color, str]
    seed: int

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "start": self.game.start.to_text(),
            "moves": self.game.transcript(),
            **{color.value: self.players[color] for color in Color},
            "seed": self.seed,
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        if fields.get("format") != FORMAT:
            raise ValueError("format: it is not a saved game of Othello")
        stored = checked(fields, VERSION, _Fields)
        with error_context("start"):
            start = Board.from_text(stored["start"])
        with error_context("moves"):
            game = Game(stored["moves"], start)
        players = {Color.BLACK: stored["black"], Color.WHITE: stored["white"]}
        return cls(game, players, stored["seed"])
