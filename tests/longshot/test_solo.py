"""The one-player game, against the solo sheet's rival."""

import pickle

import pytest

from flipstakes.longshot import Bot, Edition, Game, advise, forecast, review, simulate

SHEET = Edition.from_toml("""
[solo]
name = "Mine"
cash = 11
bets = { 4 = 2 }
otherwise = 5
actions.1 = ["gain 7", "bet 2", "forward 3", "buy", "buy", "buy", "buy", "buy"]
actions.2 = ["buy", "buy", "buy", "buy", "buy", "buy", "buy", "buy"]
""")
END = {"positions": [16, 16, 16, 0, 0, 0, 0, 0], "finished": [1, 2, 3]}


def solo(own=None, **table):
    return Game.from_table([own or {}], edition=SHEET, seed=1, **table)


def test_the_default_sheet_is_labelled_a_stand_in():
    game = Game(players=1, seed=1)
    sheet = game.edition.solo
    assert (sheet.name, game.players, len(game.seats), len(game.scores())) == ("Stand-in", 1, 1, 1)
    assert (game.rival.cash, game.rival.bets) == (sheet.cash, sheet.bets)
    assert set(sheet.actions) == set(game.edition.movement_die)
    assert (Game(2).rival, Game(2).rival_score()) == (None, None)


@pytest.mark.parametrize(
    ("table", "roll", "cash", "bets", "horses", "told"),
    [
        ({}, (1, 1), 18, {4: 2}, (), "The rival gains $7."),
        ({}, (2, 1), 9, {2: 2, 4: 2}, (), "The rival bets $2 on horse 2."),
        ({}, (2, 2), 1, {4: 2}, (2,), "The rival buys horse 2 for $10."),
        (
            {"rival": {"cash": 9}},
            (2, 2),
            14,
            {4: 2},
            (),
            "cannot afford to buy horse 2 for $10, and gains $5.",
        ),
        ({"own": {"horses": [4]}}, (4, 1), 16, {4: 2}, (), "can no longer buy horse 4"),
        ({"positions": [0, 11, 0, 0, 0, 0, 0, 0]}, (2, 1), 16, {4: 2}, (), "can no longer bet $2"),
        (
            {"positions": [0, 15, 0, 0, 0, 0, 0, 0]},
            (2, 2),
            16,
            {4: 2},
            (),
            "can no longer buy horse 2",
        ),
        (
            {"positions": [0, 0, 14, 0, 0, 0, 0, 0]},
            (3, 1),
            16,
            {4: 2},
            (),
            "can no longer move horse 3",
        ),
    ],
)
def test_the_rival_acts_once_the_horses_have_moved(table, roll, cash, bets, horses, told):
    game = solo(**table)
    game.roll(*roll)
    assert (game.rival.cash, game.rival.bets, game.rival.horses) == (cash, bets, horses)
    assert told in game.log()[0].effects[-1]
    assert (game.player, game.prompt.kind) == (0, "turn")


def test_the_rivals_push_stops_on_the_last_space():
    game = solo(positions=[0, 0, 12, 0, 0, 0, 0, 0])
    game.roll(3, 1)
    assert (game.race.positions[2], game.race.finished) == (15, ())


def test_a_face_without_a_row_uses_the_one_below():
    game = Game(1, edition=Edition.from_toml("track.movement_die = [9]"))
    game.roll(8, 9)
    assert game.edition.solo.actions[3][7] == "buy"
    assert game.rival.horses == (8,)


def test_the_rival_uses_no_ability_but_suffers_the_players():
    game = solo(rival={"cash": 0, "horses": [2]})
    game.roll(2, 1)
    assert game.rival.cash == 5  # and not Too Lucky's $2
    game = solo({"horses": [8]}, cards="horseshoe")
    game.roll(8, 1)
    assert game.rival.cash == 11 + 5 - 2


@pytest.mark.parametrize(("cash", "winners"), [(34, []), (35, []), (36, [0])])
def test_the_player_must_out_earn_the_rival(cash, winners):
    game = solo({"cash": cash - 35 + 1, "horses": [1]}, rival={"cash": 36}, **END)
    assert (game.is_over(), game.winners(), game.rival_score().total) == (True, winners, 36)
    assert "Rival" in str(game)


