"""Drives the page in the system's Chromium. Screenshots go to pytest's temporary folder."""

import pytest

from flipstakes import othello

MOVES = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
MARKUP = '</script><img src="x.png" onerror="alert(1)"><!--'
SHOWN_BOARD = "[...document.querySelectorAll('.square')].map((each) => each.dataset.side).join('')"


@pytest.fixture(scope="module")
def reviews():
    blunder = othello.Engine().analyze(othello.Board.from_moves(MOVES), depth=64)[-1]
    games = [
        othello.Game(
            MOVES + "".join(map(str, blunder.pv)),
            headers={"Black": MARKUP, "White": "André", "Event": MARKUP},
        ),
        othello.Game("f6d3g5h5h4f7h6c5", othello.Board.from_moves("f5")),
    ]
    return [othello.review(game, depth=6, exact=16, skip=2) for game in games]


@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (360, "dark")])
def test_stepping_through_a_game(browser, reviews, tmp_path, width, scheme):
    path = tmp_path / "review.html"
    othello.ReviewSummary(reviews).write_html(path)
    size = {"width": width, "height": 800}
    page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
    page.set_default_timeout(15_000)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda found: complaints.append(found))
    page.goto(path.as_uri())

    def shows(board):
        return page.evaluate(SHOWN_BOARD) == board.to_text()[:64]

    boards = list(reviews[0].game.boards())
    for board in boards:
        assert shows(board)
        page.keyboard.press("ArrowRight")
    page.click("#back")
    assert shows(boards[-2])
    page.click("#first")
    page.click("#board", position={"x": 280, "y": 100})
    assert shows(boards[1])
    page.click("#graph")
    assert any(map(shows, boards[25:35]))

    worst = max((each for each in reviews[0].moves if each.exact), key=lambda each: each.loss)
    page.click(f"#moves .mistake >> text={worst.number}. {worst.move}?")
    assert f"lost {worst.loss:.0f} discs, and {worst.best} was best. Proven" in page.inner_text(
        "#verdict"
    )
    page.screenshot(path=tmp_path / f"review-{width}.png", full_page=True)
    page.click("#board .better")
    page.keyboard.press("ArrowRight")
    assert shows(worst.board.play(worst.pv[0]).play(worst.pv[1]))
    page.keyboard.press("Escape")
    assert shows(worst.board.play(worst.move))

    for place in ("#players", "#facts", "#games", "table"):
        assert MARKUP in page.text_content(place)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not page.locator(".scroll").evaluate_all(
        "(all) => all.some((each) => each.scrollWidth > each.clientWidth)"
    )
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")

    page.select_option("#games", index=1)
    page.click("#last")
    assert shows(reviews[1].game.board)
    page.click("#back")
    assert page.inner_text("#verdict") == "Black must pass."
    page.close()
    assert (requests, complaints) == ([path.as_uri()], [])
