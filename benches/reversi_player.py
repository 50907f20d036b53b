"""rust-reversi's alpha-beta search as a match player: `py=benches/reversi_player.py:choose`.

Of its three evaluations, a table of square values plays best. It deepens until its time is up.
"""

import rust_reversi

from flipstakes import othello

MILLISECONDS = 100
QUARTER = [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]]
HALF = [row + row[::-1] for row in QUARTER]
SEARCH = rust_reversi.AlphaBetaSearch(rust_reversi.MatrixEvaluator(HALF + HALF[::-1]), 60, 1 << 20)


def choose(board):
    is_black = board.turn is othello.Color.BLACK
    theirs = rust_reversi.Board()
    turn = rust_reversi.Turn.BLACK if is_black else rust_reversi.Turn.WHITE
    theirs.set_board_str(board.to_text()[:64], turn)
    return SEARCH.get_move_with_timeout(theirs, MILLISECONDS)