def test_only_a_solo_table_has_a_rival():
    with pytest.raises(ValueError, match="rival: only a solo game has one"):
        Game.from_table([{}, {}], rival={})
    with pytest.raises(ValueError, match=r"rival\.cash: must be from 0"):
        solo(rival={"cash": -1})
    with pytest.raises(ValueError, match="rival: has only cash, bets and horses"):
        solo(rival={"helmets": [1]})


def test_what_a_table_leaves_out_of_the_rival_is_as_at_the_start():
    assert solo(rival={"cash": 3}).rival.bets == solo().rival.bets != {}
    assert solo(rival={"bets": {}}).rival.bets == {}
    assert solo().to_dict()["table"]["seats"][0]["bets"] == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('actions.1 = ["buy"]', r"solo\.actions\.1: must list 8 values, not 1"),
        ('actions.x = ["buy"]', "a row is named by a face"),
        (f"actions.1 = {['back 2'] * 8}", "must be buy, bet N, forward N or gain N"),
        ("cash = -1", r"solo\.cash: must be from 0"),
    ],
)
def test_a_wrong_sheet_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        Edition.from_toml(f"[solo]\n{text}")


def test_a_solo_game_is_saved_advised_and_reviewed(play_on, tmp_path):
    game = play_on(Game(1, seed=3), 21, Bot("steady", seed=1))
    game.save(tmp_path / "solo.json")
    assert Game.load(tmp_path / "solo.json").rival == pickle.loads(pickle.dumps(game)).rival
    assert Game.load(tmp_path / "solo.json").rival == game.rival
    outlook = forecast(game, playouts=8, seed=1)
    assert outlook.win_chances.shape == outlook.money.shape == (1,)
    assert outlook.rival_money > game.rival.cash
    game.roll() if game.needs_roll() else None
    assert len(advise(game, playouts=1)) == len(game.legal_actions())
    assert len(review(game, playouts=1).seats) == 1


@pytest.mark.parametrize(("difficulty", "share"), [("easy", 0.75), ("normal", 0.5), ("hard", 0.2)])
def test_steady_wins_its_share_against_each_rival(difficulty, share):
    edition = Edition.from_toml(f"solo.cash = {Game(1, difficulty=difficulty).rival.cash}")
    (seat,) = simulate(3000, players=1, bot="steady", seed=1, edition=edition).seats
    assert seat.win_share == pytest.approx(share, abs=0.04)


def test_a_difficulty_is_the_editions_and_stays_with_the_game():
    edition = Edition.from_toml("solo.extra_cash = { easy = -99, hard = 5 }")
    games = [Game(1, edition=edition, difficulty=each) for each in ("easy", "normal", "hard")]
    assert [game.rival.cash for game in games] == [0, 35, 40]
    games[2].correct(seats={0: {"cash": 1}})
    assert (pickle.loads(pickle.dumps(games[2])).difficulty, games[2].rival.cash) == ("hard", 40)
    assert Game.from_table([{}], rival={"cash": 3}, difficulty="hard").rival.cash == 3
    assert (Game(1).difficulty, Game(2).difficulty) == ("normal", None)
    with pytest.raises(ValueError, match="difficulty: only a solo game has one"):
        Game(2, difficulty="hard")
    with pytest.raises(ValueError, match=r"difficulty: .*easy.*normal.*hard"):
        Game(1, difficulty="brutal")


def test_play_takes_a_difficulty(cli, tmp_path):
    for table in ([], ["--table"]):
        saved = tmp_path / f"{len(table)}.json"
        arguments = ["--solo", "Ann", *table, "--difficulty", "Hard", "--save", saved]
        cli("longshot", "play", *arguments, stdin="\na1 b2 c3 d4, $3 on 1\n\n8 3\n")
        assert Game.load(saved).difficulty == "hard"
    assert "with --solo" in cli("longshot", "play", "--difficulty", "easy").refusal


def test_play_solo(cli):
    shown = cli("longshot", "play", "--solo", "steady", "--seed", 1).out
    assert "stand-in" in shown
    assert "The rival buys" in shown
    assert "Rival: purses" in shown
    assert "one seat" in cli("longshot", "play", "--solo", "Ann", "Bob").refusal
    typed = "\na1 b2 c3 d4, $3 on 1\n\n8 3\ncorrect rival cash 1\nsheets"
    assert "Rival: $1." in cli("longshot", "play", "--solo", "--table", "Ann", stdin=typed).out
