"""A game of Long Shot: alone, with people and bots, or at a real table."""

from itertools import islice
from typing import Any, TypedDict

from flipstakes._session import SaveFile
from flipstakes._session.longshot import (
    BOTS,
    GAME,
    MAX_SEATS,
    AnalysedSession,
    distinct_names,
    fill_seats,
    grouped,
    sentences,
)
from flipstakes._session.othello import Explorer
from flipstakes._support.saves import converted
from flipstakes._support.text import sentence, shorten
from flipstakes.longshot import Action, Edition, Game, LogEntry, Review
from flipstakes.longshot._internal import GAME_FORMAT, Participant, Seating, step_kind
from flipstakes.web.kinds import tables

FOLDER = GAME
MAX_STEPS = 5000
_FIELDS = (*tables.RACE_FIELDS, "seats", "rival", "active", "rolled", "player")
_ADVICE_SECONDS = 1
_GROUPS_SHOWN = _DECISIONS_SHOWN = 6


class _Options(TypedDict):
    seats: list[Participant]
    table: bool


def choices() -> dict[str, Any]:
    edition = Edition()
    sets = sorted(edition.sets, key=lambda name: name != edition.default_set)
    return {"bots": BOTS, "sets": sets, "mostSeats": MAX_SEATS}


def create(options: dict[str, Any], explorer: Explorer) -> AnalysedSession:
    """At a real table the sheets begin blank, for the players to enter their starting cards."""
    given, cards = converted(options, _Options), tables.market(options)
    seats, is_table = given["seats"], given["table"]
    _check_bots(seats)
    seats = [Participant(each.name.strip() or (each.bot or "").title(), each.bot) for each in seats]
    game = Game(len(seats), cards=cards)
    if is_table:
        dealt = zip(seats, game.seats, strict=True)
        game = Game.from_table([sheet if who.bot else {} for who, sheet in dealt], cards=cards)
    return AnalysedSession(game, seats, SaveFile(GAME), is_table)


def resume(file: SaveFile, explorer: Explorer) -> AnalysedSession:
    return AnalysedSession.resume(file)


def adopt(fields: dict[str, Any], explorer: Explorer) -> AnalysedSession | None:
    if fields.get("format") != GAME_FORMAT:
        return None
    if isinstance(history := fields.get("history"), list):
        _check_length(len(history))
    game, seating = _read(fields)
    _check_bots(seating.seats)
    session = AnalysedSession(game, seating.seats, SaveFile(GAME), seating.table)
    session.restore_undone(seating.undone)
    return session


def summary(fields: dict[str, Any]) -> dict[str, Any] | None:
    game, seating = _read(fields)
    if not (game.history or seating.undone or seating.table):
        return None
    names = distinct_names(seating.seats)
    return {
        "title": ", ".join(names),
        "detail": sentences.verdict(game, names) if game.is_over() else f"Round {len(game.rolls)}",
        "positions": tables.thumbnail(game.race),
    }


def state(session: AnalysedSession) -> dict[str, Any]:
    game, names, seats = session.game, session.names, _seats(session)
    owners = {horse: seat["name"] for seat in seats for horse in seat["horses"]}
    is_open = not (game.is_over() or session.waits_for_computer)
    turn = {"active": game.active, "rolled": game.rolled or 0, "player": game.player}
    return tables.menu(game, session.is_table, is_open) | {
        "title": "Long Shot at your table" if session.is_table else "Long Shot",
        "step": tables.stamp(game.history),
        "isTable": session.is_table,
        "edition": tables.components(game.edition),
        "rules": sentences.all_rules(game),
        "horses": tables.horses(game.race, session.forecast, owners),
        "oddsNote": "A forecast, which allows for the players' actions",
        "table": tables.layout(game.race) | turn,
        "seats": seats,
        "player": game.player,
        "dice": game.rolls[-1]._asdict() if game.rolls else None,
        "who": "" if game.is_over() else names[game.player],
        "question": _question(session),
        "log": [_entry(each, names) for each in game.log(names)],
        "canUndo": bool(game.history),
        "canRedo": session.can_redo,
        "canAdvise": is_open and not game.needs_roll(),
        "canPause": session.is_paused or not session.people,
        "isPaused": session.is_paused,
        "advice": [
            [
                {"action": str(each.action), "text": sentence(each.text)}
                | {"chance": each.win_chance, "error": each.win_error, "reason": each.reason}
                for each in group
            ]
            for group in islice(grouped(session.advice), _GROUPS_SHOWN)
        ],
        "result": _result(game, names) if game.is_over() else None,
        "progress": session.reviewed,
        "review": session.review and _review(session.review, names, session.people),
    }


