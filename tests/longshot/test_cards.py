"""Each card's ability, and that the same play goes otherwise without it."""

import re

import pytest

from flipstakes.longshot import Edition, IllegalActionError

ROW, COLUMN = {"concessions": ["a1", "b1", "d1"]}, {"concessions": ["c2", "c3", "c4"]}
SPREAD = {"positions": [6, 6, 6, 9, 6, 2, 2, 2]}
END = {"rolled": None, "positions": [16, 13, 0, 16, 0, 0, 0, 16], "finished": [1, 4, 8]}
UNOWNED = {"horses": []}
BARE = Edition.from_toml(re.sub(r"(?s)abilities = \[.*?\]", "", Edition().to_toml()))


def own(field):
    return lambda game: getattr(game.seats[0], field)


def at(*horses):
    return lambda game: [game.race.positions[horse - 1] for horse in horses]


def cash(game):
    return [seat.cash for seat in game.seats]


def scored(game):
    return game.scores()[0].abilities


def asked(game):
    return game.player, game.prompt.kind


def picks(game):
    return [str(action) for action in game.legal_actions() if not action.wild]


def cells(game):
    return [action.cell for action in game.legal_actions() if action.cell and not action.wild]


# The card; the table, where seat 0 owns it; the steps; what to look at; what the ability makes it.
ACTS = [
    ("Chain Reaction", {"concessions": ["c2", "c3", "c4", "a2", "b2"]},
     "concession c1; concession d2; bonus cash; bonus cash", cash, [26, 12]),
    ("Too Lucky", {"rolled": None, "active": 1}, "roll 2 move 1", cash, [14, 12]),
    ("Scatter Shot", {}, "", cells, ["c1", "d1", "a2", "c3", "c4", "d4"]),
    ("Scatter Shot", {"rolled": 8}, "", cells, ["a1", "b2", "b3", "a4"]),
    ("Early Bird Special", {"cash": 0}, "bet 3 on 5", own("bets"), {5: 3}),
    ("Early Bird Special", {}, "bet 3 on 5", cash, [12, 12]),
    ("Five Leaf Clover", {**ROW, "wilds_used": 2}, "concession c1", own("wilds_used"), 1),
    ("Miracle Worker", {**UNOWNED, "rolled": 6}, "buy 6; helmet 2", own("helmets"), (2,)),
    ("Miracle Worker", {**UNOWNED, "rolled": 6}, "buy 6; jersey 2 mark 1", own("jerseys"), (2,)),
    ("Miracle Worker", {**UNOWNED, **ROW}, "wild buy 6; concession c1", asked, (0, "bonus")),
    ("Fair Play", {**SPREAD, "rolled": None}, "roll 7 move 1; move 6", at(6), [4]),
    ("Fair Play", {"rolled": None, "positions": [16, 9, 8, 0, 0, 0, 0, 0], "finished": [1]},
     "roll 7 move 1", picks, [*(f"move {horse}" for horse in range(4, 9)), "decline"]),
    ("Half Off Sale", {**UNOWNED, "rolled": 2, "cash": 15}, "buy 2; buy 1", cash, [0, 12]),
    ("Half Off Sale", {**UNOWNED, "rolled": 2}, "buy 2", picks, ["buy 7", "buy 8", "decline"]),
    ("Loosey Goosey", {**UNOWNED, "wilds_used": 2}, "wild buy 3", own("wilds_used"), 1),
    ("Dance Card", {**END, "horses": [2, 4, 5], "marks": {4: [3, 4]}, "rival": {"horses": [3]}},
     "", scored, 8),
    ("Lone Ranger", {**END, "helmets": [1, 2], "jerseys": [2, 3, 4]}, "", scored, 6),
    ("Inventory Check", {**UNOWNED, "rolled": 7}, "buy 7; jersey 1; jersey 2",
     lambda game: (game.seats[0].jerseys, game.race.marks, game.player), ((1, 2), {}, 1)),
    ("Great Appreciation", END, "", scored, 10),
    ("Donut Dollie", {**ROW, **SPREAD}, "concession c1; bonus forward_two; move 1 2",
     at(1, 2), [9, 9]),
    ("Donut Dollie", {**ROW, **SPREAD}, "concession c1; bonus back_one; move 1", at(1), [2]),
    ("Donut Dollie", {**ROW, **SPREAD}, "concession c1; bonus back_one; decline; move 1",
     at(1), [3]),
    ("Golden Corral", {**END, "horses": [1, 2, 3]}, "", scored, 10),
    ("Silver Spoon", ROW, "concession c1; bonus cash", cash, [21, 12]),
    ("Receding Mare Line", {**ROW, **SPREAD}, "concession c1; bonus back_two; move 1 4",
     at(1, 4), [3, 6]),
    ("Three Four Five", ROW, "concession c1; bonus bet; free bet on 1", own("bets"), {1: 5}),
    ("Fancy Hat", {"helmets": [5]}, "bet 3 on 5", cash, [10, 12]),
    ("Fancy Hat", {**ROW, "helmets": [1]}, "concession c1; bonus bet; free bet on 1",
     cash, [13, 12]),
    ("Partner in Crime", {**UNOWNED, **SPREAD, "rolled": 6}, "buy 6; move 1", at(6, 1), [4, 8]),
    ("Bread Line", {**END, "concessions": [c + r for c in "abcd" for r in "13"] + ["a2", "a4"]},
     "", scored, 6),
    ("Product Placement", {"jerseys": [5]}, "helmet 5", own("bets"), {5: 2}),
    ("Product Placement", {"helmets": [5]}, "jersey 5 mark 2", own("bets"), {5: 2}),
    ("Out of Alignment", {"concessions": ROW["concessions"] + COLUMN["concessions"]},
     "concession c1", cash, [14, 12]),
    ("Pie in the Sky", END, "", scored, -10),
    ("Pay it Forward", SPREAD, "bet 3 on 5; use", at(1, 2, 3, 4, 5, 6), [7, 7, 7, 9, 7, 2]),
    ("Double Crosser", {}, "jersey 5 mark 2; mark 8", lambda g: g.race.marks, {5: (2, 8)}),
    ("Charley Horse", {**ROW, **SPREAD}, "concession c1; move 4", at(4), [8]),
    ("Equestrian Inception", {**ROW, **UNOWNED}, "concession c1; bonus horse; buy 6",
     cash, [18, 12]),
    ("Sticky Fingers", {"rival": {"horses": [5]}}, "jersey 5 mark 2", cash, [14, 10]),
    ("Sticky Fingers", {"rival": {"horses": [5], "cash": 1}}, "jersey 5 mark 2", cash, [13, 0]),
    ("Magic Hate Ball", {"rolled": None}, "roll 8 move 1", cash, [12, 10]),
    ("Magic Hate Ball", {"rolled": None, "rival": {"cash": 1}}, "roll 8 move 1", cash, [12, 0]),
    ("Strung Along", SPREAD, "bet 1 on 5; use", at(5, 1), [7, 6]),
    ("Flex Your Quads", {**END, "bets": {1: 2, 2: 1, 3: 5}}, "", scored, -8),
    ("Laundry Day", {**END, "helmets": [1], "jerseys": [2]}, "", scored, 10),
    ("Marks the Spot", {**END, "marks": {5: [8], 1: [2]}}, "", scored, 3),
    ("Bottom Dollar", {**END, "bets": {1: 2, 2: 4, 3: 5}}, "", scored, 4),
]  # fmt: skip

