"""Somebody who sits at an app: reads its screen, types and clicks, and waits on what it shows."""

import asyncio
import re
import time

import pytest
from textual import events

PATIENCE = 120


class User:
    def __init__(self, pilot):
        self.app, self._pilot = pilot.app, pilot
        self._presses = asyncio.Queue()
        if press := getattr(self.app, "_press", None):
            self.app._press = lambda key: self._presses.put_nowait(press(key))

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    async def type(self, keys):
        """Returns when the game has taken the keys, however long that is."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await asyncio.wait_for(self._presses.get(), PATIENCE)

    async def fill(self, name, keys):
        """Types into a field of a form, once the field has the focus."""
        await self.waits_for(lambda: self.app.focused.id == name)
        await self._pilot.press(*keys.split())

    async def click_at(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await asyncio.wait_for(self._presses.get(), PATIENCE)

    async def click(self, text):
        """On the lowest line that shows it, once one does."""
        await self.sees(re.escape(text))
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        await self.click_at(line.index(text), y)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))

    async def resize(self, width, height):
        await self._pilot.resize_terminal(width, height)

    async def sees(self, pattern):
        return await self.waits_for(lambda: re.search(pattern, self.screen))

    async def waits_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            await asyncio.sleep(0.005)
            if found := condition():
                return found
            assert time.monotonic() < deadline, self.screen


@pytest.fixture
def sit():
    """`sit(app, script)` runs `await script(user)` at an 80 x 24 screen."""

    def run(app, script):
        async def session():
            async with app.run_test(size=(80, 24)) as pilot:
                await script(User(pilot))

        asyncio.run(session())
        return app.return_value

    return run


@pytest.fixture(autouse=True)
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(scope="session")
def game_with_passes():
    moves = (
        "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
        "a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
    )
    return re.findall("..", moves)
