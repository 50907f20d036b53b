"""Drives Othello's screens in Chromium."""

import io
import random
import re

from playwright.sync_api import expect

from flipstakes import othello

MOVES = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
MARKUP = "<img src=x onerror=alert(1)>"
SQUARES = "[...document.querySelectorAll('.square')].map((each) => each.dataset.side).join('')"


def shows(page, board):
    page.wait_for_function(f"(squares) => {SQUARES} === squares", arg=board.to_text()[:64])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send(page, kind, text):
    """A paste or a drop of the text, as the browser would make it."""
    script = """([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "games.txt"));
        const Kind = kind === "paste" ? ClipboardEvent : DragEvent;
        const options = { clipboardData: data, dataTransfer: data, bubbles: true };
        document.body.dispatchEvent(new Kind(kind, options));
    }"""
    page.evaluate(script, [kind, text])


def test_a_whole_game_survives_a_reload_and_a_restart(page, server, inspect):
    press(page, "Play Othello")
    press(page, "A friend")
    inspect("dialog")
    press(page, "Start")
    board, rng = othello.Board(), random.Random(3)
    while not board.is_over():
        move = rng.choice(board.legal_moves())
        if move != othello.PASS:
            shows(page, board)
            if board.empties % 10:
                page.keyboard.type(str(move))
            else:
                page.click(f".legal[data-square={move}]")
        board = board.play(move)
        if board.empties == 40:
            shows(page, board)
            assert page.locator(".estimate, .exact, .graph svg .estimated").count() == 0
            page.reload()
        if board.empties == 30:
            shows(page, board)
            server.stop()
            expect(page.locator("#banner")).to_contain_text("The server has stopped")
            server.start()
            press(page, "Reconnect")
            expect(page.locator("#banner")).to_be_empty()
    most, least = sorted(board.discs(), reverse=True)
    expect(page.locator(".status h2")).to_have_text(
        f"{board.winner()} wins, by {most} discs to {least}."
    )
    inspect(".board", ".status", wide=[".graph", ".moves"], dark=True)
    page.click(".brand")
    page.wait_for_selector(".save")
    inspect()
    page.locator(".save").first.click()
    shows(page, board)


def test_the_engine_answers_a_player_who_has_only_a_keyboard(page):
    press(page, "Play Othello")
    press(page, "Start")
    page.get_by_role("gridcell", name="d4, white").focus()
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_contain_text(re.compile("You played d3.*Level 3 played"))
    page.keyboard.press("i")
    expect(page.locator(".square.better.legal")).to_have_count(1)
    page.keyboard.press("u")
    shows(page, othello.Board())
    assert page.evaluate("document.getAnimations().length") == 0
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(
        "() => { onanimationstart = (event) => { document.body.id = event.animationName } }"
    )
    page.keyboard.type("f5")
    page.wait_for_selector("body#to-black, body#to-white")


def test_a_pasted_game_is_reviewed_branched_and_tried_again(page, inspect):
    before = othello.Board.from_moves(MOVES)
    best, *_, worst = scores = othello.Engine().analyze(before, depth=64)
    moves = MOVES + "".join(str(move) for move in worst.pv if move != othello.PASS)
    send(
        page, "paste", f'[Black "{MARKUP}"]\n[White "André"]\n{moves[:4]} {{{MARKUP}}} {moves[4:]}'
    )
    page.click(f".move.marked[aria-label^='45. Black {worst.move}']")
    loss = f"{best.score - worst.score:.0f} discs"
    expect(page.locator(".judgement")).to_contain_text(f"lost {loss}")
    expect(page.locator("h1")).to_have_text(f"{MARKUP} vs André")
    inspect(".board", wide=[".graph", ".moves", ".move[aria-label^='60.']"])

    press(page, "Try it again")
    shows(page, before)
    assert page.locator(".square.exact, .square.better").count() == 0
    page.click(f"[data-square={worst.move}]")
    expect(page.locator(".task")).to_contain_text("That is the move of the game.")
    inspect(".board", ".task", dark=True)
    press(page, "Try again")
    page.click(f".legal[data-square={best.move}]")
    expect(page.locator(".task h2")).to_have_text(f"Yes, {best.move}")
    page.get_by_role("link", name="Back to the analysis").click()
    page.wait_for_selector(".judgement")

    page.keyboard.press("ArrowLeft")
    shows(page, before)
    for each in scores:
        figure = f"{each.score:+.0f}".replace("-", "\N{MINUS SIGN}").replace("+0", "0")
        expect(page.locator(f".square.exact[data-square={each.move}]")).to_have_text(figure)
    page.click(".move[aria-label^='2.']")
    expect(page.locator(".notes textarea")).to_have_value(MARKUP)
    expect(page.locator(".square.estimate")).to_have_count(4)
    page.click("[data-square=d3]")
    expect(page.locator(".variation").first).to_contain_text("d3")
    page.fill(".notes textarea", "A side line")
    page.keyboard.press("Tab")
    page.wait_for_selector(".variation .commented")
    second = page.context.new_page()
    second.goto(page.url)
    shows(second, othello.Board.from_moves("e6f6d3"))
    expect(second.locator(".notes textarea")).to_have_value("A side line")
    second.once("dialog", lambda question: question.accept())
    press(second, "Delete from this move on")
    shows(page, othello.Board.from_moves("e6f6"))
    assert page.locator("main img").count() == 0


