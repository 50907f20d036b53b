"""A game of Long Shot with the people and bots who sit at it, undo and advice."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any, Self, TypeAlias

from flipstakes._core import StopToken
from flipstakes._players import Clock, Fault, Player, Timing, ask, begin, parse_player, starting
from flipstakes._players.longshot import BOTS, LongShotPosition, configure
from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import YOU, Session, refuse_program
from flipstakes._session.longshot.corrections import parse_correction
from flipstakes._support.files import error_context
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import printable, shorten
from flipstakes.longshot import Action, Advice, Forecast, Game, advise, forecast
from flipstakes.longshot._internal import Participant, Seating, step_kind, with_names

GAME = "longshot"
MAX_NAME = 20

Step: TypeAlias = Action | str | None
"""An action, a roll that was typed in, or None to roll the game's own dice."""

_DEFAULT_BOT = "master"
_SCREEN_PLAYOUTS = 8
"""Few enough to draw with. The network alone is nearly as good."""


def parse_participant(text: str) -> Participant:
    """A match's player is a bot, and any other text is a person's name."""
    first, *_ = text.lower().split() or [""]
    if first not in BOTS and "=" not in text:
        # An ASCII locale passes on the bytes of a UTF-8 name as surrogates.
        return Participant(text.encode(errors="surrogateescape").decode(errors="replace"))
    spec = parse_player(text)
    is_named = spec.name != " ".join(text.split())
    return Participant(spec.name if is_named else (spec.builtin or "bot").title(), text)


def fill_seats(texts: Sequence[str], count: int = 2) -> list[Participant]:
    """At least `count` participants: a person if nobody is named, and bots in the empty seats."""
    named = [parse_participant(text) for text in texts] or [Participant(YOU)]
    return named + [parse_participant(_DEFAULT_BOT)] * (count - len(named))


