"""The file of a race that is followed by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, Self, TypedDict

from flipstakes._support.files import error_context
from flipstakes._support.saves import checked_save
from flipstakes.longshot import Edition, Game, Race

FORMAT = "flipstakes-longshot-race"
VERSION = 2
MAX_STAGES = 1000


@dataclass(frozen=True)
class Stage:
    """The race after a roll or a correction. It is stored whole, and never replayed."""

    cards: list[str]
    positions: list[int]
    marks: list[list[int]]
    """For each horse, those that jerseys added."""
    finished: list[int]
    roll: tuple[int, int] | None = None
    told: list[str] = field(default_factory=list, compare=False)
    """The sentences that version 1 stored. A stage that came with some keeps them."""

    @classmethod
    def of(cls, race: Race, roll: tuple[int, int] | None = None) -> Self:
        cards = [card.name for card in race.cards]
        marks = [list(race.marks.get(card.horse, ())) for card in race.cards]
        return cls(cards, [*race.positions], marks, [*race.finished], roll)

    def game(self, edition: Edition) -> Game:
        """One that waits for the next roll. Its players own no horse, so no ability acts."""
        return Game.from_table(
            [{}, {}],
            cards=self.cards,
            positions=self.positions,
            marks=dict(enumerate(self.marks, 1)),
            finished=self.finished,
            seed=0,
            edition=edition,
        )

    def to_dict(self) -> dict[str, Any]:
        return {name: each for name, each in vars(self).items() if name != "told" or each}


class _Fields(TypedDict):
    stages: list[Stage]
    undone: NotRequired[list[Stage]]
    edition: str


class SavedRace(NamedTuple):
    edition: Edition
    stages: list[Stage]
    undone: list[Stage]
    """Those that redo would add."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "stages": [each.to_dict() for each in self.stages],
            "undone": [each.to_dict() for each in self.undone],
            "edition": self.edition.to_toml(),
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        stored = checked_save(fields, FORMAT, "race of Long Shot", VERSION, _Fields)
        with error_context("edition"):
            edition = Edition.from_toml(stored["edition"])
        stages, undone = stored["stages"], stored.get("undone", [])
        if not stages or len(stages) + len(undone) > MAX_STAGES:
            raise ValueError(f"stages: there must be from 1 to {MAX_STAGES:,}")
        return cls(edition, stages, undone)

    def check(self) -> None:
        """Refuses a stage that the rules do. A list of games need not wait for this."""
        before = None
        for index, stage in enumerate([*self.stages, *self.undone]):
            with error_context(f"stages[{index}]"):
                if before and stage.roll and not stage.told:
                    before.roll(*stage.roll)  # the log is worded from this
                before = stage.game(self.edition)
