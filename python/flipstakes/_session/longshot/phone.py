"""One phone at a game. It claims a seat, and then acts and undoes only for that."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from flipstakes._session.longshot import schema
from flipstakes._session.longshot.page import PageSession
from flipstakes._session.longshot.page_schema import Claim, Guest, Leave, PageState, PhoneCommand
from flipstakes._session.schema import Redo, Undo
from flipstakes._support.wording import _


class Phone:
    """`device` is a secret that only this phone knows."""

    COMMANDS = PhoneCommand

    def __init__(self, session: PageSession, device: str) -> None:
        self._session, self._device = session, device

    @property
    def seat(self) -> int | None:
        claims = self._session.claims or {}
        return next((seat for seat, device in claims.items() if device == self._device), None)

    def state(self) -> PageState:
        session, seat = self._session, self.seat
        state = session.state()
        is_own_turn = seat == state.player
        return replace(
            state,
            guest=Guest(seat),
            menus=state.menus if is_own_turn else [],
            advice=state.advice if is_own_turn else [],
            can_advise=state.can_advise and is_own_turn,
            can_pause=False,
            can_undo=seat is not None and session.is_undone_only_for(seat),
            can_redo=seat is not None and session.is_redone_for(seat),
        )

    def act(self, command: PhoneCommand) -> None:
        """A `ValueError` says why the command is not allowed, and nothing has then changed."""
        session, seat = self._session, self.seat
        if (claims := session.claims) is None:
            raise ValueError(_("this game is closed to phones"))
        if isinstance(command, Claim):
            return self._claim(command.seat, claims)
        if seat is None:
            raise ValueError(_("this phone has no seat; choose one first"))
        match command:
            case Leave():
                del claims[seat]
                return None
            case schema.Play() | schema.Advise():
                if not session.is_over and (player := session.game.player) != seat:
                    name = session.state().seats[player].name
                    raise ValueError(_("it is the turn of {name}", name=name))
            case Undo():
                if not session.is_undone_only_for(seat):
                    raise ValueError(_("a phone undoes only its own action, until another acts"))
            case Redo():
                if not session.is_redone_for(seat):
                    raise ValueError(_("there is nothing to redo"))
            case schema.Correct(edits):
                self._require_own(edits, seat)
            case _:
                assert_never(command)
        return session.act(command)

    def _claim(self, seat: int, claims: dict[int, str]) -> None:
        sheets = self._session.state().seats
        if seat >= len(sheets) or not sheets[seat].is_person:
            raise ValueError(_("only a person's seat can be taken"))
        if claims.get(seat, self._device) != self._device:
            raise ValueError(
                _(
                    "another phone has the seat of {name}; the table can free it",
                    name=sheets[seat].name,
                )
            )
        if (own := self.seat) is not None:
            del claims[own]
        claims[seat] = self._device

    def _require_own(self, edits: Sequence[schema.Edit], seat: int) -> None:
        """It goes by the result, since an edit of one sheet can take a horse from another."""
        before, after = self._session.draft([]), self._session.draft(edits)
        before.seats[seat] = after.seats[seat]
        if before != after:
            raise ValueError(_("a phone corrects only its own sheet"))
