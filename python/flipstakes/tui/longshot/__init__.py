"""Shows a session of Long Shot, and asks what lies on a real table: full screen or in lines."""

from flipstakes._session.longshot import Answers, LongShotSession, Table
from flipstakes.longshot import Edition
from flipstakes.tui.longshot import plain


def play(session: LongShotSession, is_plain: bool, pace: float, advice_seconds: float) -> None:
    if is_plain:
        plain.play(session, advice_seconds)
    else:
        from flipstakes.tui.longshot.app import LongShotApp  # loads Textual

        LongShotApp(session, pace, advice_seconds).run_to_end()


def ask_table(answers: Answers, edition: Edition, seed: int | None, is_plain: bool) -> Table | None:
    if is_plain:
        return plain.ask_table(answers, edition, seed)
    from flipstakes.tui.longshot.setup_form import SetupForm

    return SetupForm(answers, edition, seed).run_to_end()
