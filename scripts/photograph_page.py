"""Takes the README's pictures of the web page: `python -m scripts.photograph_page`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from flipstakes import longshot, othello
from tests.web.served import Server

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def address(server: Server, upload: object) -> str:
    return server.address + "#/{kind}/{name}".format(**server.ask("/api/upload", upload).json)


def analysis_board(browser: Browser, server: Server) -> None:
    levels = {othello.Color.BLACK: 6, othello.Color.WHITE: 7}
    game = othello.Game("f5d6c3d3c4")
    while not game.board.is_over():
        engine = othello.Engine(level=levels[game.board.turn], seed=len(game.moves))
        game = game.play(engine.search(game.board).move)
    page = browser.new_page(viewport={"width": 1280, "height": 800}, color_scheme="dark")
    page.goto(address(server, f'[Black "Level 6"]\n[White "Level 7"]\n{game.transcript()}'))
    page.click(".move.marked >> nth=4")
    page.wait_for_timeout(3000)
    page.screenshot(path=PICTURES / "web-othello.png")


def phone(browser: Browser, server: Server) -> None:
    game, bot = longshot.Game(3, seed=3), longshot.Bot("steady", seed=1)
    while len(game.rolls) < 7 or game.player or game.prompt.kind != "turn":
        game.roll() if game.needs_roll() else game.apply(bot(game))
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.goto(address(server, game.to_dict()))
    page.wait_for_timeout(3000)
    page.screenshot(path=PICTURES / "web-longshot.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as saves,
        Server(saves) as server,
        sync_playwright() as driver,
    ):
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        analysis_board(chromium, server)
        phone(chromium, server)