def act(session: AnalysedSession, command: list[Any]) -> None:
    game = session.game
    if command[:1] in (["play"], ["correct"]):
        _check_length(len(game.history) + 1)
    match command:
        case ["play" | "advice", *_] if session.waits_for_computer:
            raise ValueError(f"it is the turn of {session.names[game.player]}")
        case ["play", str() | None as step, int(stamp)]:
            tables.check_stamp(stamp, game.history)
            # Only real dice are typed in, and only the game's own are rolled by it.
            is_typed_roll = session.is_table and game.needs_roll()
            session.play(step or "" if is_typed_roll else step and Action(step))
        case ["correct", dict(fields)] if session.is_table:
            tables.correct(session.correct, fields, _FIELDS)
        case ["undo"]:
            session.undo()
        case ["redo"]:
            session.redo()
        case ["advice"] if not game.is_over():
            session.ask_advice(_ADVICE_SECONDS)
        case ["pause"]:
            session.toggle_pause()
        case _:
            raise ValueError("there is no such command")


def _read(fields: dict[str, Any]) -> tuple[Game, Seating]:
    game = Game.from_dict(fields)
    seating = Seating.from_dict(fields) or Seating(False, fill_seats([], game.players))
    if len(seating.seats) != game.players:
        raise ValueError(f"the game has {game.players} seats, not {len(seating.seats)}")
    return game, seating


def _check_bots(seats: list[Participant]) -> None:
    """A bot's bare name, and never a description, which could name a script or a long search."""
    for bot in (each.bot for each in seats if each.bot not in (None, *BOTS)):
        raise ValueError(f"a bot here is one of {', '.join(BOTS)}, not {shorten(bot or '')!r}")


def _check_length(steps: int) -> None:
    if steps > MAX_STEPS:
        raise ValueError(f"a game here has at most {MAX_STEPS:,} steps")


def _question(session: AnalysedSession) -> str:
    game = session.game
    if game.is_over():
        return sentences.verdict(game, session.names)
    if session.waits_for_computer:
        return "paused" if session.is_paused else "thinking…"
    if session.is_table and game.needs_roll():
        return "which horse was rolled?"
    due = game.prompt.bonuses_due
    return game.prompt.text + (f" ({due} more to come)" if due else "")


def _entry(entry: LogEntry, names: list[str]) -> dict[str, Any]:
    if (kind := step_kind(entry.step)) == "correction":
        return tables.entry(None, False, "Corrected", *entry.effects)
    return tables.entry(names[entry.seat], kind == "roll", entry.text, *entry.effects)


def _seats(session: AnalysedSession) -> list[dict[str, Any]]:
    game, forecast = session.game, session.forecast
    names = sentences.sheet_names(game, session.names)
    chances = forecast and sentences.sheet_chances(forecast)
    return [
        vars(seat)
        | {
            "name": names[number],
            "isPerson": number in session.people,
            "isRival": number == game.players,
            "chance": chances and chances[number],
        }
        for number, seat in enumerate(sentences.sheets(game))
    ]


def _result(game: Game, names: list[str]) -> dict[str, Any]:
    called = sentences.sheet_names(game, names)
    rows = [(called[number], items) for number, items in sentences.ranking(game)]
    return {"verdict": sentences.verdict(game, names), "items": sentences.SCORE_ITEMS, "rows": rows}


def _review(review: Review, names: list[str], people: list[int]) -> dict[str, Any]:
    """People want to learn from their own decisions, and not from the bots'."""
    decisions = [each for each in review.decisions if each.seat in people or not people]
    worst = sorted(decisions, key=lambda each: -each.loss)[:_DECISIONS_SHOWN]
    return {
        "chances": review.win_chances,
        "seats": review.seats,
        "worst": [
            {"round": each.round, "name": names[each.seat], "text": each.text}
            | {"best": each.best_text, "loss": each.loss}
            for each in worst
            if each.loss >= 0.001
        ],
    }
