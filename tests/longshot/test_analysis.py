"""Forecasts, reviews, and the groups and reasons of advice."""

import _thread
import pickle
import threading

import numpy as np
import pytest

from flipstakes.longshot import Bot, Edition, Game, advise, forecast, review

LAST_TURN = {
    "active": 1,
    "player": 0,
    "positions": [16, 16, 16, 0, 13, 0, 0, 0],
    "finished": [1, 2, 3],
}


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_forecast_adds_up(play_on, players):
    game = play_on(Game(players, seed=players), 20 * players, Bot("steady", seed=1))
    found = forecast(game, playouts=4, seed=1)
    assert found.places.sum(axis=0) == pytest.approx([1, 1, 1], abs=1e-4)
    assert found.places.sum(axis=1).max() < 1.01
    assert found.win_chances.sum() == pytest.approx(1, abs=1e-4)
    assert (found.money.shape, found.rival_money, found.playouts) == ((players,), None, 4)
    assert "assumes that everybody plays like steady" in str(found)


def test_a_forecast_of_a_finished_game_is_its_result(play_on):
    game = play_on(Game(3, seed=1))
    found = forecast(game)
    assert list(found.money) == [score.total for score in game.scores()]
    assert list(np.flatnonzero(found.win_chances)) == game.winners()
    assert tuple(found.places.argmax(axis=0) + 1) == game.race.finished


def test_a_forecast_knows_that_players_help_the_horse_they_back():
    backer = {"horses": [4], "bets": {4: 15}, "concessions": ["a1", "b1", "a2", "c2", "b3", "d3"]}
    game = Game.from_table([backer, {"bets": {1: 1}}])
    bare = game.race.odds(100_000, seed=1).places[3, 0]
    found = forecast(game, playouts=16, seed=1)
    assert found.places[3, 0] > bare + 0.05
    assert found.win_chances[0] > 0.7


def test_a_forecast_counts_on_a_best_action_that_the_rules_of_thumb_dislike():
    game, steady = Game(2, seed=1), Bot("steady", seed=1)
    while len(game.rolls) < 4:
        game.roll() if game.needs_roll() else game.apply(steady(game))
    best = advise(game, bots="master", playouts=200, seed=1)[0]
    assert best.action != steady(game)
    chance = forecast(game, bots="master", seed=1).win_chances[game.player]
    assert chance == pytest.approx(best.win_chance, abs=0.04)


def played_out(game, bots, games):
    """Each seat's share of the wins."""
    wins, players = np.zeros(game.players), [Bot(bot, seed=1) for bot in bots]
    for seed in range(games):
        twin = game.copy(seed=seed)
        while not twin.is_over():
            twin.roll() if twin.needs_roll() else twin.apply(players[twin.player](twin))
        wins[twin.winners()] += 1 / max(len(twin.winners()), 1)
    return wins / games


CARD = {"bets": {1: 3, 7: 3}, "concessions": ["a1", "b2", "c3", "d4"]}
WIDE_GRID = Edition.from_toml(f"sheet.grid = {(np.arange(20) % 8 + 1).reshape(4, 5).tolist()}")


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        (Game.from_table([CARD, {}]), ["steady", "steady"]),
        (Game.from_table([CARD, {"bets": CARD["bets"]}]), ["steady", "steady"]),
        (Game.from_table([CARD, {"cash": 40}, CARD]), ["random", "steady", "steady"]),
        (Game.from_table([{"concessions": ["a1", "a2"]}, {}], edition=WIDE_GRID), ["steady"] * 2),
        (Game(1, seed=1, difficulty="hard"), ["steady"]),
    ],
)
def test_a_forecast_comes_true_at_any_table(game, bots):
    found = played_out(game, bots, 1500)
    assert forecast(game, bots=bots, seed=1).win_chances == pytest.approx(found, abs=0.06)
    # The network's first look has no whole games to correct it.
    first_look = forecast(game, bots=bots, playouts=1, seed=1)
    assert first_look.win_chances == pytest.approx(found, abs=0.12)


