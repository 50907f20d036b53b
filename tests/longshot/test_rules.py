"""One test for each rule and ruling. The grid is 8 3 5 6 / 4 7 1 2 / 2 8 6 3 / 7 1 4 5."""

import pytest

from flipstakes.longshot import Edition, Game, IllegalActionError, Score, Seat

ROW_LACKS_5 = ["a1", "b1", "d1"]
NOTHING_FOR_5 = {"cash": 0, "helmets": [5], "jerseys": [5], "concessions": ["c1", "d4"]}
ALL = range(1, 9)


def legal(game, kind=None, wild=False):
    return [str(a) for a in game.legal_actions() if a.wild == wild and kind in (None, a.kind)]


def refusal(game, action):
    before = game.copy()
    with pytest.raises(IllegalActionError) as caught:
        game.apply(action)
    assert (game, str(game)) == (before, str(before))
    return str(caught.value)


@pytest.fixture
def at_bonus(table, play):
    return lambda **fields: play(table(concessions=ROW_LACKS_5, **fields), "concession c1")


@pytest.fixture
def ended(table):
    """Horses 1, 4 and 8 have placed; 2 and 3 are level past the line, and 5 is short of it."""
    positions = [16, 12, 12, 16, 11, 0, 15, 16]
    return lambda **fields: table(None, positions=positions, finished=[1, 4, 8], **fields)


def test_the_worked_example(edited, play):
    edition = Edition.from_toml(
        edited(
            ("cost = 10\nmarks = [6]", "cost = 6\nmarks = [4, 8]"),
            ("marks = [1, 4]", "marks = [2, 7]"),
        )
    )
    seats = [Seat(cash=12), Seat(cash=12), Seat(cash=12, concessions=ROW_LACKS_5)]
    game = Game.from_table(seats, edition=edition)
    game.roll(horse=5, move=3)
    assert game.race.positions == (0, 1, 0, 0, 3, 0, 1, 0)
    play(game, "bet 3 on 5; helmet 5; concession c1; bonus cash")
    assert [seat.cash for seat in game.seats] == [9, 12, 19]
    game.roll(horse=1, move=2)
    assert (game.race.positions, game.player) == ((2, 1, 0, 1, 3, 0, 1, 1), 1)
    play(game, "buy 1; jersey 1 mark 3; wild bet 2 on 1")
    first, second, third = game.seats
    assert first == Seat(cash=7, bets={1: 2, 5: 3}, wilds_used=1)
    assert second == Seat(cash=6, helmets=(5,), horses=(1,))
    assert (third.cash, third.jerseys, game.race.bars[1]) == (19, (1,), (3, 4, 8))
    assert (game.needs_roll(), game.active) == (True, 2)


def test_each_player_starts_with_12_dollars_and_a_different_card():
    game = Game(8, seed=1)
    dealt = {(tuple(seat.bets.items()), seat.concessions) for seat in game.seats}
    assert dealt == {(tuple(c.bets.items()), c.concessions) for c in game.edition.starting_cards}
    assert ({seat.cash for seat in game.seats}, game.race.positions) == ({12}, (0,) * 8)
    assert len({Game(seed=seed).seats[0].concessions for seed in range(60)}) == 8


def test_a_game_has_one_to_eight_seats():
    with pytest.raises(ValueError, match="players must be from 1 to 8, not 9"):
        Game(9)


def test_turns_go_clockwise_from_a_moving_active_seat():
    game, order = Game(3), []
    for horse in range(1, 5):
        assert "rolled first" in refusal(game, f"helmet {horse}")
        game.roll(horse, 1)
        assert "must act before the next roll" in refusal(game, "roll 1 move 1")
        while not game.needs_roll():
            order.append(game.player)
            game.apply(f"helmet {horse}")
    assert order == [0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2]
    assert "no face 4" in refusal(game, "roll 1 move 4")


def test_a_finished_horse_stays_but_its_bar_moves(table, play):
    game = table(None, positions=[16, 0, 0, 0, 16, 0, 0, 0], finished=[5, 1], horses=[5])
    assert play(game, "roll 5 move 3").race.positions == (16, 0, 0, 1, 16, 0, 0, 0)


