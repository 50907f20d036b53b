"""A study's tree of moves, and its file."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from flipstakes._session.othello import Explorer, StudyOpener
from flipstakes._session.othello.schema import (
    Comment,
    Conditions,
    Explore,
    Go,
    Play,
    Promote,
    Remove,
)
from flipstakes._support.wording import ENGLISH
from flipstakes.othello import PASS, Board, Color, Game, Move, Note

OLD_SAMPLE, SAMPLE = (
    json.loads((Path(__file__).parents[1] / "samples" / f"othello-study-v{n}.json").read_text())
    for n in (1, 2)
)


def study_of(game):
    return StudyOpener(Explorer()).of(game)


def opened(fields):
    return StudyOpener(Explorer()).adopt(fields)


@pytest.mark.parametrize(
    ("fields", "side"), [(OLD_SAMPLE, None), (OLD_SAMPLE | {"retry": 2}, None), (SAMPLE, "white")]
)
def test_the_frozen_samples_open_whole(fields, side):
    study = opened(fields)
    main = study.tree.game(study.tree.root.end())
    assert (main.transcript(), main.headers["Result"]) == ("f5d6c3", "40-24")
    assert main.notes[1] == Note("Équilibre", -0.5, 12.0)
    assert study.record(ENGLISH).lines() == [
        main,
        Game("f5f6e6", headers={"Black": "Ann", "White": "Bob"}),
    ]
    state = study.state()
    assert (study.current.move, state.shows_scores, state.progress) == (Move("f6"), False, 0)
    assert study.to_dict() == SAMPLE | {"side": side}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "reads versions 1 to 2, not 3"),
        ({"current": 9}, "current"),
        ({"side": "red"}, "side"),
        ({"moves": [{"after": 0, "move": "a1"}]}, r"moves\[0\]"),
        ({"moves": [{"after": 1, "move": "f5"}]}, r"moves\[0\]: after"),
        ({"headers": {"Event": "x" * 2_000_000}}, "2,000,000 characters"),
    ],
)
def test_a_damaged_file_names_its_field(change, cause):
    with pytest.raises(ValueError, match=cause):
        opened(SAMPLE | change)


def test_a_variation_is_promoted_and_deleted():
    study = study_of(Game("f5d6c3"))
    study.act(Go(1))
    study.act(Play(Move("f6")))
    study.act(Promote())
    assert study.tree.game(study.tree.root.end()).transcript() == "f5f6"
    study.act(Remove())
    assert opened(study.file.read()).record(ENGLISH).transcript() == "f5d6c3"


def test_an_illegal_move_is_not_added():
    study = study_of(Game())
    with pytest.raises(ValueError, match="a1"):
        study.act(Play(Move("a1")))
    assert study.tree.root.children == []


def test_a_forced_pass_comes_and_goes_with_its_move():
    study = study_of(Game("f6d3g5h5h4f7", Board.from_moves("f5")))
    study.act(Play(Move("h6")))
    assert study.current.move == PASS
    assert opened(study.file.read()).current.board == study.current.board
    study.act(Remove())
    assert (study.current.move, study.current.children) == (Move("f7"), [])


def test_the_longest_comments_still_fit_the_file():
    study = study_of(Game("f5d6"))
    study.act(Comment([Move("f5")], "\N{GAME DIE}" * 2_000_000))
    with pytest.raises(ValueError, match="2,000,000"):
        study.act(Comment([Move("f5"), Move("d6")], "x"))
    assert len(opened(study.file.read()).record(ENGLISH).notes[0].comment) == 2_000_000


def test_the_moves_are_limited():
    tree = study_of(Game()).tree

    def grow(node):
        for move in node.board.legal_moves() if node.board.empties > 53 else ():
            grow(tree.add(node, move))

    with pytest.raises(ValueError, match="50,000 moves"):
        grow(tree.root)


def test_a_large_tree_shows_its_open_lines_and_saves_every_move():
    study = study_of(Game())
    tree = study.tree

    def grow(node):
        for move in node.board.legal_moves() if node.board.empties > 55 else ():
            grow(tree.add(node, move))

    grow(tree.root)
    study.act(Go(tree.root.children[2].id))
    shown = {node.id: node for node in study.state().nodes}
    assert len(shown) < 60
    assert [shown[each.id].is_folded for each in tree.root.children] == [True, True, False, True]
    for command in (Go(study.current.end().id), "play", Promote(), "play", Remove(), "play"):
        study.act(Play(study.current.board.legal_moves()[-1]) if command == "play" else command)
        again = opened(study.file.read())
        assert again.to_dict() == study.to_dict()
    assert len(again.record(ENGLISH).lines()) == 1396

    study.attach(Mock(), pace=0)
    study.act(Go(tree.root.children[1].id))
    study.act(Comment([study.current.move], "At once"))
    assert opened(study.file.read()).current.note.comment == "At once"
    study.act(Go(0))
    study.close()
    assert study.file.read()["current"] == 0


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        (Conditions(), [2, 1, 0]),
        (Conditions("ann"), [2, 1]),
        (Conditions("ann", Color.BLACK), [0]),
        (Conditions("ann", Color.WHITE, "2021-"), [2]),
        (Conditions(" ", Color.WHITE, "2020"), [1, 0]),
    ],
)
def test_the_explorer_counts_the_games_that_meet_its_conditions(conditions, found):
    rows = [("Ann", "Bo", "2020"), ("Bo", "Ann", "2020"), ("Cy", "Ann", "2022")]
    games = [Game("f5d6", headers={"Black": b, "White": w, "Date": d}) for b, w, d in rows]
    assert Explorer(games).look_up(Board.from_moves("f5"), conditions, lambda: None).latest == found


def test_the_explorer_refuses_what_are_no_years():
    with pytest.raises(ValueError, match="years such as 2023"):
        study_of(Game()).act(Explore(Conditions(years="lately")))
