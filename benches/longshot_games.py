"""Games of Long Shot for benchmarks: playing them, and tables that no deal gives."""

import random

import numpy as np

from flipstakes import longshot

EDITION = longshot.Edition()
ROWS = [list(row) for row in EDITION.grid]
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]
HORSES = range(1, 9)
DIFFICULTIES = ("easy", "normal", "hard")


def played(game, bots, watch=lambda game: None):
    """`watch` sees the game before each step."""
    while not game.is_over():
        watch(game)
        if game.needs_roll():
            game.roll()
        else:
            game.apply(bots[game.player](game))
    return game


def shares(game):
    """Each seat's share of the win."""
    return np.isin(range(game.players), game.winners()) / max(len(game.winners()), 1)


def mixed_cards(draw):
    return [draw.choice([c.name for c in EDITION.cards if c.horse == horse]) for horse in HORSES]


def unusual_sheet(draw, market):
    """Training draws each mark and amount by itself. These are shapes that a person would type."""
    card = draw.choice(EDITION.starting_cards)
    marks = [
        [],
        list(card.concessions),
        [row[index] for index, row in enumerate(ROWS)],
        draw.choice(ROWS + COLUMNS)[:3],
        draw.choice(ROWS)[1:] + draw.choice(COLUMNS)[1:],
        [cell for row in ROWS[:2] for cell in row[:2]],
        [cell for row in ROWS[:3] for cell in row[:3]],
        [cell for index, row in enumerate(ROWS) for cell in row[index % 2 :: 2]],
        [cell for row in ROWS[:2] for cell in row],
    ]
    bets = [
        {},
        dict(card.bets),
        {1: 3, 2: 3},
        {7: 6, 8: 6},
        {draw.choice(HORSES): draw.choice([8, 12, 20])},
        dict.fromkeys(HORSES, draw.choice([1, 2])),
    ]
    extras = [
        {},
        {},
        {"cash": 0},
        {"cash": draw.choice([25, 40])},
        {"wilds_used": 3},
        {"helmets": list(HORSES)},
        {"jerseys": [1, 3, 5, 7], "helmets": [1, 2, 3, 4]},
        {"cash": 2, "horses": [market.pop() for _ in range(2)]},
    ]
    cells = sorted(set(draw.choice(marks)))
    return {"concessions": cells, "bets": draw.choice(bets), **draw.choice(extras)}


def unusual_table(number, players):
    """The arguments of `Game.from_table`. Half of the races are under way."""
    draw = random.Random(number)
    market, leader = draw.sample(HORSES, 8), draw.choice(HORSES)
    races = [[4] * 8, [*range(8)], [9 if horse == leader else 1 for horse in HORSES]]
    return {
        "seats": [unusual_sheet(draw, market) for _ in range(players)],
        "positions": draw.choice([None, None, None, *races]),
        "cards": draw.choice([*EDITION.sets, mixed_cards(draw)]),
    }
