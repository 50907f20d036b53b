"""Who sits where in each game. Its number alone decides, so any part can be played anywhere.

A round is one table playing one deal (an opening, or a stream of dice) once in each rotation of
its seats. Every table plays a round before any plays its next.
"""

from itertools import combinations


class Schedule:
    def __init__(self, players: int, table_size: int, gauntlet: bool) -> None:
        self.table_size = table_size
        self.tables = [
            table
            for table in combinations(range(players), table_size)
            if table[0] == 0 or not gauntlet
        ]
        self.games_per_deal = table_size * len(self.tables)

    def deal(self, number: int, deals: int) -> int:
        """Each table goes through all the `deals`, and starts as far from the others as it can.

        If all began at the first, a large field with few games would be rated on one opening.
        """
        turn, table = divmod(number // self.table_size, len(self.tables))
        return (table * max(1, deals // len(self.tables)) + turn) % deals

    def seats(self, number: int) -> list[int]:
        """The player in each seat."""
        round_number, turn = divmod(number, self.table_size)
        table = self.tables[round_number % len(self.tables)]
        return [*table[turn:], *table[:turn]]
