"""Follows only the race on a real table: its dice and its horses, and no player's sheet."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NotRequired, Self, TypedDict

from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import UndoableSession
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked_save
from flipstakes.longshot import Edition, Game, Race

RACES = "longshot-races"
FORMAT = "flipstakes-longshot-race"
VERSION = 1
MAX_STAGES = 1000


@dataclass(frozen=True)
class Stage:
    """The race after a roll or a correction. It is stored whole, so nothing is replayed."""

    cards: list[str]
    positions: list[int]
    marks: list[list[int]]
    """For each horse, those that jerseys added."""
    finished: list[int]
    roll: tuple[int, int] | None = None
    told: list[str] = field(default_factory=list)
    """What happened, and then what followed from it."""

    @classmethod
    def of(cls, race: Race) -> Self:
        marks = [list(race.marks.get(card.horse, ())) for card in race.cards]
        return cls([card.name for card in race.cards], [*race.positions], marks, [*race.finished])

    def table(self) -> dict[str, Any]:
        """As `Race` and `Game.from_table` take it."""
        fields = {"cards": self.cards, "positions": self.positions, "finished": self.finished}
        return fields | {"marks": dict(enumerate(self.marks, 1))}


class _Fields(TypedDict):
    stages: list[Stage]
    undone: NotRequired[list[Stage]]
    edition: str


class RaceSession(UndoableSession):
    FORMAT = FORMAT

    def __init__(self, edition: Edition, stages: list[Stage], file: SaveFile) -> None:
        super().__init__(file)
        self.edition, self.stages = edition, stages
        self.undone: list[Stage] = []

    @classmethod
    def begin(cls, race: Race) -> Self:
        return cls(race.edition, [Stage.of(race)], SaveFile(RACES))

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any], file: SaveFile) -> Self:
        stored = checked_save(fields, FORMAT, "race of Long Shot", VERSION, _Fields)
        with error_context("edition"):
            edition = Edition.from_toml(stored["edition"])
        if not 1 <= len(stages := stored["stages"]) <= MAX_STAGES:
            raise ValueError(f"stages: there must be from 1 to {MAX_STAGES:,}")
        undone = stored.get("undone", [])[: MAX_STAGES - len(stages)]
        for index, stage in enumerate([*stages, *undone]):
            with error_context(f"stages[{index}]"):
                Race(**stage.table(), edition=edition)
        session = cls(edition, stages, file)
        session.undone = undone
        return session

    def to_dict(self) -> dict[str, Any]:
        stored = {"stages": list(map(asdict, self.stages)), "edition": self.edition.to_toml()}
        undone = {"undone": list(map(asdict, self.undone))} if self.undone else {}
        return {"format": FORMAT, "version": VERSION, **stored, **undone}

    @property
    def game(self) -> Game:
        """One that waits for the next roll. Its players own no horse, so no ability acts."""
        return Game.from_table([{}, {}], **self.stages[-1].table(), seed=0, edition=self.edition)

    def play(self, roll: str) -> None:
        """`roll` reads like `roll 5 move 3`."""
        (game := self.game).apply(roll)
        if not game.rolls:
            raise ValueError("only rolls are followed here")
        entry = game.log()[-1]
        told = [entry.text[:1].upper() + entry.text[1:], *entry.effects]
        self._add(replace(Stage.of(game.race), roll=game.rolls[-1], told=told))

    def correct(self, **fields: Any) -> None:
        """Takes any of `positions`, `marks`, `finished` and `cards`, as `Race` does."""
        race = Race(**self.stages[-1].table() | fields, edition=self.edition)
        self._add(replace(Stage.of(race), told=["The race was corrected"]))

    def undo(self) -> None:
        if len(self.stages) == 1:
            raise ValueError("there is nothing to undo")
        self._before_undo()
        self.undone.insert(0, self.stages.pop())
        self._save_and_proceed()

    def redo(self) -> None:
        if not self.undone:
            raise ValueError("there is nothing to redo")
        self._add(self.undone[0])

    @property
    def is_over(self) -> bool:
        return self.game.is_over()

    def _add(self, stage: Stage) -> None:
        if len(self.stages) == MAX_STAGES:
            raise ValueError(f"a race holds at most {MAX_STAGES:,} steps")
        if self.undone and self.undone.pop(0) != stage:
            self._before_branching()
            self.undone = []
        self.stages.append(stage)
        self._save_and_proceed()

    def _restart_analysis(self) -> None:
        """The odds of a race take milliseconds, so a view asks for them as it draws."""
