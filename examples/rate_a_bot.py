"""Writes a bot, and rates it against the engine's levels."""

from flipstakes import arena, othello

CORNERS = {othello.Move(name) for name in ("a1", "h1", "a8", "h8")}


def careful(board: othello.Board) -> othello.Move:
    """Takes corners, gives none away, and leaves the opponent few moves."""

    def cost(move: othello.Move) -> int:
        replies = board.play(move).legal_moves()
        return len(replies) + 10 * len(CORNERS.intersection(replies)) - 20 * (move in CORNERS)

    return min(board.legal_moves(), key=cost)


for level in (1, 2, 3, 4):
    standings = arena.match([careful, f"level={level}"], games=60, seed=1, in_process=True)
    print(f"against level {level}: scores {standings.players[0].share:.0%}")
