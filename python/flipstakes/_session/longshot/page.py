"""A game of Long Shot as the page keeps it: for the whole table, with phones or with a guide."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec.structs import asdict

from flipstakes._session.autosave import SaveFile
from flipstakes._session.longshot import box, guide, sentences
from flipstakes._session.longshot.analysed import AnalysedSession
from flipstakes._session.longshot.page_schema import (
    Guidance,
    PageCommand,
    PageState,
    Release,
    StartingCard,
)
from flipstakes._session.longshot.replay import Replay
from flipstakes._session.longshot.schema import Named, TableCommand
from flipstakes.longshot import Game
from flipstakes.longshot._internal import Participant, step_kind


class PageSession(AnalysedSession):
    """Its own `state` and `act` are the table's, which may play any seat. A `Phone` has one."""

    COMMANDS = PageCommand

    def __init__(
        self, game: Game, seats: Sequence[Participant], file: SaveFile, is_table: bool = False
    ) -> None:
        super().__init__(game, seats, file, is_table)
        self.is_guided = False
        self.claims: dict[int, str] | None = None
        """The device that holds each seat. It is None unless phones may join, and never saved."""
        self._guidance: Guidance | None = None
        self._box = box.rows_of(game.edition)
        starts = zip(game.edition.starting_cards, box.guessed_starts(self._box), strict=True)
        self._known_cards = [
            StartingCard(index, dict(card.bets), list(card.concessions))
            for index, (card, is_guess) in enumerate(starts)
            if not is_guess
        ]

    @classmethod
    def from_dict(
        cls, fields: dict[str, Any], file: SaveFile, names: Sequence[str] = (), table: bool = False
    ) -> Self:
        is_guided = guide.is_in(fields)
        session = super().from_dict(fields, file, names, table)
        session.is_guided = is_guided
        return session

    def state(self) -> PageState:
        if self.is_guided and not self._guidance:
            self._guidance = guide.guidance(self.game, self._people)
        level = self.game.difficulty
        return PageState(
            **asdict(super().state()),
            seating=self._seats,
            difficulty=Named(level, sentences.DIFFICULTIES[level]) if level else None,
            unentered=self._unentered(),
            known_cards=self._known_cards,
            guess_note=box.guess_note(self._box, [card.name for card in self.game.cards]),
            guide=self._guidance,
            held=None if self.claims is None else sorted(self.claims),
        )

    def act(self, command: TableCommand | Release) -> None:
        if not isinstance(command, Release):
            super().act(command)
        elif self.claims:
            self.claims.pop(command.seat, None)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | (guide.FIELDS if self.is_guided else {})

    def replay(self) -> Replay:
        """The game so far, to step through in any thread."""
        return Replay(self.game.copy(), self._names, self._people, self._foresee)

    def admit_phones(self, before: "PageSession | None" = None) -> None:
        """Those who sat at the game `before` keep their phones, if they sit here too."""
        devices = {before._names[n]: d for n, d in (before.claims or {}).items()} if before else {}
        names = self._names
        self.claims = {
            seat: devices[names[seat]] for seat in self._people if names[seat] in devices
        }

    def is_undone_only_for(self, seat: int) -> bool:
        """Whether undo would take back a step of this seat, and else only the bots'."""
        if (stop := self._last_stop()) is None:
            return False
        first, *later = self._played()[stop:]
        is_own = first.seat == seat and step_kind(first.step) != "correction"
        return is_own and all(each.seat == seat or each.seat in self._bots for each in later)

    def is_redone_for(self, seat: int) -> bool:
        is_play = bool(self._undone) and step_kind(self._undone[0]) != "correction"
        return is_play and self.game.player == seat

    def _unentered(self) -> list[int]:
        if not self._is_table or self.game.rolls or not self.game.needs_roll():
            return []
        seats = self.game.seats
        return [n for n in self._people if not (seats[n].concessions and seats[n].bets)]

    def _restart_analysis(self) -> None:
        super()._restart_analysis()
        self._guidance = None