def test_horses_finish_in_the_order_of_their_moves_and_the_fourth_stops(table, play):
    game = table(None, positions=[15, 0, 0, 15, 13, 0, 15, 0], marks={5: [7]})
    race = play(game, "roll 5 move 3").race
    assert (race.finished, race.positions[6]) == ((5, 1, 4), 15)


def test_a_horse_on_its_own_bar_moves_again_in_its_turn(table, play):
    game = table(positions=[15, 0, 0, 15, 13, 0, 0, 0])
    assert play(game, "jersey 5 mark 5; helmet 5; roll 5 move 2").race.finished == (1, 4, 5)


def test_the_last_round_is_played_to_its_end(table, play):
    game = table(None, positions=[16, 16, 15, 0, 0, 0, 0, 0], finished=[1, 2])
    play(game, "roll 3 move 1; helmet 3")
    assert (game.is_over(), game.winners()) == (False, [])
    assert play(game, "helmet 3").is_over()
    assert (game.legal_actions(), game.winners()) == ([], [0, 1])
    assert "the game is over" in refusal(game, "roll 1 move 1")


def test_a_turn_offers_five_actions_for_the_rolled_number(table):
    assert legal(table()) == [
        "concession c1",
        "concession d4",
        "helmet 5",
        *(f"jersey 5 mark {horse}" for horse in (2, 3, 5, 6, 7, 8)),
        *(f"bet {dollars} on 5" for dollars in (1, 2, 3)),
        "buy 5",
    ]


@pytest.mark.parametrize(
    ("fields", "action", "rule"),
    [
        ({}, "helmet 4", "the horse die shows 5"),
        ({}, "concession a1", "the horse die shows 5"),
        ({}, "concession e1", "no cell e1"),
        ({"concessions": ["c1"]}, "concession c1", "cell c1 is already marked"),
        ({"helmets": [5]}, "helmet 5", "helmet of horse 5 is already marked"),
        ({"jerseys": [5]}, "jersey 5 mark 2", "jersey of horse 5 is already marked"),
        ({}, "jersey 5 mark 4", "4 on the bar of horse 5 is already marked"),
        ({}, "jersey 5", "must add a mark"),
        ({}, "bet 4 on 5", "from $1 to $3"),
        ({}, "bet 0 on 5", "from $1 to $3"),
        ({"cash": 2}, "bet 3 on 5", "costs $3, and you have $2"),
        ({"positions": [0, 0, 0, 0, 12, 0, 0, 0]}, "bet 1 on 5", "past the No Bet line"),
        ({"cash": 5}, "buy 5", "costs $6, and you have $5"),
        ({"rival": {"horses": [5]}}, "buy 5", "already has an owner"),
        ({"wilds_used": 3}, "wild helmet 1", "all your wilds are marked"),
        ({}, "pass", "you must take one"),
        ({"wilds_used": 1}, "clear wild", "you must take one"),
        (NOTHING_FOR_5, "clear wild", "no marked wild"),
        ({**NOTHING_FOR_5, "wilds_used": 1}, "pass", "clear it instead"),
        ({}, "bonus cash", "take an action for number 5"),
    ],
)
def test_an_illegal_action_names_its_rule(table, fields, action, rule):
    assert rule in refusal(table(**fields), action)


def test_the_last_space_before_the_line_is_open_and_a_helmet_opens_the_rest(table):
    assert len(legal(table(positions=[0, 0, 0, 0, 11, 0, 0, 0]), "bet")) == 3
    assert len(legal(table(positions=[0, 0, 0, 0, 15, 0, 0, 0], helmets=[5]), "bet")) == 3


def test_a_finished_horse_takes_no_bet_or_buyer_but_the_sheet_stays_open(table, play):
    game = table(positions=[0, 0, 0, 0, 16, 0, 0, 0], finished=[5], rival={"helmets": [5]})
    assert {a.kind for a in game.legal_actions() if not a.wild} == {
        "concession",
        "helmet",
        "jersey",
    }
    assert "has finished" in refusal(game, "buy 5")
    assert "has finished" in refusal(play(game, "helmet 5"), "bet 1 on 5")


