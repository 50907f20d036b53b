"""A game of Long Shot with the people and bots who sit at it, undo and advice."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Self, TypeAlias, assert_never

from flipstakes._core import StopToken
from flipstakes._players import Clock, Fault, Player, Timing, ask, begin, parse_player, starting
from flipstakes._players.longshot import LongShotPosition, assumed_bots, configure
from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import Session, refuse_program
from flipstakes._session.longshot import edits, parts, schema, sentences
from flipstakes._session.longshot.menu import menus
from flipstakes._session.longshot.schema import TableCommand, TableState
from flipstakes._session.longshot.seats import distinct_names, fill_seats
from flipstakes._session.schema import Pause, Redo, Undo
from flipstakes._support.files import error_context
from flipstakes._support.seeds import derive_seed
from flipstakes._support.wording import _, ngettext
from flipstakes.longshot import (
    Action,
    Advice,
    Forecast,
    Game,
    InvalidActionError,
    LogEntry,
    advise,
    forecast,
)
from flipstakes.longshot._internal import Participant, Seating, log_from, step_kind, with_names

GAME = "longshot"
MAX_STEPS = 5000

Step: TypeAlias = Action | str | None
"""An action, a roll that was typed in, or None to roll the game's own dice."""

_SCREEN_PLAYOUTS = 8
"""Few enough to draw with. The network alone is nearly as good."""


def read_seating(fields: dict[str, Any], game: Game, names: Sequence[str] = ()) -> Seating:
    """`names` replace the saved seats. A game that `Game.save` wrote has none."""
    saved = Seating.from_dict(fields)
    seats = saved.seats if saved and not names else fill_seats(names, game.players)
    if len(seats) != game.players:
        raise ValueError(f"the game has {game.players} seats, not {len(seats)}")
    return Seating(bool(saved and saved.table), seats, saved.undone if saved else [])


