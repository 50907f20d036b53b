"""A walk through every screen and dialog of the page, in any language."""

from functools import partial

from flipstakes import longshot, othello
from tests.web.tour_table import learning, matching, with_phones

GAME = (
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
    "a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
)
BEGINNERS = (
    "e6f4e3d6c6d7c5f6e8b6a7f3g3c3g5f2g1h4f5b5b2a1g6h7c4a6c7a8a5d3"
    "b4g4g7h8c2b8a2b1b7c8b3h2f7h3g8g2h1d2e1a4e7a3c1f1d8h6h5f8e2d1"
)
GAMES = (
    '[Black "Ann"]\n[White "Bob"]\n[Result "40-24"]\nf5 d6 c3\n\n[Black "Cy"]\nf5 f6 e6\n\n'
    f'[Black "Ed"]\n{GAME}\n'
)
LESSON = ("f5", "g4", "e3", "d1", "a3", "h8", "a1", "c7")
USERS_WORDS = {"Ann", "Bob", "Cy", "Dee", "Ed", "Flo"}


def tour(page, server, language):
    """Yields a name for each sight, while the page shows it."""
    guide = Guide(page, server, language)
    for part in (opening, playing, studying, practising, setting_up, alone, at_a_table, racing):
        yield from part(guide)
    for part in (learning, matching, with_phones, ending):
        yield from part(guide)


class Guide:
    def __init__(self, page, server, language):
        self.page, self.server, self._language = page, server, language
        self.wait = page.wait_for_selector

    def press(self, english, context=None, within="body"):
        name = self._language.translate(english, context)
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def home(self):
        self.page.click(".brand")
        self.wait(".home")

    def way(self, number):
        self.home()
        self.page.locator(".way").nth(number).click()

    def follow(self, english):
        self.page.locator(".way", has_text=self._language.translate(english)).click()

    def upload(self, content):
        place = self.server.ask("/api/upload", content).json
        self.page.evaluate("(to) => location.assign(to)", "#/{kind}/{name}".format(**place))

    def dialog(self, name, sign="dialog"):
        self.wait(sign)
        yield name
        self.close()

    def close(self):
        self.page.click("dialog > .top button")
        self.wait("dialog", state="detached")

    def help(self, name):
        self.press("Help")
        yield from self.dialog(name)


def opening(guide):
    page = guide.page
    guide.way(2)
    guide.press("Open", within="dialog")
    guide.wait(".problem:not(:empty)")
    yield "open"
    page.fill("dialog textarea", GAMES)
    guide.press("Open", within="dialog")
    yield from guide.dialog("choose", "dialog .entry")
    page.evaluate("location.assign('#/othello/none')")
    guide.wait(".notice")
    yield "missing"


def playing(guide):
    page = guide.page
    guide.way(0)
    guide.wait("dialog")
    guide.press("A friend")
    yield "new-friend"
    guide.press("The engine")
    yield "new-othello"
    guide.press("Start")
    page.click(".legal[data-square=f5]")
    guide.wait(".move >> nth=1")
    guide.press("Hint")
    guide.wait(".hint")
    yield "hint"
    guide.press("Scores")
    guide.wait(".square.estimate")
    yield "scores"
    page.click(".move >> nth=0")
    yield "looking-back"
    guide.press("Share")
    yield from guide.dialog("share")
    yield from guide.help("help-othello")
    path = guide.server.begin("othello", moves=BEGINNERS, white=2.5)
    page.evaluate("(to) => location.assign(to)", path.replace("/api", "#"))
    guide.wait(".status .primary")
    yield "othello-over"


def studying(guide):
    page = guide.page
    guide.press("Review this game")
    page.click(".moment >> nth=1")
    guide.wait(".moment[aria-current=true]")
    guide.wait(".square:is(.exact, .estimate)")
    yield "review"
    page.click(".reason >> nth=-1")
    yield "reason"
    yield from guide.help("help-study")
    guide.press("Drill")
    yield from guide.dialog("drill")
    guide.press("Try it again")
    guide.wait(".task.open")
    yield "retry"
    guide.press("Show the answer")
    guide.wait(".square.better")
    page.click(".square.better")
    guide.wait(".task.solved")
    yield "retry-right"
    page.evaluate("location.assign('#/analyse?moves=f5')")
    guide.wait(".explorer .entry")
    guide.wait(".square.estimate")
    yield "explorer"
    guide.press("Book")
    yield "book"


