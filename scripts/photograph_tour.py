"""Pictures every screen at both sizes: `python -m scripts.photograph_tour CODE FOLDER`.

It also names each element whose text is wider than its box.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from flipstakes._support.languages import language
from tests.web.served import Server
from tests.web.tour import GAMES, tour

SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1280, "height": 800}}
TOO_WIDE = """() => [...document.querySelectorAll("html, body *:not(.unseen, .unseen *, input)")]
    .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName}.${each.className}: ${each.innerText?.slice(0, 20)}`)"""


def main(code: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        (games := Path(scratch, "games.pgn")).write_text(GAMES)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        with Server(Path(scratch, "saves"), games, "--lang", code) as server:
            page = browser.new_page(viewport=SIZES["desktop"], reduced_motion="reduce")
            page.goto(server.address)
            for number, sight in enumerate(tour(page, server, language(code))):
                for name, size in SIZES.items():
                    page.set_viewport_size(size)
                    path = folder / f"{code}-{name}-{number:02}-{sight}.png"
                    page.screenshot(path=path, full_page=not page.locator("dialog").count())
                    for element in page.evaluate(TOO_WIDE):
                        print(f"{path.stem}: {element!r}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
