"""Othello by typed lines, in sentences that a screen reader can speak."""

from contextlib import suppress

from flipstakes.othello import Color, Move
from flipstakes.tui.lines import ask, say, sentence
from flipstakes.tui.othello import words
from flipstakes.tui.othello.coach import Coach
from flipstakes.tui.othello.sitting import Sitting

_HELP = """\
Type a square, such as d3.
Also: board, discs, hint, scores, undo, redo, rules, help, quit."""
_MISTAKES_SHOWN = 5


def play(sitting: Sitting, coach: Coach) -> None:
    sides = (f"{color} ({words.LETTERS[color]}): {sitting.names[color]}." for color in Color)
    say(f"Othello. {' '.join(sides)}", _HELP, str(sitting.board))
    with suppress(EOFError):
        while not sitting.is_over:
            if rival := sitting.rival_to_move:
                _play(sitting, rival.choose(sitting.game))
                continue
            moves = ", ".join(map(str, sitting.board.legal_moves()))
            try:
                _obey(sitting, coach, ask(f"{words.turn(sitting.board, sitting.names)}: {moves}?"))
            except ValueError as error:
                say(sentence(error))
        say(str(sitting.board), words.verdict(sitting.board, sitting.names))
        review = coach.review(sitting.game)
        say(words.losses(review, sitting.names), review.conclusion)
        say(*(words.judged(m, sitting.names) for m in words.mistakes(review, _MISTAKES_SHOWN)))


def _obey(sitting: Sitting, coach: Coach, line: str) -> None:
    board = sitting.board
    match line.lower():
        case "quit" | "q" | "exit":
            raise EOFError
        case "help" | "?" | "":
            say(_HELP)
        case "rules":
            say(words.RULES.replace("\n\t", "\n").replace("\t", ": "))
        case "board":
            say(str(board))
        case "discs":
            for color, bits in zip(Color, (board.black, board.white), strict=True):
                say(f"{color}, {bits.bit_count()}: {', '.join(map(str, words.squares(bits)))}.")
        case "hint" | "t":
            say(words.hint(coach.score_moves(board)[0]))
        case "scores" | "s":
            say(", ".join(f"{each.move} {words.score(each)}" for each in coach.score_moves(board)))
        case "undo" | "u":
            sitting.undo()
            say("Undone.", *words.recent(sitting.game, sitting.names))
        case "redo" | "r":
            sitting.redo()
            say("Redone.", *words.recent(sitting.game, sitting.names))
        case _:
            _play(sitting, Move(line))


def _play(sitting: Sitting, move: Move) -> None:
    before = len(sitting.game.moves)
    sitting.play(move)
    steps = list(zip(sitting.game.boards(), sitting.game.moves, strict=False))
    for board, played in steps[before:]:
        say(words.told(board, played, sitting.names))
    if sitting.file.trouble:
        say(sitting.file.trouble)
