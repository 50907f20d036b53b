"""Long Shot, full screen."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes._session import Pause, Redo
from flipstakes._session.longshot import LongShotSession, schema
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, heading, prose, wrap
from flipstakes.tui.game_app import GameApp, Page, Panel, footer_keys
from flipstakes.tui.longshot import views, wording
from flipstakes.tui.longshot.correction_form import CorrectionForm
from flipstakes.tui.longshot.walk import Walk

_TRACK_HEIGHT, _MARKET_HEIGHT, _TURN_HEIGHT = 10, 9, 6
_MIN_LOG_WIDTH = 36
_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1}


class LongShotApp(GameApp[LongShotSession, schema.TableState]):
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

    def __init__(self, session: LongShotSession, pace: float) -> None:
        super().__init__(session, pace)
        self.walk = Walk(self.state.menus)
        self._cursor = 0
        self._people = [number for number, seat in enumerate(self.state.seats) if seat.is_person]
        self._shown = next(iter(self._people), 0)
        self._across = 1
        self.message = Text(" ".join(wording.seat_hints(self.state)), BAD)

    # Playing

    def game_changed(self) -> None:
        self.state = state = self.session.state()
        self.walk = Walk(state.menus)
        self._point_at_first()
        if state.player in self._people or not self._people:
            self._shown = state.player

    def take(self, key: str) -> None:
        session, state = self.session, self.state
        match key.split():
            case ["?"]:
                self.push_screen(Page("Long Shot", partial(prose, wording.rules(state))))
            case ["r"] if state.is_table:
                self.push_screen(CorrectionForm(session), lambda _: self.redraw())
            case ["m"]:
                self.push_screen(Page("The market", lambda width: views.market(self.state, width)))
            case ["s"]:
                self.push_screen(Page("Everybody's sheets", self._draw_all_sheets))
            case ["l"]:
                self.push_screen(Page("The log", lambda w: views.log(self.state, w), at_end=True))
            case ["tab" | "shift+tab"]:
                self._shown = (self._shown + (1 if key == "tab" else -1)) % len(state.seats)
            case ["seat", number]:
                self._shown = int(number)
            case ["horse", number]:
                self._click_horse(int(number))
            case ["u"]:
                self.message = Text(wording.undo(session))
            case ["ctrl+r"]:
                session.act(Redo())
            case ["n"] if state.result and not state.is_table:
                session.act(schema.Restart())
            case ["space" | "p"] if state.is_thinking and state.can_pause:
                session.act(Pause())
            case _ if not state.menus:
                self._play(None)  # the session says why nobody may
            case ["a"]:
                session.act(schema.Advise())
                title = f"Advice: {state.question}"
                self.push_screen(Page(title, self._draw_advice, self._follow_advice))
            case _:
                self._steer(key)

    def _play(self, step: str | None) -> None:
        self.session.act(schema.Play(step, self.state.stamp))

    def _steer(self, key: str) -> None:
        choices = self.walk.choices
        if key in _ARROWS:
            self._cursor = (self._cursor + _ARROWS[key]) % len(choices)
        elif key in ("escape", "backspace"):
            self.walk.back()
            self._point_at_first()
        elif chosen := self.walk.press(choices[self._cursor].key if key == "enter" else key):
            self._play(chosen.step)
        else:
            self._point_at_first()

    def _point_at_first(self) -> None:
        allowed = (n for n, choice in enumerate(self.walk.choices) if not choice.refusal)
        self._cursor = next(allowed, 0)

    def _click_horse(self, number: int) -> None:
        """Picks the horse if one is being asked for, and else tells of its card."""
        if any(choice.horse == number for choice in self.walk.choices):
            self._steer(str(number))
        else:
            ability = wording.ability(self.state.horses[number - 1])
            self.message = Text.assemble(views.horse(number), " ", ability)

    # Advice

    def _follow_advice(self, key: str) -> None:
        groups = self.state.advice
        if key.isdecimal() and 1 <= int(key) <= len(groups):
            self.pop_screen()
            self._play(groups[int(key) - 1][0].step)

    def _draw_advice(self, width: int) -> Lines:
        if not self.state.advice:
            return [Text("Playing games out after each action...", QUIET)]
        note = "A number or a click plays that line. Dollars are against doing nothing."
        return [*wrap(note, width), *views.advice(self.state, width)]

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
        state = self.state
        if state.result:
            first = [] if state.is_table else ["New game"]
        else:
            first = ["Pause" if state.can_pause else "Advice"]
        redo, correct = ["Redo"] * state.can_redo, ["Correct"] * state.is_table
        return [*first, "Undo", *redo, *correct, "Market", "Sheets", *["Log"] * (not redo)]

    def arrange(self, width: int, height: int) -> None:
        is_over = bool(self.state.result)
        sheet_width, sheet_height = views.sheet_size(self.state)
        tabs = len(self._draw_seats(width))
        spare = height - _TRACK_HEIGHT - _TURN_HEIGHT - tabs - sheet_height
        has_market = spare >= _MARKET_HEIGHT and not is_over
        spare -= has_market * _MARKET_HEIGHT
        gap = int(spare > 0)
        down = 1 + max(spare - gap, 0) // sheet_height
        most = (width - _MIN_LOG_WIDTH) // (sheet_width + 2)
        self._across = max(min(most, -(-len(self.state.seats) // down)), 1)
        self.query_one("#sheets").styles.width = self._across * (sheet_width + 2) - 2
        self.query_one("#seats").styles.height = tabs
        self.query_one("#seats").styles.margin = (gap, 0, 0, 0)
        self.query_one("#market").display = has_market
        self.query_one("#scores").display = is_over
        for name in ("#seats", "#middle", "#turn"):
            self.query_one(name).display = not is_over

    def _draw_track(self, width: int, height: int) -> Lines:
        return [views.title(self.state, width), *views.track(self.state, width)]

    def _draw_seats(self, width: int) -> Lines:
        return views.seats(self.state, self._shown, width)

    def _draw_market(self, width: int, height: int) -> Lines:
        return [heading("Abilities", width), *views.market(self.state, width, in_full=False)]

    def _draw_sheets(self, width: int, height: int) -> Lines:
        count = len(self.state.seats)
        room = self._across * max(height // views.sheet_size(self.state)[1], 1)
        first = 0 if room >= count else self._shown
        numbers = [(first + offset) % count for offset in range(min(room, count))]
        return views.sheets(self.state, numbers, self._across)

    def _draw_all_sheets(self, width: int) -> Lines:
        state = self.state
        across = max((width + 2) // (views.sheet_size(state)[0] + 2), 1)
        players = [seat for seat in state.seats if not seat.is_rival]
        left = "\n".join(f"{seat.name}\t{wording.bonuses_left(state, seat)}" for seat in players)
        sheets = views.sheets(state, range(len(state.seats)), across)
        return [*sheets, Text(), heading("Bonuses left", width), *prose(left, width)]

    def _draw_log(self, width: int, height: int) -> Lines:
        lines = views.log(self.state, width, max(height - 1, 1))
        welcome = "The richest player wins when three horses have finished. Press ? for the rules."
        welcome += f" {self.state.edition.solo_note}" * self.state.seats[-1].is_rival
        return [heading("Log", width), *(lines or wrap(welcome, width))]

    def _draw_turn(self, width: int, height: int) -> Lines:
        state = self.state
        name = state.seats[state.player].name
        if state.result:  # drawn once more before the scores take its place
            return []
        if state.is_thinking:
            title = "Paused. Space goes on." if state.is_paused else f"{name} is playing..."
            return [heading(title, width), *wrap(self._notice(), width)]
        question = Text.assemble((name, ACCENT), f": {self.walk.question}")
        choices = self.walk.choices
        buttons = views.choices(choices, self._cursor, len(self.walk.path) > 1, width)
        pointed = choices[self._cursor]
        about = self._notice() or Text(pointed.refusal or pointed.about, QUIET)
        return [heading(question, width), *buttons, *wrap(about, width)]

    def _draw_scores(self, width: int, height: int) -> Lines:
        if not (result := self.state.result):
            return []
        verdict = heading(Text(result.verdict, ACCENT), width)
        note = self._notice() or Text(result.podium, QUIET)
        return [Text(), verdict, *views.scores(result, width), *wrap(note, width)]

    def _notice(self) -> Text:
        return self.message or Text(self.session.save_error, BAD)
