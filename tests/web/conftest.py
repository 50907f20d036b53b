"""A server for each module, and a page that must make no complaint and no foreign request."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.served import PATIENCE, Server

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
HEIGHTS = "(all) => all.map((each) => each.offsetHeight)"
OVERFLOW = """() => {
    const page = document.documentElement;
    return [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight];
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    (folder / "games.pgn").write_text(
        '[Black "Ann"]\n[White "Bob"]\n[Result "40-24"]\nf5 d6 c3\n\n'
        '[Black "Cy"]\n[White "Dee"]\n[Result "24-40"]\ne6 f4 c3\n\n'
        '[Black "Ed"]\n[White "Flo"]\n[Result "32-32"]\nf5 f6 e6\n'
    )
    with Server(folder / "saves", folder / "games.pgn") as running:
        yield running


@pytest.fixture
def page(browser, server):
    context = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    expect.set_options(timeout=1000 * PATIENCE)
    requests, complaints = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("console", lambda message: complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(error.error.stack))
    opened = context.new_page()
    opened.goto(server.address)
    opened.wait_for_selector(".home")
    yield opened
    context.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith(server.address)] == []


@pytest.fixture
def inspect(page):
    """Checks the screen as a light desktop and a dark phone, or with `dark` the other way round.

    The parts that are named must be whole on the first screen: at both sizes, or only when `wide`.
    """

    def check(*parts, wide=(), dark=False):
        for size in (PHONE, DESKTOP):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme="dark" if (size is PHONE) != dark else "light")
            page.evaluate("scrollTo(0, 0)")
            across, down = page.evaluate(OVERFLOW)
            assert across <= 0
            assert down <= 0 or size is PHONE or not wide
            heights = page.locator(".square").evaluate_all(HEIGHTS)
            assert max(heights, default=0) - min(heights, default=0) <= 1
            for part in (*parts, *wide) if size is DESKTOP else parts:
                box = page.locator(part).bounding_box()
                assert 0 <= box["y"] < box["y"] + box["height"] <= size["height"], (part, size)
            found = Axe().run(page).response["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []

    return check
