"""Bots as people hand them in: bare files, CodinGame's programs, evaluations, and broken ones."""

import _ctypes
import io
import shutil
import sys
from pathlib import Path

import pytest

from flipstakes import arena, othello
from flipstakes._players import Clock, Timing

FIRST = "def choose(board):\n    return board.legal_moves()[0]\n"
EXPERT = Path(__file__).parent / "programs/codingame.py"


def written(name, text=FIRST):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def names(standings):
    return [player.name for player in standings.players]


def test_a_bare_file_is_named_after_itself():
    files = [written(name) for name in ("bots/Ann O'Neil.py", "a/bot.py", "b/bot.py")]
    standings = arena.match([*files, "a/bot.py name=other"], games=12)
    assert names(standings) == ["Ann O'Neil", "a/bot.py", "b/bot.py", "other"]
    assert not standings.forfeits


def test_a_callable_may_ask_for_the_game():
    def follower(board, game):
        assert game.board == board
        assert game.transcript().startswith("f5d6")
        return board.legal_moves()[0]

    def first_is_the_board(game):
        return game.legal_moves()[0]

    own = written("own.py", "def choose(board, game):\n    return board.legal_moves()[game]\n")
    players = [follower, first_is_the_board, f"{own} arg.game=0"]
    assert not arena.match(players, games=6, openings=["f5d6"]).forfeits


def test_every_player_that_cannot_start_is_named(cli):
    written("typo.py", "def choose(board)\n")
    written("empty.py", "")
    bad = ["typo.py", "empty.py", "missing.py", "codingame=./none", "depth=1 evaluation=no.npz"]
    command = ["othello", "match", written("good.py"), *bad, "random", "--games=2", "--json"]
    causes = [
        "SyntaxError",
        "defines no 'choose'",
        "cannot read missing.py",
        "./none",
        "no.npz: No",
    ]
    stopped, skipped = cli(*command), cli(*command, "--skip-bad")
    assert (stopped.status, skipped.status) == (2, 0)
    for done in (stopped, skipped):
        assert [cause for cause in causes if cause not in done.err] == []
    assert "--skip-bad" in stopped.err
    assert len(stopped.err.splitlines()) == 1 + len(bad)
    assert [player["name"] for player in skipped.json["players"]] == ["good", "random"]
    with pytest.raises(ValueError, match="defines no"):
        arena.match(["empty.py", "random", "greedy"], gauntlet=True, skip_bad=True)


def test_codingame_at_both_ends(program, stored):
    ours = ["-m", "flipstakes", "othello", "engine", "--protocol=codingame", "--depth=2"]
    players = [program("codingame", sys.executable, *words) for words in (ours, [EXPERT])]
    standings = arena.match(players, games=6, out="run.jsonl")
    assert (standings.forfeits, standings.players[0].wins) == ([], 6)
    games = [othello.Game(game["opening"] + game["moves"]) for game in stored("run.jsonl")]
    assert any(othello.PASS in game.moves for game in games)


def test_codingames_first_move_may_take_two_seconds():
    clock = Clock(Timing(per_move=0.15, margin=0, first_move=2))
    clock.charge(1.9)
    assert clock.patience == 0.15


@pytest.mark.parametrize("text", ["2\n8\n", "0\n8\nabc\n", "0\n8\n" + "........\n" * 8 + "x\n"])
def test_the_server_names_bad_input(text):
    with pytest.raises(ValueError, match=r"the id|the rows"):
        othello.serve("codingame", commands=io.StringIO(text), replies=io.StringIO())