def test_a_jersey_on_a_full_bar_adds_no_mark(table):
    assert legal(table(marks={5: ALL}), "jersey") == ["jersey 5"]


def test_a_wild_stands_for_any_number_but_moves_nothing_and_wakes_no_ability(table, play):
    game = table(horses=[2])
    assert legal(game, "helmet", wild=True) == [f"wild helmet {horse}" for horse in ALL]
    play(game, "wild helmet 2")
    assert game.seats[0] == Seat(cash=12, helmets=(2,), horses=(2,), wilds_used=1)
    assert game.race.positions == (0,) * 8


def test_a_stuck_player_uses_a_wild_or_clears_one_or_passes(table, play):
    game = table(**NOTHING_FOR_5, wilds_used=2)
    assert legal(game) == ["clear wild"]
    assert "wild helmet 1" in legal(game, wild=True)
    assert (play(game, "clear wild").seats[0].wilds_used, game.player) == (1, 1)
    assert legal(table(**NOTHING_FOR_5)) == ["pass"]


def test_rows_and_columns_give_bonuses_but_diagonals_do_not(table, play):
    both = play(table(concessions=[*ROW_LACKS_5, "c2", "c3", "c4"]), "concession c1")
    assert (both.prompt.kind, both.prompt.bonuses_due) == ("bonus", 1)
    assert "only at the start of a turn" in refusal(both, "wild helmet 1")
    assert (play(both, "bonus cash; bonus cash").seats[0].cash, both.player) == (26, 1)
    assert play(table(concessions=["a1", "b2", "c3"]), "concession d4").player == 1


@pytest.mark.parametrize(
    ("steps", "positions"),
    [
        ("bonus back_two; move 1 3", (0, 6, 4, 14, 6, 6, 6, 6)),
        ("bonus back_one; move 2", (1, 3, 6, 14, 6, 6, 6, 6)),
        ("bonus forward_two; move 4 1", (3, 6, 6, 15, 6, 6, 6, 6)),
        ("bonus forward_one; move 2", (1, 9, 6, 14, 6, 6, 6, 6)),
    ],
)
def test_movement_bonuses_stop_at_the_start_and_the_last_space(at_bonus, play, steps, positions):
    game = play(at_bonus(positions=[1, 6, 6, 14, 6, 6, 6, 6]), steps)
    assert (game.race.positions, game.player) == (positions, 1)


@pytest.mark.parametrize(
    ("steps", "field", "value"),
    [
        ("bonus bet; free bet on 2", "bets", {2: 3}),
        ("bonus helmet; helmet 2", "helmets", (2,)),
        ("bonus jersey; jersey 2 mark 8", "jerseys", (2,)),
        ("bonus horse; buy 2", "horses", (2,)),
    ],
)
def test_free_bonuses_take_any_horse_and_no_cash(at_bonus, play, steps, field, value):
    game = play(at_bonus(cash=0), steps)
    assert (getattr(game.seats[0], field), game.seats[0].cash, game.player) == (value, 0, 1)


def test_a_free_bet_and_a_free_horse_obey_the_rules(at_bonus, play):
    fields = {"positions": [16, 12, 12, 0, 0, 0, 0, 0], "finished": [1], "helmets": [1, 3]}
    game = play(at_bonus(**fields), "bonus bet")
    assert [action.horse for action in game.legal_actions()] == [3, 4, 5, 6, 7, 8]
    game = play(at_bonus(**fields, rival={"horses": [4]}), "bonus horse")
    assert [action.horse for action in game.legal_actions()] == [2, 3, 5, 6, 7, 8]


