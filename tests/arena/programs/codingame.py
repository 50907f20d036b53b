"""A bot for CodinGame that follows the game by its moves alone, and dies if a board disagrees."""

import sys

from flipstakes.othello import PASS, Board, Color

own, size, board = int(input()), int(input()), None
while True:
    rows = "".join(input() for _ in range(size))
    shown = Board.from_text(rows.translate(str.maketrans(".01", "-XO")) + " " + "XO"[own])
    for move in input().split(";")[:-1] if board else []:
        if board.turn is [Color.BLACK, Color.WHITE][own]:
            board = board.play(PASS)
        board = board.play(move)
    moves = [input() for _ in range(int(input()))]
    if shown != (board or shown) or moves != [str(move) for move in shown.legal_moves()]:
        sys.exit("the board is not what the moves led to")
    print(f"{'' if board else 'EXPERT '}{moves[-1].upper()} MSG a1 is mine", flush=True)
    board = shown.play(moves[-1])
