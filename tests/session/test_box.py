"""Match my box, without a page."""

import errno
import os

import pytest

from flipstakes import longshot
from flipstakes._session.longshot import RaceOpener, TableOpener, fill_seats, schema
from flipstakes._session.longshot.box import BoxEditor, shelf
from flipstakes._session.longshot.box.schema import AddCard, Confirm, RemoveCard, Type

DEFAULT = longshot.Edition()


def edited(typed, box=None):
    editor = BoxEditor(box)
    for key, text in typed.items():
        editor.act(Type(key, text))
    return editor


def fields(editor):
    return {f.key: f for part in editor.state().parts for row in part.rows for f in row.fields}


def test_an_untouched_form_is_the_default_edition_and_all_a_guess():
    saved = shelf.edition_of(BoxEditor().save())
    for part in ("cards", "odds", "grid", "bonuses", "solo", "distances", "starting_cards"):
        assert getattr(saved, part) == getattr(DEFAULT, part)
    assert all(saved.market(name) == DEFAULT.market(name) for name in DEFAULT.sets)
    printed = [f for f in fields(BoxEditor("box-my-box")).values() if f.text and f.kind != "text"]
    assert {each.is_guess for each in printed} == {True}


def test_each_kind_of_value_reaches_a_new_game():
    editor = edited(
        {
            "name": "Ann's box",
            "track.distances[7]": "１４",  # noqa: RUF001 (as an input method types it)
            "track.movement_die": "1, 2、3",
            "money.odds[2][0]": " $8",
            "sheet.grid[0][1]": "7",
            "cards[1].name": "Twice Lucky",
            "cards[1].marks": "3 8",
            "cards[1].amount": "3",
            "starting_cards[0].bets.1": "",
            "starting_cards[0].bets.5": "2",
            "starting_cards[0].concessions": "a1 b2",
        }
    )
    editor.act(AddCard(5))
    new = f"cards[{len(DEFAULT.cards)}]"
    for key, text in {"name": "Tip Jar", "cost": "7", "abilities": "Too Lucky"}.items():
        editor.act(Type(f"{new}.{key}", text))
    editor.act(Type("sets.sneaker[4]", fields(editor)["sets.sneaker[4]"].options[-1].name))
    editor.act(RemoveCard("cards.Laundry Day"))
    box = editor.save()
    options = schema.TableOptions(seats=fill_seats(["Ann", "Bob"]), table=False, box=box)
    game = TableOpener().begin(options).game
    edition, (_, second, _, _, fifth, *_) = game.edition, game.cards
    assert (edition.name, edition.movement_die) == ("Ann's box", (1, 2, 3))
    assert (game.race.positions[7], edition.odds[2][0], edition.grid[0]["b1"]) == (2, 8, 7)
    assert (second.name, second.marks, "$3" in second.text) == ("Twice Lucky", (3, 8), True)
    assert (fifth.name, fifth.cost, "shows 5" in fifth.text) == ("Tip Jar", 7, True)
    assert "Laundry Day" not in [card.name for card in edition.cards]
    first = edition.starting_cards[0]
    assert (first.bets, first.concessions) == ({5: 2, 7: 4}, ("a1", "b2"))
    assert RaceOpener().begin(schema.RaceOptions(box=box)).game.edition == edition
    assert [each.label for each in TableOpener().offer().boxes] == ["Ann's box", "Our guesses"]


def test_a_guess_is_marked_until_it_is_changed_or_confirmed():
    editor = edited({"cards[0].cost": "9", "cards[1].name": "Other"})
    for key in ("grid", "cards.Too Lucky", "starting_cards.Stand-in B"):
        editor.act(Confirm(key, True))
    for each in (editor, BoxEditor(box := editor.save())):
        found = fields(each)
        keys = (
            "cards[0].cost",
            "cards[0].marks",
            "cards[1].cost",
            "sheet.grid[0][0]",
            "sheet.wilds",
        )
        assert [found[key].is_guess for key in keys] == [False, True, False, False, True]
    options = schema.TableOptions(seats=fill_seats(["Ann", "Bob"]), table=True, box=box)
    state = TableOpener().begin(options).state()
    assert ("grid" in state.guess_note, "7 cards" in state.guess_note) == (False, True)
    assert [each.card for each in state.known_cards] == [1]


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("name", " ", "1 to 60"),
        ("track.finish", "101", "from 2 to 100, not 101"),
        ("track.no_bet", "17", "from 1 to 16"),
        ("track.no_bet", "1.5", "whole number"),
        ("track.movement_die", "0 1", "never end"),
        ("track.movement_die", "1 21", "to 20, not 21"),
        ("track.movement_die", "1 " * 33, "to 32, not 33"),
        ("track.distances[3]", "17", "from 1 to 16"),
        ("money.odds[7][2]", "-1", "from 0 to 100"),
        ("money.purses[1]", "9" * 30, "whole number"),
        ("sheet.grid[3][0]", "9", "from 1 to 8"),
        ("bonuses.bet.boxes", "", "whole number"),
        ("cards[12].cost", "1001", "to 1000"),
        ("cards[2].name", "too  LUCKY", "taken"),
        ("cards[2].name", "star", "taken"),
        ("cards[2].name", "a\x1bb", "1 to 60"),
        ("cards[1].amount", "0", "from 1 to 100"),
        ("cards[6].amount", "-2", "never end"),
        ("cards[1].marks", "0", "from 1 to 8"),
        ("starting_cards[7].bets.3", "101", "to 100"),
        ("starting_cards[7].concessions", "h8", "no cell h8"),
    ],
)
def test_an_impossible_value_is_refused_at_its_field_and_stays(key, text, cause):
    state = (editor := edited({"money.start": "15", key: text})).state()
    assert (state.problem.key, cause in state.problem.text) == (key, True), state.problem
    found = fields(editor) | {"name": state.name}
    assert (found[key].text, found["money.start"].text) == (text, "15")
    with pytest.raises(ValueError, match=cause):
        editor.save()
    assert shelf.boxes() == {}


def test_a_card_of_a_set_is_not_removed():
    with pytest.raises(ValueError, match="out of the set Sneaker"):
        BoxEditor().act(RemoveCard("cards.Too Lucky"))


def test_a_full_disk_loses_neither_the_file_nor_the_form(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = shelf.path_of(box := edited({"money.start": "15"}).save())
    before, editor = path.read_bytes(), edited({"money.start": "20"}, box)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(ValueError, match="Not saved"):
            editor.save()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    assert (editor.save(), shelf.edition_of(box).starting_cash) == (box, 20)


def test_no_save_replaces_what_another_wrote():
    box = BoxEditor().save()
    one, other = edited({"money.start": "15"}, box), edited({"money.pair": "9"}, box)
    assert (one.save(), other.save()) == (box, f"{box}-2")
    (path := shelf.path_of(box).with_name("mine.toml")).write_text("money.start = 3  # my note\n")
    assert edited({"money.pair": "9"}, "mine").save() != "mine"
    assert path.read_text() == "money.start = 3  # my note\n"


def test_a_name_is_never_a_path_and_a_broken_file_says_why():
    path = shelf.path_of(edited({"name": "../../CON"}).save())
    assert (path.name, path.parent.name) == ("box-con.toml", "longshot-editions")
    with pytest.raises(ValueError, match="no such box"):
        BoxEditor("../longshot-editions/box-con")
    path.write_text("money.start = -1")
    broken, default = TableOpener().offer().boxes
    assert (broken.sets, "money.start" in broken.note, len(default.sets)) == ([], True, 3)