def test_every_way_to_name_an_evaluation_plays_alike(stored, cli):
    othello.Evaluation(squares=1).save("discs.npz")
    written("mine.py", "def discs(board):\n    return board.lead\n")
    engines = [
        othello.Engine(evaluation=each) for each in (othello.Evaluation(1), lambda b: b.lead)
    ]
    for engine in engines:
        standings = arena.match([engine, "greedy"], games=1, tc="0.5+0.001", margin=30)
        assert not standings.forfeits
    for name in ("discs.npz", "mine.py:discs"):
        arena.match([f"depth=1 evaluation={name}", "random"], games=2, out=f"{name[0]}.jsonl")
        for game in stored(f"{name[0]}.jsonl"):
            whole = othello.Game(game["opening"] + game["moves"])
            board = othello.Game(game["opening"]).board
            ours = [othello.Color.BLACK, othello.Color.WHITE][game["seats"].index(0)]
            for move in whole.moves[len(game["opening"]) // 2 :]:
                if board.turn is ours and board.empties > 2:
                    assert len(board.flips(move)) == max(
                        len(board.flips(each)) for each in board.legal_moves()
                    )
                board = board.play(move)
        shown = cli("othello", "analyze", "f5", "--engine", f"depth=1 evaluation={name}", "--json")
        assert shown.status == 0
        assert {each["score"] for each in shown.json["results"]} == {0}


def test_a_failing_evaluation_forfeits_with_its_board(cli):
    written("mine.py", "def broken(board):\n    return 1 / 0\n")
    standings = arena.match(["depth=1 evaluation=mine.py:broken", "random"], games=2)
    assert standings.players[0].faults == {"crash": 2}
    assert "ZeroDivisionError" in str(standings)
    assert "while evaluating the board" in str(standings.to_dict())
    shown = cli("othello", "analyze", "--engine", "depth=1 evaluation=mine.py:broken")
    assert shown.status == 2
    assert "(mine.py, line 2)\nerror: while evaluating the board" in shown.err


def test_the_page_steps_through_a_pairings_games(browser, stored, tmp_path):
    markup = '</script><img src="x.png" onerror="alert(1)">'
    players = {markup: "random", "greedy": "greedy", "bad": lambda board: "pass"}
    openings = [othello.Board.from_moves("f5"), "f5d6"]
    standings = arena.match(players, games=12, openings=openings, in_process=True, out="run.jsonl")
    standings.write_html("page.html")
    page, complaints = browser.new_page(reduced_motion="reduce"), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda found: complaints.append(found))
    page.goto((tmp_path / "page.html").as_uri())
    shown = "[...document.querySelectorAll('.square')].map((each) => each.dataset.side).join('')"
    games = [game for game in stored("run.jsonl") if 2 not in game["seats"]]
    for index, opening in ((1, othello.Game(start=openings[0])), (2, othello.Game("f5d6"))):
        page.select_option("#games", index=index)
        assert page.locator("#players bdi").all_inner_texts() == [
            [*players][at] for at in games[index]["seats"]
        ]
        page.click("#first")
        for board in othello.Game(
            opening.transcript() + games[index]["moves"], opening.start
        ).boards():
            assert page.evaluate(shown) == board.to_text()[:64]
            page.keyboard.press("ArrowRight")
    page.select_option("#pairings", label="greedy vs bad")
    assert "bad forfeits" in page.inner_text("#games")
    assert not complaints
    page.screenshot(path="page.png", full_page=True)


@pytest.mark.skipif(
    not hasattr(_ctypes, "__file__") or sys.platform == "win32", reason="no library"
)
def test_a_rebuilt_library_is_another_player():
    library = Path(shutil.copy(_ctypes.__file__, "mine.so")).absolute()
    written("bot.py", f"import ctypes\nlibrary = ctypes.CDLL({str(library)!r})\n{FIRST}")
    arena.match(["bot.py", "random"], games=2, out="run.jsonl")
    Path("new.so").write_bytes(library.read_bytes() + b"new")
    Path("new.so").replace(library)
    with pytest.raises(ValueError, match="bot"):
        arena.match(["bot.py", "random"], games=4, out="run.jsonl")


def test_a_program_that_forgets_to_flush_is_told(program):
    silent = program("codingame", sys.executable, "-c", "import time; time.sleep(60)")
    with pytest.raises(ValueError, match="does it flush"):
        arena.match([silent, "random"], timeout=0.2)


def test_an_uneven_field_and_a_sweep_are_explained(cli):
    players = ["depth=4", "greedy", "random"]
    assert "has played, after 6 games" in str(arena.match(players, games=4))
    assert "12 games would make them even" in cli("othello", "match", *players, "--games=8").err
    even = str(arena.match(players, games=12))
    assert ("only a bound" in even, "pairing" in even) == (True, False)
    assert "looks like an option" in cli("othello", "match", *players, "--html", "--json").err
