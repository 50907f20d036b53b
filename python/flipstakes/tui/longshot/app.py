"""Long Shot, full screen."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes import longshot
from flipstakes._session.longshot import LongShotSession, Menu, grouped, sentences
from flipstakes._support.text import sentence
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, heading, prose, wrap
from flipstakes.tui.game_app import GameApp, Page, Panel, footer_keys
from flipstakes.tui.longshot import views
from flipstakes.tui.longshot.correction_form import CorrectionForm

_TRACK_HEIGHT, _MARKET_HEIGHT, _TURN_HEIGHT = 10, 9, 6
_MIN_LOG_WIDTH = 36
_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1}


class LongShotApp(GameApp[LongShotSession]):
    TITLE = "Long Shot"
    CSS = f"""{GameApp.CSS}
    #track {{ height: {_TRACK_HEIGHT}; }}
    #market {{ height: {_MARKET_HEIGHT}; }}
    #turn {{ height: {_TURN_HEIGHT}; }}
    #middle, #scores {{ height: 1fr; }}
    #log {{ width: 1fr; margin-left: 2; }}
    """

    BINDINGS = footer_keys(
        {"Advice": "a", "Pause": "p", "New game": "n", "Undo": "u", "Redo": "ctrl+r"}
        | {"Correct": "r", "Market": "m", "Sheets": "s", "Log": "l", "Rules": "?", "Quit": "q"}
    )

    def __init__(self, session: LongShotSession, pace: float, advice_seconds: float) -> None:
        super().__init__(session, pace)
        self.menu = Menu(session.game, session.is_table)
        self._advice_seconds = advice_seconds
        self._cursor = 0
        self._shown = next(iter(session.people), 0)
        self._across = 1
        self.message = Text(" ".join(session.seat_hints), BAD)

    @property
    def game(self) -> longshot.Game:
        return self.session.game

    @property
    def names(self) -> list[str]:
        return sentences.sheet_names(self.game, self.session.names)

    # Playing

    def game_changed(self) -> None:
        session, game = self.session, self.game
        self.menu = Menu(game, session.is_table)
        self._point_at_first()
        if game.player in session.people or not session.people:
            self._shown = game.player

    def take(self, key: str) -> None:
        session, game, names = self.session, self.game, self.names
        match key.split():
            case ["?"]:
                self.push_screen(Page("Long Shot", self._draw_rules))
            case ["r"] if session.is_table:
                self.push_screen(CorrectionForm(session), lambda _: self.redraw())
            case ["m"]:
                self.push_screen(Page("The market", lambda width: views.market(game, names, width)))
            case ["s"]:
                self.push_screen(Page("Everybody's sheets", self._draw_all_sheets))
            case ["l"]:
                self.push_screen(
                    Page("The log", lambda width: views.log(game, names, width), at_end=True)
                )
            case ["tab" | "shift+tab"]:
                self._shown = (self._shown + (1 if key == "tab" else -1)) % len(names)
            case ["seat", number]:
                self._shown = int(number)
            case ["horse", number]:
                self._click_horse(int(number))
            case ["u"]:
                self.message = Text(f"Undone. {session.undo()}.")
            case ["ctrl+r"]:
                session.redo()
            case ["n"] if game.is_over() and not session.is_table:
                session.start_again()
            case _ if game.is_over():
                raise ValueError("the game is over")
            case ["space" | "p"] if session.waits_for_computer and self._can_pause:
                session.toggle_pause()
            case _ if session.waits_for_computer:
                self.message = Text(f"Wait for {names[game.player]}.", QUIET)
            case ["a"]:
                session.ask_advice(self._advice_seconds)
                title = f"Advice: {game.prompt.text}"
                self.push_screen(Page(title, self._draw_advice, self._follow_advice))
            case _:
                self._steer(key)

    @property
    def _can_pause(self) -> bool:
        return self.session.is_paused or not self.session.people

    def _steer(self, key: str) -> None:
        choices = self.menu.choices()
        if key in _ARROWS:
            self._cursor = (self._cursor + _ARROWS[key]) % len(choices)
        elif key in ("escape", "backspace"):
            del self.menu.typed[-1:]
            self._point_at_first()
        elif steps := self.menu.press(choices[self._cursor].key if key == "enter" else key):
            self.session.play(*steps)
        else:
            self._point_at_first()

    def _point_at_first(self) -> None:
        allowed = (n for n, choice in enumerate(self.menu.choices()) if choice.is_allowed)
        self._cursor = next(allowed, 0)

    def _click_horse(self, number: int) -> None:
        """Picks the horse if one is being asked for, and else tells of its card."""
        is_asked = any(choice.horse == number for choice in self.menu.choices())
        if is_asked and not self.session.waits_for_computer:
            self._steer(str(number))
        else:
            card = self.game.cards[number - 1]
            self.message = Text.assemble(views.horse(number), " ", sentences.ability(card))

    # Advice

    def _follow_advice(self, key: str) -> None:
        groups = grouped(self.session.advice)
        if key.isdecimal() and 1 <= int(key) <= len(groups):
            self.pop_screen()
            self.session.play(groups[int(key) - 1][0].action)

    def _draw_advice(self, width: int) -> Lines:
        if not self.session.advice:
            return [Text("Playing games out after each action...", QUIET)]
        note = "A number or a click plays that line. Dollars are against doing nothing."
        return [*wrap(note, width), *views.advice(self.session.advice, self.menu, width)]

    # Drawing

    def panels(self) -> ComposeResult:
        yield Panel("track", self._draw_track)
        yield Panel("market", self._draw_market)
        yield Panel("seats", lambda w, _: self._draw_seats(w))
        yield Horizontal(
            Panel("sheets", self._draw_sheets), Panel("log", self._draw_log), id="middle"
        )
        yield Panel("turn", self._draw_turn)
        yield Panel("scores", self._draw_scores)

    def offered(self) -> list[str]:
        if self.game.is_over():
            first = [] if self.session.is_table else ["New game"]
        else:
            first = ["Advice" if self.session.people else "Pause"]
        redo, correct = ["Redo"] * self.session.can_redo, ["Correct"] * self.session.is_table
        return [*first, "Undo", *redo, *correct, "Market", "Sheets", *["Log"] * (not redo)]

    def arrange(self, width: int, height: int) -> None:
        game, is_over = self.game, self.game.is_over()
        sheet_width, sheet_height = views.sheet_size(game)
        tabs = len(self._draw_seats(width))
        spare = height - _TRACK_HEIGHT - _TURN_HEIGHT - tabs - sheet_height
        has_market = spare >= _MARKET_HEIGHT and not is_over
        spare -= has_market * _MARKET_HEIGHT
        gap = int(spare > 0)
        down = 1 + max(spare - gap, 0) // sheet_height
        most = (width - _MIN_LOG_WIDTH) // (sheet_width + 2)
        self._across = max(min(most, -(-len(self.names) // down)), 1)
        self.query_one("#sheets").styles.width = self._across * (sheet_width + 2) - 2
        self.query_one("#seats").styles.height = tabs
        self.query_one("#seats").styles.margin = (gap, 0, 0, 0)
        self.query_one("#market").display = has_market
        self.query_one("#scores").display = is_over
        for name in ("#seats", "#middle", "#turn"):
            self.query_one(name).display = not is_over

    def _draw_track(self, width: int, height: int) -> Lines:
        title = views.title(self.game, self.session.is_table, width)
        return [title, *views.track(self.game, self.session.outlook, self.names, width)]

    def _draw_seats(self, width: int) -> Lines:
        return views.seats(self.game, self.session.outlook, self.names, self._shown, width)

    def _draw_rules(self, width: int) -> Lines:
        lines = prose(sentences.rules(self.game.edition), width)
        if self.game.rival:
            lines += [
                heading("Solo", width),
                *prose(sentences.solo_rules(self.game.edition), width),
            ]
        return lines

    def _draw_market(self, width: int, height: int) -> Lines:
        cards = views.market(self.game, self.names, width, in_full=False)
        return [heading("Abilities", width), *cards]

    def _draw_sheets(self, width: int, height: int) -> Lines:
        count = len(self.names)
        room = self._across * max(height // views.sheet_size(self.game)[1], 1)
        first = 0 if room >= count else self._shown
        numbers = [(first + offset) % count for offset in range(min(room, count))]
        return views.sheets(self.game, self.names, numbers, self._across)

    def _draw_all_sheets(self, width: int) -> Lines:
        game, names = self.game, self.names
        across = max((width + 2) // (views.sheet_size(game)[0] + 2), 1)
        left = "\n".join(
            f"{name}\t{sentences.bonuses_left(game, n)}"
            for n, name in enumerate(self.session.names)
        )
        sheets = views.sheets(game, names, range(len(names)), across)
        return [*sheets, Text(), heading("Bonuses left", width), *prose(left, width)]

    def _draw_log(self, width: int, height: int) -> Lines:
        lines = views.log(self.game, self.names, width, max(height - 1, 1))
        welcome = "The richest player wins when three horses have finished. Press ? for the rules."
        welcome += f" {sentences.solo_label(self.game.edition)}" * (self.game.players == 1)
        return [heading("Log", width), *(lines or wrap(welcome, width))]

    def _draw_turn(self, width: int, height: int) -> Lines:
        game, name = self.game, self.names[self.game.player]
        if game.is_over():  # drawn once more before the scores take its place
            return []
        if self.session.waits_for_computer:
            state = "Paused. Space goes on." if self.session.is_paused else f"{name} is playing..."
            return [heading(state, width), *wrap(self._notice(), width)]
        due = game.prompt.bonuses_due
        more = f" ({due} more {'bonus' if due == 1 else 'bonuses'} to come)" if due else ""
        question = Text.assemble((name, ACCENT), f": {self.menu.question}{more}")
        choices = self.menu.choices()
        buttons = views.choices(choices, self._cursor, bool(self.menu.typed), width)
        about = self._notice() or Text(choices[self._cursor].about, QUIET)
        return [heading(question, width), *buttons, *wrap(about, width)]

    def _draw_scores(self, width: int, height: int) -> Lines:
        game, names = self.game, self.names
        if not game.is_over():
            return []
        verdict = heading(Text(sentences.verdict(game, names), ACCENT), width)
        note = self._notice() or Text(sentence(sentences.podium(game)), QUIET)
        return [Text(), verdict, *views.scores(game, names, width), *wrap(note, width)]

    def _notice(self) -> Text:
        return self.message or Text(self.session.save_error, BAD)