def test_a_position_is_set_up_shared_and_explored(page, inspect):
    page.click("text=Set up a position")
    page.click("[data-square=c4]")
    page.reload()
    board = othello.Board(othello.Board().black | 1 << 26, othello.Board().white)
    shows(page, board)
    inspect(".board", ".editor")
    press(page, "Analyse")
    page.click(".legal[data-square=f5]")
    shows(page, board.play("f5"))
    press(page, "Share")
    expect(page.get_by_role("textbox", name="Board")).to_have_value(board.play("f5").to_text())
    with page.expect_download() as download:
        page.click("a:text('SGF')")
    assert next(othello.read_games(download.value.path())).board == board.play("f5")
    first = page.url
    send(page, "paste", page.get_by_role("textbox", name="Link").input_value())
    page.wait_for_url(lambda url: "/study/" in url and url != first)
    shows(page, board.play("f5"))

    send(page, "drop", "f5d6\nf5f6\n")
    page.click("dialog .entry >> nth=1")
    shows(page, othello.Board.from_moves("f5f6"))
    expect(page.locator(".about")).to_contain_text("Diagonal")
    page.click(".explorer :text('Ed vs Flo')")
    expect(page.locator("h1")).to_have_text("Ed vs Flo")
    press(page, "e6")
    shows(page, othello.Board.from_moves("f5f6e6"))
    page.click(".move[aria-label^='1.']")
    press(page, "Book")
    with othello.Book.built_in() as book:
        moves = [str(each.move) for each in book.moves(othello.Board.from_moves("f5"))]
    expect(page.locator(".explorer tbody th")).to_have_text(moves)
    expect(page.locator(".explorer")).to_contain_text("Perpendicular")


def test_a_comment_survives_a_reload_at_once_and_a_star_opens_its_line(page):
    game = "f5f4f3g4h3f6"
    mistake = next(each for each in othello.review(game).moves if each.mark)
    before = othello.Board.from_moves(game[: 2 * (mistake.number - 1)])
    assert not before.play(mistake.move).is_legal(mistake.best)
    send(page, "paste", game)
    page.click(f".move[aria-label^='{mistake.number}.']")
    shows(page, before.play(mistake.move))
    page.fill(".notes textarea", "Too hasty")
    page.reload()
    expect(page.locator(".notes textarea")).to_have_value("Too hasty")
    page.wait_for_selector(f".square.better[data-square={mistake.best}]").click()
    shows(page, before.play(mistake.best))


def test_a_large_tree_unfolds_and_is_shared_whole_from_any_line(page):
    games = [othello.Game()]
    for _ in range(5):
        games = [game.play(move) for game in games for move in game.board.legal_moves()]
    tree = othello.opening_tree(games, least=1)
    othello.write_games([tree], text := io.StringIO(), format="pgn")
    send(page, "drop", text.getvalue())
    page.click(".move[aria-label^='1.']")
    page.locator(".variation .move", has_text="…").last.click()
    expect(page.locator(".variation .variation").first).to_be_visible()
    assert page.locator(".move").count() < 60
    press(page, "Share")
    expect(page.get_by_role("textbox", name="Moves")).to_have_value(tree.transcript())
    for format in ("PGN", "SGF"):
        with page.expect_download() as download:
            page.click(f"a:text('{format}')")
        kept = next(othello.read_games(download.value.path())).lines()
        assert {line.transcript() for line in kept} >= {line.transcript() for line in tree.lines()}


def test_the_explorer_counts_one_player(page, inspect):
    send(page, "paste", "f5")
    expect(page.locator(".explorer tbody th")).to_have_text(["d6", "f6"])
    page.get_by_label("Player").fill("flo")
    page.keyboard.press("Enter")
    expect(page.locator(".explorer tbody th")).to_have_text(["f6"])
    inspect(".board")
    page.click(".explorer .filters :text('Black')")
    expect(page.locator(".explorer")).to_contain_text("In 0 of 3 games")