# Near misses, in which the ability must change nothing.
RESTS = [
    ("Half Off Sale", {**UNOWNED, "rolled": 2, "cash": 11}, "buy 2"),
    (
        "Great Appreciation",
        {**END, "positions": [16, 16, 16, *[13] * 5], "finished": [1, 2, 3]},
        "",
    ),
    ("Chain Reaction", ROW, "concession c1"),
    ("Too Lucky", {"rolled": None}, "roll 3 move 2"),
    ("Early Bird Special", {"bets": {5: 1}}, "bet 3 on 5"),
    ("Five Leaf Clover", {**COLUMN, "wilds_used": 2}, "concession c1"),
    ("Five Leaf Clover", ROW, "concession c1"),
    ("Miracle Worker", {}, "buy 5"),
    ("Fair Play", {**SPREAD, "rolled": None}, "roll 6 move 1"),
    ("Golden Corral", {**END, "horses": [1, 2]}, ""),
    ("Receding Mare Line", {**ROW, **SPREAD}, "concession c1; bonus forward_one; move 1"),
    ("Fancy Hat", {"helmets": [4]}, "bet 3 on 5"),
    ("Product Placement", {"jerseys": [4]}, "helmet 5"),
    ("Product Placement", {**END, "rolled": 1, "jerseys": [1]}, "helmet 1"),
    (
        "Pie in the Sky",
        {**END, "positions": [16, 16, 16, 0, 0, 0, 0, 0], "finished": [1, 3, 2]},
        "",
    ),
    ("Pay it Forward", SPREAD, "bet 2 on 5"),
    ("Double Crosser", {"marks": {5: range(1, 8)}}, "jersey 5 mark 8"),
    ("Charley Horse", {**COLUMN, **SPREAD}, "concession c1"),
    ("Equestrian Inception", {**UNOWNED, "rolled": 6}, "buy 6"),
    ("Sticky Fingers", {"horses": [5, 7]}, "jersey 5 mark 2"),
    ("Sticky Fingers", {}, "jersey 5 mark 2"),
    ("Strung Along", SPREAD, "bet 2 on 5"),
    ("Strung Along", {"positions": [0, 0, 0, 0, 15, 0, 0, 0], "helmets": [5]}, "bet 1 on 5"),
    ("Laundry Day", {**END, "helmets": [1], "jerseys": [1]}, ""),
]


