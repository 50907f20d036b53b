"""Every fact of the crate has its words."""

import copy
import pickle

from flipstakes import longshot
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
