"""What the page adds to Long Shot, without a page: the guide, looking back and starting cards."""

import json
import random
import re
from pathlib import Path

import pytest

from flipstakes import longshot
from flipstakes._session import SaveFile, Undo
from flipstakes._session.longshot import (
    LongShotSession,
    PageSession,
    TableOpener,
    fill_seats,
    schema,
)

SAMPLES = Path(__file__).parents[1] / "samples"
TOPICS = {"goal", "dice", "bar", "bet", "concession", "buy", "helmet", "jersey", "wild"}
TOPICS |= {"bonus", "odds", "no_bet", "finish", "score"}


def guided():
    return TableOpener().begin(schema.TableOptions(seats=[], table=False, guided=True))


def lessons_of(session, choose):
    """Plays to the end, and gives each topic with the question at which it came."""
    told = []
    while True:
        state, game = session.state(), session.game
        told += [(lesson.topic, game.prompt.kind) for lesson in state.guide.lessons]
        if game.is_over():
            return told
        if session.waits_for_computer:
            session.play_computer()
        else:
            step = None if game.needs_roll() else choose(state.guide.step, game.legal_actions())
            session.act(schema.Play(step and str(step), state.stamp))


def test_the_guide_leads_through_every_action_to_a_bonus():
    session = guided()
    told = lessons_of(session, lambda suggested, legal: suggested or legal[0])
    assert sorted(topic for topic, _ in told) == sorted(TOPICS)
    assert ("bonus", "bonus") in told
    own = [each.step for each in session.game.log() if each.seat == 0 and "roll" not in each.step]
    kinds = ["bet", "concession", "buy", "helmet", "jersey", "wild", "bonus"]
    assert [step.split()[0] for step in own[:7]] == kinds


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_ignores_the_guide_is_still_told_everything_once(seed):
    rng = random.Random(seed)
    told = lessons_of(guided(), lambda suggested, legal: rng.choice(legal))
    assert sorted(topic for topic, _ in told) == sorted(TOPICS)


def test_the_frozen_guided_game_opens_at_its_lesson():
    fields = json.loads((SAMPLES / "longshot-guided-v1.json").read_text())
    session = TableOpener().adopt(fields)
    assert [each.topic for each in session.state().guide.lessons] == ["concession"]
    session.act(Undo())
    assert [each.topic for each in session.state().guide.lessons] == ["bar", "bet"]
    assert session.to_dict()["guide"] == {"version": 1}
    with pytest.raises(ValueError, match="guide: version"):
        TableOpener().adopt(fields | {"guide": {"version": 2}})


def test_each_moment_is_the_game_as_it_stood():
    game, rng, stood = longshot.Game(2, seed=3), random.Random(3), []
    for _ in range(25):
        stood.append(game.copy())
        game.roll() if game.needs_roll() else game.apply(rng.choice(game.legal_actions()))
    replay = PageSession(game, fill_seats(["Ann", "Bob"]), SaveFile("longshot")).replay()
    for step, then in enumerate(stood):
        moment = replay.moment(step)
        assert [each.position for each in moment.horses] == list(then.race.positions)
        assert [(s.cash, s.bets) for s in moment.seats] == [(s.cash, s.bets) for s in then.seats]
        assert bool(moment.menus) == (len(then.legal_actions()) > 1)
    with pytest.raises(ValueError, match="only 25 steps"):
        replay.moment(26)


def test_a_decision_is_judged_again_and_the_game_stays():
    # Horse 1 is about to win, so $3 on it is sure to pay $15, and the helmet is worth nothing.
    game = longshot.Game.from_table(
        [{"cash": 3, "wilds_used": 3}, {"cash": 12}],
        positions=[15, 16, 16, 0, 0, 0, 0, 0],
        finished=[2, 3],
        marks={horse: [1] for horse in range(1, 9)},
        rolled=1,
        seed=1,
    )
    game.correct(seats={0: {"helmets": [1]}})
    game.apply("concession c2")
    replay = PageSession(game, fill_seats(["Ann", "Bob"]), SaveFile("longshot")).replay()
    good, bad = replay.attempt(1, "bet 3 on 1"), replay.attempt(1, "concession c2")
    assert (good.is_good, bad.is_good, bad.best) == (True, False, "Best: bet $3 on horse 1.")
    assert "gives up" in good.played
    for step, action in [(0, "bet 3 on 1"), (1, "helmet 1"), (1, "roll 1 move 1"), (2, "pass")]:
        with pytest.raises(ValueError, match=r"\w"):
            replay.attempt(step, action)
    assert game.history[-1] == "concession c2"