def test_a_two_horse_bonus_takes_two_unfinished_horses_or_the_only_one(at_bonus, play):
    game = play(at_bonus(positions=[16, 4, 4, 0, 0, 0, 0, 0], finished=[1]), "bonus back_two")
    assert "two different horses" in refusal(game, "move 2")
    assert "horse 1 has finished" in refusal(game, "move 1 2")
    assert "among horses 2 and 3" in refusal(game, "move 4 5")
    game = play(at_bonus(positions=[16, 4, 0, 0, 0, 0, 0, 0], finished=[1]), "bonus back_two")
    assert legal(game) == ["move 2"]


def test_a_horse_pushed_back_over_the_line_is_open_and_refunds_nothing(at_bonus, play):
    game = at_bonus(positions=[0, 0, 0, 0, 13, 0, 0, 0], bets={5: 4})
    assert game.scores()[0].bets == 4
    play(game, "bonus back_one; move 5")
    assert (game.scores()[0].bets, len(legal(game, "bet"))) == (0, 3)


def test_each_bonus_box_serves_once(table, play):
    rest = [f"{column}{row}" for column in "abcd" for row in "234"]
    fields = {"concessions": ROW_LACKS_5 + rest}
    game = play(table(**fields, bonuses_used={"cash": 2, "bet": 1}), "concession c1; bonus cash")
    assert "no box left" in refusal(game, "bonus cash")
    assert "bonus bet" in legal(game)


def test_a_useless_bonus_cannot_be_chosen_and_with_none_left_it_is_lost(at_bonus, edited):
    game = at_bonus(helmets=ALL, jerseys=ALL, rival={"horses": ALL})
    assert {a.bonus for a in game.legal_actions()} == {"cash", "forward_two", "forward_one", "bet"}
    assert "could do nothing" in refusal(game, "bonus back_one")
    only_back = edited(
        *((f"{name} = {{ boxes = 1", f"{name} = {{ boxes = 0") for name in ("d_two", "d_one")),
        ("boxes = 3", "boxes = 0"),
        ("boxes = 2", "boxes = 0"),
    )
    game = at_bonus(
        helmets=ALL, jerseys=ALL, rival={"horses": ALL}, edition=Edition.from_toml(only_back)
    )
    assert (game.player, game.prompt.kind) == (1, "turn")


def test_scoring(ended):
    bets = {1: 1, 4: 2, 8: 3, 2: 4, 5: 5}
    game = ended(bets=bets, horses=[1, 8, 7], helmets=[2, 3, 6], jerseys=[2, 5, 6], cash=3)
    paid = 1 * 5 + 2 * 5 + 3 * 7 + 4
    assert game.scores()[0] == Score(purse=50, bets=paid, sets=10, cash=3, abilities=0, total=103)
    assert game.winners() == [0]


@pytest.mark.parametrize(
    ("own", "rival", "winners"),
    [
        ({"horses": [1], "cash": 5}, {"horses": [4, 8], "cash": 0}, [0]),
        ({"horses": [7], "cash": 15}, {"horses": [8], "cash": 0}, [1]),
        ({"horses": [2, 5]}, {"horses": [7, 6]}, [1]),
        ({"horses": [6]}, {}, [0]),
        ({"horses": [2]}, {"horses": [3]}, [0, 1]),
        ({}, {}, [0, 1]),
        ({"cash": 36}, {"horses": [1], "cash": 0}, [0]),
    ],
)
def test_a_tie_goes_to_the_best_placed_horse(ended, own, rival, winners):
    assert ended(**own, rival=rival).winners() == winners


def test_abilities_of_the_die_act_after_the_moves_and_before_any_turn(table, play):
    game = play(table(None, rival={"horses": [7]}), "roll 7 move 3")
    assert (game.player, game.prompt.card, game.race.positions[6]) == (1, 7, 3)
    assert (play(game, "decline").player, game.prompt.kind) == (0, "turn")


def test_abilities_belong_to_the_owner_alone(table, play):
    game = play(table(None, rival={"horses": [2]}), "roll 2 move 1")
    assert [seat.cash for seat in game.seats] == [12, 14]
    assert game.log()[0].effects[-1] == "Too Lucky (horse 2): When the horse die shows 2, gain $2."
    assert play(table(None), "roll 2 move 1").seats[0].cash == 12
