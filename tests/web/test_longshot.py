"""Long Shot's games and races through the server."""

import json
import random
from pathlib import Path

import pytest

from flipstakes import longshot
from tests.processes import Process

SAMPLES = Path(__file__).parents[1] / "samples"
ANN, BOB = {"name": "Ann", "bot": None}, {"name": "Bob", "bot": None}


def play(server, path, step):
    return server.ask(path, ["play", step, server.ask(path).json["step"]])


def saved(server, path):
    return server.ask(f"{path}/download").json


def opened(server, fields):
    return "/api/{kind}/{name}".format(**server.ask("/api/upload", fields).json)


@pytest.mark.parametrize("cards", ["sneaker", "star", "horseshoe"])
def test_the_options_are_the_legal_actions_and_the_rest_say_why(server, cards):
    game, rng = longshot.Game(2, seed=5, cards=cards), random.Random(5)
    path = opened(
        server, game.to_dict() | {"play": {"version": 1, "table": False, "seats": [ANN, BOB]}}
    )
    state = server.ask(path).json
    while not game.is_over():
        legal = [None] if game.needs_roll() else list(map(str, game.legal_actions()))
        assert {each["step"] for each in state["options"] if each["allowed"]} == set(legal)
        assert all(each["text"] for each in state["options"])
        step = rng.choice(legal)
        game.apply(step) if step else game.roll()
        state = server.ask(path, ["play", step, state["step"]]).json
    totals = {name: items[-1] for name, items in state["result"]["rows"]}
    assert totals == {"Ann": game.scores()[0].total, "Bob": game.scores()[1].total}


def test_a_bot_plays_while_it_is_watched_and_nobody_plays_for_it(server):
    path = server.begin("longshot", seats=[{"name": "", "bot": "steady"}, ANN], table=False)
    assert "turn of Steady" in play(server, path, None).text
    state = server.until(path, lambda state: state["who"] == "Ann" and state["seats"][0]["chance"])
    assert {each["name"] for each in state["log"]} == {"Steady"}
    assert sum(seat["chance"] for seat in state["seats"]) == pytest.approx(1)


def test_a_tap_from_an_earlier_position_is_not_played(server):
    path = server.begin("longshot", seats=[ANN, BOB], table=True)
    state = play(server, path, "roll 3 move 2").json
    assert server.ask(path, ["play", "helmet 3", state["step"]]).status == 200
    assert "has gone on" in server.ask(path, ["play", "helmet 3", state["step"]]).text
    assert saved(server, path)["history"] == ["roll 3 move 2", "helmet 3"]


def test_only_a_real_table_has_typed_dice_and_corrections(server):
    game = server.begin("longshot", seats=[ANN, BOB], table=False)
    assert play(server, game, "roll 3 move 2").status == 422
    assert server.ask(game, ["correct", {"seats": {"0": {"cash": 99}}}]).status == 422
    assert play(server, server.begin("longshot", seats=[ANN, BOB], table=True), None).status == 422


def test_no_request_names_a_script_or_a_search(server, tmp_path):
    (script := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    fields = saved(server, server.begin("longshot", seats=[ANN, BOB], table=False))
    for bot in (f"py={script}:choose", "expert time=9999", ""):
        seats = [ANN, {"name": "Bot", "bot": bot}]
        assert "a bot here is" in server.ask("/api/longshot", {"seats": seats, "table": False}).text
        upload = fields | {"play": fields["play"] | {"seats": seats}}
        assert "a bot here is" in server.ask("/api/upload", upload).text
    path = server.begin("longshot", seats=[{"name": f"py={script}:f", "bot": None}], table=False)
    assert server.ask(path).json["seats"][0]["isPerson"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("kind", ["longshot", "race"])
def test_a_bad_correction_changes_nothing(server, kind):
    path = server.begin(kind, seats=[ANN, BOB], table=True)
    before = saved(server, path)
    for fields in (
        {"positions": [99] * 8},
        {"positions": "abc"},
        {"positions": [10**30] * 8},
        {"marks": {"9": [1]}},
        {"marks": 3},
        {"cards": [3]},
        {"cards": {"a": None}},
        {"finished": [1, 1]},
        {"edition": "edition.toml"},
        {"seats": {"7": {"cash": 1}}},
        {"seats": {"0": {"cash": 1.5}}},
    ):
        assert server.ask(path, ["correct", fields]).status == 422, fields
    assert saved(server, path) == before


def test_a_race_follows_the_dice_through_a_correction_and_a_kill(server):
    path = server.begin("race", cards="sneaker")
    play(server, path, "roll 1 move 3")  # the bar of horse 1 has horse 6
    server.ask(path, ["correct", {"marks": {"1": [2]}}])
    play(server, path, "roll 1 move 2")
    server.stop(Process.kill)
    server.start()
    assert server.ask(path).json["table"]["positions"] == [5, 1, 0, 0, 0, 2, 0, 0]
    assert server.ask(path, ["undo"]).json["table"]["positions"] == [3, 0, 0, 0, 0, 1, 0, 0]
    for text in ("helmet 1", "correct { active = 1 }", "roll 1 move 9"):
        assert play(server, path, text).status == 422


def test_a_race_ends_with_its_third_horse(server):
    path = server.begin("race", cards="sneaker")
    server.ask(path, ["correct", {"positions": [16, 16, 15, 0, 0, 0, 0, 0], "finished": [2, 1]}])
    state = play(server, path, "roll 3 move 1").json
    assert [each["place"] for each in state["horses"][:4]] == [2, 1, 3, None]
    assert state["options"] == []


def test_the_frozen_race_opens_whole(server):
    fields = json.loads((SAMPLES / "longshot-race-v1.json").read_text())
    state = server.ask(path := opened(server, fields)).json
    assert state["table"]["positions"] == [5, 1, 0, 0, 0, 2, 0, 0]
    assert (state["horses"][0]["bar"], state["dice"]) == ([2, 6], {"horse": 1, "move": 2})
    assert saved(server, path) == fields
    assert "version 1, not 2" in server.ask("/api/upload", fields | {"version": 2}).text
    stages = [fields["stages"][0] | {"positions": [99] * 8}]
    assert "stages[0]: positions" in server.ask("/api/upload", fields | {"stages": stages}).text


@pytest.mark.parametrize("name", ["longshot-game-v1.json", "longshot-play-v1.json"])
def test_a_game_of_the_first_release_opens(server, name):
    (server.saves / "longshot").mkdir(parents=True, exist_ok=True)
    (server.saves / "longshot" / name).write_bytes((SAMPLES / name).read_bytes())
    state = server.ask(f"/api/longshot/{name.removesuffix('.json')}").json
    game = longshot.Game.load(SAMPLES / name)
    assert [seat["cash"] for seat in state["seats"]] == [seat.cash for seat in game.seats]
