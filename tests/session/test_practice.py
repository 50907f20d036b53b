"""Sittings of exercises, and the progress that they keep."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

import pytest

from flipstakes import othello
from flipstakes._session.othello import Explorer, GameOpener, PracticeOpener, StudyOpener
from flipstakes._session.othello.practice import lesson, progress
from flipstakes._session.othello.practice.exercise import Exercise
from flipstakes._session.othello.practice.schema import (
    Again,
    Answer,
    Drop,
    Next,
    PracticeOptions,
    StudyPractice,
)
from flipstakes._session.othello.schema import GameOptions, Play
from flipstakes.othello import Color, Engine, Game, Move
from tests.othello import naive
from tests.othello.learners import game_between

SAMPLES = Path(__file__).parents[1] / "samples"
OPENER = PracticeOpener(Explorer())
REPERTOIRE = "f5 d6 (f6 e6 f4) c3 (c5 f4) d3 c4 f4"


@pytest.fixture
def clock(monkeypatch):
    times = [datetime(2030, 1, 1, tzinfo=UTC)]
    monkeypatch.setattr(progress, "now", lambda: times[-1])
    return lambda **later: times.append(times[-1] + timedelta(**later))


def scores(session):
    return Engine(hash_mb=1).analyze(session.state().boards[-1], depth=64)


def solve(session):
    while session.state().status != "solved":
        session.act(Play(scores(session)[0].move))


def drill(side):
    study = StudyOpener(Explorer()).of(
        next(othello.read_games(io.StringIO(f'[Event "A"]\n{REPERTOIRE}')))
    )
    return OPENER.of_study(study, "", StudyPractice("drill", side))


def test_a_puzzle_is_played_to_the_end_against_perfect_defence():
    session = OPENER.begin(PracticeOptions("puzzles", grade=2))
    start, best = session.state().boards[-1], scores(session)[0]
    solve(session)
    state = session.state()
    assert state.boards[-1].final_score() == best.score * (1 if start.turn == Color.BLACK else -1)
    assert (state.grade, state.outcomes[:2]) == ("Medium", ["solved", None])
    assert (OPENER.offer().due, OPENER.offer().next_due) == (0, None)


def test_what_was_missed_comes_back_less_and_less_often(clock):
    session = OPENER.begin(PracticeOptions("puzzles"))
    board = session.state().boards[-1]
    session.act(Play(scores(session)[1].move))
    assert session.state().status == "wrong"
    with pytest.raises(ValueError, match="no answer"):
        session.act(Play(board.legal_moves()[0]))
    session.act(Again())
    solve(session)
    assert session.state().outcomes[0] == "missed"
    waits = []
    for _ in range(4):
        with pytest.raises(ValueError, match="nothing is due"):
            OPENER.begin(PracticeOptions("due"))
        waits.append(OPENER.offer().next_due - progress.now().timestamp())
        clock(seconds=waits[-1])
        again = OPENER.begin(PracticeOptions("due"))
        assert again.state().boards[-1] == board
        solve(again)
    assert waits[0] == 600
    assert waits == sorted(set(waits))
    clock(days=9999)
    OPENER.begin(PracticeOptions("due")).act(Drop(0))
    assert OPENER.offer().due == 0


def test_a_drill_plays_the_other_side_of_each_line():
    session = drill(Color.BLACK)
    said = []
    for line in ["f5 c5", "f5 c5 c3 c4", "f5 ? e6"]:
        for move in line.split():
            session.act(Answer() if move == "?" else Play(Move(move)))
            said.append(session.state().status)
            if said[-1] == "aside":
                session.act(Again())
        session.act(Next(session.state().index))
    assert said == [
        "right",
        "solved",
        "right",
        "aside",
        "right",
        "solved",
        "right",
        "open",
        "solved",
    ]
    assert session.state().outcomes == ["solved", "solved", "missed"]
    white = drill(Color.WHITE)
    assert (white.state().moves, len(white.state().outcomes)) == ([Move("f5")], 3)
    white.act(Play(Move("f4")))
    assert white.state().detail == "Your repertoire has another move here."


def test_a_second_tap_on_next_skips_nothing():
    session = OPENER.begin(PracticeOptions("lesson"))
    session.act(Next(0))
    session.act(Next(0))
    assert session.state().index == 1


def test_the_lesson_tells_the_truth():
    boards = [each.board.split()[0] for each in lesson.EXERCISES]
    assert len(naive.moves(boards[1], "X")) == 1
    ways = {
        at: sum(bool(naive.trapped(boards[2], naive.ray(at, way), "X")) for way in naive.WAYS)
        for at in naive.moves(boards[2], "X")
    }
    assert [at for at, count in ways.items() if count > 2] == [Move(lesson.EXERCISES[2].line[0])]
    last = naive.play(boards[4], "X", 63)
    assert boards[4].count("X") < boards[4].count("O")
    assert last.count("X") > 32
    assert naive.moves(boards[5], "X") & naive.CORNERS == {0}
    gives = {
        at: naive.moves(naive.play(boards[6], "X", at), "O") & naive.CORNERS
        for at in naive.moves(boards[6], "X")
    }
    assert gives == {Move("b7"): {56}, Move(lesson.EXERCISES[6].line[0]): set()}


def test_puzzles_come_from_the_side_that_a_person_played():
    with pytest.raises(ValueError, match="no missed puzzle"):
        OPENER.begin(PracticeOptions("missed"))
    games = [game_between(5, 5, seed) for seed in range(30)]
    for game in games:
        (session := GameOpener().begin(GameOptions(game.transcript(), black=4))).save()
        session.close()
    named = [Game(each.moves, headers={"White": "Me"}) for each in games]
    wanted = {each.board.to_text() for each in othello.puzzles(named, player="Me")}
    found = {
        each["board"] for each in OPENER.begin(PracticeOptions("missed")).to_dict()["exercises"]
    }
    assert found <= wanted
    assert len(found) == min(len(wanted), 10)


def test_games_without_a_puzzle_say_so():
    with pytest.raises(ValueError, match="hold no such puzzle"):
        PracticeOpener(Explorer([Game("f5d6")])).begin(PracticeOptions("puzzles"))


def test_many_writers_lose_none_of_each_others_progress():
    exercises = list(map(Exercise.of_puzzle, islice(othello.puzzles(empties=(4, 6)), 24)))
    results = [[progress.Result(each, "missed", progress.now())] for each in exercises]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(progress.record, results * 2))
    assert {key: entry.missed for key, entry in progress.read().items()} == {
        each.key: 2 for each in exercises
    }


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-40],
        lambda text: "[]",
        lambda text: text.replace('"version": 1', '"version": 2'),
        lambda text: text.replace('"stage":"', '"stage":"x'),
        lambda text: text.replace('"board":"', '"board":"?'),
    ],
)
def test_damaged_progress_is_left_alone_and_the_result_waits(damage):
    session = OPENER.begin(PracticeOptions("puzzles"))
    session.act(Answer())
    session.act(Next(0))
    sound = progress.path().read_text()
    progress.path().write_text(damaged := damage(sound))
    with pytest.raises(ValueError, match="left as it is"):
        OPENER.begin(PracticeOptions("lesson"))
    session.act(Answer())
    assert "othello-progress.json" in session.save_error
    session.close()
    assert progress.path().read_text() == damaged
    progress.path().write_text(sound)
    OPENER.resume(session.file.path).close()
    assert len(progress.read()) == 2


def test_the_frozen_samples_open_whole(saves):
    saves.mkdir()
    shutil.copy(SAMPLES / "othello-progress-v1.json", progress.path())
    before = progress.path().read_text()
    tallies = [(each.name, each.tried, each.solved) for each in OPENER.offer().tallies]
    assert tallies == [("Puzzles · Easy", 2, 1), ("Lines of a repertoire", 1, 0)]
    progress.record([])
    assert progress.path().read_text() == before
    fields = json.loads((SAMPLES / "othello-practice-v1.json").read_text())
    session = OPENER.adopt(fields)
    assert (session.state().index, session.state().boards[-1]) == (1, Game("f5d6").board)
    assert json.loads(json.dumps(session.to_dict())) == fields