class LongShotSession(Session[TableState, TableCommand, Step]):
    """At a real table (`is_table`) the dice are typed in, and undo takes back single steps."""

    COMMANDS = schema.SharedTableCommand

    def __init__(
        self, game: Game, seats: Sequence[Participant], file: SaveFile, is_table: bool = False
    ) -> None:
        if len(seats) != game.players:
            raise ValueError(f"the game has {game.players} seats, not {len(seats)}")
        super().__init__(file)
        self.game, self.advice_seconds = game, 1.0
        self._seats, self._is_table, self._names = list(seats), is_table, distinct_names(seats)
        self._people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self._undone: list[str] = []
        self._components = parts.components(game.edition)
        self._rules = sentences.rules(game)
        self._assumed = assumed_bots(seats)
        """How each seat plays, for forecasts and advice."""
        self._log: list[schema.Entry] = []
        """As far as it has been worded."""
        self._steps: list[LogEntry] = []
        """As far as it has been replayed."""
        self._menus: list[schema.Menu] = []
        self._advice: list[list[schema.AdviceLine]] = []
        self._wants_advice = False
        self._forecast: Forecast | None = None
        self._clock = Clock(Timing())
        self._bots: dict[int, Player[LongShotPosition]] = {}
        for seat, each in enumerate(seats):
            if each.bot is not None:
                self._bots[seat] = bot = configure(parse_player(each.bot), Timing(), False).create()
                seed = derive_seed(game.seed, f"seat {seat}")
                with starting(self._names[seat]):
                    begin(bot, LongShotPosition(game), seed, self._clock)

    @classmethod
    def resume(cls, file: SaveFile, names: Sequence[str] = (), table: bool = False) -> Self:
        fields = file.read()
        with error_context(file.path):
            return cls.from_dict(fields, file, names, table)

    @classmethod
    def from_dict(
        cls, fields: dict[str, Any], file: SaveFile, names: Sequence[str] = (), table: bool = False
    ) -> Self:
        """`names` replace the saved seats."""
        game = Game.from_dict(fields)
        seating, ahead = read_seating(fields, game, names), game.copy()
        for bot in (each.bot for each in seating.seats if each.bot is not None and not names):
            refuse_program(bot, "to allow that, name all the seats again")
        for index, step in enumerate(seating.undone):
            with error_context(f"play: undone[{index}]"):
                ahead.apply(step)
        session = cls(game, seating.seats, file, table or seating.table)
        session._undone = ahead.history[len(game.history) :]
        return session

    @property
    def is_over(self) -> bool:
        return self.game.is_over()

    @property
    def waits_for_computer(self) -> bool:
        game = self.game
        if game.is_over() or (self._is_table and game.needs_roll()):
            return False
        return game.player in self._bots

    def state(self) -> TableState:
        game, names, odds = self.game, self._names, self._odds()
        seats, rolls = parts.sheets(game, names, self._people, odds), game.rolls
        is_open, question = not (self.is_over or self.waits_for_computer), self._question()
        if is_open and not self._menus:
            self._menus = menus(game, question, self._is_table)
        news = self._played()[len(self._log) :]
        self._log = [*self._log, *(parts.entry(each, names[each.seat]) for each in news)]
        return TableState(
            title=_("Long Shot at your table") if self._is_table else _("Long Shot"),
            stamp=parts.stamp(game.history),
            edition=self._components,
            rules=self._rules,
            horses=parts.horses(game.race, odds, parts.owners(seats)),
            odds_note=sentences.assumption(self._seats),
            dice=schema.Dice(*rolls[-1]) if rolls else None,
            question=question,
            menus=self._menus,
            log=self._log,
            is_table=self._is_table,
            can_undo=self._last_stop() is not None,
            can_redo=bool(self._undone),
            seats=seats,
            player=game.player,
            round=len(rolls),
            rolled=game.rolled,
            is_thinking=self.waits_for_computer,
            is_paused=self.is_paused,
            can_pause=not self.is_over and (self.is_paused or not self._people),
            can_advise=is_open and not game.needs_roll(),
            advice=self._advice,
            result=parts.result(game, names) if self.is_over else None,
        )

    def act(self, command: TableCommand) -> None:
        match command:
            case schema.Play(step, stamp):
                self._require_person()
                parts.check_stamp(stamp, self.game.history)
                self._play_for_person(step)
            case schema.Correct(changes):
                fields = edits.table_fields(self.draft(changes))
                self._take_step(partial(self.game.correct, **fields))
            case schema.Advise():
                self._ask_advice()
            case Undo():
                self._undo()
            case Redo():
                self._redo()
            case Pause():
                self._toggle_pause()
            case schema.Restart():
                self._start_again()
            case _:
                assert_never(command)

    def draft(self, changes: Iterable[schema.Edit]) -> schema.Draft:
        """The table that a correction would leave."""
        if not self._is_table:
            raise ValueError(_("corrections are made only at a real table"))
        seats = parts.sheets(self.game, self._names, self._people, None)
        return edits.drafted(self.game, seats, changes)

    def think_now(self) -> None:
        self._forecast = self._quick_forecast()
        if self._wants_advice and not self._advice:
            self._advised(self._advisor()())

    def to_dict(self) -> dict[str, Any]:
        return self.game.to_dict() | Seating(self._is_table, self._seats, self._undone).to_dict()

    def close(self) -> None:
        super().close()
        for bot in self._bots.values():
            bot.close()

    @property
    def _mover_name(self) -> str:
        return self._names[self.game.player]

    def _odds(self) -> Forecast | None:
        if self._view:
            self._forecast = self._quick_forecast()
        return self._forecast

    def _quick_forecast(self) -> Forecast:
        return self._forecast or self._foresee(self.game)

    def _foresee(self, game: Game, time: float | None = None) -> Forecast:
        """Any thread may call it, with a game of its own."""
        playouts = None if time else _SCREEN_PLAYOUTS
        return forecast(game, bots=self._assumed, time=time, playouts=playouts, seed=0)

    def _advisor(self) -> Callable[[], list[Advice]]:
        """A call that any thread may make."""
        game, seconds = self.game.copy(), self.advice_seconds
        return partial(advise, game, bots=self._assumed, time=seconds, names=self._names)

    def _question(self) -> str:
        game, prompt = self.game, self.game.prompt
        if game.is_over():
            return sentences.verdict(game, self._names)
        if self.waits_for_computer:
            return _("paused") if self.is_paused else _("thinking…")
        if self._is_table and game.needs_roll():
            return _("which horse was rolled?")
        if due := prompt.bonuses_due:
            return ngettext(
                "{asked} ({count} more bonus to come)",
                "{asked} ({count} more bonuses to come)",
                due,
                asked=prompt.text,
            )
        return prompt.text

    def _play_for_person(self, step: str | None) -> None:
        """Only real dice are typed in, and only the game's own are rolled by it."""
        if self._is_table:
            self._play(step or "")
        else:
            self._play(None if step is None else Action(step))

    def _play(self, step: Step) -> None:
        self._take_step(self.game.roll if step is None else partial(self.game.apply, step))

    def _take_step(self, take: Callable[[], object]) -> None:
        if len(self.game.history) >= MAX_STEPS:
            raise ValueError(_("a game holds at most {most:,} steps", most=MAX_STEPS))
        try:
            take()
        except InvalidActionError:
            raise
        except ValueError as error:
            raise ValueError(with_names(error, self._names)) from None
        if self._undone and self._undone.pop(0) != self.game.history[-1]:
            self._before_branching()
            self._undone = []
        self._save_and_proceed()

    def _undo(self) -> None:
        """Goes back to a person's last choice or correction."""
        if (stop := self._last_stop()) is None:
            raise ValueError(_("there is nothing to undo"))
        self._before_undo()
        for _step in self._played()[stop:]:
            self._undone.insert(0, self.game.undo())
        self._log, self._steps = self._log[:stop], self._steps[:stop]
        self._save_and_proceed()

    def _redo(self) -> None:
        if not self._undone:
            raise ValueError(_("there is nothing to redo"))
        self.game.apply(self._undone.pop(0))
        while self._undone and not self._is_stop(self._undone[0], self.game.player):
            self.game.apply(self._undone.pop(0))
        self._save_and_proceed()

    def _played(self) -> list[LogEntry]:
        """The game's log. Making it replays the game, so each step does that only once."""
        if len(self._steps) < len(self.game.history):
            self._steps += log_from(self.game, len(self._steps), self._names)
        return self._steps

    def _last_stop(self) -> int | None:
        """The index of the step that undo would go back to."""
        steps = reversed(list(enumerate(self._played())))
        return next((at for at, each in steps if self._is_stop(each.step, each.seat)), None)

    def _is_stop(self, step: str, seat: int) -> bool:
        """Whether undo and redo come to rest before this step."""
        kind = step_kind(step)
        return self._is_table if kind == "roll" else kind == "correction" or seat in self._people

    def _start_again(self) -> None:
        last = self.game
        cards, level = [card.name for card in last.cards], last.difficulty or "normal"
        self.game = Game(last.players, edition=last.edition, cards=cards, difficulty=level)
        self._begin_file()
        self._undone, self._log, self._steps = [], [], []
        self._proceed()

    def _ask_advice(self) -> None:
        self._require_person()
        if self.game.needs_roll():
            raise ValueError(_("there is nothing to decide until the dice are rolled"))
        self._wants_advice = True
        if self._view and not self._advice:
            think = self._advisor()
            self._analyst.start(lambda job: think(), self._advised)

    def _computer_turn(self) -> Callable[[StopToken], Step]:
        return partial(self._choose, self.game.copy())

    def _choose(self, game: Game, stop: StopToken) -> Step:
        if game.needs_roll():
            return None
        try:
            return ask(self._bots[game.player], LongShotPosition(game), self._clock, stop)[0]
        except Fault as fault:
            raise fault.reported(self._names[game.player]) from None

    def _restart_analysis(self) -> None:
        self._analyst.cancel()
        self._advice, self._wants_advice, self._menus, self._forecast = [], False, [], None

    def _advised(self, ranked: list[Advice]) -> None:
        self._advice = parts.advice(ranked)
