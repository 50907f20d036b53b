"""The dialog in which a person at a real table types a correction."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static

from flipstakes._session.longshot import CORRECTION_HELP, LongShotSession, parse_correction, schema
from flipstakes._support.text import printable
from flipstakes._support.wording import sentence
from flipstakes.tui.drawing import BAD, heading, prose


class CorrectionForm(ModalScreen[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back to the game")]
    DEFAULT_CSS = """
    CorrectionForm { background: $background; padding: 0 1; }
    CorrectionForm Input { margin: 1 0; }
    """

    def __init__(self, session: LongShotSession) -> None:
        super().__init__()
        self._session = session
        self._problem = Static()

    def compose(self) -> ComposeResult:
        width = self.app.size.width - 2
        title = heading("Correct the table, or carry out a card by hand", width)
        yield Static(Text("\n").join([title, *prose(CORRECTION_HELP, width)]))
        yield Input(placeholder="Type one change, then Enter", compact=True, max_length=200)
        yield self._problem
        yield Footer()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if event.value.strip():
                edits = parse_correction(event.value, self._session.state())
                self._session.act(schema.Correct(edits))
        except ValueError as error:
            self._problem.update(Text(printable(sentence(str(error))), BAD))
        else:
            self.dismiss()
