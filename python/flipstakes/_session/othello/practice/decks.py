"""Chooses the exercises of one sitting."""

import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from flipstakes import othello
from flipstakes._session.autosave import SaveFile, saved_games
from flipstakes._session.othello.practice import progress
from flipstakes._session.othello.practice.exercise import Exercise
from flipstakes._session.othello.practice.progress import Entry
from flipstakes._session.othello.session import GAME, is_human
from flipstakes.othello import PASS, Color, Game, Problem
from flipstakes.othello._internal import Node, SavedGame, missed_puzzles

_PUZZLES = 10
_MOST = 20
_MOST_GAMES_SEARCHED = 2000


def puzzles(games: list[Game], grade: int | None, known: Mapping[str, Entry]) -> list[Exercise]:
    """New ones from `games`, or without any from the engine's."""
    drawn = random.sample(games, min(len(games), _MOST_GAMES_SEARCHED)) if games else None
    found = othello.puzzles(drawn, seed=random.getrandbits(64))
    return sorted(_new(found, grade, known), key=lambda each: each.grade)


def missed_in_games(known: Mapping[str, Entry]) -> list[Exercise]:
    """New ones from the saved games, the latest first."""
    return _new(missed_puzzles(islice(_played(), _MOST_GAMES_SEARCHED)), None, known)


def due(known: Mapping[str, Entry]) -> list[Exercise]:
    now = progress.now()
    return [each for time, each in progress.coming_back(known.values()) if time <= now][:_MOST]


def drill(root: Node, side: Color, source: str, known: Mapping[str, Entry]) -> list[Exercise]:
    """The lines that are due come first, then the new ones, and then those longest unseen."""
    now = progress.now()

    def urgency(exercise: Exercise) -> tuple[int, float]:
        if not (entry := known.get(exercise.key)):
            return 1, 0
        return 0 if entry.memory and entry.memory.due <= now else 2, entry.last.timestamp()

    lines = {each.key: each for each in _lines(root, side, source)}
    return sorted(lines.values(), key=urgency)[:_MOST]


def _lines(root: Node, side: Color, source: str) -> Iterator[Exercise]:
    """One for each of the side's moves after which the tree has no other for it."""

    def is_own(node: Node) -> bool:
        return node.parent is not None and node.parent.board.turn == side and node.move != PASS

    nodes, goes_on = root.below(), set()
    for node in reversed(nodes):
        if is_own(node) or node in goes_on:
            goes_on.add(node.parent)
    board = root.board.to_text()
    for last in (node for node in nodes if is_own(node) and node not in goes_on):
        path = last.path()
        own = [(at, node) for at, node in enumerate(path) if is_own(node)]
        others = tuple(
            (at, str(each.move))
            for at, node in own
            for each in (node.parent.children if node.parent else [])
            if each.move != node.move
        )
        line = tuple(str(node.move) for node in path)
        yield Exercise("drill", board, line, own[0][0], others, source=source)


def _new(found: Iterable[Problem], grade: int | None, known: Mapping[str, Entry]) -> list[Exercise]:
    wanted = (Exercise.of_puzzle(each) for each in found if grade in (None, each.grade))
    return list(islice((each for each in wanted if each.key not in known), _PUZZLES))


def _played() -> Iterator[tuple[Game, list[Color]]]:
    for path in saved_games(GAME):
        with suppress(ValueError, OSError):  # The list of games says what is wrong with it.
            saved = SavedGame.from_dict(SaveFile(GAME, path).read())
            yield saved.game, [color for color in Color if is_human(saved.players[color])]
