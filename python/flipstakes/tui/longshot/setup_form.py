"""The full-screen form that asks what lies on a real table."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Input, Label, Static

from flipstakes._session.longshot import (
    MAX_SEATS,
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    SeatedGame,
    grid_lines,
    market_hint,
    setup_help,
)
from flipstakes._support.text import printable
from flipstakes._support.wording import sentence
from flipstakes.longshot import Edition
from flipstakes.tui.drawing import ACCENT, BAD, QUIET
from flipstakes.tui.game_app import TerminalApp


class SetupForm(TerminalApp[SeatedGame]):
    TITLE = "Long Shot"
    AUTO_FOCUS = "#seat0"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "focus_next"),
        Binding("up", "focus_previous"),
        Binding("escape", "quit"),
    ]
    CSS = """
    Screen { padding: 0 1; }
    Horizontal { height: auto; }
    Label { width: 12; }
    Input { width: 1fr; }
    #about { width: 1fr; }
    #grid { width: auto; margin-left: 2; }
    #problem { height: 2; }
    #start { margin-right: 2; }
    """

    def __init__(self, answers: Answers, edition: Edition, seed: int | None) -> None:
        super().__init__()
        self._answers, self._edition, self._seed = answers, edition, seed
        self._seats = 1 if answers.is_solo else MAX_SEATS

    def compose(self) -> ComposeResult:
        about = Text.assemble(
            ("What lies on your table?\n", ACCENT),
            "Give each player's name, crossed-off cells and bets, clockwise:\n",
            (f"  {SEAT_EXAMPLE}\n", "bold"),
            "In a race under way, add what each has, and has used up:\n",
            (f"  {UNDER_WAY_EXAMPLE}", "bold"),
        )
        grid = Text("\n".join(grid_lines(self._edition)))
        yield Horizontal(Static(about, id="about"), Static(grid, id="grid"))
        sets = market_hint(self._edition)
        yield self._row("cards", "Market", self._answers.cards, sets)
        for number in range(self._seats):
            given = self._answers.seats[number : number + 1]
            yield self._row(f"seat{number}", f"Player {number + 1}", "".join(given), "")
        yield Static(Text("Only for a race under way:", QUIET))
        for name, (label, hint) in RACE_QUESTIONS.items():
            yield self._row(name, label, "", hint)
        yield Static(id="problem")
        keys = "Enter: next line, or start from an empty one   Esc: quit"
        start = Button("Start", "primary", id="start", compact=True)
        yield Horizontal(start, Static(Text(keys, QUIET)))

    def _row(self, name: str, label: str, value: str, hint: str) -> Horizontal:
        entry = Input(printable(value), printable(hint), id=name, compact=True, max_length=500)
        entry.select_on_focus = False
        return Horizontal(Label(label), entry)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if told := setup_help(self._edition, event.value):
            event.input.clear()
            self.query_one("#problem", Static).update(
                Text(printable(told[event.input.id != "cards"]))
            )
        elif event.value.strip() or event.input.id == "cards":
            self.action_focus_next()
        else:
            self._start()

    def on_button_pressed(self) -> None:
        self._start()

    def _start(self) -> None:
        typed = {entry.id: entry.value for entry in self.query(Input)}
        seats = [typed[f"seat{number}"] for number in range(self._seats)]
        race = {name: typed[name] for name in RACE_QUESTIONS}
        answers = Answers(
            typed["cards"], seats, race, self._answers.is_solo, self._answers.difficulty
        )
        try:
            self.exit(answers.table(self._edition, self._seed))
        except ValueError as error:
            self.query_one("#problem", Static).update(Text(printable(sentence(str(error))), BAD))
