"""Drives Long Shot's phones, guide and looking back in Chromium."""

import pytest
from playwright.sync_api import expect

from flipstakes import longshot
from tests.web.conftest import PHONE
from tests.web.served import PATIENCE, on_loopback
from tests.web.test_longshot_page import game_of, logs, press

# Plays whenever this device has a choice, as the guide suggests if it does, and notes each lesson.
PLAY_ON = """() => {
    window.topics = new Set();
    window.player = setInterval(() => {
        for (const { dataset } of document.querySelectorAll(".lesson")) topics.add(dataset.topic);
        const first = (selector) => document.querySelector(selector);
        (first(".choice.suggested") ?? first(".choice:not(.refused)"))?.click();
    }, 25);
}"""


@pytest.fixture
def scan(browser):
    """`scan(address)` opens it on another phone."""
    contexts, complaints = [], []

    def scan(address, **options):
        context = browser.new_context(
            viewport=PHONE, has_touch=True, reduced_motion="reduce", **options
        )
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        (phone := context.new_page()).goto(on_loopback(address))
        return phone

    yield scan
    for context in contexts:
        context.close()
    assert complaints == []


def show(page, server, game, names):
    seats = [{"name": name, "bot": None} for name in names]
    fields = game.to_dict() | {"play": {"version": 2, "table": False, "seats": seats}}
    place = server.ask("/api/upload", fields).json
    page.evaluate("(to) => location.assign(to)", "#/{kind}/{name}".format(**place))


def match_a_box(page, inspect):
    """Its track is short, which also keeps the game so."""
    page.click("text=Match my box")
    page.get_by_label("Name of this box").fill("Ann's box")
    page.get_by_label("Steps over the finish").fill("8")
    page.get_by_label("Distance of horse 8").fill("6")
    page.get_by_role("button", name="Horse cards").click()
    card = page.get_by_role("region", name="Chain Reaction")
    expect(card.locator(".guess")).to_have_count(3)
    card.get_by_label("Cost").fill("9")
    expect(card.locator(".guess")).to_have_count(2)
    card.get_by_role("button", name="Confirm").click()
    expect(card.locator(".guess")).to_have_count(0)
    inspect(".saving")
    page.reload()
    page.get_by_role("button", name="Sets").click()
    press(page, "Save")
    line = page.get_by_label("First space past the No Bet line")
    expect(line).to_be_focused()
    expect(page.locator(".for-track .warning")).to_contain_text("from 1 to 8, not 12")
    inspect(dark=True)
    line.fill("6")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved")


def test_three_phones_play_a_whole_game_on_an_edited_box_and_one_is_lost(
    page, server, scan, inspect
):
    match_a_box(page, inspect)
    press(page, "Play Long Shot")
    for number, name in enumerate(["Ann", "Bob", "Cy"], 1):
        page.get_by_label(f"Name of seat {number}").fill(name)
        page.get_by_label(f"Player of seat {number}").select_option(label="Person")
    page.get_by_role("switch", name="Let phones join").click()
    press(page, "Start")
    address = page.inner_text(".address")
    ann, bob, cy = phones = [scan(address), scan(address), scan(address, locale="ko")]
    for seat, phone in enumerate(phones):
        phone.locator(".picker .way").nth(seat).tap()
    expect(page.locator(".claims .held")).to_have_count(3)
    inspect("dialog")
    expect(bob.locator(".paper h2")).to_have_text("Bob")
    expect(bob.locator(".choice")).to_have_count(0)

    ann.evaluate(PLAY_ON)
    bob.evaluate(PLAY_ON)
    expect(cy.locator(".turn.own h2")).to_contain_text("Cy")
    cy.context.close()
    spare = scan(address)
    spare.tap(".way:has-text('Cy')")
    expect(spare.locator("#toast")).to_contain_text("Another phone has the seat of Cy")
    press(page, "Free the seat of Cy")
    spare.tap(".way:has-text('Cy'):not(.taken)")
    spare.evaluate(PLAY_ON)
    press(page, "Done")

    verdict = page.inner_text(".result h2")
    game = game_of(page, server)
    assert (game.edition.distances[6:], game.cards[0].cost) == ((8, 6), 9)
    assert f"${max(score.total for score in game.scores())}" in verdict
    for phone in (ann, bob, spare):
        expect(phone.locator(".result h2")).to_have_text(verdict)

    press(page, "New game")
    press(page, "Start")
    expect(spare.locator(".paper h2")).to_have_text("Cy")
    press(page, "Phones")
    press(page, "Close to phones")
    expect(ann.locator("#banner")).to_contain_text("closed this game to phones")


