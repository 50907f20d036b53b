import threading

import pytest

from flipstakes._session import SaveFile
from flipstakes._session.othello import Analyzer, OthelloSession
from flipstakes.othello import PASS, Board, Color, Game, read_games
from flipstakes.tui.othello.app import OthelloApp


def othello(black="human", white="human", moves=""):
    players = {Color.BLACK: black, Color.WHITE: white}
    return OthelloApp(
        OthelloSession(Game(moves), players, 1, SaveFile("othello"), Analyzer(0.05)), 0
    )


def square(user, name):
    """The three characters of a square on the small board."""
    x, y = place(name)
    return user.lines[y][x - 1 : x + 2]


def place(name):
    return 5 + 4 * "abcdefgh".index(name[0]), 2 * int(name[1])


def test_two_people_play_a_whole_game_by_keys(sit, game_with_passes):
    whole = Game(game_with_passes)
    assert PASS in whole.moves

    async def script(user):
        session = user.app.session
        for name in game_with_passes:
            await user.type(" ".join(name))
            if session.game.moves[-1] == PASS:
                await user.sees(
                    rf"{session.game.board.turn.opponent} had\s+no\s+move\s+and\s+passed"
                )
                after = session.game
                await user.type("u")
                assert session.game.moves == after.moves[:-2]
                await user.type("r")
                assert session.game == after
        assert session.game == whole
        most, least = sorted(whole.board.discs(), reverse=True)
        await user.sees(f"{whole.board.winner()} wins, by {most} discs to {least}")
        await user.sees("Discs given away")
        await user.type("left")
        await user.sees("Move 60: .* played c1\\. The best move")
        await user.type("home right")
        await user.sees("Move 2: White played f6")
        await user.type("m")
        await user.sees(r"(?s)\*.*(was|looks)\s+best")
        await user.type("n")
        assert session.game.board == Board()

    sit(othello(), script)


def test_a_whole_game_against_an_opponent_by_mouse(sit):
    async def script(user):
        session, has_undone = user.app.session, False
        while not session.is_over:
            before, legal = session.game, [str(move) for move in session.game.board.legal_moves()]
            await user.waits_for(lambda legal=legal: "·" in square(user, legal[0]))
            await user.click_at(*place(legal[0]))
            assert str(session.game.moves[len(before.moves)]) == legal[0]
            await user.waits_for(lambda: not session.waits_for_computer)
            if not has_undone:
                await user.click("Undo")
                assert session.game == before
                has_undone = True
        await user.click(" lost ")
        await user.sees("(was|looks) best")

    sit(othello(white="random"), script)


def test_marks_refusals_and_the_cursor(sit, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def script(user):
        await user.type("a 1")
        await user.sees("a1 is illegal: it flips nothing for Black")
        await user.type("down down right right down enter")  # from d3
        await user.sees("Black played f5 and flipped 1")
        shown = [square(user, name) for name in ("f5", "e5", "d4", "f4", "a1")]
        assert shown == ["[X]", "(X)", " O ", " · ", "   "]

    sit(othello(), script)


def test_hint_scores_rules_and_sizes(sit):
    async def script(user):
        legal = [str(move) for move in user.app.session.game.board.legal_moves()]
        await user.type("t")
        assert (await user.sees(r"Try (..):"))[1] in legal
        await user.type("s")
        await user.waits_for(lambda: all(set(square(user, m)) & set("+-") for m in legal))
        await user.type("?")
        await user.sees("(?s)Black and White take turns.*play on from there")
        await user.type("escape")
        for size, sign in [((140, 45), "▐█████▌"), ((40, 10), "Enlarge"), ((80, 24), r"\[●\]")]:
            await user.resize(*size)
            await user.sees(sign)

    sit(othello(moves="f5d6"), script)


def test_a_pasted_game_goes_on_and_the_old_one_stays(sit, saves):
    async def script(user):
        await user.type("d 3")
        await user.paste("1. F5 d6 2. C3 a1")
        await user.sees(r"a1 is\s+illegal")
        await user.paste("1. F5 d6\r2. C3")
        await user.sees("Black played c3")

    sit(othello(), script)
    assert len(list(saves.glob("othello/*.json"))) == 2


def test_the_screen_answers_while_an_opponent_thinks_and_drops_its_late_move(sit, monkeypatch):
    app, is_thinking, may_answer = othello(white="random"), threading.Event(), threading.Event()
    opponent = app.session.opponents[Color.WHITE]
    choose = opponent.choose

    def slowly(*question):
        is_thinking.set()
        may_answer.wait()
        return choose(*question)

    monkeypatch.setattr(opponent, "choose", slowly)

    async def script(user):
        await user.type("f 5")
        await user.waits_for(is_thinking.is_set)
        await user.type("d 6")
        await user.sees("It is the turn of random")
        await user.type("u d 3")
        may_answer.set()
        await user.sees("(?s)Your move.*You played d3 .* random played")
        assert len(app.session.game.moves) == 2

    sit(app, script)


def test_watching_two_engines(sit, game_with_passes):
    async def script(user):
        await user.sees("Discs given away")
        moves = user.app.session.game.transcript()
        await user.type("u")
        await user.sees("Paused")
        assert user.app.session.game.transcript() == moves[:-2]

    sit(othello("level=1", "depth=2", "".join(game_with_passes[:48])), script)


@pytest.mark.parametrize(("body", "told"), [("1 / 0", "ZeroDivisionError"), ("'a1'", "illegal")])
def test_a_failing_opponent_pauses_the_game(sit, tmp_path, body, told):
    (tmp_path / "bot.py").write_text(f"def choose(board):\n    return {body}\n")

    async def script(user):
        await user.sees(f"(?s)Paused.*{told}")

    app = othello(f"py={tmp_path / 'bot.py'}:choose name=bot")
    try:
        sit(app, script)
    finally:
        app.session.close()


def test_a_finished_game_is_tried_again_from_the_position_shown(sit):
    async def script(user):
        session = user.app.session
        session.save()
        finished = session.file.path
        await user.sees("turn at move 8")
        await user.type("left left left")
        await user.sees("Try again")
        await user.type("a")
        assert session.game == Game("e6f4e3f6g5d6e7")
        assert next(read_games(finished)).board.is_over()

    sit(othello(moves="e6f4e3f6g5d6e7f5c5"), script)
