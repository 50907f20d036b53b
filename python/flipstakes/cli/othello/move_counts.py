"""How the commands show the moves that games played in a position."""

from dataclasses import asdict

from flipstakes.othello import BookMove

MOVE_HEADER = ("Move", "Games", "Wins", "Draws", "Losses", "Points")


def move_cells(each: BookMove) -> list[object]:
    decided = each.wins + each.draws + each.losses
    points = f"{(each.wins + each.draws / 2) / decided:.0%}" if decided else "-"
    counts = (f"{count:,}" for count in (each.games, each.wins, each.draws, each.losses))
    return [each.move, *counts, points]


def move_json(each: BookMove) -> dict[str, object]:
    return asdict(each) | {"move": str(each.move)}
