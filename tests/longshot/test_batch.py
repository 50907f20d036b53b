"""A batch's games are `Game`s, step by step."""

import os
import pickle

import numpy as np
import pytest

from flipstakes import longshot
from flipstakes.longshot import Batch, Bot, Edition, Game

GAMES = int(os.environ.get("FLIPSTAKES_BATCH_GAMES", "12"))  # for each number of seats
PROMPTS = ["turn", "bonus", "move", "free_bet", "free_action", "mark", "over"]


def rolled(game):
    while game.needs_roll():
        game.roll()
    return game


@pytest.mark.parametrize("players", range(1, 9))
def test_it_equals_game_step_by_step(players):
    cards = list(Edition().sets)[players % 3]
    reward = ["outcome", "money"][players % 2]
    batch = Batch(GAMES, players, seed=players, cards=cards, auto_reset=False, reward=reward)
    games = [rolled(Game(players, seed=each.seed, cards=cards)) for each in batch]
    actions = batch.actions
    numbers = {action: number for number, action in enumerate(actions)}
    while not all(game.is_over() for game in games):
        masks, turns, chosen = batch.legal_masks(), batch.turns(), batch.random_actions()
        rewards, done = batch.step(chosen)
        for row, game in enumerate(games):
            assert {*np.flatnonzero(masks[row])} == {numbers[each] for each in game.legal_actions()}
            wanted = [0] * players
            if not game.is_over():
                assert turns[row] == game.player
                game.apply(actions[chosen[row]])
                if rolled(game).is_over():
                    winners = game.winners()  # none, if the solo rival won
                    shares = [seat in winners and 1 / len(winners) for seat in range(players)]
                    wanted = shares if reward == "outcome" else [s.total for s in game.scores()]
            assert (rewards[row] == np.float32(wanted)).all()
            assert done[row] == game.is_over()
    assert list(batch) == games
    assert len({game.seed for game in games}) == GAMES


def described(game):
    """The observation as the manual gives it."""

    def flags(horses):
        return [horse in horses for horse in range(1, 9)]

    race, prompt = game.race, game.prompt
    row = [space / game.edition.finish for space in race.positions]
    for horses in [race.finished[at : at + 1] for at in range(3)] + list(race.bars.values()):
        row += flags(horses)
    row += [prompt.kind == kind for kind in PROMPTS]
    row += flags([game.rolled]) + flags([prompt.card]) + flags([prompt.horse])
    row += [prompt.amount / 10, prompt.bonuses_due]
    sheets = game.seats + [game.rival] * (game.players == 1)
    for seat in np.roll(range(len(sheets)), -game.player):
        own = sheets[seat]
        row += [seat == game.active, seat == game.player, own.cash / 10, own.wilds_used]
        row += [own.bets.get(horse, 0) / 10 for horse in range(1, 9)]
        row += flags(own.helmets) + flags(own.jerseys) + flags(own.horses)
        row += [cell in own.concessions for cells in game.edition.grid for cell in cells]
        row += [own.bonuses_used.get(bonus, 0) for bonus in game.edition.bonuses]
    return row


def test_observations_are_as_the_manual_says():
    batch = Batch(3, 3, seed=1, cards="star")
    for _ in range(150):
        assert batch.observations() == pytest.approx(np.array([described(game) for game in batch]))
        batch.step(batch.random_actions())


def test_a_finished_game_begins_anew_and_pickles_go_on_alike():
    batch = Batch(20, seed=1)
    seeds, ended = [game.seed for game in batch], np.zeros(20, bool)
    for _ in range(60):
        ended |= batch.step(batch.random_actions())[1]
    assert [game.seed != seed for game, seed in zip(batch, seeds, strict=True)] == ended.tolist()
    assert ended.any()
    twin = pickle.loads(pickle.dumps(batch))
    for each in (batch, twin):
        each.reset(np.arange(20) == 3)
        for _ in range(60):
            each.step(each.random_actions())
    assert list(twin) == list(batch)


def test_random_actions_are_uniform():
    batch = Batch(1, seed=1)
    counts = np.bincount([batch.random_actions()[0] for _ in range(30_000)], minlength=321)
    legal = batch.legal_masks(np.empty((1, 321), np.float32))[0] == 1
    assert not counts[~legal].any()
    assert counts[legal] == pytest.approx(30_000 / legal.sum(), rel=0.3)


@pytest.mark.parametrize("bot", [Bot("random"), Bot("greedy"), Bot("expert", playouts=5)])
def test_a_bot_chooses_as_it_would_in_each_game(bot):
    batch = Batch(4, 3, seed=1)
    for _ in range(6):
        chosen = batch.bot_actions(bot)
        assert [batch.actions[number] for number in chosen] == list(map(bot, batch))
        batch.step(batch.bot_actions("greedy"))


def test_a_bad_action_names_its_row_and_changes_nothing():
    batch = Batch(5, seed=1)
    before, actions = list(batch), batch.random_actions()
    for number, error, cause in [
        (batch.legal_masks()[3].argmin(), longshot.IllegalActionError, ": '.*' is not allowed: "),
        (321, longshot.InvalidActionError, " is 321: actions are 0 to 320"),
        (-1, longshot.InvalidActionError, " is -1"),
    ]:
        actions[3] = number
        with pytest.raises(error, match=rf"actions\[3\]{cause}"):
            batch.step(actions)
    assert list(batch) == before
    with pytest.raises(ValueError, match=r"shape \(5,\)"):
        batch.step([0])
    with pytest.raises(MemoryError, match="games need"):
        Batch(2**30)
    with pytest.raises(ValueError, match="players must be"):
        Batch(1, 9)