def test_a_forecast_takes_each_seat_at_its_strength():
    game = Game.from_table([CARD, CARD])
    bots = ["random", "greedy", None, "master"]
    found = [forecast(game, bots=[bot, "steady"], playouts=8, seed=1) for bot in bots]
    random, greedy, person, master = (each.win_chances[0] for each in found)
    assert random < greedy < 0.15 < 0.4 < person < 0.6 < 0.7 < master
    assert "that Seat 0 plays like master and Seat 1 plays like steady" in str(found[-1])
    assert forecast(game, bots=Bot("master", time=0.5), playouts=1).bots == ("master time=0.5",) * 2


@pytest.mark.parametrize(
    ("bots", "error", "message"),
    [
        (["steady"], ValueError, "one for each of 2 seats"),
        ("best", ValueError, "the bots are random"),
        ({"steady", "master"}, TypeError, "bots must be"),
        ([1, 2], TypeError, "a bot's name"),
    ],
)
def test_wrong_bots_are_refused(bots, error, message):
    with pytest.raises(error, match=message):
        forecast(Game(2), bots=bots)


def test_advice_gives_the_chances_of_the_forecast(play_on):
    game = play_on(Game(1, seed=1), 1)
    for bots in ("steady", "master"):
        best = advise(game, bots=bots, playouts=200, seed=1)[0]
        twin = game.copy()
        twin.apply(best.action)
        chance = forecast(twin, bots=bots, seed=1).win_chances[0]
        assert best.win_chance == pytest.approx(chance, abs=0.06)


def test_advice_marks_the_actions_that_another_makes_pointless(table, cli, tmp_path):
    game = table(horses=[4], bets={1: 1}, concessions=["d4"])  # a first bet is free
    advice = advise(game, playouts=1)
    pointless = {str(each.action) for each in advice if each.pointless}
    assert {"wild helmet 5", "wild concession c1", "bet 2 on 5", "wild bet 1 on 2"} <= pointless
    assert not {"helmet 5", "wild helmet 4", "bet 3 on 5", "wild bet 1 on 1"} & pointless
    order = [str(each.action) for each in advice]
    assert order.index("helmet 5") < order.index("wild helmet 5")
    game.save(saved := tmp_path / "game.json")
    command = ["longshot", "advise", saved, "--playouts", 1]
    assert {each["action"] for each in cli(*command, "--json").json["actions"]} == {
        *order
    } - pointless
    assert "wild buy 5" not in cli(*command).out


def test_the_commands_assume_who_the_save_says_plays(cli, tmp_path):
    saved = tmp_path / "game.json"
    cli("longshot", "play", "Ann", "master playouts=2", "--seed", 1, "--save", saved, stdin="\n")
    assumed = "Ann plays like steady and Master plays like master playouts=2"
    assert assumed in cli("longshot", "advise", saved, "--playouts", 1).out
    odds = ["longshot", "odds", saved, "--races", 1]
    assert assumed in cli(*odds).out
    assert cli(*odds, "--bots", "Random, greedy", "--json").json["forecast"]["bots"] == [
        "random",
        "greedy",
    ]
    assert "everybody plays like greedy" in cli(*odds, "--bots", "greedy").out
    assert "--bots: the bots are" in cli(*odds, "--bots", "mastre").refusal


def test_nothing_depends_on_the_dice_to_come(play_on):
    game = play_on(Game(2, seed=1), 9)
    twins = game, game.copy(seed=2)
    first, second = (forecast(each, playouts=8, seed=1).to_dict() for each in twins)
    assert first == second
    first, second = (review(each, playouts=8, seed=1) for each in twins)
    assert first == second
    longer = review(play_on(game, 12), playouts=8, seed=1)
    assert longer.decisions[: len(first.decisions)] == first.decisions


def test_luck_averages_zero_over_the_dice(table):
    lucks = []
    for horse in range(1, 9):
        for move in (1, 2, 3):
            game = table(rolled=None, positions=[13, 12, 13, 11, 9, 9, 4, 4], bets={2: 5})
            game.roll(horse, move)
            lucks += [review(game, seed=1).rolls[0].luck] * game.edition.movement_die.count(move)
    assert np.mean(lucks, axis=0) == pytest.approx([0, 0], abs=1e-6)
    assert np.std(lucks) > 0.01


