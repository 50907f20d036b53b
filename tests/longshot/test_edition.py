import pickle

import pytest

from flipstakes.longshot import Edition, Game


def test_the_printed_edition_checks(cli, tmp_path):
    path = tmp_path / "my box.toml"
    path.write_text(cli("longshot", "edition").out, encoding="utf-16", newline="\r\n")
    assert Edition.load(path) == Edition() == pickle.loads(pickle.dumps(Edition()))
    shown = cli("longshot", "edition", path).out
    assert "35 cards, 3 sets, 8 starting cards" in shown
    assert "When the horse die shows 2, gain $2." in shown
    assert cli("longshot", "edition", "--json").json["track"] == Edition().to_dict()["track"]


def test_cards_mix():
    market = Edition().market(["STAR", "laundry  day"])
    assert [card.horse for card in market] == list(range(1, 9))
    assert [card.name for card in market[3:5]] == ["Three Four Five", "Laundry Day"]
    with pytest.raises(ValueError, match="two cards for horse 5"):
        Edition().market(["Laundry Day", "Bottom Dollar"])
    with pytest.raises(ValueError, match="must come before any card"):
        Edition().market(["Laundry Day", "star"])
    with pytest.raises(ValueError, match="did you mean Donut Dollie"):
        Edition().market("donut dolly")


def test_stand_in_starting_cards_follow_the_known_pattern():
    for card in Edition().starting_cards:
        (favourite, first), (long_shot, second) = card.bets.items()
        assert favourite <= 4 < long_shot
        assert sorted([first, second]) in ([2, 4], [3, 3])
        assert sorted("".join(card.concessions)) == list("1234abcd")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 3", "version = 4\nnew = 1", "version: this release reads versions 1 to 3"),
        ("finish = 16", "distances = [16]\nfinish = 16", "track.distances: must list 8 horses"),
        ("finish = 16", f"distances = {[17] * 8}\nfinish = 16", "must be from 1 to 16, not 17"),
        ("finish = 16", "finish = 0", "track.finish: must be from 2 to 100, not 0"),
        ("finish = 16", 'finish = "far"', 'track.finish: must be a whole number, not "far"'),
        (
            "finish = 16",
            "finnish = 16",
            "track.finnish: there is no such field; the fields are finish, no",
        ),
        ("finish = 16", "finish = = 16", "(line 13)"),
        ("finish = 16", "", "track: finish is missing"),
        ("finish = 16", "finish = 9999999999", "track.finish: the number is too large"),
        ("[35, 25, 15]", "35", "money.purses: must be a list, not 35"),
        ('"column", effect', '"diagonal", effect', "trigger: must be one of always, roll, row"),
        ("no_bet = 12", "no_bet = 17", "track.no_bet: must be from 1 to 16"),
        ("[1, 2, 2, 2, 3, 3]", "[0, 0]", "track.movement_die: every face must move"),
        ("[1, 2, 2, 2, 3, 3]", "[]", "a race might never end"),
        ("[35, 25, 15]", "[35, 25, 15, 5]", "money.purses: must list 3 values, not 4"),
        ("[5, 4, 3]", "[5, 4]", "money.odds[0]: must list 3 values, not 2"),
        ("[5, 4, 3]", "[5, -4, 3]", "money.odds[0][1]: must be from 0"),
        ("[4, 7, 1, 2]", "[4, 7, 1]", "sheet.grid[1]: has 3 cells"),
        ("[4, 7, 1, 2]", "[4, 7, 1, 9]", "sheet.grid[1][3]: horses are 1 to 8, not 9"),
        ("boxes = 3, amount = 7", "boxes = 3", "bonuses.cash.amount: must be from 1"),
        (
            "concessions = [",
            'concessions = ["e1", ',
            "starting_cards[0].concessions: the grid has no cell e1",
        ),
        ('"Chain Reaction", ', "", "sets.sneaker: has no card for horse 1"),
        ('"Chain Reaction", ', '"Chain", ', 'sets.sneaker: no card is named "Chain"'),
        ('default_set = "sneaker"', 'default_set = "moon"', "default_set: no set"),
        ('name = "Too Lucky"', 'name = "chain reaction"', "is used twice"),
        ('name = "Too Lucky"', 'name = "\\u001b[2J"', "printable characters"),
        ('"column", effect', '"score_rows", effect', '("Chain Reaction").abilities[0].effect'),
        ('"move_trailing", amount = 2', '"move_any", amount = -2', "a race might never end"),
        ('"roll", number = 2', '"roll"', "abilities[0].number: must be from 1 to 8"),
    ],
)
def test_a_wrong_edition_names_the_field(cli, tmp_path, edited, old, new, message):
    path = tmp_path / "wrong.toml"
    path.write_text(edited((old, new)))
    refusal = cli("longshot", "edition", path).refusal
    assert refusal.startswith(f"error: {path}: ")
    assert message in refusal


