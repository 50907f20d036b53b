"""Finds games in a collection, and counts the moves that they play in a position."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from flipstakes._core.othello import Board, PositionFinder, replay
from flipstakes._support.arguments import instance, one_of, whole_number, wrong_type
from flipstakes._support.text import folded, shorten
from flipstakes.othello._book.lookup import BookMove, distinct_moves
from flipstakes.othello._formats import dates, headers
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Color

Years: TypeAlias = int | str | tuple[int, int] | Iterable[int]
_Test: TypeAlias = Callable[[Game], bool]

_CUT_LENGTHS = (19, 25)  # WTHOR cuts the names of players and of events so short
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def find_games(
    games: Iterable[Game],
    *,
    player: str | None = None,
    color: Color | str | None = None,
    opponent: str | None = None,
    event: str | None = None,
    years: Years | None = None,
    position: Board | str | None = None,
    last: int | None = None,
) -> Iterator[Game]:
    """Yields those of `games` that meet every condition that is given.

    `player`, `opponent` and `event` match a name that has all the given words, in any order and
    case and with any accents. `color` is the side of `player`. `years` is one year, a first and a
    last, or a range. `position` is found however it is turned and by whatever moves. `last` keeps
    only so many of the latest.
    """
    if isinstance(games, str | bytes | Game) or not isinstance(games, Iterable):
        raise wrong_type("games", "an iterable of Games, such as read_games gives", games)
    tests: list[_Test] = []
    if position is not None:
        find = PositionFinder(as_board(position)).find
        tests.append(lambda game: find(game._start, game._moves) is not None)
    if (player, opponent, color) != (None, None, None):
        tests.append(_pairing(player, opponent, color))
    if event is not None:
        is_event = _matcher("event", event)
        tests.append(lambda game: is_event(game.headers.get("Event", "")))
    if years is not None:
        wanted = _years(years)
        tests.append(lambda game: _date(_day_of(game, needs_order=False))[0] in wanted)
    found: Iterator[Game] = (g if type(g) is Game else instance("games", g, Game) for g in games)
    for test in tests:
        found = filter(test, found)
    return found if last is None else _latest(found, whole_number("last", last, 1, 10**9))


def sides_of(player: str) -> Callable[[Game], list[Color]]:
    """A function that gives the sides that the player had in a game."""
    is_player = _matcher("player", player)
    return lambda game: [c for c in Color if is_player(game.headers.get(str(c), ""))]


def count_moves(
    games: Iterable[Game],
    position: Board | str,
    *,
    player: str | None = None,
    opponent: str | None = None,
) -> list[BookMove]:
    """The moves that the games play in the position, the most played first, as a book has them.

    With `player` or `opponent`, only the moves that were made by the one and against the other.
    """
    tally = MoveTally(as_board(position), player, opponent)
    for game in find_games(games):
        tally.add(game)
    return tally.moves()


class MoveTally:
    """Counts games by the position that follows the one looked for, so mirror images are merged."""

    def __init__(
        self, board: Board, player: str | None = None, opponent: str | None = None
    ) -> None:
        self._board, self._finder = board, PositionFinder(board)
        self._sign = 1 if board.turn == Color.BLACK else -1
        is_personal = (player, opponent) != (None, None)
        self._is_own = _pairing(player, opponent, board.turn) if is_personal else lambda _: True
        self._own: dict[Board, list[int]] = {}
        self._others: dict[Board, list[int]] = {}

    def add(self, game: Game) -> bool:
        """Whether the game reaches the position."""
        made = self._finder.find(game._start, game._moves)
        if made is None or made == len(game._moves):
            return made is not None
        after = replay(game._start, game._moves[: made + 1])[1].canonical()
        counts = (self._own if self._is_own(game) else self._others).setdefault(after, [0, 0, 0, 0])
        counts[0] += 1
        if (outcome := headers.outcome(game)) is not None:
            counts[2 - outcome * self._sign] += 1
        return True

    def moves(self) -> list[BookMove]:
        return self._listed(self._own)

    def opponent_moves(self) -> list[BookMove]:
        """Those of the games in which the player was not the side to move."""
        return self._listed(self._others)

    def _listed(self, counts: dict[Board, list[int]]) -> list[BookMove]:
        found = []
        for after, move in distinct_moves(self._board).items():
            if after in counts:
                games, wins, draws, losses = counts[after]
                found.append(BookMove(move, games, wins, draws, losses, None))
        return sorted(found, key=lambda each: (-each.games, each.move))


def as_board(position: Board | str) -> Board:
    from flipstakes.othello._formats.transcript import parse

    return (
        parse(position).board
        if isinstance(position, str)
        else instance("position", position, Board)
    )


def _pairing(player: str | None, opponent: str | None, color: Color | str | None) -> _Test:
    if player is None and opponent is None:
        raise ValueError("color is the side of a player, so name the player or the opponent too")
    sides = [("Black", "White"), ("White", "Black")]
    if color is not None:
        word = color.value if isinstance(color, Color) else color
        one_of("color", word := word.lower() if isinstance(word, str) else word, "black", "white")
        sides = [sides[word == "white"]]
    is_player, is_opponent = _matcher("player", player), _matcher("opponent", opponent)
    return lambda game: any(
        is_player(game.headers.get(own, "")) and is_opponent(game.headers.get(other, ""))
        for own, other in sides
    )


def _matcher(argument: str, name: str | None) -> Callable[[str], bool]:
    if name is None:
        return lambda _: True
    if not (wanted := _words(instance(argument, name, str))):
        raise ValueError(f"{argument} must have a letter or a digit")

    @lru_cache(maxsize=1 << 13)
    def matches(stored: str) -> bool:
        words = _words(stored)
        cut = words[-1] if words and len(stored) in _CUT_LENGTHS else "\0"
        return "".join(wanted) == "".join(words) or all(
            word in words
            or (len(words) > 1 and len(wanted) > 1 and word.startswith(cut))
            or (word[0] >= "\u2e80" and word in "".join(words))  # such scripts have no spaces
            for word in wanted
        )

    return matches


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(name))


def _years(years: Years) -> set[int]:
    if isinstance(years, str):
        spans = [
            re.fullmatch(r"(\d{4})?(-|\.\.)?(\d{4})?", part)
            for part in years.replace(" ", "").split(",")
        ]
        if not all(span and (span[1] or span[3]) and (span[2] or not span[3]) for span in spans):
            raise ValueError(
                f"years must be such as 2023, 2020-2023 or 2020-, not {shorten(years)!r}"
            )
        ends = [(s[1] or 1, s[3] or (9999 if s[2] else s[1])) for s in spans if s]
        return {year for first, last in ends for year in _years((int(first), int(last)))}
    listed = islice(years, 10_000) if isinstance(years, Iterable) else [years]
    numbers = [whole_number("years", year, 1, 9999) for year in listed]
    if not isinstance(years, tuple) or len(numbers) != 2:
        return set(numbers)
    if numbers[0] > numbers[1]:
        raise ValueError(f"years must not end, in {numbers[1]}, before they begin")
    return set(range(numbers[0], numbers[1] + 1))


def _day_of(game: Game, needs_order: bool) -> str:
    return dates.as_in_pgn(game.headers.get("Date") or game.headers.get("UTCDate", ""), needs_order)


@lru_cache(maxsize=1 << 10)
def _date(text: str) -> tuple[int, ...]:
    """The year, or 0, and then whatever numbers follow it."""
    found = _YEAR.search(text)
    return tuple(map(int, re.findall(r"\d{1,4}", text[found.start() :][:40]))) if found else (0,)


def _latest(games: Iterator[Game], count: int) -> Iterator[Game]:
    """Oldest first. Of games with one date and time, the later in the collection is the later."""

    def when(numbered: tuple[int, Game]) -> tuple[tuple[int, ...], int]:
        number, game = numbered
        day = _day_of(game, needs_order=True)
        return _date(f"{day} {game.headers.get('Time', '')}" if day else ""), number

    for _, game in reversed(heapq.nlargest(count, enumerate(games), key=when)):
        yield game
