import _thread
import pickle
import threading
from pathlib import Path

import pytest

from flipstakes.longshot import Action, Bot, Edition, Game, advise

TABLE = Path(__file__).parents[1] / "samples" / "longshot-table-v1.toml"
BOTS = [Bot(name, seed=1) for name in ("random", "greedy", "steady")]
BOTS += [Bot(name, playouts=20, seed=1) for name in ("expert", "master")]


@pytest.fixture
def last_decision(table, play):
    """The race is over. $7 loses by 80 to 20; pushing horse 5 back takes the rival's refund."""
    game = table(
        active=1,
        player=0,
        positions=[16, 16, 16, 0, 13, 0, 0, 0],
        finished=[1, 2, 3],
        concessions=["a1", "b1", "d1"],
        rival={"cash": 0, "bets": {5: 80}},
    )
    return play(game, "concession c1")


@pytest.mark.parametrize("name", ["expert", "master"])
def test_greedy_plays_for_money_and_the_searchers_to_win(last_decision, play_on, name):
    assert Bot("greedy")(last_decision) == Action("bonus cash")
    assert play_on(last_decision, bot=Bot(name, playouts=300)).winners() == [0]


def test_greedy_sees_the_bonus_behind_a_concession_and_the_odds_behind_a_bet(table):
    assert str(Bot("greedy")(table(concessions=["a1", "b1", "d1"], cash=0))) == "concession c1"
    leader = table(positions=[0, 0, 0, 0, 11, 0, 0, 0], cash=3)
    assert str(Bot("greedy")(leader)) == "bet 3 on 5"


def test_advice_is_exact_where_nothing_is_left_to_chance(last_decision):
    found = {str(each.action): each for each in advise(last_decision, playouts=500)}
    assert (found["bonus cash"].win_chance, found["bonus cash"].money) == (0, 19)
    last_decision.apply("bonus back_one")
    (only,) = advise(last_decision, playouts=1)
    assert (only.text, only.win_chance, only.money) == ("move horse 5 back 3", 1, 12)


def test_advice_ranks_every_legal_action(play_on):
    game = play_on(Game(3, seed=2), 41)
    advice = advise(game, playouts=100, seed=1)
    assert sorted(str(each.action) for each in advice) == sorted(map(str, game.legal_actions()))
    chances = [each.win_chance for each in advice]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= each.win_chance <= 1 and each.win_error > 0 for each in advice)


@pytest.mark.parametrize("seed", range(3))
def test_a_lucky_streak_does_not_head_the_advice(table, seed):
    advice = advise(table(positions=[13, 12, 13, 11, 9, 9, 4, 4]), playouts=400, seed=seed)
    assert advice[0].playouts >= max(each.playouts for each in advice) / 2


def test_no_decision_or_advice_depends_on_the_dice_to_come():
    game = Game(3, seed=1, cards="horseshoe")
    while not game.is_over():
        if game.needs_roll():
            game.roll()
            continue
        other_dice = game.copy(seed=2)
        assert [bot(game) for bot in BOTS] == [bot(other_dice) for bot in BOTS]
        if len(game.history) % 25 == 0:
            assert advise(game, playouts=1, seed=1) == advise(other_dice, playouts=1, seed=1)
        game.apply(BOTS[0](game))


@pytest.mark.parametrize("odds", [None, "money.purses = [10, 8, 6]\nmoney.pair = 12"])
def test_master_beats_greedy_by_its_network_alone(odds):
    edition, wins = odds and Edition.from_toml(odds), 0
    for seed in range(40):
        game = Game(2, seed=seed // 2, edition=edition, cards=["star", "horseshoe"][seed // 20])
        bots = [Bot("master", playouts=1, seed=seed), Bot("greedy", seed=seed)]
        while not game.is_over():
            game.roll() if game.needs_roll() else game.apply(bots[game.player ^ seed % 2](game))
        wins += game.winners() == [seed % 2]
    assert wins >= 30


def test_bots_pickle_and_time_limits_end(table):
    game = table()
    assert [pickle.loads(pickle.dumps(bot))(game) for bot in BOTS] == [bot(game) for bot in BOTS]
    assert Bot(time=0.01)(game) in game.legal_actions()
    assert repr(Bot()) == "Bot('master', playouts=96)"


@pytest.mark.parametrize(
    "think", [Bot("expert", time=1e5), lambda game: advise(game, playouts=10**9)]
)
def test_ctrl_c_stops_a_search(table, think):
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        think(table())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Bot("best"), "the bots are random, greedy, steady, expert and master"),
        (lambda: Bot("greedy", time=1), "takes no limit"),
        (lambda: Bot(playouts=0), "playouts must be from 1"),
        (lambda: Bot(time=float("nan")), "time must be more than 0"),
        (lambda: Bot()(Game()), "the dice must be rolled first"),
        (lambda: advise(Game()), "the dice must be rolled first"),
    ],
)
def test_bad_requests(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_advise_command(cli):
    arguments = ["longshot", "advise", TABLE, "--playouts", 100, "--seed", 1]
    shown = " ".join(cli(*arguments).out.split())
    assert "concession b1 mark the concession 3 at b1" in shown
    assert "About as good" in shown
    assert "--then 'roll 5 move 3'" in cli(*arguments, "--then", "helmet 3").refusal
    assert "costs $8" in cli(*arguments, "--then", "buy 3").refusal
    steps = ["--then", "helmet 3", "--then", "roll 1 move 2", "--best", 2, "--json"]
    found = cli(*arguments, *steps).json
    assert (found["question"], len(found["actions"])) == ("take an action for number 1", 2)
    assert {"action", "text", "win_chance", "win_error", "money"} <= found["actions"][0].keys()
