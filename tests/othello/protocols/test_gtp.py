import io
import re

import pytest

from flipstakes import othello

MUST_PASS = "f5f6d3g5h5h4f7h6"
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


@pytest.fixture
def gtp(cli):
    def ask(*commands, after="", limits=("--depth=2",)):
        game = othello.Game(after)
        plays = [f"play {b.turn.name} {m}" for b, m in zip(game.boards(), game.moves, strict=False)]
        done = cli("othello", "engine", *limits, stdin="\r\n".join([*plays, *commands]))
        replies = [reply.strip() for reply in done.out.split("\n\n")[:-1]]
        assert (done.status, replies[: len(plays)]) == (0, ["="] * len(plays))
        return replies[len(plays) :]

    return ask


def test_ids_comments_and_quit(gtp):
    replies = gtp("7 name # who?", "", "8 dance", "known_command undo", "quit", "name")
    assert replies == ["=7 Flipstakes", "?8 unknown command", "= true", "="]


def test_control_characters_are_dropped_and_a_tab_is_a_space(gtp):
    assert gtp("na\x00me\x7f", "\x1b", "known_command\tun\x0cdo") == ["= Flipstakes", "= true"]


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("play b a1", "illegal move"),
        ("play w f5", "illegal move"),
        ("play b pass", "illegal move"),
        ("play b z9", "syntax error"),
        ("play b", "syntax error"),
        ("genmove green", "syntax error"),
        ("time_left b nan 0", "syntax error"),
        ("boardsize 10", "unacceptable size"),
        ("undo", "cannot undo"),
        ("final_score", "cannot score"),
    ],
)
def test_a_refusal_changes_nothing(gtp, command, reply):
    assert gtp(command, "gogui-rules_legal_moves") == [f"? {reply}", "= D3 C4 F5 E6"]


@pytest.mark.parametrize(
    ("commands", "replies"), [([], []), (["play B PASS"], ["="]), (["genmove b"], ["= pass"])]
)
def test_a_forced_pass_may_be_stated_or_implied(gtp, commands, replies):
    *first, answer = gtp(*commands, "genmove w", after=MUST_PASS)
    assert first == replies
    assert not othello.Board.from_moves(MUST_PASS + answer[2:]).is_over()


def test_undo_takes_back_an_implied_pass_too(gtp):
    replies = gtp("genmove w", "undo", "gogui-rules_legal_moves", after=MUST_PASS)
    assert replies[1:] == ["=", "= pass"]


def test_a_finished_game(gtp):
    replies = gtp(
        "genmove w", "genmove b", "final_score", "gogui-rules_legal_moves", after=WIPE_OUT
    )
    assert replies == ["= pass", "= pass", "= B+64", "="]


def test_a_draw(gtp):
    squares = "X" + "-" * 62 + "O"
    assert gtp(f"grhino-setup_board {squares}", "final_score") == ["=", "= 0"]


def test_showboard_is_one_reply(gtp):
    (diagram,) = gtp("showboard")
    assert len(diagram.splitlines()) > 8


@pytest.mark.parametrize("settings", ["1 0 0", "0 1 20"])
def test_time_is_a_limit(gtp, settings):
    commands = [f"time_settings {settings}", "genmove b", "time_left w 0 0", "genmove w"]
    replies = gtp(*commands, limits=["--depth=60"])
    assert re.fullmatch("== [a-h][1-8]== [a-h][1-8]", "".join(replies))


def test_a_bad_limit_is_refused_at_the_start(cli):
    assert "depth must be" in cli("othello", "engine", "--depth", 0).refusal


def test_a_whole_komi_counts_and_one_for_go_does_not(gtp):
    commands = ["komi 2", "final_score", "gogui-rules_final_result", "komi 6.5", "final_score"]
    assert gtp(*commands, after=WIPE_OUT) == ["=", "= B+62", "= B+64", "=", "= B+64"]


@pytest.mark.parametrize(
    ("commands", "limit", "least", "most"),
    [
        ("time_settings 1 3 1", "time", 2.7, 2.8),
        ("time_settings 0 10 5", "time", 1.7, 2),
        ("time_settings 600 3 1", "time", 15, 30),
        ("time_settings 600 3 1, time_left w 0 0", "time", 2.7, 2.8),
        ("time_settings 600 30 5, time_left w 8 2", "time", 3.5, 4),
        ("time_settings 60 0 0", "clock", 60, 60),
        ("time_settings 60 0 0, time_left w 7 0", "clock", 7, 7),
        ("time_settings 60 1 0", "time", 1, 1),
        ("kgs-time_settings absolute 60", "clock", 60, 60),
        ("kgs-time_settings canadian 0 10 5", "time", 1.7, 2),
        ("kgs-time_settings byoyomi 0 3 5, time_left w 3 5", "time", 2.7, 2.8),
    ],
)
def test_overtime_in_every_form(commands, limit, least, most):
    asked = []

    class Watched(othello.Engine):
        def search(self, board, **limits):
            asked.append(limits)
            return super().search(board, depth=1)

    lines = [*commands.split(", "), "play b f5", "genmove w"]
    othello.serve("gtp", Watched(), commands=io.StringIO("\n".join(lines)), replies=io.StringIO())
    assert least <= asked[-1][limit] <= most
