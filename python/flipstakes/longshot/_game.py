"""A whole game, from its seed or from a real table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.arguments import wrong_type
from flipstakes._support.files import StrPath, error_context, write_text
from flipstakes._support.saves import compose
from flipstakes._support.text import counted
from flipstakes._support.wording import Phrase
from flipstakes.longshot import _diagram, _saved
from flipstakes.longshot._arguments import RIVAL, Cards, plain, seat_names, seed_or_fresh
from flipstakes.longshot._catalogue import word_fact
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._race import Race
from flipstakes.longshot._records import Card, LogEntry, Prompt, Roll, Score, Seat

DIFFICULTIES = ("easy", "normal", "hard")


class Game:
    """A game for 1 to 8 seats. Seat 0 rolls first. One seat plays against the solo sheet's `rival`.

    The seed deals the starting cards and fixes each round's roll, whatever the players do. `cards`
    is a set's name, or a list of a set and cards to swap in. `difficulty` is the solo rival's
    strength: `"easy"`, `"normal"` or `"hard"`.

    `edition` replaces the default components.

    Example:
        >>> from flipstakes import longshot
        >>> game = longshot.Game(players=2, seed=1)
        >>> game.roll(horse=5, move=3)
        Roll(horse=5, move=3)
        >>> game.apply("helmet 5")
        >>> game.player, game.race.positions[4]
        (1, 3)
    """

    def __init__(
        self,
        players: int = 2,
        *,
        seed: int | None = None,
        edition: Edition | None = None,
        cards: Cards = None,
        difficulty: str = "normal",
    ) -> None:
        self._edition = or_default(edition)
        market = [card.name for card in self._edition.market(cards)]
        options, seed = plain({"difficulty": difficulty}), seed_or_fresh(seed)
        self._native = _core.Game(self._edition._native, market, players, options, seed)

    @classmethod
    def from_table(
        cls,
        seats: Iterable[Seat | Mapping[str, Any]],
        *,
        positions: Iterable[int] | None = None,
        marks: Mapping[int, Iterable[int]] | None = None,
        finished: Iterable[int] = (),
        active: int = 0,
        rolled: int | None = None,
        player: int | None = None,
        seed: int | None = None,
        edition: Edition | None = None,
        cards: Cards = None,
        rival: Seat | Mapping[str, Any] | None = None,
        difficulty: str = "normal",
    ) -> Self:
        """Sets a game up from what lies on a table. A `ValueError` names an impossible field.

        `seats` has a `Seat` or a dict for each player. `positions`, `marks` and `finished` are as
        in `Race`, and `seed`, `edition` and `cards` as in `Game`.

        Between rounds, `active` rolls next. Within one, `active` has rolled the horse `rolled`, the
        horses have moved, and it is the turn of `player`, who is the active seat unless given. With
        one seat, `rival` is the solo rival's sheet, which is as at the start of a game of that
        `difficulty` if left out.
        """
        edition = or_default(edition)
        table = {
            "seats": seats,
            "rival": rival,
            "difficulty": difficulty,
            "positions": positions,
            "marks": marks,
            "finished": finished,
            "active": active,
            "rolled": rolled,
            "player": player,
            "cards": [card.name for card in edition.market(cards)],
        }
        return cls._restore(_saved.Saved(edition, plain(table), seed_or_fresh(seed)))

    @classmethod
    def load(cls, path: StrPath, *, edition: Edition | None = None) -> Self:
        """Reads a saved game or a table file from `path`.

        A table file has the arguments of `from_table`, as TOML or JSON. `edition` is for a table
        file, in place of one that it names. A saved game holds its own. A bad file is a
        `ValueError`.
        """
        return cls._read(_saved.read_fields(path), path, edition)

    @classmethod
    def _read(cls, fields: dict[str, Any], path: StrPath, edition: Edition | None) -> Self:
        saved = _saved.from_fields(fields, path, None if edition is None else or_default(edition))
        with error_context(path):
            return cls._restore(saved)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """Returns the game whose `fields` came from `to_dict`."""
        if not isinstance(fields, Mapping):
            raise wrong_type("fields", "a mapping", fields)
        return cls._restore(_saved.Saved.from_dict(fields))

    def to_dict(self) -> dict[str, Any]:
        """The fields of a saved game, fit for JSON."""
        return self._record().to_dict()

    def save(self, path: StrPath) -> None:
        """Writes the game to `path`, whole or not at all, with its edition, history and dice."""
        write_text(path, compose(self.to_dict()))

    def copy(self, *, seed: int | None = None) -> Self:
        """An independent game. With `seed` it has fresh dice to come; without, the same ones."""
        seed = self.seed if seed is None else seed_or_fresh(seed)
        return self._wrap(self._edition, self._native.copy(seed))

    # Playing

    def needs_roll(self) -> bool:
        """Whether the next step is a roll, and not an action."""
        return self._native.prompt_kind() == "roll"

    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._native.prompt_kind() == "over"

    def roll(self, horse: int | None = None, move: int | None = None) -> Roll:
        """Begins a round, and returns its dice: the game's own, or the `horse` and `move` given.

        Raises:
            ValueError: If only one die is given, or the game does not need a roll.
        """
        if horse is None and move is None:
            return Roll(*self._native.roll())
        if horse is None or move is None:
            raise ValueError("give both dice, horse and move, or neither")
        return Roll(*self._native.enter_roll(horse, move))

    def legal_actions(self) -> list[Action]:
        """What `player` may do. Empty when the game needs a roll, or is over."""
        return self._native.legal_actions()

    def apply(self, action: Action | str) -> None:
        """Plays an action for `player`, or any text from `history`.

        An `IllegalActionError` says which rule forbids it, and leaves the game as it was.
        """
        self._native.apply(action)

    def correct(
        self,
        *,
        seats: Iterable[Seat | Mapping[str, Any]] | Mapping[int, Mapping[str, Any]] | None = None,
        rival: Seat | Mapping[str, Any] | None = None,
        positions: Iterable[int] | None = None,
        marks: Mapping[int, Iterable[int]] | None = None,
        finished: Iterable[int] | None = None,
        active: int | None = None,
        rolled: int | None = None,
        player: int | None = None,
        cards: Cards = None,
    ) -> None:
        """Changes any of the values that `from_table` takes, as one step of the history.

        `seats`, `rival`, `positions`, `marks`, `finished`, `active`, `rolled`, `player` and `cards`
        mean what they do there, and an impossible one is a `ValueError`.

        What is left out stays, within a sheet too, and `seats` may map a seat to its changes:
        `seats={0: {"cash": 9}}`. `rolled=0` goes back to before the roll of `active`, and moves no
        horse. No ability is set off, and an open question stays open unless the turn changes.
        """
        market = None if cards is None else [card.name for card in self._edition.market(cards)]
        turn = {"active": active, "rolled": rolled, "player": player}
        race = {"positions": positions, "marks": marks, "finished": finished}
        self._native.correct(plain({"seats": seats, "rival": rival, "cards": market} | race | turn))

    def undo(self) -> str:
        """Takes back the latest step, and returns its text. With none, it raises `ValueError`."""
        if (step := self._native.undo()) is None:
            raise ValueError("there is nothing to undo")
        return step

    def describe(self, action: Action | str) -> str:
        """A legal action in words. For an illegal one, raises what `apply` would."""
        return self._native.describe(action)

    # Looking

    @property
    def edition(self) -> Edition:
        """The components that it is played with."""
        return self._edition

    @property
    def seed(self) -> int:
        """The seed of its dice."""
        return self._native.seed()

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._native.players()

    @property
    def player(self) -> int:
        """The seat that is to decide, or to roll."""
        return self._native.player()

    @property
    def active(self) -> int:
        """The seat that rolls, or rolled, this round."""
        return self._native.active()

    @property
    def rolled(self) -> int | None:
        """What the horse die shows, while a round is being played."""
        return self._native.rolled()

    @property
    def rolls(self) -> list[Roll]:
        """The rolls so far, one for each round."""
        return [Roll(*dice) for dice in self._native.rolls()]

    @property
    def prompt(self) -> Prompt:
        """What the game waits for."""
        return self._native.prompt()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card of each horse."""
        return self.race.cards

    @property
    def race(self) -> Race:
        """The race as it stands."""
        return Race.__new__(Race)._take(self._edition, self._native.race())

    @property
    def seats(self) -> list[Seat]:
        """Each player's cash, sheet and horses."""
        return self._native.seats()[: self.players]

    @property
    def rival(self) -> Seat | None:
        """The sheet of a solo game's automated rival."""
        return self._native.seats()[1] if self.players == 1 else None

    @property
    def difficulty(self) -> str | None:
        """The strength of a solo game's rival."""
        return self._native.difficulty() if self.players == 1 else None

    @property
    def history(self) -> list[str]:
        """The short text of each roll, action and correction so far."""
        return self._native.history()

    def log(self, names: Sequence[str] | None = None) -> list[LogEntry]:
        """The history in words. Corrections call the seats by their `names`."""
        return log_from(self, 0, seat_names(names, self.players))

    def scores(self) -> list[Score]:
        """Each seat's score. Before the end, it is the score if the race stopped now."""
        return self._native.scores()[: self.players]

    def rival_score(self) -> Score | None:
        """The score that a solo player must beat."""
        return self._native.scores()[1] if self.players == 1 else None

    def winners(self) -> list[int]:
        """The seats that share the win. Empty until the game is over, and if the rival wins."""
        return [seat for seat in self._native.winners() if seat < self.players]

    def __str__(self) -> str:
        native, labels = self._native, [*map(str, range(self.players)), RIVAL]
        if self.is_over():
            return _diagram.ended(self.race, labels, native.scores(), native.winners())
        return _diagram.under_way(self.race, labels, native.seats(), self.player, self.prompt.text)

    def __repr__(self) -> str:
        seats = counted(self.players, "seat")
        return f"<Game of {seats}, round {len(self.rolls)}: {self.prompt.text}>"

    def __eq__(self, other: object) -> bool:
        return self._record() == other._record() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Callable[[dict[str, Any]], Self], tuple[dict[str, Any]]]:
        return self.from_dict, (self.to_dict(),)

    def _record(self) -> _saved.Saved:
        return _saved.Saved(self._edition, self._native.table(), self.seed, self.history)

    @classmethod
    def _restore(cls, saved: _saved.Saved) -> Self:
        native = _core.Game.from_table(saved.edition._native, saved.table, saved.seed)
        for index, step in enumerate(saved.history):
            try:
                native.apply(step)
            except ValueError as error:  # `error_context` would slow every pickle
                raise ValueError(f"history[{index}]: {error}") from None
        return cls._wrap(saved.edition, native)

    @classmethod
    def _wrap(cls, edition: Edition, native: _core.Game) -> Self:
        game = cls.__new__(cls)
        game._edition, game._native = edition, native
        return game


def log_from(game: Game, first: int, names: Sequence[str]) -> list[LogEntry]:
    """The entries from the step with index `first` on."""
    return [
        LogEntry(seat, step, word_fact(deed), [word_fact(each, names) for each in events])
        for seat, step, deed, events in game._native.log(first)
    ]


def judge(game: Game, action: Action) -> tuple[bool, Phrase]:
    """Whether the action is legal, and what it does or why it is not."""
    is_legal, fact = game._native.judge(action)
    return is_legal, word_fact(fact)


def reward(game: Game, bonus: str) -> Phrase:
    """What the bonus gives the seat that is to act, whose abilities may raise it."""
    return word_fact(game._native.reward(bonus))
