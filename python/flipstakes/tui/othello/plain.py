"""Othello by typed lines, in sentences that a screen reader can speak."""

from contextlib import suppress

from flipstakes._session import Redo, Undo
from flipstakes._session.othello import OthelloSession, schema
from flipstakes._support.wording import sentence
from flipstakes.othello import PASS, Color, Move
from flipstakes.othello._internal import squares
from flipstakes.tui.lines import ask, say
from flipstakes.tui.othello import wording

_HELP = """\
Type a square, such as d3.
Also: board, discs, hint, scores, undo, redo, rules, help, quit."""
_MISTAKES_SHOWN = 5


def play(session: OthelloSession) -> None:
    state = session.state()
    sides = (f"{color} ({wording.LETTERS[color]}): {state.names[color]}." for color in Color)
    say(f"Othello. {' '.join(sides)}", _HELP, str(state.line[-1].board))
    with suppress(EOFError):
        while not (state := session.state()).result:
            if state.is_thinking:
                session.play_computer()
                _tell_move(session, state)
                continue
            try:
                _obey(session, state, ask(f"{state.headline}: {', '.join(map(str, state.legal))}?"))
            except ValueError as error:
                say(sentence(str(error)))
        say(str(state.line[-1].board), state.headline)
        session.think_now()
        state = session.state()
        say(wording.losses(state), state.review.conclusion if state.review else "")
        say(*(wording.judged(state, each) for each in wording.mistakes(state, _MISTAKES_SHOWN)))


def _obey(session: OthelloSession, state: schema.GameState, line: str) -> None:
    board = state.line[-1].board
    match line.lower():
        case "quit" | "q" | "exit":
            raise EOFError
        case "help" | "?" | "":
            say(_HELP)
        case "rules":
            say(wording.RULES.replace("\n\t", "\n").replace("\t", ": "))
        case "board":
            say(str(board))
        case "discs":
            for color in Color:
                discs = squares(board, color)
                say(f"{color}, {len(discs)}: {', '.join(map(str, discs))}.")
        case "hint" | "t":
            session.act(schema.Hint())
            session.think_now()
            if hint := session.state().hint:
                say(hint.text)
        case "scores" | "s":
            session.act(schema.Scores())
            session.think_now()
            say(", ".join(f"{each.move} {wording.score(each)}" for each in session.state().scores))
            session.act(schema.Scores())
        case "undo" | "u":
            session.act(Undo())
            say("Undone.", *session.state().news)
        case "redo" | "r":
            session.act(Redo())
            say("Redone.", *session.state().news)
        case _:
            session.act(schema.Play(Move(line)))
            _tell_move(session, state)


def _tell_move(session: OthelloSession, before: schema.GameState) -> None:
    state = session.state()
    say(*state.news[-2 if state.line[-1].move == PASS else -1 :])
    if state.opening and state.opening != before.opening:
        say(f"Opening: {state.opening}.")
    if session.save_error:
        say(session.save_error)
