"""Long Shot's values as the page takes them, for a game and a race alike."""

from collections.abc import Callable, Collection
from typing import Any
from zlib import crc32

from flipstakes._session.longshot import Key, Menu, sentences
from flipstakes._support.text import printable, shorten
from flipstakes.longshot import Action, Edition, Forecast, Game, Odds, Race

RACE_FIELDS = ("positions", "marks", "finished", "cards")
_THUMBNAIL_SPACES = 16
_BONUSES = {
    "cash": "${}",
    "back_two": "2 horses \N{MINUS SIGN}{}",
    "back_one": "1 horse \N{MINUS SIGN}{}",
    "forward_two": "2 horses +{}",
    "forward_one": "1 horse +{}",
    "bet": "${} bet",
}


def components(edition: Edition) -> dict[str, Any]:
    bonuses = [
        {"name": name, "label": _BONUSES.get(name, name.title()).format(each.amount), **vars(each)}
        for name, each in edition.bonuses.items()
    ]
    return {
        "finish": edition.finish,
        "noBet": edition.no_bet,
        "wilds": edition.wilds,
        "grid": [list(row.items()) for row in edition.grid],
        "bonuses": bonuses,
        "cards": [
            [*(card.name for card in edition.cards if card.horse == horse), f"Blank {horse}"]
            for horse in range(1, 9)
        ],
        "solo": {"name": edition.solo.name, "actions": list(edition.solo.actions.items())},
    }


def horses(race: Race, odds: Odds | Forecast | None, owners: dict[int, str]) -> list[Any]:
    places = {horse: place for place, horse in enumerate(race.finished, 1)}
    return [
        {
            "horse": card.horse,
            "name": card.name,
            "text": card.text,
            "cost": card.cost,
            "position": race.positions[row],
            "place": places.get(card.horse),
            "printed": card.marks,
            "bar": race.bars[card.horse],
            "pays": race.edition.odds[row],
            "owner": owners.get(card.horse),
            "places": odds and odds.places[row].tolist(),
            "value": odds and float(odds.bet_value[row]),
            "purse": odds and float(odds.owner_value[row]),
        }
        for row, card in enumerate(race.cards)
    ]


def layout(race: Race) -> dict[str, Any]:
    """What a correction may change, under the names that it takes."""
    return {
        "positions": race.positions,
        "marks": {card.horse: race.marks.get(card.horse, ()) for card in race.cards},
        "finished": race.finished,
        "cards": [card.name for card in race.cards],
    }


def thumbnail(race: Race) -> list[float]:
    return [_THUMBNAIL_SPACES * position / race.edition.finish for position in race.positions]


def menu(game: Game, is_table: bool, is_open: bool) -> dict[str, Any]:
    """Every step that answers the question, allowed or not, with the keys that lead to it."""
    keys: dict[Key, int] = {}
    options = [
        {
            "route": [keys.setdefault(key, len(keys)) for key in route],
            "step": step and str(step),
            "allowed": is_allowed,
            "text": text,
            "wild": isinstance(step, Action) and step.wild,
            "target": _target(step) if isinstance(step, Action) else None,
        }
        for route, step, is_allowed, text in (Menu(game, is_table).options() if is_open else ())
    ]
    return {"keys": [key._asdict() for key in keys], "options": options}


def stamp(history: object) -> int:
    """Tells positions apart, so that a tap meant for one is never played in another."""
    return crc32(ascii(history).encode())


def check_stamp(given: int, history: object) -> None:
    if given != stamp(history):
        raise ValueError("the game has gone on meanwhile, so that was not played")


def correct(apply: Callable[..., None], fields: dict[str, Any], known: Collection[str]) -> None:
    if unknown := fields.keys() - set(known):
        raise ValueError(f"there is no field {shorten(min(unknown))!r}")
    try:
        apply(**fields)
    except TypeError as error:
        raise ValueError(str(error)) from None


def market(options: dict[str, Any]) -> str | None:
    if not isinstance(cards := options.get("cards"), str | None):
        raise ValueError("cards must be the name of a set")
    return cards


def entry(name: str | None, is_roll: bool, text: str = "", *effects: str) -> dict[str, Any]:
    said = {"text": printable(text), "effects": list(map(printable, effects))}
    return {"name": name, "isRoll": is_roll, **said}


def ending(game: Game) -> str:
    return f"The race is over: {sentences.podium(game)}"


def _target(action: Action) -> str | None:
    """The place on the sheet or in the market at which a tap means the action."""
    match action.kind:
        case "concession" | "bonus":
            return f"{action.kind} {action.cell or action.bonus}"
        case "helmet" | "jersey" | "bet" | "free_bet" | "buy":
            return f"{action.kind.removeprefix('free_')} {action.horse}"
    return "wilds" if action.kind == "clear_wild" else None