def test_a_phone_that_missed_the_closing_is_told_the_likely_cause(page, server, scan):
    show(page, server, longshot.Game(2, seed=1), ["Ann", "Bob"])
    press(page, "Phones")
    press(page, "Let phones join")
    address = page.inner_text(".address")
    awake, asleep = scan(address), scan(address)
    with awake.expect_response("**/events?*"):
        awake.reload()
    asleep.route("**/events?*", lambda route: route.abort())
    asleep.reload()
    asleep.wait_for_selector(".picker")
    press(page, "Close to phones")
    expect(awake.locator("#banner")).to_contain_text("The table has closed this game to phones.")
    expect(asleep.locator("#banner")).to_contain_text("It may have closed this game to phones.")


def test_a_double_tap_plays_one_turn(page, server):
    (game := longshot.Game(2, seed=1)).roll()
    show(page, server, game, ["Ann", "Bob"])
    page.wait_for_selector(".choice")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    box = page.get_by_role("button", name="Helmet", exact=True).bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".turn h2")).to_contain_text("Bob")
    page.clock.run_for(300)
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.clock.resume()
    press(page, "Bet")
    press(page, "$1")
    logs(page, "bet $1")
    assert game_of(page, server).history[1:] == [f"helmet {game.rolled}", f"bet 1 on {game.rolled}"]


def test_a_small_phone_shows_what_a_bet_pays_and_the_cells_to_choose_from(page, server):
    page.set_viewport_size({"width": 360, "height": 560})
    show(page, server, longshot.Game.from_table([{}, {}], rolled=8), ["Ann", "Bob"])
    press(page, "Bet")
    expect(page.locator(".choice").last).to_have_text("$3pays $27 · $24 · $21")
    press(page, "Back")
    press(page, "Concession")
    lit = page.locator(".choices .cell.offered")
    expect(lit).to_have_text(["8", "8"])
    expect(page.locator(".choices .concessions")).to_be_in_viewport(ratio=0.99)
    lit.last.click()
    logs(page, "concession 8 at b3")


def test_the_guided_game_is_played_reviewed_and_tried_again(page, server, inspect):
    page.click("text=Learn to play")
    expect(page.locator(".lesson h2")).to_have_text(["The goal", "The dice"])
    inspect(".guide", ".choices")
    press(page, "Roll the dice")
    for _ in range(2):
        page.click(".choice.suggested")
    expect(page.locator(".log")).to_contain_text("bet $3 on horse 2")
    page.reload()
    page.evaluate(PLAY_ON)
    page.wait_for_selector("[data-topic=score]")
    page.evaluate("clearInterval(player)")
    rest = {"concession", "buy", "helmet", "jersey", "wild", "bonus", "no_bet", "finish"}
    assert set(page.evaluate("[...topics]")) >= rest
    game = game_of(page, server)
    expect(page.locator(".guide")).to_contain_text(f"which makes ${game.scores()[0].total}.")

    expect(page.locator(".decisions th").nth(1)).to_have_text("Given up")
    page.locator(".decisions .button").first.click()
    page.wait_for_selector(".replay .choice")
    inspect(".replay", wide=[".sheet"], dark=True)
    while not page.locator(".verdict").count():
        page.evaluate("document.querySelector('.choice:not(.refused)')?.click()")
    expect(page.locator(".verdict")).to_contain_text("In the game:")
    press(page, "Step through")
    expect(page.locator(".cash")).to_have_text("$12")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".cash")).to_have_text("$9")
    press(page, "Back to the game")
    page.wait_for_selector(".result")
    assert game_of(page, server) == game


def test_a_new_lesson_comes_into_view_after_a_tap_on_the_sheet(page):
    page.set_viewport_size({"width": 375, "height": 560})
    page.click("text=Learn to play")
    press(page, "Roll the dice")
    page.click(".choice.suggested")
    page.evaluate("document.querySelector('.paper').scrollIntoView()")
    page.keyboard.press("3")
    expect(page.locator("[data-topic=concession]")).to_be_in_viewport(ratio=0.9)
    page.click("text=Earlier lessons")
    expect(page.locator(".guide h3")).to_have_text(["Bet", "The bar", "The dice", "The goal"])
