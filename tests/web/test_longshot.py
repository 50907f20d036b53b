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
    return server.ask(path, ["play", step, server.ask(path).json["stamp"]])


def steps_of(taps):
    return {each["step"] for each in taps if not each["refusal"] and each["opens"] is None}


def layout(state):
    return [each["position"] for each in state["horses"]]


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
        menus = state["menus"]
        choices = [choice for menu in menus for choice in menu["choices"]]
        taps = [tap for menu in menus for tap in menu["taps"].values()]
        assert steps_of(choices) == set(legal) >= steps_of(taps)
        assert not any("wild " in (tap["step"] or "") for tap in menus[0]["taps"].values())
        step = rng.choice(legal)
        game.apply(step) if step else game.roll()
        state = server.ask(path, ["play", step, state["stamp"]]).json
    totals = {row["name"]: row["amounts"][-1] for row in state["result"]["rows"]}
    assert totals == {"Ann": game.scores()[0].total, "Bob": game.scores()[1].total}


def test_a_bot_plays_while_it_is_watched_and_nobody_plays_for_it(server):
    path = server.begin("longshot", seats=[{"name": "", "bot": "steady"}, ANN], table=False)
    assert "turn of Steady" in play(server, path, None).text
    state = server.until(path, lambda state: state["player"] == 1 and state["seats"][0]["chance"])
    assert {each["name"] for each in state["log"]} == {"Steady"}
    assert sum(seat["chance"] for seat in state["seats"]) == pytest.approx(1)


def test_a_tap_from_an_earlier_position_is_not_played(server):
    path = server.begin("longshot", seats=[ANN, BOB], table=True)
    state = play(server, path, "roll 3 move 2").json
    assert server.ask(path, ["play", "helmet 3", state["stamp"]]).status == 200
    assert "has gone on" in server.ask(path, ["play", "helmet 3", state["stamp"]]).text
    assert saved(server, path)["history"] == ["roll 3 move 2", "helmet 3"]


def test_only_a_real_table_has_typed_dice_and_corrections(server):
    game = server.begin("longshot", seats=[ANN, BOB], table=False)
    assert play(server, game, "roll 3 move 2").status == 422
    assert server.ask(game, ["correct", [["setcash", 0, 99]]]).status == 422
    assert play(server, server.begin("longshot", seats=[ANN, BOB], table=True), None).status == 422


