"""Reads what lies on a real table from a few typed answers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from flipstakes._session.longshot.corrections import seat_named
from flipstakes._session.longshot.seats import distinct_names, parse_participant
from flipstakes._support.text import shorten
from flipstakes.longshot import Edition, Game
from flipstakes.longshot._internal import (
    Participant,
    parse_cards,
    parse_marks,
    parse_numbers,
    with_names,
)

SeatedGame: TypeAlias = tuple[Game, list[Participant]]

SEAT_EXAMPLE = "Ann: a1 b2 c3 d4, $3 on 1, $3 on 7"
UNDER_WAY_EXAMPLE = "cash 9, horses 1, helmets 2 5, jerseys 5, wilds 1, bonus cash"
RACE_QUESTIONS = {
    "positions": ("Positions", "the spaces of horses 1 to 8, as in 3 0 5 1 0 0 2 0"),
    "marks": ("Bar marks", "those that jerseys added, as in 1:4 5:2,7"),
    "finished": ("Finished", "the horses that have finished, in order"),
    "active": ("Rolls next", "a name; the first seat if left empty"),
}

_ITEM = re.compile(
    r"""[\s,;]* (?:
        (?P<cell>[a-h][1-8])
      | \$?(?P<stake>\d{1,9}) \s* on \s* (?P<horse>\d{1,9})
      | cash \s* \$?(?P<cash>\d{1,9})
      | wilds? \s* (?P<wilds>\d{1,9})
      | (?P<held>horse|helmet|jersey)s? (?P<numbers>(?:[\s,]+\d\b(?!\s*on))+)
      | bonus \s+ (?P<bonus>(?:back|forward)[\s_](?:one|two)|[a-z]+)
    ) \b [\s,;]*""",
    re.VERBOSE,
)


@dataclass
class Answers:
    """The text of each answer. Only the seats are needed."""

    cards: str = ""
    seats: list[str] = field(default_factory=list)
    race: dict[str, str] = field(default_factory=dict)
    """By the keys of `RACE_QUESTIONS`."""
    is_solo: bool = False
    difficulty: str = "normal"

    def table(self, edition: Edition, seed: int | None) -> SeatedGame:
        seats = [_seat(line, edition) for line in self.seats if line.strip()]
        if self.is_solo and len(seats) != 1:
            raise ValueError("the solo game has one seat")
        if len(seats) < 2 and not self.is_solo:
            raise ValueError("a game needs at least two seats; to play alone, add --solo")
        names, active = (
            distinct_names([who for who, _ in seats]),
            self.race.get("active", "").strip(),
        )
        try:
            game = Game.from_table(
                [sheet for _, sheet in seats],
                positions=parse_numbers("positions", self.race.get("positions", "")) or None,
                marks=parse_marks("marks", [self.race.get("marks", "")]),
                finished=parse_numbers("finished", self.race.get("finished", "")),
                active=seat_named(active, names) if active else 0,
                seed=seed,
                edition=edition,
                cards=parse_cards(self.cards),
                difficulty=self.difficulty,
            )
        except ValueError as error:
            raise ValueError(with_names(error, names)) from None
        return game, [who for who, _ in seats]


def market_hint(edition: Edition) -> str:
    others = "".join(f" or {name}" for name in edition.sets if name != edition.default_set)
    return f"{edition.default_set} (if empty){others}, then any cards by name"


def setup_help(edition: Edition, answer: str) -> list[str]:
    """What to say to an answer that asks for help. It is empty for any other."""
    if answer.strip().casefold() not in ("help", "?"):
        return []
    return [
        f"The market is a set ({', '.join(edition.sets)}), then any cards, with commas. "
        "Blank 3 stands for a card of horse 3 that is not here.",
        f"A seat reads like this. {SEAT_EXAMPLE}",
        f"The cards: {'; '.join(f'{card.horse} {card.name}' for card in edition.cards)}.",
    ]


def grid_lines(edition: Edition) -> list[str]:
    """The concession grid with the names of its rows and columns."""
    columns = " ".join(cell[0] for cell in edition.grid[0])
    rows = (" ".join(map(str, row.values())) for row in edition.grid)
    return [f"   {columns}", *(f"{number}  {row}" for number, row in enumerate(rows, 1))]


def _seat(line: str, edition: Edition) -> tuple[Participant, dict[str, Any]]:
    """A name, and after a colon that player's sheet."""
    name, colon, rest = line.rpartition(":")
    name, rest = (name.strip(), rest.strip().lower()) if colon else (line.strip(), "")
    if not name or (not colon and re.search(r"\b[a-h][1-8]\b|\d\s*on\s*\d", name, re.I)):
        raise ValueError(f"a seat begins with a name and a colon, as in {SEAT_EXAMPLE}")
    sheet: dict[str, Any] = {"cash": edition.starting_cash, "concessions": []}
    sheet |= {"bets": Counter(), "bonuses_used": Counter()}
    while rest:
        if not (item := _ITEM.match(rest)):
            raise ValueError(
                f"{shorten(name, 20)}: cannot read {shorten(rest, 20)!r}; "
                "a cell is written as b3, and a bet as $3 on 7"
            )
        rest = rest[item.end() :]
        if item["cell"]:
            sheet["concessions"].append(item["cell"])
        elif item["stake"]:
            sheet["bets"][int(item["horse"])] += int(item["stake"])
        elif item["cash"]:
            sheet["cash"] = int(item["cash"])
        elif item["wilds"]:
            sheet["wilds_used"] = int(item["wilds"])
        elif item["held"]:
            sheet.setdefault(item["held"] + "s", []).extend(parse_numbers(name, item["numbers"]))
        else:
            sheet["bonuses_used"]["_".join(item["bonus"].split())] += 1
    return parse_participant(name), sheet
