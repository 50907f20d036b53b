"""Files of the first release open whole. The samples are frozen: add new ones, and edit none."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from flipstakes.longshot import Edition, Game, Seat

SAMPLES = Path(__file__).parents[1] / "samples"
EDITION = SAMPLES / "longshot-edition-v1.toml"


def holds(found, stored):
    """Whether all that was stored was read. Reading may add defaults."""
    if isinstance(stored, dict):
        by_text = {str(key): value for key, value in found.items()}
        return all(holds(by_text[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def test_an_edition():
    assert holds(Edition.load(EDITION).to_dict(), tomllib.loads(EDITION.read_text()))


def test_a_saved_game_with_its_dice_to_come():
    game = Game.load(path := SAMPLES / "longshot-game-v1.json")
    assert holds(game.to_dict(), json.loads(path.read_text()) | {"version": 3})
    assert game.edition == Edition.load(EDITION)
    assert [seat.cash for seat in game.seats] == [0, 1, 15]
    assert (game.race.positions, game.roll()) == ((6, 10, 8, 13, 5, 0, 2, 3), (8, 3))


def test_a_game_that_play_saved(cli, tmp_path):
    path = Path(shutil.copy(SAMPLES / "longshot-play-v1.json", tmp_path))
    stored = json.loads(path.read_text())
    assert "Undone. Bob" in cli("longshot", "play", "--resume", path, stdin="5 3\nundo").out
    assert holds(
        json.loads(path.read_text()),
        stored | {"version": 3, "play": stored["play"] | {"version": 2}},
    )


def test_a_short_table():
    table = Game.load(SAMPLES / "longshot-table-v1.toml")
    assert (table.player, table.rolled, table.race.marks) == (1, 3, {1: (4,)})
    assert table.seats[0] == Seat(cash=9, bets={3: 5}, concessions=("a1",))


def test_a_table_with_every_field():
    game = Game.load(path := SAMPLES / "longshot-table-full-v1.toml")
    stored, race = tomllib.loads(path.read_text()), game.race
    found = {
        "version": 1,
        "edition": game.edition == Edition.load(EDITION) and EDITION.name,
        "cards": game.cards == game.edition.market(stored["cards"]) and stored["cards"],
        "seats": [vars(seat) for seat in game.seats],
        **{name: getattr(race, name) for name in ("positions", "marks", "finished")},
        **{name: getattr(game, name) for name in ("seed", "active", "rolled", "player")},
    }
    assert holds(found, stored)


def test_the_columns_of_a_balance_report(cli, tmp_path):
    cli("longshot", "simulate", "--games", 1, "--csv", path := tmp_path / "rows.csv")
    assert path.read_text().startswith(
        "group,name,games,win_share,win_error,money,first,second,third"
    )


def test_a_solo_game_with_a_correction():
    game = Game.load(path := SAMPLES / "longshot-solo-v2.json")
    assert game.to_dict() == json.loads(path.read_text()) | {"version": 3}
    assert (game.scores()[0].total, game.rival_score().total, game.winners()) == (195, 181, [0])


def test_an_edition_without_a_solo_sheet_always_gets_the_same_stand_in():
    assert Edition.load(EDITION).solo == Game.load(SAMPLES / "longshot-solo-v2.json").edition.solo


def test_the_default_editions_actions_keep_their_numbers():
    assert Edition().actions == Edition.load(EDITION).actions
    assert [str(Edition().actions[n]) for n in (0, 16, 128, 256, 320)] == [
        *("concession a1", "helmet 1", "wild concession a1", "clear wild", "move 8")
    ]


def test_an_edition_of_differences_and_a_solo_table():
    game = Game.load(SAMPLES / "longshot-table-v2.toml")
    assert (game.edition.starting_cash, game.edition.solo.cash, game.cards[1].cost) == (15, 30, 8)
    assert (game.seats, game.rival) == ([Seat(cash=15)], Seat(cash=4, bets={1: 5}, horses=(2,)))


def test_a_hard_solo_game_on_lanes_of_several_lengths():
    table = Game.load(SAMPLES / "longshot-table-v3.toml")
    assert (table.difficulty, table.rival.cash) == ("hard", 35 + 20)
    assert table.race.positions == (0, 0, 1, 1, 2, 2, 3, 3)
    assert table.edition.to_dict()["confirmed"] == ["track"]
    game = Game.load(path := SAMPLES / "longshot-solo-v3.json")
    assert game.to_dict() == json.loads(path.read_text())
    assert (game.scores()[0].total, game.rival_score().total) == (120, 96)


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("game-v1.json", [152, 141, 146]),
        ("play-v1.json", [37, 43]),
        ("play-v2.json", [30, 32]),
        ("solo-v2.json", [195, 181]),
        ("table-full-v1.toml", [26, 7]),
        ("table-v1.toml", [47, 10]),
        ("table-v2.toml", [35, 154]),
    ],
)
def test_an_old_game_plays_on_to_the_scores_that_its_own_release_gave(name, scores):
    game = Game.load(SAMPLES / f"longshot-{name}")
    game = game.copy(seed=1) if "table" in name else game
    while not game.is_over():
        actions = game.legal_actions()
        game.apply(actions[len(game.history) % len(actions)]) if actions else game.roll()
    assert [score.total for score in [*game.scores(), game.rival_score()] if score] == scores