def test_an_edition_may_hold_only_what_differs():
    edition = Edition.from_toml("""
        money.start = 20
        bonuses.cash.amount = 9
        starting_cards = [{ name = "Stand-in A", bets = { 2 = 6 } }]
        cards = [
            { name = "too lucky", cost = 3 },
            { name = "Mine", horse = 3, cost = 1, marks = [] },
        ]
    """)
    wanted = Edition().to_dict()
    wanted["name"] = "Default, edited"
    wanted["money"]["start"], wanted["bonuses"]["cash"]["amount"] = 20, 9
    wanted["starting_cards"][0]["bets"], wanted["cards"][1]["cost"] = {2: 6}, 3
    found = edition.to_dict()
    assert found["cards"].pop()["name"] == "Mine"
    assert found == wanted
    assert "Golden Corral" in edition.to_toml()  # so a saved game needs no default
    assert Edition.from_toml(edition.to_toml()) == edition


def test_a_whole_edition_gets_nothing_from_the_default(edited):
    assert "horse" not in Edition.from_toml(edited(("horse = { boxes = 1 }\n", ""))).bonuses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "it is empty"),
        ("money.strat = 1", r"money\.strat: there is no such field"),
        ('cards = [{ name = "Too Luky", cost = 3 }]', r"cards\[0\]: .*no card of that name"),
        ('cards = [{ name = "Too Lucky", cost = "3" }]', r"cards\[0\]\.cost: must be a whole"),
        ('cards = [{ name = "Too Lucky" }, { name = "too lucky" }]', "the same name"),
    ],
)
def test_a_wrong_difference_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        Edition.from_toml(text)


@pytest.mark.parametrize("line", ["name = {}Mine{}", "name = {}My edition{}", "a = [{}b{}]"])
@pytest.mark.parametrize("quotes", ["\u201c\u201d", "\u2018\u2019", "\u201e\u201c"])
def test_curly_quotes_are_named(line, quotes):
    with pytest.raises(ValueError, match=r"quotes must be straight, not curly \(line 2\)"):
        Edition.from_toml("\n" + line.format(*quotes))


def test_pasted_toml_reads_like_clean_toml(tmp_path):
    def pasted(text):
        return "```toml\n" + text.replace(" ", "\N{NO-BREAK SPACE}") + "\n```\n"

    assert Edition.from_toml(pasted("[money]\n  start = 20")).starting_cash == 20
    (path := tmp_path / "table.toml").write_text(pasted("seats = [{ cash = 9 }, {}]"), "utf-8")
    assert Game.load(path).seats[0].cash == 9


def test_a_horse_in_a_shorter_lane_starts_ahead_and_goes_back_no_further(table, play, tmp_path):
    Edition.from_toml("track.distances = [16, 16, 16, 16, 16, 16, 16, 6]").save(tmp_path / "box")
    edition = Edition.load(tmp_path / "box")
    assert (edition.distances[6:], Edition().distances) == ((16, 6), (16,) * 8)
    line = {"rolled": 8, "concessions": ["b1", "c1", "d1"], "edition": edition}
    game = play(table(**line, positions=[2, 0, 0, 0, 0, 0, 0, 11]), "concession a1; bonus back_one")
    assert play(game, "move 8").race.positions[7] == 10
    game = play(table(**line, positions=[2, 0, 0, 0, 0, 0, 0, 10]), "concession a1; bonus back_one")
    assert [str(action) for action in game.legal_actions()] == ["move 1"]
    assert table(edition=edition).race.odds(10_000, seed=1).places[7, 0] > 0.3
    with pytest.raises(ValueError, match="horse 8: must be from 10 to 16, not 9"):
        table(edition=edition, positions=[0, 0, 0, 0, 0, 0, 0, 9])