def practising(guide):
    page = guide.page
    guide.way(4)
    guide.press("Begin the lesson")
    for number, square in enumerate(LESSON):
        guide.wait(".task:is(.open, .right)")
        if square == "c7":
            page.click("[data-square=b7]")
            guide.wait(".task.wrong")
            yield "lesson-wrong"
            guide.press("Try again")
            guide.wait(".task.open")
        guide.wait(".square.legal" if number > 1 else ".task.open")
        yield f"lesson-{number}"
        page.click(f"[data-square={square}]")
        guide.wait(".task:is(.solved, .right)")
        if square != "d1":
            guide.press("Go on")
            guide.wait(".task.solved", state="detached")
    yield "lesson-over"
    guide.way(4)
    guide.press("Solve puzzles")
    guide.wait(".task.open")
    yield "puzzle"
    guide.press("Show the answer")
    guide.wait(".square.better")
    page.locator(".square.legal:not(.better)").first.click()
    guide.wait(".task.wrong")
    yield "puzzle-wrong"
    guide.way(4)
    guide.wait(".progress")
    yield "learn"
    guide.home()
    page.click(".save button >> nth=0")
    yield from guide.dialog("rename")
    page.click(".save button >> nth=1")
    guide.wait(".save.deleted")
    yield "deleted"


def setting_up(guide):
    guide.way(3)
    guide.press("Clear")
    guide.press("Analyse")
    guide.wait("#toast p")
    yield "set-up"
    guide.page.click("#toast p")
    guide.press("Play from here")
    yield from guide.dialog("play-from-here")


def alone(guide):
    page = guide.page
    guide.way(5)
    yield from guide.dialog("new-company")
    guide.way(6)
    guide.wait("dialog")
    yield "new-solo"
    guide.press("Start")
    guide.press("Roll the dice")
    guide.wait(".choice >> nth=5")
    yield "turn"
    guide.press("Advice")
    yield from guide.dialog("advice", ".advice")
    guide.press("Wild")
    yield "wild"
    page.click(".seat >> nth=1")
    yield "rival"
    yield from guide.help("help-solo")


def at_a_table(guide):
    page = guide.page
    guide.way(7)
    for number, name in enumerate(("Ann", "Bob")):
        page.locator(".seat-form input").nth(number).fill(name)
    yield "new-table"
    guide.press("Start")
    guide.wait(".printed-bets")
    guide.close()
    guide.press("Play without")
    guide.press("Correct")
    for column in range(3):
        page.locator("dialog .cell").nth(column).click()
    page.click("dialog .bonus >> nth=0")
    guide.press("Save")
    guide.wait(".problem:not(:empty)")
    yield "correct-sheet"
    for _ in range(3):
        page.click("dialog .bonus >> nth=0")
    guide.press("Turn", "whose")
    page.select_option("dialog select >> nth=0", "6")
    guide.wait("dialog select >> nth=2")
    yield "correct-turn"
    guide.press("Race", within="dialog")
    page.select_option(".horse-form select >> nth=0", "1")
    page.select_option(".horse-form select >> nth=3", "1")
    yield "correct-race"
    guide.press("Save")
    guide.wait(".log li")
    page.click(".paper .cell >> nth=0")
    guide.wait("#toast p")
    yield "refusal"
    page.click(".paper .held >> nth=2")
    yield "spend-a-wild"
    page.click(".paper .cell >> nth=3")
    guide.wait(".choice >> nth=8")
    yield "bonus"
    guide.press("Undo")
    guide.wait(".turn .tools .narrow")
    yield "redo"


def racing(guide):
    guide.way(8)
    guide.wait("dialog")
    yield "new-race"
    guide.press("Start")
    guide.wait(".choice")
    guide.page.keyboard.type("13")
    guide.wait(".log li")
    yield "race"
    yield from guide.help("help-race")


def ending(guide):
    for name, players, cards in [("solo-over", 1, "star"), ("company-over", 3, "horseshoe")]:
        game, bot = longshot.Game(players, seed=2, cards=cards), longshot.Bot("steady", seed=1)
        while not game.is_over():
            (game.roll if game.needs_roll() else partial(game.apply, bot(game)))()
        guide.home()
        guide.upload(game.to_dict())
        guide.wait(".decisions")
        yield name
    guide.upload(othello.Game("f5d6").transcript())
    guide.wait(".engine")
    guide.server.stop()
    guide.wait("#banner p")
    yield "stopped"
    guide.server.start()
    guide.home()
    yield "home"