def test_a_review_finds_the_decision_that_threw_the_game_away(table, play):
    game = table(**LAST_TURN, helmets=[5], rival={"cash": 15})
    (decision,) = review(play(game, "wild helmet 4")).decisions
    assert (decision.seat, decision.best.kind, decision.best.horse) == (0, "jersey", 5)
    assert (decision.loss, decision.dollars) == (1, 5)


def test_a_review_ranks_the_bots_of_a_whole_game():
    game = Game(3, seed=1)
    bots = [Bot("master", playouts=16, seed=1), Bot("steady", seed=1), Bot("random", seed=1)]
    while not game.is_over():
        game.roll() if game.needs_roll() else game.apply(bots[game.player](game))
    found = review(game, playouts=16, seed=2, names=["M", "S", "R"])
    master, steady, random = found.seats
    assert master.dollars < steady.dollars < random.dollars
    assert master.error_rate < steady.error_rate < random.error_rate
    assert master.loss < min(steady.loss, random.loss)
    # The sums rank all three only early on, before random runs out of chances to lose.
    early = [each for each in found.decisions if each.step < 48]
    lost = [sum(each.loss for each in early if each.seat == seat) for seat in range(3)]
    assert lost[0] < lost[1] < lost[2]
    assert len(found.win_chances) == len(game.history) + 1
    assert [(roll.horse, roll.move) for roll in found.rolls] == game.rolls
    assert all(game.history[each.step] == str(each.action) for each in found.decisions)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_seat_that_has_no_chance_left_still_loses_dollars(table, play):
    game = table(**LAST_TURN, helmets=[5], rival={"cash": 200})
    seat, _ = review(play(game, "wild helmet 4")).seats
    assert (seat.loss, seat.error_rate, seat.dollars) == (0, 0, 5)


def test_advice_gives_its_reason_in_dollars_and_by_name(table):
    game = table(**LAST_TURN, helmets=[5], horses=[7], rival={"horses": [5]}, cards="horseshoe")
    best = advise(game, playouts=1, names=["Ann", "Bob"])[0]
    assert (best.action.kind, best.gains["sets"], best.gains["cash"]) == ("jersey", 5, 2)
    assert (
        best.reason == "Gains $5 in pairs and $2 in cash, which makes +$7 in all. It costs Bob $2."
    )
    with pytest.raises(ValueError, match="one for each of the 2 seats"):
        advise(game, names=["Ann"])


def test_advice_groups_only_actions_that_differ_little(table):
    advice = advise(table(**LAST_TURN, helmets=[5]), playouts=1)
    best = [each.action for each in advice if each.group == 0]
    assert {(action.kind, action.horse, action.wild) for action in best} == {("jersey", 5, False)}
    assert len(best) == 6  # the marks that its bar lacks, none of which matters now


@pytest.mark.parametrize("think", [forecast, review])
def test_ctrl_c_stops_it(play_on, think):
    game = play_on(Game(2, seed=1), 30)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        think(game, time=1e5)


def test_the_commands_call_people_by_name(cli, tmp_path):
    saved, page = tmp_path / "game.json", tmp_path / "page.html"
    cli("longshot", "play", "<b>Ann", "random", "--seed", 1, "--save", saved, stdin="\nh\n")
    assert cli("longshot", "advise", saved, "--playouts", 1).out.startswith("<b>Ann: take an")
    odds = cli("longshot", "odds", saved, "--races", 100).out
    assert odds.index("With the players acting") < odds.index("<b>Ann") < odds.index("If nobody")
    assert len(cli("longshot", "odds", saved, "--json").json["forecast"]["win_chances"]) == 2
    assert "<b>Ann" in cli("longshot", "review", saved, "--html", page, "--playouts", 1).out
    assert "&lt;b&gt;Ann" in page.read_text()
    assert "<b>" not in page.read_text()
    found = cli("longshot", "review", saved, "--playouts", 1, "--json").json
    assert {"seat", "action", "best", "loss"} <= found["decisions"][0].keys()
    assert {"loss", "luck"} <= found["seats"][1].keys()
    Game(2).save(saved)
    assert "nothing to review" in cli("longshot", "review", saved).refusal
