"""A game as plain text."""

from collections.abc import Iterable
from dataclasses import astuple, fields

from flipstakes._support.text import table
from flipstakes.longshot._race import Race
from flipstakes.longshot._records import Score, Seat


def under_way(race: Race, labels: list[str], seats: list[Seat], player: int, question: str) -> str:
    header = ["Seat", "Cash", "Bets", "Horses", "Helmets", "Jerseys", "Wilds", "Concessions"]
    rows = [
        [
            labels[number],
            f"${seat.cash}",
            _listed(f"{horse}:${dollars}" for horse, dollars in seat.bets.items()),
            *map(_listed, (seat.horses, seat.helmets, seat.jerseys)),
            str(race.edition.wilds - seat.wilds_used),
            _listed(seat.concessions),
        ]
        for number, seat in enumerate(seats)
    ]
    return f"{race}\n\n{table([header, *rows], '<><<<<><')}\n\nSeat {player}: {question}."


def ended(race: Race, labels: list[str], scores: list[Score], winners: list[int]) -> str:
    header = ["Seat", *(field.name.capitalize() for field in fields(Score)), ""]
    rows = [
        [labels[seat], *map(str, astuple(score)), "wins" if seat in winners else ""]
        for seat, score in enumerate(scores)
    ]
    return f"{race}\n\n{table([header, *rows])}"


def _listed(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "-"