class LongShotSession(Session[Step]):
    """At a real table (`is_table`) the dice are typed in, and undo takes back single steps."""

    def __init__(
        self, game: Game, seats: Sequence[Participant], file: SaveFile, is_table: bool = False
    ) -> None:
        if len(seats) != game.players:
            raise ValueError(f"the game has {game.players} seats, not {len(seats)}")
        super().__init__(file)
        self.game, self.is_table = game, is_table
        self.names = distinct_names(seats)
        self.advice: list[Advice] = []
        """What `ask_advice` has found for the present decision."""
        self._seats = list(seats)
        self._undone: list[str] = []
        self._outlook: Forecast | None = None
        self._clock = Clock(Timing())
        self._bots: dict[int, Player[LongShotPosition]] = {}
        for seat, each in enumerate(seats):
            if each.bot is not None:
                self._bots[seat] = bot = configure(parse_player(each.bot), Timing(), False).create()
                seed = derive_seed(game.seed, f"seat {seat}")
                with starting(each.name):
                    begin(bot, LongShotPosition(game), seed, self._clock)

    @classmethod
    def resume(cls, file: SaveFile, names: Sequence[str] = (), table: bool = False) -> Self:
        """`names` replace the saved seats. A game that `Game.save` wrote has none."""
        fields = file.read()
        with error_context(file.path):
            game, saved = Game.from_dict(fields), Seating.from_dict(fields)
        seats = fill_seats(names, game.players)
        with error_context(file.path):
            if saved and not names:
                seats = saved.seats
                for bot in (each.bot for each in seats if each.bot is not None):
                    refuse_program(bot, "to allow that, name all the seats again")
            session = cls(game, seats, file, table or bool(saved and saved.table))
            session.restore_undone(saved.undone if saved else [])
        return session

    def restore_undone(self, steps: Sequence[str]) -> None:
        game = self.game.copy()
        for index, step in enumerate(steps):
            with error_context(f"play: undone[{index}]"):
                game.apply(step)
        self._undone = list(steps)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def is_over(self) -> bool:
        return self.game.is_over()

    @property
    def waits_for_computer(self) -> bool:
        game = self.game
        if game.is_over() or (self.is_table and game.needs_roll()):
            return False
        return game.player in self._bots

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self._seats)) if seat not in self._bots]

    @property
    def outlook(self) -> Forecast:
        """A quick forecast of the present table."""
        if self._outlook is None:
            self._outlook = forecast(self.game, playouts=_SCREEN_PLAYOUTS, seed=0)
        return self._outlook

    @property
    def seat_hints(self) -> list[str]:
        """A sentence for each person whose name looks like a bot's, mistyped."""
        near = ((n, get_close_matches(self.names[n].lower(), BOTS, 1, 0.8)) for n in self.people)
        return [
            f"{self.names[seat]} is seated as a person; did you mean the bot {bots[0]}?"
            for seat, bots in near
            if bots
        ]

    def play(self, step: Step) -> None:
        if step is None:
            self.game.roll()
        else:
            self.game.apply(step)
        self._stepped()

    def correct(self, **fields: Any) -> None:
        """As `Game.correct`, but `rolled=None` is between rounds, as it is in `from_table`."""
        if "rolled" in fields and fields["rolled"] is None:
            fields["rolled"] = 0
        try:
            self.game.correct(**fields)
        except ValueError as error:
            raise ValueError(with_names(error, self.names)) from None
        self._stepped()

    def correct_by_text(self, text: str) -> None:
        """Takes a line such as those of `CORRECTION_HELP`."""
        self.correct(**parse_correction(text, self.game, self.names))

    def undo(self) -> str:
        """Goes back to a person's last choice or correction, and returns that in words."""
        log = self.game.log(self.names)
        for index in reversed(range(len(log))):
            entry, kind = log[index], step_kind(log[index].step)
            if self._is_stop(entry.step, entry.seat):
                self._before_undo()
                for _ in log[index:]:
                    self._undone.insert(0, self.game.undo())
                self._save_and_proceed()
                told = f"{self.names[entry.seat]}: {entry.text}"
                return "A correction" if kind == "correction" else told
        raise ValueError("there is nothing to undo")

    def redo(self) -> None:
        """Plays again what the last undo took back."""
        if not self._undone:
            raise ValueError("there is nothing to redo")
        self.game.apply(self._undone.pop(0))
        while self._undone and not self._is_stop(self._undone[0], self.game.player):
            self.game.apply(self._undone.pop(0))
        self._save_and_proceed()

    def start_again(self) -> None:
        """A new deal for the same seats and cards, in a new file."""
        cards = [card.name for card in self.game.cards]
        self.game = Game(self.game.players, edition=self.game.edition, cards=cards)
        self._begin_file()
        self._undone = []
        self._proceed()

    def ask_advice(self, seconds: float) -> None:
        """Fills in `advice` in the background."""
        if self.game.needs_roll():
            raise ValueError("there is nothing to decide until the dice are rolled")
        if not self.advice:
            think = partial(advise, self.game.copy(), time=seconds, names=self.names)
            self._analyst.start(lambda job: think(), self._advised)

    def to_dict(self) -> dict[str, Any]:
        return self.game.to_dict() | Seating(self.is_table, self._seats, self._undone).to_dict()

    def close(self) -> None:
        super().close()
        for bot in self._bots.values():
            bot.close()

    def _is_stop(self, step: str, seat: int) -> bool:
        """Whether undo and redo come to rest before this step."""
        kind = step_kind(step)
        return self.is_table if kind == "roll" else kind == "correction" or seat in self.people

    def _stepped(self) -> None:
        if self._undone and self._undone.pop(0) != self.game.history[-1]:
            self._before_branching()
            self._undone = []
        self._save_and_proceed()

    def _computer_turn(self) -> Callable[[StopToken], Step]:
        return partial(self._choose, self.game.copy())

    def _choose(self, game: Game, stop: StopToken) -> Step:
        if game.needs_roll():
            return None
        try:
            return ask(self._bots[game.player], LongShotPosition(game), self._clock, stop)[0]
        except Fault as fault:
            raise fault.reported(self.names[game.player]) from None

    def _restart_analysis(self) -> None:
        self._analyst.cancel()
        self.advice, self._outlook = [], None

    def _advised(self, advice: list[Advice]) -> None:
        self.advice = advice


def distinct_names(seats: Sequence[Participant]) -> list[str]:
    """Fit to show: short, printable, and numbered where they repeat."""
    names = [shorten(printable(" ".join(s.name.split())), MAX_NAME) or "Player" for s in seats]
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
