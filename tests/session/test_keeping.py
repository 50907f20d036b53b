"""Neither undo, nor a limit, nor a disk that fails costs a game."""

import json
import random
import shutil
from pathlib import Path

import pytest

from flipstakes import longshot, othello
from flipstakes._session import Redo, SaveFile, Undo
from flipstakes._session.longshot import LongShotSession, RaceOpener, fill_seats
from flipstakes._session.longshot.schema import Play, RaceOptions
from flipstakes._session.othello import Analyzer, Explorer, OthelloSession, StudyOpener, schema
from flipstakes.othello import PASS, Color, Move


class Othello:
    def begin(self):
        people = dict.fromkeys(Color, "human")
        return OthelloSession(othello.Game(), people, 1, SaveFile("othello"), Analyzer(1))

    def resume(self, file):
        return OthelloSession.resume(file, {}, Analyzer(1))

    def steps(self, session):
        return list(map(schema.Play, session.state().legal))


class LongShot:
    def begin(self):
        return LongShotSession(
            longshot.Game(2, seed=1), fill_seats(["A", "B"]), SaveFile("longshot")
        )

    def resume(self, file):
        return LongShotSession.resume(file)

    def steps(self, session):
        steps = list(map(str, session.game.legal_actions())) or [None]
        stamp = session.state().stamp
        return [Play(step, stamp) for step in steps]


class Race:
    def begin(self):
        return RaceOpener().begin(RaceOptions())

    def resume(self, file):
        return RaceOpener().load(file.read(), file)

    def steps(self, session):
        stamp = session.state().stamp
        return [Play(f"roll {horse} move 3", stamp) for horse in (1, 2, 3)]


each_kind = pytest.mark.parametrize("kind", [Othello(), LongShot(), Race()], ids=type)


def played(kind, steps=1000):
    session, rng = kind.begin(), random.Random(1)
    for _ in range(steps):
        if not session.is_over:
            session.act(rng.choice(kind.steps(session)))
    return session


def reopened(kind, session):
    session.close()
    return kind.resume(SaveFile.existing(session.file.game, session.file.path))


@each_kind
def test_undo_and_leaving_keeps_a_finished_game_whole(kind):
    session = played(kind)
    whole = session.file.read()
    for _ in range(3):
        session.act(Undo())
    session.close()
    assert session.file.read() == whole


@each_kind
def test_another_ending_keeps_the_finished_game_as_a_copy(kind):
    session = played(kind)
    whole = session.file.read()
    for _ in range(20):
        session.act(Undo())
    rng = random.Random(2)
    while not session.is_over:
        session.act(rng.choice(kind.steps(session)))
    session.close()
    (copy,) = set(session.file.path.parent.glob("*.json")) - {session.file.path}
    assert json.loads(copy.read_text()) == whole != session.file.read()


@each_kind
def test_redo_outlives_the_session(kind):
    session = played(kind, 9)
    whole = session.file.read()
    for _ in range(4):
        session.act(Undo())
    session = reopened(kind, session)
    for _ in range(4):
        session.act(Redo())
    assert session.file.read() == whole
    with pytest.raises(ValueError, match="nothing to redo"):
        session.act(Redo())
    session.close()


def test_a_game_that_was_not_saved_is_kept_when_the_next_begins(saves):
    saves.write_text("a file, where the folder should be")
    session = played(Othello(), 2)
    first = session.file.path
    session.act(schema.Restart())
    saves.unlink()
    session.close()
    assert len(next(othello.read_games(first)).moves) == 2


def test_a_pasted_position_meets_the_best_defence_unless_a_level_was_named():
    players = {Color.BLACK: "human", Color.WHITE: "level=2"}
    for unnamed, wanted in [([Color.WHITE], "level=10"), ([], "level=2")]:
        file = SaveFile("othello")
        session = OthelloSession(othello.Game(), players, 1, file, Analyzer(1), unnamed)
        session.act(schema.Load("f5d6"))
        assert session.file.read()["white"] == wanted
        session.close()


def test_an_analysis_whose_last_move_forces_a_pass_opens_again():
    study = StudyOpener(Explorer()).of(othello.Game("f5f6d3g5h5h4f7"))
    tree, waiting = study.tree, [study.tree.root]
    while len(tree.root.below()) < 1000:
        node = waiting.pop(0)
        room = 1000 - len(tree.root.below())
        waiting += [tree.add(node, move) for move in node.board.legal_moves()[:room]]
    study.act(schema.Play(Move("h6")))
    assert study.current.move == PASS
    again = StudyOpener(Explorer()).adopt(study.file.read())
    assert again.to_dict() == study.to_dict()
    study.close()


@pytest.mark.parametrize(
    ("kind", "name", "steps"),
    [
        (Othello(), "othello-game-v2.json", 2),
        (LongShot(), "longshot-play-v2.json", 2),
    ],
)
def test_a_frozen_save_keeps_its_redo(kind, name, steps, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "samples" / name, tmp_path))
    session = kind.resume(SaveFile.existing("", path))
    for _ in range(steps):
        session.act(Redo())
    assert not session.state().can_redo
    session.close()
