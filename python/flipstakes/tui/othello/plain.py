"""Othello by typed lines, in sentences that a screen reader can speak."""

from contextlib import suppress

from flipstakes._session.othello import OthelloSession, sentences
from flipstakes._support.text import sentence
from flipstakes.othello import Color, Move, opening_name
from flipstakes.othello._internal import squares
from flipstakes.tui.lines import ask, say

_HELP = """\
Type a square, such as d3.
Also: board, discs, hint, scores, undo, redo, rules, help, quit."""
_MISTAKES_SHOWN = 5


def play(session: OthelloSession) -> None:
    sides = (f"{color} ({sentences.LETTERS[color]}): {session.names[color]}." for color in Color)
    say(f"Othello. {' '.join(sides)}", _HELP, str(session.board))
    with suppress(EOFError):
        while not session.is_over:
            if session.waits_for_computer:
                _play(session, session.computer_step())
                continue
            moves = ", ".join(map(str, session.board.legal_moves()))
            try:
                _obey(session, ask(f"{sentences.turn(session.board, session.names)}: {moves}?"))
            except ValueError as error:
                say(sentence(error))
        say(str(session.board), sentences.verdict(session.board, session.names))
        review = session.analyzer.review(session.game)
        say(sentences.losses(review, session.names), review.conclusion)
        say(
            *(
                sentences.judged(m, session.names)
                for m in sentences.mistakes(review, _MISTAKES_SHOWN)
            )
        )


def _obey(session: OthelloSession, line: str) -> None:
    board = session.board
    match line.lower():
        case "quit" | "q" | "exit":
            raise EOFError
        case "help" | "?" | "":
            say(_HELP)
        case "rules":
            say(sentences.RULES.replace("\n\t", "\n").replace("\t", ": "))
        case "board":
            say(str(board))
        case "discs":
            for color in Color:
                discs = squares(board, color)
                say(f"{color}, {len(discs)}: {', '.join(map(str, discs))}.")
        case "hint" | "t":
            say(sentences.hint(session.analyzer.score_moves(board)[0]))
        case "scores" | "s":
            say(
                ", ".join(
                    f"{each.move} {sentences.score(each)}"
                    for each in session.analyzer.score_moves(board)
                )
            )
        case "undo" | "u":
            session.undo()
            say("Undone.", *_news(session))
        case "redo" | "r":
            session.redo()
            say("Redone.", *_news(session))
        case _:
            _play(session, Move(line))


def _news(session: OthelloSession) -> list[str]:
    return [sentences.told(*step, session.names) for step in sentences.recent(session.game)]


def _play(session: OthelloSession, move: Move) -> None:
    before = len(session.game.moves)
    session.play(move)
    steps = list(zip(session.game.boards(), session.game.moves, strict=False))
    for board, played in steps[before:]:
        say(sentences.told(board, played, session.names))
    if name := opening_name(session.board):
        say(f"Opening: {name}.")
    if session.save_error:
        say(session.save_error)