@pytest.fixture
def run(table, play):
    def with_card(name, fields, steps, edition=None):
        (horse,) = (card.horse for card in Edition().cards if card.name == name)
        return play(table(**{"horses": [horse], **fields}, cards=name, edition=edition), steps)

    return with_card


def test_all_35_cards_are_covered():
    assert {case[0] for case in ACTS} == {card.name for card in Edition().cards}
    assert len(Edition().cards) == 35


@pytest.mark.parametrize(("name", "fields", "steps", "look", "expected"), ACTS)
def test_the_ability_acts(run, name, fields, steps, look, expected):
    assert look(run(name, fields, steps)) == expected
    try:
        without = look(run(name, fields, steps, BARE))
    except IllegalActionError:
        without = "illegal"
    assert without != expected


@pytest.mark.parametrize(("name", "fields", "steps"), RESTS)
def test_the_ability_rests(run, name, fields, steps):
    assert str(run(name, fields, steps)) == str(run(name, fields, steps, BARE))


def test_an_ability_with_a_choice_can_be_declined(run):
    game = run("Pay it Forward", SPREAD, "bet 3 on 5")
    assert game.describe("use") == "move horses 1, 2, 3 and 5 forward 1"
    game.apply("decline")
    assert (list(game.race.positions), game.player) == (SPREAD["positions"], 1)


def test_scatter_shot_does_not_stop_a_player_from_being_stuck(run):
    stuck = {"cash": 0, "helmets": [5], "jerseys": [5], "concessions": ["c1", "d4"]}
    assert {"pass", "concession d1"} <= set(picks(run("Scatter Shot", stuck, "")))


def test_a_free_bet_is_a_choice_for_one_who_pays_for_lost_bets(table, play):
    game = table(cards=["star", "Flex Your Quads"], horses=[4, 8], jerseys=[5])
    assert picks(play(game, "helmet 5")) == ["free bet on 5", "decline"]


def test_pie_in_the_sky_costs_4(run):
    assert cash(run("Pie in the Sky", {**UNOWNED, "rolled": 2}, "buy 2")) == [8, 12]


def test_an_edition_can_correct_a_card(run, edited):
    text = edited(
        ('number = 2, effect = "gain", amount = 2', 'number = 3, effect = "gain", amount = 5')
    )
    assert cash(run("Too Lucky", {"rolled": None}, "roll 3 move 1", Edition.from_toml(text))) == [
        17,
        12,
    ]


@pytest.mark.parametrize(("wilds_used", "way_out"), [(0, "pass"), (1, "clear wild")])
def test_early_bird_special_takes_no_option_away(run, wilds_used, way_out):
    stuck = {"helmets": [5], "jerseys": [5], "concessions": ["c1", "d4"], "wilds_used": wilds_used}
    assert {way_out, "bet 3 on 5"} <= set(
        picks(run("Early Bird Special", {**stuck, "cash": 0}, ""))
    )
    assert way_out not in picks(run("Early Bird Special", {**stuck, "cash": 1}, ""))


def test_half_off_sale_rounds_up_and_is_no_free_horse(table, play):
    edition = Edition.from_toml('cards = [{ name = "Equestrian Inception", cost = 7 }]')
    game = table(rolled=2, cash=20, edition=edition, cards=["horseshoe", "Half Off Sale"])
    assert play(game, "buy 2").describe("buy 6") == "buy horse 6 for $4"
    assert cash(play(game, "buy 6")) == [6, 12]


def test_inventory_checks_jerseys_make_pairs_but_get_no_mark_from_any_card(table, play):
    cards = ["Double Crosser", "Inventory Check", "Product Placement"]
    game = play(table(rolled=7, horses=[4, 8], helmets=[1], cards=cards), "buy 7")
    with pytest.raises(IllegalActionError, match="adds no mark"):
        game.apply("jersey 1 mark 2")
    play(game, "jersey 1; decline")
    assert (game.seats[0].bets, game.race.marks, game.player) == ({1: 2}, {}, 1)