def test_a_starting_card_without_bets_or_cells_is_named_until_the_first_roll():
    seats = fill_seats(["Ann", "Bob", "steady"])
    session = TableOpener().begin(schema.TableOptions(seats=seats, table=True))
    assert session.state().unentered == [0, 1]
    session.act(schema.Correct([schema.SetBet(0, 5, 3), schema.SetBet(1, 5, 3)]))
    session.act(schema.Correct([schema.SetStart(1, 0)]))
    card, bob = longshot.Edition().starting_cards[0], session.game.seats[1]
    assert (bob.bets, set(bob.concessions)) == (card.bets, set(card.concessions))
    assert session.state().unentered == [0]
    session.act(schema.Play("roll 1 move 1", session.state().stamp))
    assert session.state().unentered == []


def test_the_html_review_leads_with_dollars_and_a_comparison_marks_a_real_change(tmp_path):
    game, bot = longshot.Game(2, seed=1), longshot.Bot("random", seed=1)
    while not game.is_over():
        game.roll() if game.needs_roll() else game.apply(bot(game))
    (review := longshot.review(game, playouts=4, seed=1)).write_html(path := tmp_path / "page.html")
    first = path.read_text("utf-8").partition("</table>")[0]
    assert "<th>Player</th><th>Given up</th>" in first
    shown = [float(each) for each in re.findall(r"<td>\$([\d.]+)", first)]
    assert shown == pytest.approx([seat.dollars for seat in review.seats], abs=0.1)
    assert "Loss" not in path.read_text("utf-8") + str(review)
    dearer = longshot.Edition.from_toml('[[cards]]\nname = "Too Lucky"\ncost = 99')
    for other, is_marked in [(dearer, True), (longshot.Edition(), False)]:
        longshot.simulate(100, bot="greedy", seed=1, cards="sneaker", against=other).write_html(
            path
        )
        assert "<th>Bought</th>" in path.read_text("utf-8")
        assert ('class="beyond"' in path.read_text("utf-8")) == is_marked


def test_a_forecast_takes_each_seat_as_it_plays_and_says_so():
    chances = {}
    for other in ("Bob", "steady", "random", "master"):
        seats = fill_seats(["Ann", other])
        session = LongShotSession(longshot.Game(2, seed=1), seats, SaveFile("longshot"))
        session.think_now()
        state = session.state()
        chances[other] = state.seats[0].chance
        assert "Steady" in state.odds_note
        assert ("bots as they do" in state.odds_note) == (other != "Bob")
    assert chances["random"] > chances["Bob"] == chances["steady"] > chances["master"]


def test_every_lesson_can_be_read_again_as_it_was_told():
    session, told = guided(), []
    while not session.is_over:
        state = session.state()
        assert state.guide.earlier == told
        told += state.guide.lessons
        if session.waits_for_computer:
            session.play_computer()
        else:
            legal = session.game.legal_actions()
            session.act(schema.Play(str(legal[0]) if legal else None, state.stamp))
    assert session.state().guide.earlier == told


def test_undo_is_offered_only_when_it_has_a_step_to_take_back():
    session = guided()
    session.act(schema.Play(None, session.state().stamp))
    assert not session.state().can_undo  # the game's own dice would only fall the same again
    session.act(schema.Play("bet 3 on 2", session.state().stamp))
    assert session.state().can_undo
    session.act(Undo())
    assert not session.state().can_undo