def test_no_request_names_a_script_or_a_search(server, tmp_path):
    (script := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    fields = saved(server, server.begin("longshot", seats=[ANN, BOB], table=False))
    for bot in (f"py={script}:choose", "expert time=9999", ""):
        seats = [ANN, {"name": "Bot", "bot": bot}]
        assert "A bot here is" in server.ask("/api/longshot", {"seats": seats, "table": False}).text
        upload = fields | {"play": fields["play"] | {"seats": seats}}
        assert "A bot here is" in server.ask("/api/upload", upload).text
    path = server.begin("longshot", seats=[{"name": f"py={script}:f", "bot": None}], table=False)
    assert server.ask(path).json["seats"][0]["isPerson"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("kind", ["longshot", "race"])
def test_a_bad_correction_changes_nothing(server, kind):
    path = server.begin(kind, seats=[ANN, BOB], table=True)
    before = saved(server, path)
    for edits in (
        [["setspace", 1, 99]],
        [["setspace", 1, "abc"]],
        [["setspace", 1, 10**30]],
        [["setspace", horse, 16] for horse in (1, 2, 3, 4)],
        [["setplace", 1, 10**30]],
        [["setmark", 9, 1, True]],
        [["setmark", 1, 6, False]],
        [["setcard", 1, "edition.toml"]],
        [["setcash", 7, 1]],
        [["setcash", 0, 1.5]],
        [["setbonus", 0, "nothing", 1]],
        [["setcell", 0, "z9", True]],
        {"positions": [0] * 8},
    ):
        assert server.ask(path, ["correct", edits]).status == 422, edits
    assert saved(server, path) == before


def test_a_race_follows_the_dice_through_a_correction_and_a_kill(server):
    path = server.begin("race", cards="sneaker")
    play(server, path, "roll 1 move 3")  # the bar of horse 1 has horse 6
    server.ask(path, ["correct", [["setmark", 1, 2, True]]])
    play(server, path, "roll 1 move 2")
    server.stop(Process.kill)
    server.start()
    assert layout(server.ask(path).json) == [5, 1, 0, 0, 0, 2, 0, 0]
    assert layout(server.ask(path, ["undo"]).json) == [3, 0, 0, 0, 0, 1, 0, 0]
    for text in ("helmet 1", "correct { active = 1 }", "roll 1 move 9"):
        assert play(server, path, text).status == 422


def test_a_race_ends_with_its_third_horse(server):
    path = server.begin("race", cards="sneaker")
    server.ask(path, ["correct", [["setspace", 1, 16], ["setplace", 2, 1], ["setspace", 3, 15]]])
    state = play(server, path, "roll 3 move 1").json
    assert [each["place"] for each in state["horses"][:4]] == [2, 1, 3, None]
    assert state["menus"] == []


def test_a_draft_follows_each_edit_through_and_changes_nothing(server):
    path = server.begin("longshot", seats=[ANN, BOB], table=True)
    edits = [["setheld", 0, "horses", 3, True], ["setheld", 1, "horses", 3, True]]
    draft = server.ask(f"{path}/draft", [*edits, ["setplace", 4, 1], ["setspace", 2, 16]]).json
    assert [seat["horses"] for seat in draft["seats"]] == [[], [3]]
    assert (draft["finished"], draft["positions"][3]) == ([4, 2], 16)
    assert saved(server, path)["history"] == []


def test_a_race_of_version_1_keeps_its_sentences(server):
    fields = json.loads((SAMPLES / "longshot-race-v1.json").read_text())
    fields["stages"][1]["told"] = ["As it was told", "And so on."]
    state = play(server, path := opened(server, fields), "roll 5 move 1").json
    assert (state["log"][0]["text"], state["log"][0]["effects"]) == (
        "As it was told.",
        ["And so on."],
    )
    *old, new = saved(server, path)["stages"]
    assert (old[1:], "told" in new) == (fields["stages"][1:], False)


@pytest.mark.parametrize("version", [1, 2])
def test_the_frozen_race_opens_whole(server, version):
    fields = json.loads((SAMPLES / f"longshot-race-v{version}.json").read_text())
    state = server.ask(path := opened(server, fields)).json
    assert layout(state) == [5, 1, 0, 0, 0, 2, 0, 0]
    assert (state["horses"][0]["bar"], state["dice"]) == ([2, 6], {"horse": 1, "move": 2})
    assert [[each["text"], *each["effects"]] for each in state["log"]] == [
        ["Roll horse 1, move 3.", "The bar moves horse 6."],
        ["The race was corrected."],
        ["Roll horse 1, move 2.", "The bar moves horses 2 and 6."],
    ]
    assert version == 1 or (saved(server, path), state["canRedo"]) == (fields, True)
    assert "1 to 2, not 3" in server.ask("/api/upload", fields | {"version": 3}).text
    stages = [fields["stages"][0] | {"positions": [99] * 8}]
    assert "tages[0]: positions" in server.ask("/api/upload", fields | {"stages": stages}).text


@pytest.mark.parametrize("name", ["longshot-game-v1.json", "longshot-play-v1.json"])
def test_a_game_of_the_first_release_opens(server, name):
    (server.saves / "longshot").mkdir(parents=True, exist_ok=True)
    (server.saves / "longshot" / name).write_bytes((SAMPLES / name).read_bytes())
    state = server.ask(f"/api/longshot/{name.removesuffix('.json')}").json
    game = longshot.Game.load(SAMPLES / name)
    assert [seat["cash"] for seat in state["seats"]] == [seat.cash for seat in game.seats]
