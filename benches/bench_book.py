"""The built-in book: how far people's games stay in it, and what it gains on a clock."""

from statistics import median

from benches.inputs import public_data
from benches.matches import played, summary
from benches.measure import Figure
from flipstakes import othello

GAMES = 400


def moves_inside(book, game):
    """How many of the game's first moves the book holds. One move stands for its mirror images."""
    board = othello.Board()
    for count, move in enumerate(game.moves):
        known = {board.play(each.move).canonical() for each in book.moves(board)}
        board = board.play(move)
        if board.canonical() not in known:
            return count
    return len(game.moves)


def figures():
    with othello.Book.built_in() as book:
        games = othello.read_games(public_data("wthor/WTH_2023.wtb"))
        lengths = [moves_inside(book, game) for game in games]
        detail = f"{len(lengths):,} games, {book.positions:,} positions"
    yield Figure("moves in the book of 2023's median WTHOR game", median(lengths), detail, 12)

    # The book was grown from every opening of this kind.
    openings = othello.generate_openings(GAMES // 2, moves=6, seed=1)
    standings, records = played(
        "book", ["engine book=builtin", "engine"], games=GAMES, openings=openings, tc="2+0.02"
    )
    distinct = len({(record.opening, record.moves, record.seats[0]) for record in records})
    detail = f"{summary(standings, records)}, {distinct} distinct games"
    yield Figure("% scored by the book at 2+0.02", 100 * standings.players[0].share, detail, 55)
