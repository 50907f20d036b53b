"""Draws the README's pictures of the two games, as they look at 80 x 24."""

import asyncio
import re
import tempfile
from pathlib import Path

from flipstakes import longshot, othello
from flipstakes._session import SaveFile
from flipstakes._session.longshot import LongShotSession, fill_seats
from flipstakes._session.othello import Analyzer, OthelloSession
from flipstakes.tui.longshot.app import LongShotApp
from flipstakes.tui.othello.app import OthelloApp

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def othello_app(file: SaveFile) -> OthelloApp:
    game = othello.Game("e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8")
    players = {othello.Color.BLACK: "human", othello.Color.WHITE: "level=4"}
    return OthelloApp(OthelloSession(game, players, 1, file, Analyzer(0.5)), 0)


def longshot_app(file: SaveFile) -> LongShotApp:
    game, bot = longshot.Game(4, seed=3), longshot.Bot("expert", playouts=30, seed=1)
    while len(game.rolls) < 9 or game.player or game.prompt.kind != "turn":
        if game.needs_roll():
            game.roll()
        else:
            game.apply(bot(game))
    seats = fill_seats(["You", "master", "steady", "master"])
    return LongShotApp(LongShotSession(game, seats, file), 0)


async def picture(app: OthelloApp | LongShotApp, *keys: str) -> str:
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys)
        await pilot.pause(3)
        return compact(app.export_screenshot(simplify=True))


def compact(svg: str) -> str:
    """Without fonts from the network, and without what draws nothing."""
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r'<clipPath id="[\w-]+-line-\d+">.*?</clipPath>', "", svg, flags=re.DOTALL)
    svg = re.sub(r' clip-path="url\(#[\w-]+-line-\d+\)"|<rect fill="#121212"[^>]*>', "", svg)
    svg = re.sub(r"<text[^>]*>(?:&#160;|\s)*</text>", "", svg)
    svg = re.sub(r"terminal-\d+-", "", svg).replace("#292929", "#121212")
    svg = svg.replace(' shape-rendering="crispEdges"', "").replace("&#160;", "\xa0")
    svg = svg.replace("<svg ", '<svg shape-rendering="crispEdges" ', 1)
    return re.sub(r"[ \n]+", " ", svg).strip() + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        unused = SaveFile("", Path(folder) / "game.json")
        drawn = {
            "othello": picture(othello_app(unused), "s"),
            "longshot": picture(longshot_app(unused)),
        }
        for name, drawing in drawn.items():
            (PICTURES / f"{name}.svg").write_text(asyncio.run(drawing), "utf-8")
