"""An edition: the components of the game, read from a TOML file."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import instance
from flipstakes._support.files import StrPath, error_context, read_text, write_text
from flipstakes.longshot._arguments import Cards, names
from flipstakes.longshot._records import BonusBoxes, Card, SoloSheet, StartingCard

MAX_FILE_BYTES = 1 << 20
_BLANKS = 8


class Edition:
    """Every component of the game. `Edition()` is the default one; `load` reads your own.

    Example:
        >>> from flipstakes import longshot
        >>> edition = longshot.Edition.from_toml("money.start = 15")
        >>> edition.starting_cash, edition.finish == longshot.Edition().finish
        (15, True)
    """

    def __init__(self) -> None:
        self._take(_core.Edition())

    @staticmethod
    def from_toml(text: str) -> "Edition":
        """Reads the `text` of an edition, or of what differs from the default one.

        A `ValueError` names the field that is wrong.
        """
        if len(instance("text", text, str)) > MAX_FILE_BYTES:
            raise ValueError(f"an edition is at most {MAX_FILE_BYTES:,} characters")
        return _parsed(text)

    @staticmethod
    def load(path: StrPath) -> "Edition":
        """Reads the edition at `path`. A `ValueError` names the file and the wrong field."""
        text = read_text(path, MAX_FILE_BYTES)
        with error_context(path):
            return Edition.from_toml(text)

    def _take(self, native: _core.Edition) -> None:
        self._native, self._track, self._money = native, native.track(), native.money()
        cards = native.cards()
        self._own_cards = tuple(cards[:-_BLANKS])
        self._cards = {card.name: card for card in reversed(cards)}  # an own card hides a blank

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints: the fields of the file."""
        return self._native.to_dict()

    def to_toml(self) -> str:
        """The whole edition: its own text, comments included, unless that held only changes."""
        return self._native.to_toml()

    def save(self, path: StrPath) -> None:
        """Writes the whole edition to `path`. If that fails, the file stays as it was."""
        write_text(path, self.to_toml())

    def market(self, cards: Cards = None) -> tuple[Card, ...]:
        """Returns the card of each horse. `cards` is a set's name or a mix, or else the default.

        In a mix such as `["star", "Laundry Day"]`, each card replaces the one for its horse.
        `"Blank 3"` is a card for horse 3 that has no ability. An unknown name is a `ValueError`.
        """
        wanted = names(cards)
        try:
            return tuple(self._cards[name] for name in self._native.market(wanted))
        except ValueError as error:
            raise ValueError(f"{error}{self._spelling_hint(wanted)}") from None

    def _spelling_hint(self, wanted: list[str]) -> str:
        from difflib import get_close_matches

        known = {name.lower(): name for name in (*self.sets, *self._cards)}
        for name in (name for name in wanted if name.lower() not in known):
            if "," in name:
                return "; give several names as a list"
            if near := get_close_matches(name.lower(), known, 1):
                return f"; did you mean {known[near[0]]}?"
        return ""

    @property
    def name(self) -> str:
        """The name that its file gives it."""
        return self._native.name

    @property
    def finish(self) -> int:
        """The step that crosses the finish, counted from space 0."""
        return self._track.finish

    @property
    def distances(self) -> tuple[int, ...]:
        """Each horse's steps from its start over the finish. It starts on `finish` less these."""
        return self._track.distances or (self.finish,) * len(self.odds)

    @property
    def no_bet(self) -> int:
        """The first space past the No Bet line."""
        return self._track.no_bet

    @property
    def movement_die(self) -> tuple[int, ...]:
        """The faces of the movement die."""
        return self._track.movement_die

    @property
    def starting_cash(self) -> int:
        """The dollars that each player begins with."""
        return self._money.start

    @property
    def max_bet(self) -> int:
        """The most dollars that one bet action may stake."""
        return self._money.max_bet

    @property
    def refund(self) -> int:
        """What $1 returns on an unplaced horse past the No Bet line."""
        return self._money.refund

    @property
    def pair_value(self) -> int:
        """What a horse's helmet and jersey score together."""
        return self._money.pair

    @property
    def purses(self) -> tuple[int, ...]:
        """What the owners of the 1st, 2nd and 3rd horse win."""
        return self._money.purses

    @property
    def odds(self) -> tuple[tuple[int, ...], ...]:
        """What $1 pays for 1st, 2nd and 3rd. Row 0 is horse 1."""
        return self._money.odds

    @property
    def wilds(self) -> int:
        """How many wilds a sheet has."""
        return self._native.wilds

    @property
    def grid(self) -> tuple[dict[str, int], ...]:
        """The rows of the concession grid, each a mapping from a cell's name to its number."""
        return tuple(map(dict, self._native.grid()))

    @property
    def bonuses(self) -> dict[str, BonusBoxes]:
        """The boxes of each bonus, by its name."""
        return dict(self._native.bonuses())

    @property
    def sets(self) -> tuple[str, ...]:
        """The names of its sets of cards."""
        return tuple(self._native.sets)

    @property
    def default_set(self) -> str:
        """The set that a game uses unless it is given `cards`."""
        return self._native.default_set

    @property
    def cards(self) -> tuple[Card, ...]:
        """All its horse cards."""
        return self._own_cards

    @property
    def starting_cards(self) -> tuple[StartingCard, ...]:
        """The cards that give the players their first bets and cells."""
        return tuple(self._native.starting_cards())

    @property
    def solo(self) -> SoloSheet:
        """The sheet of the solo game's rival."""
        return self._native.solo()

    @cached_property
    def actions(self) -> tuple[_core.Action, ...]:
        """Every action that any game of this edition can offer, in a fixed order."""
        return tuple(self._native.actions())

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Edition) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.cards)

    def __reduce__(self) -> tuple[Callable[[str], "Edition"], tuple[str]]:
        return Edition.from_toml, (self.to_toml(),)

    def __repr__(self) -> str:
        return "Edition()" if self == or_default(None) else f"<Edition {self.name!r}>"


@lru_cache(maxsize=8)
def _parsed(text: str) -> Edition:
    """Spares games and pickles from reading the same text again."""
    edition = Edition.__new__(Edition)
    edition._take(_core.Edition.from_toml(text))
    return edition


_default = cache(Edition)


def or_default(edition: Edition | None) -> Edition:
    if not isinstance(edition, Edition | None):
        found = type(edition).__name__
        raise TypeError(f"edition must be an Edition, not {found}; Edition.load reads a file")
    return edition or _default()
