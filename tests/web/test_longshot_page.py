"""Drives Long Shot's screens in Chromium."""

from playwright.sync_api import expect

from flipstakes import longshot

MARKUP = "<img src=x>"
# Each press of the first choice that is allowed leads on, and in the end to the last step.
PRESS_FIRST = """async () => {
    const moment = () => new Promise((resolve) => setTimeout(resolve, 15));
    while (!document.querySelector(".result")) {
        document.querySelector(".choice:not(.refused)")?.click();
        await moment();
    }
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def game_of(page, server):
    return longshot.Game.from_dict(server.ask(f"/api{page.url.split('#')[1]}/download").json)


def logs(page, text):
    expect(page.locator(".log li").first).to_contain_text(text)


def test_a_whole_game_alone(page, server, inspect):
    page.click("text=Play alone")
    press(page, "Hard")
    press(page, "Start")
    press(page, "Roll the dice")
    press(page, "Advice")
    page.wait_for_selector(".advice")
    expect(page.locator(".advice > button > small").first).to_contain_text("$")
    inspect("dialog")
    best = page.inner_text(".advice > button > b:not(.chance) >> nth=0")
    page.click(".advice > button >> nth=0")
    logs(page, best[1:-1])
    page.reload()
    logs(page, best[1:-1])
    page.evaluate(PRESS_FIRST)
    assert game_of(page, server).difficulty == "hard"
    score = game_of(page, server).scores()[0]
    items = [f"${each}".replace("$-", "\N{MINUS SIGN}$") for each in vars(score).values()]
    expect(page.locator(".scores tr:has-text('You') td")).to_have_text(items)
    page.wait_for_selector(".decisions li")
    inspect(".result", wide=[".track", ".graph", ".decisions"], dark=True)


def test_a_table_is_followed_through_a_correction_and_a_restart(page, server, inspect):
    page.click("text=Follow a real table")
    page.get_by_label("Name of seat 1").fill("Ann")
    page.get_by_label("Name of seat 2").fill(MARKUP)
    press(page, "Start")
    dialog = page.get_by_role("dialog", name="The starting card of Ann")
    dialog.get_by_label("Concession 8 at a1").click()
    dialog.get_by_label("Bet on 7").fill("3")
    inspect("dialog")
    press(page, "Next player")
    press(page, "Save")
    expect(page.locator(".problem")).to_contain_text("both bets and crossed cells")
    press(page, "Skip")
    expect(page.locator(".unentered h2")).to_have_text(f"No starting card yet: {MARKUP}")
    press(page, "Play without")
    press(page, "Horse 3")
    press(page, "Move 2")
    expect(page.locator(".turn h2")).to_contain_text("Ann: take an action for number 3")
    inspect(".track", ".choices", ".seats", wide=[".sheet", ".market", ".log"], dark=True)
    page.get_by_label("Concession 8 at a1").click()
    expect(page.locator("#toast")).to_contain_text("already marked")
    page.get_by_label("Bet on 3").click()
    press(page, "$2")
    expect(page.locator(".paper h2")).to_have_text(MARKUP)

    press(page, "Correct")
    page.get_by_label("Cash", exact=True).fill("1")
    press(page, "Race")
    press(page, "Space of horse 3: more")
    press(page, "5 on the bar of 3")
    press(page, "Save")
    expect(page.locator(".cash")).to_have_text("$1")
    page.click(".choice.refused:has-text('Own it')")
    expect(page.locator(".latest")).to_have_text("That costs $8, and you have $1.")
    page.get_by_label("Helmet 5").click()
    page.click(".choice:has-text('wild and mark the helmet of horse 5')")
    logs(page, "helmet of horse 5")

    server.stop()
    expect(page.locator("#banner")).to_contain_text("The server has stopped")
    server.start()
    page.reload()
    game = game_of(page, server)
    ann, other = game.seats
    assert (game.race.positions[2], game.race.marks) == (3, {3: (5,)})
    assert (ann.bets, list(ann.concessions), ann.cash) == ({3: 2, 7: 3}, ["a1"], 10)
    assert (other.cash, list(other.helmets), other.wilds_used) == (1, [5], 1)
    press(page, "Undo")
    expect(page.locator(".cash")).to_have_text("$1")
    press(page, "Undo")
    expect(page.locator(".cash")).to_have_text("$12")
    assert page.locator("main img").count() == 0


def test_a_jersey_is_tapped_with_a_wild_and_the_bots_answer(page, server):
    press(page, "Play Long Shot")
    press(page, "Start")
    press(page, "Roll the dice")
    page.wait_for_selector(".die")
    horse = game_of(page, server).rolled % 8 + 1
    page.get_by_label(f"Jersey {horse}: no").click()
    expect(page.locator(".turn h2")).to_contain_text("Wild")
    page.click(f".lane.of-{horse}")
    expect(page.locator(".log li:has-text('Steady 2')").first).to_be_visible()
    assert game_of(page, server).history[1] == f"wild jersey {horse} mark {horse}"


def test_only_the_race_is_followed_by_keyboard(page, inspect):
    page.click("text=Follow only the race")
    press(page, "Start")
    page.wait_for_selector(".choice")
    page.keyboard.type("13")
    expect(page.get_by_role("button", name="Horse 1, on space 3")).to_be_visible()
    expect(page.locator("#spoken")).to_contain_text("The bar moves horse 6")
    inspect(".track", ".choices", wide=[".odds", ".log"])
    press(page, "Correct")
    page.get_by_label("Place of horse 4").select_option(label="1st")
    press(page, "Save")
    expect(page.get_by_role("button", name="Horse 4, finished 1st, Top 3 100%")).to_be_visible()
