"""A game of Long Shot with the people and bots who sit at it, saved after every step."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from flipstakes._savefile import check_version, field
from flipstakes._support.files import naming
from flipstakes._support.text import printable, shorten
from flipstakes.arena.longshot.players import LongShotPlayer, recipe
from flipstakes.arena.players.clock import DEFAULT_TIMEOUT
from flipstakes.arena.players.faults import Fault, starting
from flipstakes.arena.players.spec import parse_player
from flipstakes.arena.schedule import derive_seed
from flipstakes.longshot import Action, Game
from flipstakes.tui import saves

GAME = "longshot"
VERSION = 1
"""Of the `play` field, which a sitting adds to an ordinary saved game."""
YOU = "You"
RIVAL = "expert"
MAX_NAME = 20
_BOTS = ("random", "greedy", "expert")


class Sitter(NamedTuple):
    name: str
    bot: str | None = None
    """A player as a match takes it, or None for a person."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """A match's player is a bot, and any other text is a person's name."""
        first, *_ = text.lower().split() or [""]
        if first not in _BOTS and "=" not in text:
            # An ASCII locale passes on the bytes of a UTF-8 name as surrogates.
            return cls(text.encode(errors="surrogateescape").decode(errors="replace"))
        spec = parse_player(text)
        is_named = spec.name != " ".join(text.split())
        return cls(spec.name if is_named else (spec.builtin or "bot").title(), text)


def seat(texts: Sequence[str], count: int = 2) -> list[Sitter]:
    """At least `count` sitters: a person if nobody is named, and bots in the empty seats."""
    sitters = [Sitter.parse(text) for text in texts] or [Sitter(YOU)]
    return sitters + [Sitter.parse(RIVAL)] * (count - len(sitters))


class Sitting:
    """At a real table (`is_table`) the dice are typed in, and undo takes back single steps."""

    def __init__(
        self, game: Game, sitters: Sequence[Sitter], file: saves.SaveFile, is_table: bool = False
    ) -> None:
        if len(sitters) != game.players:
            raise ValueError(f"the game has {game.players} seats, not {len(sitters)}")
        self.game, self.file, self.is_table = game, file, is_table
        self.sitters = list(sitters)
        self.names = _distinct([sitter.name for sitter in sitters])
        self._bots: dict[int, LongShotPlayer] = {}
        for number, sitter in enumerate(sitters):
            if sitter.bot is not None:
                self._bots[number] = recipe(parse_player(sitter.bot), DEFAULT_TIMEOUT, False)()
                with starting(sitter.name):
                    self._bots[number].new_game(derive_seed(game.seed, f"seat {number}"))

    @classmethod
    def resume(cls, file: saves.SaveFile, seats: Sequence[str] = (), table: bool = False) -> Self:
        """`seats` replace the saved ones. A game that `Game.save` wrote has none."""
        fields = file.read()
        with naming(file.path):
            game = Game.from_dict(fields)
        sitters = seat(seats, game.players)
        if "play" in fields:
            with naming(file.path), naming("play"):
                play = field(fields, "play", dict)
                check_version(play, VERSION)
                table = table or field(play, "table", bool)
                if not seats:
                    sitters = [_saved_sitter(each) for each in field(play, "seats", list)]
        with naming(file.path):
            return cls(game, sitters, file, table)

    @property
    def is_over(self) -> bool:
        return self.game.is_over()

    @property
    def waits_for_bot(self) -> bool:
        game = self.game
        if game.is_over() or (self.is_table and game.needs_roll()):
            return False
        return game.player in self._bots

    @property
    def people(self) -> list[int]:
        return [number for number in range(len(self.sitters)) if number not in self._bots]

    def choose(self, game: Game) -> Action | None:
        """The bot's step in a copy of the game, for `play`. Any one thread may call it."""
        if game.needs_roll():
            return None
        bot, name = self._bots[game.player], self.names[game.player]
        try:
            answer: Any = bot.choose(game)
            game.describe(action := Action(answer))
        except Fault as fault:
            bot.close()
            raise RuntimeError(f"{name} {fault.detail}") from None
        except (TypeError, ValueError) as error:
            raise RuntimeError(f"{name} broke the rules: {error}") from None
        return action

    def play(self, step: Action | str | None) -> None:
        """An action, a typed roll, or None to roll the game's own dice."""
        if step is None:
            self.game.roll()
        else:
            self.game.apply(step)
        self.save()

    def undo(self) -> str:
        """Goes back to a person's last choice, and returns that in words."""
        log, people = self.game.log(), self.people
        for index in reversed(range(len(log))):
            entry = log[index]
            is_roll = entry.step.startswith("roll")
            if self.is_table if is_roll else entry.seat in people:
                for _ in log[index:]:
                    self.game.undo()
                self.save()
                return f"{self.names[entry.seat]}: {entry.text}"
        raise ValueError("there is nothing to undo")

    def start_again(self) -> None:
        """A new deal for the same seats and cards, in a new file."""
        cards = [card.name for card in self.game.cards]
        self.game = Game(self.game.players, edition=self.game.edition, cards=cards)
        self.file = saves.SaveFile(GAME)

    def save(self) -> None:
        seats = [sitter._asdict() for sitter in self.sitters]
        play = {"version": VERSION, "table": self.is_table, "seats": seats}
        self.file.write({**self.game.to_dict(), "play": play})

    def close(self) -> None:
        for bot in self._bots.values():
            with suppress(Fault):
                bot.close()


def _saved_sitter(fields: object) -> Sitter:
    with naming("seats"):
        if not isinstance(fields, dict):
            raise ValueError("each needs a name")
        bot = None if fields.get("bot") is None else field(fields, "bot", str)
        name = field(fields, "name", str)
    if bot is not None:
        saves.refuse_program(bot, "to allow that, name all the seats again")
    return Sitter(name, bot)


def _distinct(names: list[str]) -> list[str]:
    """Fit to show: short, printable, and numbered where they repeat."""
    names = [shorten(printable(" ".join(name.split())), MAX_NAME) or "Player" for name in names]
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
