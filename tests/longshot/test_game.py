import copy
import json
import pickle
from collections import Counter
from pathlib import Path

import pytest

from flipstakes.longshot import Action, Edition, Game, InvalidActionError

SAMPLES = Path(__file__).parents[1] / "samples"
TABLE = (SAMPLES / "longshot-table-v1.toml").read_text()


def test_actions_are_values_whose_text_parses_back():
    actions = Edition().actions
    assert len(set(actions)) == len(actions) == 321
    assert [Action(str(action)) for action in actions] == pickle.loads(pickle.dumps([*actions]))
    bet = Action(" Wild  BET $3 on 5 ")
    assert (bet.kind, bet.wild, bet.horse, bet.amount) == ("bet", True, 5, 3)
    assert repr(bet) == "Action('wild bet 3 on 5')"
    assert (Action("move 4, 1").horses, Action("jersey 1 mark 2").mark) == ((1, 4), 2)


@pytest.mark.parametrize(
    "text",
    ["", "fly", "helmet 9", "move 1 1", "wild pass", "bonus x", "buy \ud800", "x" * 10**6],
    ids=lambda text: ascii(text[:12]),
)
def test_other_text_is_no_action(text):
    with pytest.raises(InvalidActionError, match=r"^.{,99} is no action: "):
        Action(text)


def test_the_seed_fixes_fair_dice_whatever_is_played(play_on):
    ours, theirs = play_on(Game(2, seed=7)), play_on(Game(5, seed=7))
    assert ours.rolls[:12] == theirs.rolls[:12] != play_on(Game(2, seed=8)).rolls[:12]
    rolls = [Game(seed=seed).roll() for seed in range(4800)]
    for (_, move), count in Counter(rolls).items():
        expected = 100 * Edition().movement_die.count(move)
        assert abs(count - expected) < 4 * expected**0.5


def test_copies_are_independent_and_a_seed_gives_fresh_dice(play_on):
    game = play_on(Game(3, seed=1), 30)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    fresh = game.copy(seed=2)
    assert (fresh.history, fresh.seats) == (game.history, game.seats)
    assert [play_on(twin) for twin in twins] == [play_on(game.copy())] * 4
    assert len(game.history) == 30
    assert play_on(fresh).rolls != twins[0].rolls


def test_undo_and_redo(play_on):
    game = play_on(Game(3, seed=1))
    end = game.copy()
    undone = [game.undo() for _ in end.history]
    assert str(game) == str(Game(3, seed=1))
    with pytest.raises(ValueError, match="nothing to undo"):
        game.undo()
    for step in reversed(undone):
        game.apply(step)
    assert (game, game.scores()) == (end, end.scores())
    assert [entry.step for entry in game.log()] == game.history


@pytest.mark.parametrize("seed", range(20))
def test_a_saved_game_resumes_to_the_same_end(tmp_path, edited, play_on, seed):
    edition = Edition.from_toml(edited(("finish = 16", "finish = 14")))
    cards = edition.sets[seed % 3]
    game = play_on(Game(2 + seed % 7, seed=seed, edition=edition, cards=cards), 7 * seed)
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert (loaded, loaded.prompt) == (game, game.prompt)
    assert (play_on(loaded), loaded.scores()) == (play_on(game), game.scores())


def test_a_game_set_up_from_its_table_plays_on_alike(play_on):
    game = play_on(Game(4, seed=3, cards="horseshoe"), 62)
    while game.prompt.kind != "turn":
        game.undo()
    race = game.race
    twin = Game.from_table(
        game.seats,
        positions=race.positions,
        marks=race.marks,
        finished=race.finished,
        active=game.active,
        rolled=game.rolled,
        player=game.player,
        cards="horseshoe",
    )
    known = len(game.history)
    for step in play_on(game).history[known:]:
        twin.apply(step)
    assert (twin.is_over(), twin.scores()) == (True, game.scores())


def test_a_table_names_an_edition_beside_it(tmp_path, edited):
    (tmp_path / "my box.toml").write_text(edited(("finish = 16", "finish = 14")))
    (path := tmp_path / "table.toml").write_text(f'edition = "my box.toml"\n{TABLE}')
    assert Game.load(path).edition.finish == 14
    assert Game.load(path, edition=Edition()).edition.finish == 16


def test_a_game_goes_through_json_and_back(play_on):
    game = play_on(Game(3, seed=1), 30)
    assert json.loads(json.dumps(game.to_dict())) == game.to_dict()
    assert Game.from_dict(game.to_dict()) == game


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cash = 9", "cash = -1", r"seats\[0\].cash: must be from 0"),
        ("cash = 9", "cash = 'nine'", r'seats\[0\].cash: must be a whole number, not "nine"'),
        ("cash = 9", "helmets = 3", "helmets: must be a list, not 3"),
        ("rolled = 3", "edition = 'none.toml'", "edition: there is no file .*none.toml"),
        ("rolled = 3", "default_set = 'star'", "it is an edition"),
        ("cash = 9", "money = 9", r"seats\[0\].money: there is no such field"),
        ("3 = 5", "9 = 5", r"seats\[0\].bets.9: horses are 1 to 8"),
        ('"A1"', '"e1"', r"seats\[0\].concessions: the grid has no cell e1"),
        ("cash = 9", "horses = [1]", r"seats\[1\].horses: seat 0 owns horse 1 too"),
        ("cash = 9", "wilds_used = 4", r"seats\[0\].wilds_used: must be from 0 to 3"),
        ("cash = 9", "bonuses_used = { cash = 1 }", "bonuses_used: counts 1, but"),
        ("cash = 9", "bonuses_used = { bet = 3 }", "bonuses_used.bet: must be from 0 to 2"),
        (", { cash = 2, horses = [1] }", ", {}" * 8, "seats, their number: must be from 1 to 8"),
        ("player = 1", "player = 2", "player: must be from 0 to 1"),
        ("rolled = 3", "", "player: must be the active seat"),
        ("rolled = 3", "rolled = 0", "rolled: horses are 1 to 8"),
        ('"star"', "7", "cards must be"),
        ("version = 1", "version = 4", "version: this release reads versions 1 to 3"),
        pytest.param("rolled", "a." * 9999, "up to 50,000 characters and 1,000 dots", id="dotted"),
        pytest.param("rolled = 3", "a = " + "[" * 9999, "nested too deeply", id="nested"),
        ("rolled = 3", "rolled = ", "neither a saved game nor a table"),
    ],
)
def test_an_impossible_table_names_the_field(tmp_path, old, new, message):
    (tmp_path / "table.toml").write_text(TABLE.replace(old, new))
    with pytest.raises(ValueError, match=f"table.toml: .*{message}"):
        Game.load(tmp_path / "table.toml")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("version", 4, "reads versions 1 to 3, not 4"),
        ("format", "other", "not a saved game"),
        ("seed", -1, "seed must be from 0"),
        ("table", None, r"got `null` - at `\$.table`"),
        ("edition", "version = 1", "edition: a saved game holds a whole"),
        ("history", [3], r"got `int` - at `\$.history\[0\]`"),
        ("history", ["roll 1 move 1", "buy 2"], r"history\[1\]: 'buy 2' is not allowed"),
    ],
)
def test_a_damaged_saved_game_names_the_field(tmp_path, field, value, message):
    saved = json.loads((SAMPLES / "longshot-game-v1.json").read_text())
    (tmp_path / "game.json").write_text(json.dumps({**saved, field: value}))
    with pytest.raises(ValueError, match=message):
        Game.load(tmp_path / "game.json")
