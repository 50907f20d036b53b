"""The frame of both full-screen games: panels, pages, the footer, keys, clicks and leaving."""

import asyncio
import os
import signal
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Footer, Static

from flipstakes._session import Session
from flipstakes._support.text import printable
from flipstakes._support.wording import sentence
from flipstakes.tui.drawing import BAD, Lines, heading

T = TypeVar("T")
S = TypeVar("S", bound=Session[Any, Any, Any])
StateT = TypeVar("StateT")

MIN_WIDTH, MIN_HEIGHT = 80, 24
_INTERRUPTED, _TERMINATED = 130, 143


class TerminalApp(App[T]):
    """An app that honours `NO_COLOR`, and gives the terminal back however it is stopped."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    def __init__(self) -> None:
        self.has_colour = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not self.has_colour)
        if not self.has_colour:
            self.theme = "ansi-dark"

    def run_to_end(self) -> T | None:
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


def footer_keys(labels: dict[str, str]) -> list[BindingType]:
    """Each label's key. A click in the footer presses the key, and `GameApp.on_key` takes it."""
    return [Binding(key, f"offer({label!r})", label) for label, key in labels.items()]


class Page(ModalScreen[None]):
    """Something to read, which covers the game. `choose` takes the keys that it has no use for."""

    BINDINGS = footer_keys({"Back to the game": "escape", "Up": "pageup", "Down": "pagedown"})
    DEFAULT_CSS = """
    Page { background: $background; }
    Page VerticalScroll { padding-left: 1; scrollbar-size-vertical: 1; }
    Page Static { text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(
        self,
        title: str,
        draw: Callable[[int], Lines],
        choose: Callable[[str], None] = lambda key: None,
        at_end: bool = False,
    ) -> None:
        super().__init__()
        self._title, self._draw, self._choose, self._at_end = title, draw, choose, at_end
        self._text = Static()
        self._scroller = VerticalScroll(self._text, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._scroller
        yield Footer()

    def on_mount(self) -> None:
        self.redraw()
        if self._at_end:
            self._scroller.scroll_end(animate=False)

    def redraw(self) -> None:
        width = self.app.size.width - 2
        self._text.update(Text("\n").join([heading(self._title, width), *self._draw(width)]))

    def take(self, key: str) -> None:
        leap = self._scroller.size.height - 1
        if rows := {"up": -1, "down": 1, "pageup": -leap, "pagedown": leap}.get(key):
            self._scroller.scroll_relative(y=rows, animate=False)
        elif key in ("escape", "enter", "space", "backspace", "q", "?"):
            self.app.pop_screen()
        else:
            self._choose(key)


class GameApp(TerminalApp[None], Generic[S, StateT]):
    """A view of a session. A game gives its panels and takes keys; a click is the key under it."""

    AUTO_FOCUS = None
    CSS = """
    Screen { overflow: hidden; }
    #game { height: 1fr; margin: 0 1; }
    #too-small { dock: bottom; height: 1; }
    """

    def __init__(self, session: S, pace: float) -> None:
        super().__init__()
        self.session = session
        self.state: StateT = session.state()
        self.message = Text()
        """An answer to the last key. The next key clears it."""
        self._pace = pace
        self._offered: Collection[str] = ()

    # What a game provides

    def panels(self) -> ComposeResult:
        raise NotImplementedError

    def offered(self) -> Collection[str]:
        """The labels of those of its `footer_keys` that are of use now."""
        raise NotImplementedError

    def arrange(self, width: int, height: int) -> None:
        """Sizes the panels for the room that there is."""

    def take(self, key: str) -> None:
        """Acts on a key. A `ValueError` is shown to the player."""
        raise NotImplementedError

    def game_changed(self) -> None:
        """Forgets whatever was half typed or picked in the last position."""

    # What a game uses

    def redraw(self) -> None:
        self.state = self.session.state()
        if not self.is_running or not self.query("#game"):
            return
        self.arrange(self.size.width - 2, self.size.height - 1)
        is_small = self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT
        self.query_one("#too-small").display = is_small
        self.query_one(Footer).display = not is_small
        if isinstance(self.screen, Page):
            self.screen.redraw()
        elif (offered := [*self.offered(), "Rules", "Quit"]) != self._offered:
            self._offered = offered
            self.refresh_bindings()
        for panel in self.query(Panel):
            panel.refresh()

    def complain(self, error: object) -> None:
        self.message = Text(printable(sentence(str(error))), BAD)

    # The session's side

    def post(self, call: Callable[[], None]) -> None:
        def deliver() -> None:
            call()
            self.redraw()

        with suppress(RuntimeError):  # the loop has closed
            self._home.call_soon_threadsafe(self.call_later, deliver)

    def thinking_failed(self, error: Exception) -> None:
        if not isinstance(error, ValueError | RuntimeError | OSError | MemoryError):
            raise error
        self.complain(error)

    # Textual's side

    def compose(self) -> ComposeResult:
        yield Vertical(*self.panels(), id="game")
        advice = f"Enlarge the window to {MIN_WIDTH} x {MIN_HEIGHT}, or use --plain."
        yield Static(Text(advice, BAD), id="too-small")
        yield Footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "offer" or parameters[0] in self._offered

    def on_mount(self) -> None:
        self._home = asyncio.get_running_loop()
        self.session.attach(self, self._pace)
        self.redraw()

    def on_unmount(self) -> None:
        self.session.detach()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_key(self, event: events.Key) -> None:
        """Every key comes here, so that one typed ahead goes to the screen that is open by then."""
        if self.focused:  # a field of a form is being typed in
            return
        event.prevent_default()
        is_character = event.is_printable and event.key != "space"
        key = str(event.character).lower() if is_character else event.key
        self._press("?" if key == "question_mark" else key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self._press(key)

    def _press(self, key: str) -> None:
        self.message = Text()
        try:
            if isinstance(self.screen, Page):
                self.screen.take(key)
            elif key == "q":
                self.exit()
            else:
                self.take(key)
        except ValueError as error:
            self.complain(error)
        self.redraw()
