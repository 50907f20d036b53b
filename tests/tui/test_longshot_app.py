import re

import pytest

from flipstakes._session import SaveFile
from flipstakes._session.longshot import Answers, LongShotSession, fill_seats, schema
from flipstakes.longshot import Bot, Edition, Game, Seat
from flipstakes.tui.longshot.app import LongShotApp
from flipstakes.tui.longshot.setup_form import SetupForm
from flipstakes.tui.longshot.walk import Walk

LACKS_ONLY_C1 = ["a1", "b1", "d1", "c2", "c3", "c4"]


def longshot(game, *seats):
    session = LongShotSession(game, fill_seats(seats), SaveFile("longshot"))
    session.advice_seconds = 0.01
    return LongShotApp(session, 0)


def before_a_double_bonus():
    seats = [Seat(cash=12, concessions=LACKS_ONLY_C1), Seat(cash=12)]
    return longshot(Game.from_table(seats, rolled=5, seed=1), "Ann", "random")


async def expect_the_scores(user):
    game, names = user.app.session.game, ["Ann", "Random"]
    for name, score in zip(names, game.scores(), strict=True):
        await user.sees(name + "".join(rf" +\${item}" for item in vars(score).values()))
    await user.sees(rf"{names[game.winners()[0]]} wins with \$")


def test_a_whole_game_by_keys(sit):
    async def script(user):
        session, game, bot = user.app.session, user.app.session.game, Bot("random", seed=2)
        await user.type("c 1")
        await user.sees(r"Ann: choose a bonus \(1 more bonus to come\)")
        await user.sees(r"\(2: Two horses back 2 each\)")
        await user.type("1 4 7 3")
        assert game.history[:4] == ["concession c1", "bonus cash", "bonus forward_two", "move 3 7"]
        await user.type("u")
        await user.sees("(?s)choose two horses.*Undone. Ann: move horses 3 and 7.*Redo.*Quit")
        await user.type("ctrl+r")
        assert game.history[3] == "move 3 7"
        await user.type("u")
        while not game.is_over():
            done, step = len(game.history), None if game.needs_roll() else bot(game)
            await user.type(user.app.walk.keys_for(str(step)) if step else "space")
            assert game.history[done].startswith(str(step or "roll"))
            await user.waits_for(lambda: not session.waits_for_computer)
        await expect_the_scores(user)
        assert Game.load(session.file.path) == game

    sit(before_a_double_bonus(), script)


def test_a_whole_game_by_mouse(sit):
    async def script(user):
        session, game = user.app.session, user.app.session.game
        for label in ("Concession", "The 5 at c1", "1: $7", "Undo", "1: $7", "A free $3 bet"):
            await user.click(label)
        await user.click("2 · · ·")  # its lane on the track
        assert game.history[:4] == ["concession c1", "bonus cash", "bonus bet", "free bet on 2"]
        while await user.waits_for(lambda: not session.waits_for_computer) and not game.is_over():
            await user.sees(f"Ann: {re.escape(user.app.walk.question[:40])}")
            first = next(choice for choice in user.app.walk.choices if not choice.refusal)
            lines = user.lines
            top = next(y for y, line in enumerate(lines) if line.startswith(" Ann: "))
            y = next(y for y in range(top + 1, 24) if first.label in lines[y])
            await user.click_at(lines[y].index(first.label), y)
        await expect_the_scores(user)

    sit(before_a_double_bonus(), script)


def test_a_stuck_player_learns_why_and_passes(sit):
    stuck = Seat(cash=0, concessions=["c1", "d4"], helmets=[5], jerseys=[5])
    game = Game.from_table([stuck, Seat(cash=12)], rolled=5)

    async def script(user):
        await user.type("o")
        await user.sees(r"That costs \$6, and you have \$0")
        await user.click("(h: Helmet)")
        await user.sees("The helmet of horse 5 is already marked")
        await user.type("z")
        await user.sees("'z' is not a choice here; the keys are w, x")
        await user.type("right enter")
        assert game.history == ["pass"]

    sit(longshot(game, "Ann", "Bob"), script)


