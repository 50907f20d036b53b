"""Follows only the race on a real table: its dice and its horses, and no player's sheet."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, assert_never

from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import UndoableSession
from flipstakes._session.longshot import edits, parts, schema, sentences
from flipstakes._session.longshot.menu import menus
from flipstakes._session.longshot.saved_race import MAX_STAGES, SavedRace, Stage
from flipstakes._session.longshot.schema import RaceCommand, RaceState
from flipstakes._session.schema import Redo, Undo
from flipstakes._support.text import printable
from flipstakes._support.wording import _, sentence
from flipstakes.longshot import Game, Odds, Race

RACES = "longshot-races"
TITLE = _("Following a race")

_RACES_RUN = 200_000


class RaceSession(UndoableSession[RaceState, RaceCommand]):
    COMMANDS = RaceCommand

    def __init__(self, saved: SavedRace, file: SaveFile) -> None:
        super().__init__(file)
        saved.check()
        self._edition, self._stages, self._undone = saved
        self._components = parts.components(self._edition)
        self._log: list[schema.Entry] = []
        """As far as it has been worded."""

    @property
    def game(self) -> Game:
        return self._stages[-1].game(self._edition)

    @property
    def is_over(self) -> bool:
        return self.game.is_over()

    def state(self) -> RaceState:
        game, stages = self.game, self._stages
        self._log = [*self._log, *map(self._entry, range(len(self._log) + 1, len(stages)))]
        question = sentences.race_ending(game) if game.is_over() else _("Which horse was rolled?")
        return RaceState(
            title=TITLE,
            stamp=parts.stamp(stages),
            edition=self._components,
            rules=sentences.RACE_HELP,
            horses=parts.horses(game.race, _odds(game.race), {}),
            odds_note=_("The odds if no player acts again"),
            dice=schema.Dice(*roll) if (roll := stages[-1].roll) else None,
            question=question,
            menus=[] if game.is_over() else menus(game, question, is_table=True),
            log=self._log,
            is_table=True,
            can_undo=len(stages) > 1,
            can_redo=bool(self._undone),
        )

    def act(self, command: RaceCommand) -> None:
        match command:
            case schema.Play(roll, stamp):
                parts.check_stamp(stamp, self._stages)
                (game := self.game).apply(roll or "")
                if not game.rolls:
                    raise ValueError(_("only rolls are followed here"))
                self._add(Stage.of(game.race, game.rolls[-1]))
            case schema.Correct(changes):
                fields = edits.race_fields(self.draft(changes))
                self._add(Stage.of(Race(**fields, edition=self._edition)))
            case Undo():
                self._undo()
            case Redo():
                if not self._undone:
                    raise ValueError(_("there is nothing to redo"))
                self._add(self._undone[0])
            case _:
                assert_never(command)

    def draft(self, changes: Iterable[schema.Edit]) -> schema.Draft:
        """The race that a correction would leave."""
        return edits.drafted(self.game, [], changes)

    def to_dict(self) -> dict[str, Any]:
        return SavedRace(self._edition, self._stages, self._undone).to_dict()

    def _entry(self, index: int) -> schema.Entry:
        stage = self._stages[index]
        if stage.told:
            text, *effects = map(printable, stage.told)
            return schema.Entry(None, bool(stage.roll), sentence(text), effects)
        if not stage.roll:
            return schema.Entry(None, False, _("The race was corrected."), [])
        (game := self._stages[index - 1].game(self._edition)).roll(*stage.roll)
        return parts.entry(game.log()[0], None)

    def _undo(self) -> None:
        if len(self._stages) == 1:
            raise ValueError(_("there is nothing to undo"))
        self._before_undo()
        self._undone.insert(0, self._stages.pop())
        self._log = self._log[: len(self._stages) - 1]
        self._save_and_proceed()

    def _add(self, stage: Stage) -> None:
        if len(self._stages) == MAX_STAGES:
            raise ValueError(_("a game holds at most {most:,} steps", most=MAX_STAGES))
        if self._undone and self._undone.pop(0) != stage:
            self._before_branching()
            self._undone = []
        self._stages.append(stage)
        self._save_and_proceed()

    def _restart_analysis(self) -> None:
        """The odds of a race take milliseconds, so each state has them."""


@lru_cache(maxsize=4)
def _odds(race: Race) -> Odds:
    return race.odds(_RACES_RUN, seed=0, threads=1)
