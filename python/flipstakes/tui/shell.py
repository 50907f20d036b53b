"""The frame of both full-screen games: panels, pages, keys, clicks, thinking and leaving."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import ClassVar, NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from flipstakes._support.text import printable
from flipstakes.tui.drawing import BAD, Lines, button, flow, heading
from flipstakes.tui.lines import sentence
from flipstakes.tui.thinker import Thinker

T = TypeVar("T")

MIN_WIDTH, MIN_HEIGHT = 80, 24
_INTERRUPTED, _TERMINATED = 130, 143


class Terminal(App[T]):
    """An app that honours `NO_COLOR`, and gives the terminal back however it is stopped."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self) -> None:
        self.has_colour = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not self.has_colour)
        if not self.has_colour:
            self.theme = "ansi-dark"

    def sit(self) -> T | None:
        """Runs the app. Ctrl-C ends it with a `KeyboardInterrupt`, as in any other command."""
        result = self.run()
        if self.return_code == _INTERRUPTED:
            raise KeyboardInterrupt
        if self.return_code:
            raise SystemExit(self.return_code)
        return result

    def on_mount(self) -> None:
        if os.name == "posix" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGINT, self.action_interrupt)
            loop.add_signal_handler(signal.SIGTERM, self.exit, None, _TERMINATED)

    def action_interrupt(self) -> None:
        self.exit(return_code=_INTERRUPTED)


class Panel(Widget):
    """Shows what a function draws for the panel's width and height."""

    DEFAULT_CSS = "Panel { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, name: str, draw: Callable[[int, int], Lines]) -> None:
        super().__init__(id=name)
        self._draw = draw

    def render(self) -> Text:
        return Text("\n").join(self._draw(*self.size))


class Page(NamedTuple):
    """Something to read, which covers the game until it is closed."""

    title: str
    draw: Callable[[int], Lines]
    choose: Callable[[str], None] = lambda key: None
    """Takes the keys that neither scroll nor close the page."""


class Shell(Terminal[None]):
    """A game gives its panels and buttons, and takes keys. A click is the key under the pointer."""

    AUTO_FOCUS = None
    CSS = """
    Screen { padding-left: 1; overflow: hidden; }
    #game, #page { height: 1fr; }
    #game { margin-right: 1; }
    #page { display: none; scrollbar-size-vertical: 1; }
    #reading { text-wrap: nowrap; text-overflow: clip; }
    #keys { height: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self.message = Text()
        """An answer to the last key. The next key clears it."""
        self._thinkers: list[Thinker] = []

    # What a game provides

    def panels(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> Iterable[Text]:
        raise NotImplementedError

    def arrange(self, width: int, height: int) -> None:
        """Sizes the panels for the room that there is."""

    def take(self, key: str) -> None:
        """Acts on a key. A `ValueError` is shown to the player."""
        raise NotImplementedError

    def proceed(self) -> None:
        """Starts whatever thinking the state of the game calls for."""

    def halt(self) -> None:
        """Some thinking has failed."""

    # What a game uses

    def thinker(self, stop: Callable[[], None] = lambda: None) -> Thinker:
        self._thinkers.append(Thinker(self._post, self._fail, stop))
        return self._thinkers[-1]

    def open(self, page: Page | None, *, at_end: bool = False) -> None:
        self.page = page
        self.query_one("#game").display = page is None
        scroller = self.query_one("#page")
        scroller.display = page is not None
        (scroller.scroll_end if at_end else scroller.scroll_home)(animate=False)

    def redraw(self) -> None:
        if not self.is_running or not self.query("#keys"):
            return
        width, height = self.size.width - 2, self.size.height - 1
        self.arrange(width, height)
        if self.page:
            lines = [heading(self.page.title, width), *self.page.draw(width)]
            self.query_one("#reading", Static).update(Text("\n").join(lines))
        for panel in self.query(Panel):
            panel.refresh()

    def complain(self, error: object) -> None:
        self.message = Text(printable(sentence(error)), BAD)

    # Textual's side

    def compose(self) -> ComposeResult:
        yield Vertical(*self.panels(), id="game")
        yield VerticalScroll(Static(id="reading"), id="page", can_focus=False)
        yield Panel("keys", self._draw_keys)

    def on_mount(self) -> None:
        self._home = asyncio.get_running_loop()
        self.proceed()
        self.redraw()

    def on_unmount(self) -> None:
        for thinker in self._thinkers:
            thinker.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        is_character = event.is_printable and event.key != "space"
        self._press(str(event.character).lower() if is_character else event.key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self._press(key)

    def _press(self, key: str) -> None:
        self.message = Text()
        try:
            if self.page:
                self._read(self.page, key)
            elif key == "q":
                self.exit()
            else:
                self.take(key)
        except ValueError as error:
            self.complain(error)
        self.redraw()

    def _read(self, page: Page, key: str) -> None:
        scroller = self.query_one("#page")
        leap = scroller.size.height - 1
        if rows := {"up": -1, "down": 1, "pageup": -leap, "pagedown": leap}.get(key):
            scroller.scroll_relative(y=rows, animate=False)
        elif key in ("escape", "enter", "space", "backspace", "q", "?"):
            self.open(None)
        else:
            page.choose(key)

    def _draw_keys(self, width: int, height: int) -> Lines:
        if self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT:
            return [Text(f"Enlarge the window to {MIN_WIDTH} x {MIN_HEIGHT}, or use --plain.", BAD)]
        if self.page:
            back = button("escape", "Back to the game", "Esc")
            return flow([back, button("pageup", "Up", "↑"), button("pagedown", "Down", "↓")], width)
        return flow([*self.buttons(), button("?", "Rules"), button("q", "Quit")], width)

    def _post(self, call: Callable[[], None]) -> None:
        def deliver() -> None:
            call()
            self.redraw()

        with suppress(RuntimeError):  # the loop has closed
            self._home.call_soon_threadsafe(self.call_later, deliver)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ValueError | RuntimeError | OSError | MemoryError):
            raise error
        self.complain(error)
        self.halt()
