"""Corrections in mid-game, from Python and as people type them at a real table."""

import pytest

from flipstakes._session import SaveFile, Undo
from flipstakes._session.longshot import LongShotSession, fill_seats, parse_correction, schema
from flipstakes.longshot import Edition, Game, Seat, review

SPREAD = [6, 6, 6, 9, 6, 2, 2, 2]
ROW = ["a1", "b1", "d1"]


def test_a_correction_is_a_step_that_is_saved_told_and_undone(table):
    game = table(bets={1: 2})
    before = str(game)
    game.correct(seats={1: {"cash": 3, "bets": {5: 4}}}, positions=SPREAD, marks={1: [4]})
    assert game.seats == [Seat(cash=12, bets={1: 2}), Seat(cash=3, bets={5: 4})]
    assert (list(game.race.positions), game.race.bars[1], game.rolled) == (SPREAD, (4, 6), 5)
    assert game.log(["Ann", "Bob"])[0].effects[-1] == "Bob: $4 on horse 5; cash $3."
    game.apply("bet 3 on 5")
    assert str(Game.from_dict(game.to_dict())) == str(game)
    assert [each.step for each in review(game, playouts=1).decisions] == [1]
    assert (game.undo(), game.undo()[:7], str(game)) == ("bet 3 on 5", "correct", before)


def test_only_what_changes_is_stored(table):
    game = table()
    game.correct(seats=[Seat(cash=9), game.seats[1]], positions=game.race.positions, rolled=5)
    assert game.history == ["correct { seats = { 0 = { cash = 9 } } }"]


def test_an_open_question_stays_open_and_follows_the_new_table(table, play):
    game = play(table(concessions=ROW, positions=SPREAD), "concession c1; bonus back_one")
    game.correct(positions=[0, 0, 0, 9, 0, 0, 4, 0])
    assert list(map(str, game.legal_actions())) == ["move 4", "move 7"]
    game.correct(positions=[0] * 8)
    assert (game.player, game.prompt.kind) == (1, "turn")


def test_a_correction_ends_a_game_or_opens_it_again(table):
    game = table(rolled=None)
    game.correct(positions=[16, 16, 16, 0, 0, 0, 0, 0], finished=[3, 1, 2])
    assert game.is_over()
    game.correct(positions=[16, 15, 16, 0, 0, 0, 0, 0], finished=[3, 1])
    assert game.needs_roll()


def test_the_turn_and_the_cards_can_be_corrected(table):
    game = table(horses=[2])
    game.correct(rolled=7, player=1)
    assert (game.rolled, game.active, game.player) == (7, 0, 1)
    game.correct(rolled=0, cards=["Blank 2"])
    game.roll(2, 1)
    assert (game.cards[1].text, game.seats[0].cash) == ("No ability.", 12)
    assert Game.from_dict(game.to_dict()).cards == game.cards
    game.undo(), game.undo()
    assert game.cards == Edition().market()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "changes nothing"),
        ({"seats": {2: {"cash": 1}}}, "the seats are 0 to 1, not 2"),
        ({"seats": [{}]}, "must list 2 seats, not 1"),
        ({"seats": {0: {"money": 1}}}, "no such field"),
        ({"seats": {0: 5}}, r"seats\[0\]: must be a table"),
        ({"seats": {1: {"cash": -1}}}, r"seats\[1\].cash: must be from 0"),
        ({"positions": [16] + [0] * 7}, "finished: must list horse 1"),
        ({"rival": {"cash": 1}}, "only a solo game"),
    ],
)
def test_a_wrong_correction_changes_nothing(table, fields, message):
    game = table()
    with pytest.raises(ValueError, match=message):
        game.correct(**fields)
    assert game == table()


@pytest.fixture
def session(table):
    game = table(positions=SPREAD, bets={5: 2}, helmets=[1], rival={"horses": [3]})
    session = LongShotSession(game, fill_seats(["Ann Lee", "Bob"]), SaveFile("longshot"), True)
    yield session
    session.close()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("bob cash +3", "Bob: cash $15."),
        ("Bob: cash -$20", "Bob: cash $0."),
        ("cash 9", "Ann Lee: cash $9."),
        ("ann  lee's bet +2 on 5", "Ann Lee: $4 on horse 5."),
        ("Ann Lee helmet -1", "Ann Lee: helmets none."),
        ("Bob jersey 4", "Bob: jerseys 4."),
        ("Ann Lee horse 3", "Ann Lee: horses 3. Bob: horses none."),
        ("Bob cell B3", "Bob: concessions b3."),
        ("Bob wilds 2", "Bob: wilds used 2."),
        ("horse 4 forward 9", "Horse 4 is on space 15."),
        ("horse 8 back 3", "Horse 8 is on space 0."),
        ("horse 2 space 16", "Horse 2 is first."),
        ("finished 4 1", "Horse 1 is second. Horse 4 is first."),
        ("bar 3 +5", "The bar of horse 3 moves horses 1 and 5."),
        ("next bob", "Next, Bob: take an action for number 5."),
        ("rolled none", "Next, Ann Lee: roll the dice."),
        ("card laundry day", "Early Bird Special, Laundry Day, Miracle Worker"),
    ],
)
def test_typed_corrections(session, text, told):
    session.act(schema.Correct(parse_correction(text, session.state())))
    assert told in " ".join(Game.load(session.file.path).log(["Ann Lee", "Bob"])[0].effects)
    session.act(Undo())
    assert session.game.history == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Cy cash 3", "nobody is called 'cy'"),
        ("Bob cash lots", "cannot read"),
        ("Bob wilds 4", "Bob: wilds_used: must be from 0 to 3"),
        ("horse 9 back 1", "horses are 1 to 8"),
        ("bar 3 -1", "printed on that card"),
        ("card laundry dya", "did you mean Laundry Day"),
    ],
)
def test_a_typed_slip_is_named(session, text, message):
    with pytest.raises(ValueError, match=message):
        session.act(schema.Correct(parse_correction(text, session.state())))


def test_plain_play_helps_hints_and_corrects(cli):
    typed = "help\nblank 3\n\n\n\n?\ncorrect\ncorrect exprt cash +5"
    shown = cli("longshot", "play", "--table", "Ann", "exprt", stdin=typed).out
    assert "The market is a set" in shown
    assert "no set or card" not in shown.lower()
    assert "exprt is seated as a person; did you mean the bot expert?" in shown
    assert "last round is played to its end" in shown
    assert "A tie goes to" in shown
    assert "horse 3 back 1" in shown
    assert "Corrected. exprt: cash $17." in shown
    assert "only with --table" in cli("longshot", "play", stdin="correct cash 99").out
