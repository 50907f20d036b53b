"""Every fact of the crate has its words."""

import copy
import pickle

import msgspec

from flipstakes import longshot, othello
from flipstakes._core.longshot import fact_names
from flipstakes._support.wording import Language
from flipstakes.longshot._abilities import EFFECTS, TRIGGERS
from flipstakes.longshot._catalogue import TEMPLATES


def test_the_catalogue_has_each_fact_and_no_other():
    worded = TEMPLATES | {"trigger": TRIGGERS, "effect": EFFECTS}
    assert {family: set(names) for family, names in worded.items()} == {
        family: set(names) for family, names in fact_names()
    }


def test_a_text_is_english_and_can_still_be_worded_after_a_pickle():
    game = longshot.Game.from_table([{}, {}], rolled=5)
    messages = {
        (None, "use a wild and {done}"): ["{done} (joker)"],
        (None, "mark the helmet of horse {horse}"): ["casque {horse}"],
    }
    text = copy.deepcopy(pickle.loads(pickle.dumps(game.describe("wild helmet 2"))))
    assert text == "use a wild and mark the helmet of horse 2"
    assert Language("fr", messages, int).word(text) == "casque 2 (joker)"


def test_a_dict_for_json_holds_plain_strings():
    (game := longshot.Game(2, seed=1)).roll()
    advice = longshot.advise(game, playouts=1, seed=1)[0]
    game.apply(advice.action)
    summary = othello.ReviewSummary([othello.review("f5d6", depth=1)])
    for report in (advice, longshot.review(game, playouts=1), longshot.simulate(1), summary):
        assert msgspec.json.encode(report.to_dict())  # it refuses any subclass of str
