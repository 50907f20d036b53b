"""Shows a session of Long Shot, and asks what lies on a real table: full screen or in lines."""

from flipstakes._session.longshot import Answers, LongShotSession, SeatedGame
from flipstakes.longshot import Edition
from flipstakes.tui.longshot import plain


def play(session: LongShotSession, is_plain: bool, pace: float) -> None:
    if is_plain:
        plain.play(session)
    else:
        from flipstakes.tui.longshot.app import LongShotApp  # loads Textual

        LongShotApp(session, pace).run_to_end()


def ask_table(
    answers: Answers, edition: Edition, seed: int | None, is_plain: bool
) -> SeatedGame | None:
    if is_plain:
        return plain.ask_table(answers, edition, seed)
    from flipstakes.tui.longshot.setup_form import SetupForm

    return SetupForm(answers, edition, seed).run_to_end()
