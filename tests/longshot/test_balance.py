import csv
from dataclasses import replace

import numpy as np
import pytest

from flipstakes.longshot import Edition, simulate


def test_the_report_adds_up_on_any_number_of_threads():
    balance = simulate(600, bot="random", seed=1, threads=1)
    again = simulate(600, bot="random", seed=1, threads=3)
    assert replace(again, seconds=balance.seconds) == balance
    assert [seat.games for seat in balance.seats] == [600] * 4
    assert sum(seat.win_share for seat in balance.seats) == pytest.approx(1)
    assert sum(card.games * card.win_share for card in balance.starting_cards) == pytest.approx(600)
    assert sum(card.games for card in balance.cards) == sum(horse.games for horse in balance.horses)
    assert [sum(place) for place in zip(*balance.places, strict=True)] == pytest.approx([1, 1, 1])
    assert balance.seats[0].win_error == pytest.approx((0.25 * 0.75 / 600) ** 0.5, rel=0.15)
    assert len(balance.cards) == 35


def test_it_finds_an_unfair_card_and_its_name_stays_text(cli, tmp_path, edited):
    edition, rows, page = (tmp_path / name for name in ("box.toml", "rows.csv", "page.html"))
    rich = 'name = "=<b>rich"\nbets = { 1 = 99, 2 = 99, 3 = 99, 4 = 99 }\n#'
    edition.write_text(edited(('name = "Stand-in A"\n', rich)))
    files = ["--edition", edition, "--csv", rows, "--html", page]
    shown = cli("longshot", "simulate", "--games", 20, "--cards", "star", "--seed", 1, *files).out
    assert "20 games of 4 players, all steady" in shown
    by_name = {row["name"]: row for row in csv.DictReader(rows.read_text().splitlines())}
    assert len(by_name) == 4 + 8 + 8 + 8
    assert float(by_name["'=<b>rich"]["win_share"]) == 1
    assert "=&lt;b&gt;rich" in page.read_text()
    assert page.read_text().count("<svg") == 4


def test_one_game_leaves_groups_empty(cli, tmp_path):
    found = cli("longshot", "simulate", "--games", 1, "--html", tmp_path / "page", "--json").json
    assert sum(card["win_share"] is None for card in found["starting_cards"]) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 0", "games must be from 1"),
        ("--players 9", "players must be from 1 to 8"),
        ("--bot best", "the bots are"),
        ("--csv same --html same", "different files"),
        ("--csv no/such/folder", "there is no folder"),
    ],
)
def test_bad_input(cli, arguments, message):
    assert message in cli("longshot", "simulate", *arguments.split()).refusal


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_report_replaces_only_an_earlier_one(cli, tmp_path, option):
    arguments = ["longshot", "simulate", "--games", 1, option, path := tmp_path / "file"]
    assert cli(*arguments).status == cli(*arguments).status == 0
    path.write_text("mine")
    assert "would overwrite" in cli(*arguments).refusal
    assert path.read_text() == "mine"


def test_one_game_is_not_taken_for_certainty():
    assert [seat.win_error for seat in simulate(1, players=2, bot="random", seed=1).seats] == [
        0.5,
        0.5,
    ]


def test_a_run_that_names_no_bot_is_played_by_steady(cli):
    assert (
        simulate(1).bot
        == cli("longshot", "simulate", "--games", 1, "--json").json["bot"]
        == "steady"
    )


def test_a_report_names_what_repeats_it():
    first = simulate(8, bot="steady")
    assert f"Edition: Default. Seed: {first.seed}." in str(first)
    assert simulate(8, bot=first.bot, seed=first.seed).seats == first.seats


def test_a_cards_worth_is_what_its_ability_brings():
    edition = Edition.from_toml("""[[cards]]
        name = "Too Lucky"
        abilities = [{ trigger = "score_horses", number = 1, effect = "gain", amount = 13 }]
        [[cards]]
        name = "Scatter Shot"
        abilities = []""")
    cards = simulate(150, bot="steady", seed=1, edition=edition, cards="sneaker").cards
    # Their 17 and 18 replays show no spread, so each has the least error that so few allow.
    assert [(card.worth, card.worth_error) for card in cards[1:3]] == [(13, 10 / 18), (0, 10 / 19)]


def test_two_editions_are_compared_on_the_same_dice(cli, tmp_path):
    (other := tmp_path / "other.toml").write_text('name = "Rich"\nmoney.purses = [135, 25, 15]')
    arguments = ["longshot", "simulate", "--games", 30, "--bot", "random", "--against", other]
    arguments += ["--seed", 1]
    found = cli(*arguments, "--json").json
    assert (found["against"]["edition"], found["against"]["places"]) == ("Rich", found["places"])
    assert found["against"]["seats"][0]["money"] > found["seats"][0]["money"]
    assert "Money changes" in cli(*arguments).out


def test_a_card_that_only_the_second_edition_has_shows_its_figures():
    card = '{ name = "Tip Jar", horse = 3, cost = 1, marks = [1], abilities = [] }'
    other = Edition.from_toml(f"cards = [{card}]")
    found = simulate(300, bot="steady", seed=1, against=other)
    new = found.against.cards[-1]
    (row,) = (line for line in str(found).splitlines() if line.startswith("Tip Jar (new)"))
    assert row.split()[3] == str(new.games) != "0"
    assert new.worth == 0 < new.worth_error
    with pytest.raises(ValueError, match="in the edition 'Default', cards: no set or card"):
        simulate(1, bot="steady", against=other, cards="Tip Jar")


DEARER = Edition.from_toml('cards = [{ name = "Chain Reaction", cost = 14 }]')


def by_figure(balance):
    return {(each.name, each.figure): each for each in balance.changes}


def test_a_dearer_card_is_bought_less_and_that_exceeds_the_noise(tmp_path):
    found = simulate(300, players=2, seed=1, cards="sneaker", against=DEARER)
    before, after = found.cards[0], found.against.cards[0]
    assert 0.3 < before.bought < before.games / 300  # some owners got it by a bonus
    assert found.seats[0].bought is None
    change = by_figure(found)["Chain Reaction", "bought"]
    assert change.change == pytest.approx(after.bought - before.bought)
    assert (change.change < 0, change.exceeds_noise) == (True, True)
    assert not by_figure(found)["Seat 0", "win_share"].exceeds_noise
    found.write_csv(tmp_path / "rows.csv")
    rows = {r["name"]: r for r in csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())}
    assert rows["Chain Reaction"]["bought_exceeds_noise"] == "true"


def test_the_errors_of_changes_are_their_spread_over_many_runs():
    runs = [by_figure(simulate(24, players=2, seed=seed, against=DEARER)) for seed in range(40)]
    for key in [("Seat 0", "money"), ("Horse 1", "bought"), ("Horse 2", "win_share")]:
        changes, errors = np.array([(run[key].change, run[key].error) for run in runs]).T
        assert np.sqrt(np.mean(errors**2)) == pytest.approx(changes.std(ddof=1), rel=0.35)


def test_an_edition_does_not_differ_from_itself():
    found = simulate(40, seed=1, against=Edition())
    assert {(each.change, each.error, each.exceeds_noise) for each in found.changes} == {
        (0, 0, False)
    }
