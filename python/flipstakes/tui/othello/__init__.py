"""Shows a session of Othello, full screen or in plain lines."""

from flipstakes._session.othello import OthelloSession
from flipstakes.tui.othello import plain


def play(session: OthelloSession, is_plain: bool, pace: float) -> None:
    if is_plain:
        plain.play(session)
    else:
        from flipstakes.tui.othello.app import OthelloApp  # loads Textual

        OthelloApp(session, pace).run_to_end()