def test_eight_seats_fit_and_every_page_opens(sit):
    names = [f"[b]Ann {n}" for n in range(8)]
    game = Game(8, seed=1)

    async def script(user):
        await user.type("space")
        for shown in [*names, "No Bet", "Concession", "Wild", "q Quit"]:
            await user.sees(re.escape(shown))
        await user.click(f"{names[7]} $12")
        await user.sees(re.escape(f"{names[7]} $12  wilds: 3"))
        await user.type("s")
        await user.waits_for(lambda: user.screen.count("Horse  1  2  3  4  5  6  7  8") == 8)
        await user.type("escape ?")
        await user.sees("(?s)Eight horses race.*players' actions")
        await user.type("escape m")
        await user.sees(game.cards[0].name)
        await user.type("escape l")
        await user.sees("The bar moves")
        await user.type("escape a")
        await user.sees("Win chance")
        await user.type("1")
        assert len(game.history) == 2
        await user.resize(160, 50)
        await user.waits_for(lambda: user.screen.count("wilds:") == 8)
        await user.sees(game.cards[7].name)

    sit(longshot(game, *names), script)


def test_the_worked_example_at_a_table(sit):
    text = Edition().to_toml().replace("cost = 10\nmarks = [6]", "cost = 6\nmarks = [4, 8]", 1)
    edition = Edition.from_toml(text.replace("marks = [1, 4]", "marks = [2, 7]", 1))

    async def fill_in(user):
        await user.fill("seat0", "enter")
        await user.fill("seat1", "enter")
        await user.fill("seat2", "a 1 space b 9 enter")
        await user.fill("seat3", "enter")
        await user.sees("Cy: cannot read 'b9'")
        await user.fill("seat3", "up")
        await user.fill("seat2", "backspace 1 space d 1 enter")
        await user.fill("seat3", "enter")
        await user.waits_for(lambda: user.app.return_value)

    answers = Answers("", ["Ann: ", "Bob: ", "Cy: "])
    game, seats = sit(SetupForm(answers, edition, 1), fill_in)

    async def follow(user):
        await user.type("5 2 u 5 3  b 3  h  c 1 1")
        assert game.race.positions == (0, 1, 0, 0, 3, 0, 1, 0)
        await user.sees(r"Ann \$9 \d+% +>Bob \$12 \d+% +Cy \$19 \d+%")
        await user.type("1 2  o  j 3  w 1 b 2")
        assert (game.race.positions, game.race.bars[1]) == ((2, 1, 0, 1, 3, 0, 1, 1), (3, 4, 8))
        assert game.seats[0] == Seat(cash=7, bets={1: 2, 5: 3}, wilds_used=1)
        assert game.seats[1] == Seat(cash=6, helmets=(5,), horses=(1,))
        await user.sees("Cy: which horse was rolled")

    sit(LongShotApp(LongShotSession(game, seats, SaveFile("longshot"), True), 0), follow)


@pytest.mark.parametrize("cards", ["sneaker", "star", "horseshoe"])
def test_each_legal_action_has_its_own_keys(cards):
    owner = Seat(cash=12, horses=range(1, 9))
    game, bot = Game.from_table([owner, Seat(cash=3)], cards=cards, seed=1), Bot("random", seed=1)
    session = LongShotSession(game, fill_seats(["Ann", "Bob"]), SaveFile("longshot"))
    while not game.is_over():
        state = session.state()
        for menu in state.menus:
            assert len({choice.key for choice in menu.choices}) == len(menu.choices)
        for step in map(str, game.legal_actions()):
            walk = Walk(state.menus)
            *opening, last = map(walk.press, walk.keys_for(step).split())
            assert (any(opening), last.step) == (False, step)
        session.act(schema.Play(None if game.needs_roll() else str(bot(game)), state.stamp))
    session.close()


def test_a_solo_table_shows_the_rival_and_takes_a_correction(sit):
    session = LongShotSession(Game(1, seed=1), fill_seats(["Ann"], 1), SaveFile("longshot"), True)

    async def script(user):
        await user.sees(r"(?s)Odds.* steady.*Ann \$12 \d+% +Rival \$\d+ \d+%.*stand-in")
        await user.type("r")
        await user.sees("Correct the table")
        await user._pilot.press(*"quinn cash 3", "enter")
        await user.sees("Nobody is called 'quinn'")
        await user._pilot.press("ctrl+u", *"rival cash 3", "enter")
        await user.sees(r"(?s)Rival \$3 .*Corrected")
        await user.type("tab ?")
        await user.sees("A tie goes to")

    sit(LongShotApp(session, 0), script)
