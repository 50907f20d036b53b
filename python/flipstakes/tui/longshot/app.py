"""Long Shot, full screen."""

import time
from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes import longshot
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, button, heading, prose, wrap
from flipstakes.tui.lines import sentence
from flipstakes.tui.longshot import views, words
from flipstakes.tui.longshot.menu import Menu
from flipstakes.tui.longshot.sitting import Sitting
from flipstakes.tui.shell import Page, Panel, Shell
from flipstakes.tui.thinker import Job

_TRACK_HEIGHT, _MARKET_HEIGHT, _TURN_HEIGHT = 10, 9, 6
_MIN_LOG_WIDTH = 36
_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1}


class LongShotApp(Shell):
    TITLE = "Long Shot"
    CSS = f"""{Shell.CSS}
    #track {{ height: {_TRACK_HEIGHT}; }}
    #market {{ height: {_MARKET_HEIGHT}; }}
    #turn {{ height: {_TURN_HEIGHT}; }}
    #middle, #scores {{ height: 1fr; }}
    #log {{ width: 1fr; margin-left: 2; }}
    """

    def __init__(self, sitting: Sitting, pace: float, advice_seconds: float) -> None:
        super().__init__()
        self.sitting = sitting
        self.menu = Menu(sitting.game, sitting.is_table)
        self._pace, self._advice_seconds = pace, advice_seconds
        self._bots, self._adviser = self.thinker(), self.thinker()
        self._advice: list[longshot.Advice] = []
        self._cursor = 0
        self._shown = next(iter(sitting.people), 0)
        self._is_paused = False
        self._across = 1

    @property
    def game(self) -> longshot.Game:
        return self.sitting.game

    # Playing

    def proceed(self) -> None:
        sitting, game = self.sitting, self.game
        self._bots.cancel()
        self._adviser.cancel()
        self._advice = []
        self.menu = Menu(game, sitting.is_table)
        self._point_at_first()
        if game.player in sitting.people or not sitting.people:
            self._shown = game.player
        if sitting.waits_for_bot and not self._is_paused:
            position, due = game.copy(), time.monotonic() + self._pace

            def think(job: Job) -> longshot.Action | None:
                step = sitting.choose(position)
                job.pause(due - time.monotonic())
                return step

            self._bots.start(think, self._play)

    def halt(self) -> None:
        self._is_paused = self.sitting.waits_for_bot

    def _play(self, step: longshot.Action | str | None) -> None:
        self.sitting.play(step)
        self.proceed()

    def take(self, key: str) -> None:
        sitting, game, names = self.sitting, self.game, self.sitting.names
        match key.split():
            case ["?"]:
                self.open(Page("Long Shot", lambda width: prose(words.rules(game.edition), width)))
            case ["m"]:
                self.open(Page("The market", lambda width: views.market(game, names, width)))
            case ["s"]:
                self.open(Page("Everybody's sheets", self._draw_all_sheets))
            case ["l"]:
                self.open(Page("The log", lambda width: views.log(game, names, width)), at_end=True)
            case ["tab" | "shift+tab"]:
                self._shown = (self._shown + (1 if key == "tab" else -1)) % game.players
            case ["seat", number]:
                self._shown = int(number)
            case ["horse", number]:
                self._click_horse(int(number))
            case ["u"]:
                undone = sitting.undo()
                self.message = Text(f"Undone. {undone}.")
                self.proceed()
            case ["n"] if game.is_over() and not sitting.is_table:
                sitting.start_again()
                self.proceed()
            case _ if game.is_over():
                raise ValueError("the game is over")
            case ["space" | "p"] if sitting.waits_for_bot and self._can_pause:
                self._is_paused = not self._is_paused
                self.proceed()
            case _ if sitting.waits_for_bot:
                self.message = Text(f"Wait for {names[game.player]}.", QUIET)
            case ["a"]:
                self._ask_advice()
            case _:
                self._steer(key)

    @property
    def _can_pause(self) -> bool:
        return self._is_paused or not self.sitting.people

    def _steer(self, key: str) -> None:
        choices = self.menu.choices()
        if key in _ARROWS:
            self._cursor = (self._cursor + _ARROWS[key]) % len(choices)
        elif key in ("escape", "backspace"):
            del self.menu.typed[-1:]
            self._point_at_first()
        elif steps := self.menu.press(choices[self._cursor].key if key == "enter" else key):
            self._play(*steps)
        else:
            self._point_at_first()

    def _point_at_first(self) -> None:
        allowed = (n for n, choice in enumerate(self.menu.choices()) if choice.is_allowed)
        self._cursor = next(allowed, 0)

    def _click_horse(self, number: int) -> None:
        """Picks the horse if one is being asked for, and else tells of its card."""
        is_asked = any(choice.label == f"Horse {number}" for choice in self.menu.choices())
        if is_asked and not self.sitting.waits_for_bot:
            self._steer(str(number))
        else:
            card = self.game.cards[number - 1]
            self.message = Text.assemble(views.horse(number), " ", words.ability(card))

    # Advice

    def _ask_advice(self) -> None:
        if self.game.needs_roll():
            raise ValueError("there is nothing to decide until the dice are rolled")
        if not self._advice:
            position = self.game.copy()
            self._adviser.start(
                lambda job: longshot.advise(position, time=self._advice_seconds), self._advised
            )
        title = f"Advice: {self.game.prompt.text}"
        self.open(Page(title, self._draw_advice, self._follow_advice))

    def _advised(self, advice: list[longshot.Advice]) -> None:
        self._advice = advice

    def _follow_advice(self, key: str) -> None:
        if key.isdecimal() and 1 <= int(key) <= len(self._advice):
            self.open(None)
            self._play(self._advice[int(key) - 1].action)

    def _draw_advice(self, width: int) -> Lines:
        if not self._advice:
            return [Text("Playing games out after each action...", QUIET)]
        note = "A number or a click plays that line. Chances within their ± are a toss-up."
        return [*wrap(note, width), *views.advice(self._advice, self.menu, width)]

    # Drawing

    def panels(self) -> ComposeResult:
        sitting = self.sitting
        yield Panel("track", self._draw_track)
        yield Panel("market", self._draw_market)
        yield Panel("seats", lambda w, _: views.seats(self.game, sitting.names, self._shown, w))
        yield Horizontal(
            Panel("sheets", self._draw_sheets), Panel("log", self._draw_log), id="middle"
        )
        yield Panel("turn", self._draw_turn)
        yield Panel("scores", self._draw_scores)

    def buttons(self) -> Iterator[Text]:
        if not self.game.is_over():
            yield button("a", "Advice") if self.sitting.people else button("p", "Pause")
        elif not self.sitting.is_table:
            yield button("n", "New game")
        yield from (button("u", "Undo"), button("m", "Market"), button("s", "Sheets"))
        yield button("l", "Log")

    def arrange(self, width: int, height: int) -> None:
        game, is_over = self.game, self.game.is_over()
        sheet_width, sheet_height = views.sheet_size(game)
        tabs = len(views.seats(game, self.sitting.names, self._shown, width))
        spare = height - _TRACK_HEIGHT - _TURN_HEIGHT - tabs - sheet_height
        has_market = spare >= _MARKET_HEIGHT and not is_over
        spare -= has_market * _MARKET_HEIGHT
        gap = int(spare > 0)
        down = 1 + max(spare - gap, 0) // sheet_height
        most = (width - _MIN_LOG_WIDTH) // (sheet_width + 2)
        self._across = max(min(most, -(-game.players // down)), 1)
        self.query_one("#sheets").styles.width = self._across * (sheet_width + 2) - 2
        self.query_one("#seats").styles.height = tabs
        self.query_one("#seats").styles.margin = (gap, 0, 0, 0)
        self.query_one("#market").display = has_market
        self.query_one("#scores").display = is_over
        for name in ("#seats", "#middle", "#turn"):
            self.query_one(name).display = not is_over

    def _draw_track(self, width: int, height: int) -> Lines:
        title = views.title(self.game, self.sitting.is_table, width)
        return [title, *views.track(self.game, self.sitting.names, width)]

    def _draw_market(self, width: int, height: int) -> Lines:
        cards = views.market(self.game, self.sitting.names, width, in_full=False)
        return [heading("Abilities", width), *cards]

    def _draw_sheets(self, width: int, height: int) -> Lines:
        count = self.game.players
        room = self._across * max(height // views.sheet_size(self.game)[1], 1)
        first = 0 if room >= count else self._shown
        numbers = [(first + offset) % count for offset in range(min(room, count))]
        return views.sheets(self.game, self.sitting.names, numbers, self._across)

    def _draw_all_sheets(self, width: int) -> Lines:
        game, names = self.game, self.sitting.names
        across = max((width + 2) // (views.sheet_size(game)[0] + 2), 1)
        left = "\n".join(f"{name}\t{words.bonuses_left(game, n)}" for n, name in enumerate(names))
        sheets = views.sheets(game, names, range(game.players), across)
        return [*sheets, Text(), heading("Bonuses left", width), *prose(left, width)]

    def _draw_log(self, width: int, height: int) -> Lines:
        lines = views.log(self.game, self.sitting.names, width, max(height - 1, 1))
        welcome = "The richest player wins when three horses have finished. Press ? for the rules."
        return [heading("Log", width), *(lines or wrap(welcome, width))]

    def _draw_turn(self, width: int, height: int) -> Lines:
        game, name = self.game, self.sitting.names[self.game.player]
        if game.is_over():  # drawn once more before the scores take its place
            return []
        if self.sitting.waits_for_bot:
            state = "Paused. Space goes on." if self._is_paused else f"{name} is playing..."
            return [heading(state, width), *wrap(self._notice(), width)]
        due = game.prompt.bonuses_due
        more = f" ({due} more {'bonus' if due == 1 else 'bonuses'} to come)" if due else ""
        question = Text.assemble((name, ACCENT), f": {self.menu.question}{more}")
        choices = self.menu.choices()
        buttons = views.choices(choices, self._cursor, bool(self.menu.typed), width)
        about = self._notice() or Text(choices[self._cursor].about, QUIET)
        return [heading(question, width), *buttons, *wrap(about, width)]

    def _draw_scores(self, width: int, height: int) -> Lines:
        game, names = self.game, self.sitting.names
        if not game.is_over():
            return []
        verdict = heading(Text(words.verdict(game, names), ACCENT), width)
        note = self._notice() or Text(sentence(words.podium(game)), QUIET)
        return [Text(), verdict, *views.scores(game, names, width), *wrap(note, width)]

    def _notice(self) -> Text:
        return self.message or Text(self.sitting.file.trouble, BAD)
