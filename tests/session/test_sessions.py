"""A session needs no terminal: any view that can post a call will do."""

import queue
import subprocess
import sys

from flipstakes import longshot
from flipstakes._session import SaveFile, Undo
from flipstakes._session.longshot import LongShotSession, fill_seats, schema
from flipstakes._session.othello import Analyzer, OthelloSession
from flipstakes._session.othello.schema import Hint, Play, Scores
from flipstakes.othello import Color, Engine, Game, Move

PATIENCE = 120


class View:
    def __init__(self, session):
        self.calls = queue.SimpleQueue()
        self.post = self.calls.put
        session.attach(self, pace=0)

    def game_changed(self):
        pass

    def thinking_failed(self, error):
        raise error

    def run_until(self, condition):
        while not condition():
            self.calls.get(timeout=PATIENCE)()


def othello(black, white, seconds=0.01):
    players = {Color.BLACK: black, Color.WHITE: white}
    return OthelloSession(Game(), players, 1, SaveFile("othello"), Analyzer(seconds))


def test_computers_play_the_same_game_with_a_view_and_without():
    watched, alone = othello("level=1", "random"), othello("level=1", "random")
    View(watched).run_until(lambda: watched.state().review)
    while not alone.is_over:
        alone.play_computer()
    assert watched.game == alone.game == OthelloSession.resume(watched.file, {}, None).game
    assert None not in [step.lead for step in watched.state().line]


def test_analyses_that_are_abandoned_at_once_do_not_hold_up_the_next():
    session = othello("human", "human", seconds=3600)
    view = View(session)
    for _ in range(100):
        session.act(Hint())
        session.act(Play(Move("f5")))
        session.act(Undo())
    session.act(Play(Move("d3")))
    session.act(Scores())
    view.run_until(lambda: session.state().scores)
    assert sorted(each.move for each in session.state().scores) == session.state().legal
    session.close()


def test_advice_that_is_abandoned_does_not_hold_up_the_next():
    session = LongShotSession(
        longshot.Game(2, seed=1), fill_seats(["A", "B"]), SaveFile("longshot")
    )
    view = View(session)
    session.act(schema.Play(None, session.state().stamp))
    session.advice_seconds = 100_000
    session.act(schema.Advise())
    session.act(schema.Play(str(session.game.legal_actions()[0]), session.state().stamp))
    session.advice_seconds = 0.01
    session.act(schema.Advise())
    view.run_until(lambda: session.state().advice)
    advised = {each.step for group in session.state().advice for each in group}
    useful = (each for each in longshot.advise(session.game, playouts=1) if not each.pointless)
    assert advised == {str(each.action) for each in useful}
    assert f"wild helmet {session.game.rolled}" not in advised


def test_a_session_loads_no_terminal_library():
    script = (
        "import sys, flipstakes._session.othello, flipstakes._session.longshot;"
        "assert not {'rich', 'textual', 'typer'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_engine_object_is_an_opponent_and_its_settings_are_saved():
    players = {Color.BLACK: Engine(hash_mb=1, level=3), Color.WHITE: "human"}
    session = OthelloSession(Game(), players, 1, SaveFile("othello"), Analyzer(1))
    session.play_computer()
    assert len(session.game.moves) == 1
    assert session.to_dict()["black"] == "threads=1 hash=1 level=3"
    session.close()
