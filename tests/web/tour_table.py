"""The tour's stops at Long Shot's guide, box, phones, starting cards and looking back."""

from tests.web.served import on_loopback


def learning(guide):
    page = guide.page
    guide.home()
    guide.follow("Learn to play")
    guide.wait("[data-topic=dice]")
    yield "guide-goal"
    page.click(".choice.main")
    page.click(".choice.suggested")
    guide.wait(".choice .detail")
    yield "guide-bet"
    page.click(".choice.suggested")
    guide.wait("[data-topic=concession]")
    page.click(".choice.suggested")
    guide.wait(".choices .concessions", state="attached")
    yield "guide-cell"
    guide.press("Step through")
    guide.press("Go forward a step")
    guide.wait(".log [aria-current=true]")
    yield "step"
    guide.press("Try the next decision")
    yield "try"
    guide.press("Helmet")
    guide.wait(".verdict")
    yield "tried"


def matching(guide):
    page = guide.page
    guide.home()
    guide.follow("Match my box")
    page.fill(".for-distances input >> nth=7", "17")
    guide.wait("[aria-invalid]")
    yield "box-track"
    page.fill(".for-distances input >> nth=7", "14")
    guide.press("Confirm")
    for number, name in enumerate(("money", "sheet", "cards", "sets", "starts"), 1):
        page.locator(".my-box > .segments button").nth(number).click()
        yield f"box-{name}"
    guide.press("Confirm")
    guide.wait(".box-row .top [aria-pressed=true]")
    guide.press("Discard changes")
    yield from guide.dialog("box-discard")
    guide.press("Save")
    guide.wait("#toast p")
    yield "box-saved"
    guide.home()
    guide.follow("Play alone")
    yield from guide.dialog("new-solo-box")


def with_phones(guide):
    page = guide.page
    seats = [{"name": name, "bot": None} for name in ("Ann", "Bob", "Cy")]
    box = guide.server.ask("/api/longshot").json["boxes"][0]["name"]
    path = guide.server.begin("longshot", seats=seats, table=True, box=box)
    table = guide.server.address + path.replace("/api", "#")
    page.goto(table)
    guide.wait(".printed-bets")
    guide.press("Next player")
    guide.wait(".problem:not(:empty)")
    yield from guide.dialog("starting-card")
    yield "unentered"
    guide.press("Phones")
    yield "phones-offer"
    guide.press("Let phones join")
    page.goto(on_loopback(page.inner_text(".address")))
    guide.wait(".picker")
    yield "seat-picker"
    page.click(".picker .way >> nth=1")
    guide.press("Play without")
    guide.wait(".turn.waiting")
    yield "seat-waiting"
    page.goto(table)
    guide.wait("dialog")
    guide.close()
    guide.press("Phones")
    yield from guide.dialog("phones", ".claims .held")
