"""Drives the lesson, puzzles, drills and the list of games in Chromium."""

import json
import os
from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from flipstakes import othello
from tests.web.test_othello_page import MARKUP, SQUARES, press, send, shows
from tests.web.tour import BEGINNERS, LESSON


def to_learning(page):
    page.click(".brand")
    page.click("a.way[href='#/learn']")


def tap(page, square):
    page.wait_for_selector(".task:is(.open, .right)")
    page.click(f".legal[data-square={square}]")


def best_and_worst(page):
    page.wait_for_selector(".square.legal")
    turn = page.get_attribute(".felt", "data-turn")
    board = othello.Board.from_text(f"{page.evaluate(SQUARES)} {turn}")
    scores = othello.Engine(hash_mb=1).analyze(board, depth=64)
    return scores[0].move, scores[-1].move


def test_a_newcomer_learns_and_finds_the_progress_after_a_restart(page, server, inspect):
    to_learning(page)
    inspect()
    press(page, "Begin the lesson")
    for square in LESSON:
        if title := {"f5": "The set-up", "g4": "Flipping"}.get(square):
            expect(page.locator(".task h2")).to_have_text(title)
            assert page.locator(".legal").count() == 0
            page.click(f"[data-square={square}]")
        else:
            tap(page, square)
        if square != "d1":
            press(page, "Go on")
            page.wait_for_selector(".task.solved", state="detached")
    expect(page.locator(".dots .solved")).to_have_count(7)
    press(page, "Play level 1")
    expect(page.locator("h1")).to_have_text("You vs Level 1")

    to_learning(page)
    press(page, "The engine's games")
    press(page, "Easy")
    press(page, "Solve puzzles")
    tap(page, best_and_worst(page)[1])
    expect(page.locator(".task.wrong")).to_contain_text("It turns a ")
    inspect(".board", ".task")
    press(page, "Try again")
    while page.wait_for_selector(".task.solved, .square.legal").get_attribute("data-square"):
        tap(page, best := best_and_worst(page)[0])
        page.wait_for_selector(f"[data-square={best}]:not([data-side='-'])")

    send(page, "paste", '[Event "Mine"]\nf5 d6 (f6 e6) c3')
    press(page, "Drill")
    page.locator("dialog").get_by_role("button", name="Black").click()
    for reply, answer in [("d6", "c3"), ("f6", "e6")]:
        tap(page, "f5")
        shows(page, othello.Board.from_moves(f"f5{reply}"))
        tap(page, answer)
        press(page, "Go on")
    expect(page.locator(".task.over")).to_contain_text("2 of 2")

    server.stop()
    server.start()
    to_learning(page)
    expect(page.locator(".progress tbody tr")).to_have_text(
        ["Puzzles · Easy10", "Lines of a repertoire22"]
    )
    expect(page.locator(".due")).to_contain_text("The next one comes back")
    expect(page.get_by_role("button", name="Take it again")).to_be_visible()


def test_a_game_has_one_analysis_with_reasons_and_only_its_players_mistakes(page, server):
    path = server.begin("othello", moves=BEGINNERS, black=2.5)
    page.goto(game := server.address + path.replace("/api", "#"))
    expect(page.get_by_role("button", name="Move up to level 3")).to_be_visible()
    press(page, "Turn the board")
    assert (
        page.locator("[data-square=h8]").bounding_box()["y"]
        < page.locator("[data-square=a1]").bounding_box()["y"]
    )
    press(page, "Review this game")
    review = othello.review(BEGINNERS)
    moments = review.moments(othello.Color.WHITE)
    expect(page.locator(".moment b")).to_have_text(
        [f"{m.number}. {m.move}{m.mark}" for m in moments]
    )
    assert page.locator(".pin").count() <= 4
    analysis, reason = page.url, moments[-1].explain()[0]
    page.click(".moment >> nth=-1")
    page.click(f".reason:has-text('{reason.text}')")
    shows(page, reason.board)
    ringed = page.locator(".ringed").evaluate_all("(all) => all.map((at) => at.dataset.square)")
    assert ringed == list(map(str, reason.squares))
    press(page, "Try the mistakes again")
    own = [each for each in review.moves if each.mark and each.color == othello.Color.WHITE]
    expect(page.locator(".dots i")).to_have_count(len(own))
    page.goto(game)
    press(page, "Review this game")
    page.wait_for_url(analysis)


def test_a_game_is_named_found_deleted_and_brought_back(page, server):
    press(page, "Play Othello")
    press(page, "A friend")
    page.get_by_label("White", exact=True).fill("Zoë")
    press(page, "Start")
    page.click(".legal[data-square=f5]")
    page.wait_for_selector(".move")
    page.click(".brand")
    press(page, "Rename Black vs Zoë")
    page.keyboard.type(MARKUP)
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog", state="detached")
    page.reload()
    page.get_by_role("searchbox").fill("ZOE onerror")
    expect(page.locator(".save b")).to_have_text([MARKUP])
    press(page, f"Delete {MARKUP}")
    page.wait_for_selector(".save.deleted")
    assert server.ask("/api/saves?search=zoe").json["saves"] == []
    press(page, "Undo")
    page.click(".save a")
    shows(page, othello.Board.from_moves("f5"))


def test_a_pasted_game_opens_its_analysis_until_that_has_another_main_line(server):
    first, again = (server.begin("upload", "f5f4e3") for _ in range(2))
    assert first == again
    server.ask(first, ["play", "f6"])
    assert server.begin("upload", "f5f4e3") != first


def test_an_analysis_follows_its_game_and_keeps_its_comments(server):
    game = server.begin("othello", moves="f5d6")
    study = "/api/{kind}/{name}".format(**server.ask(f"{game}/analysis", "").json)
    server.ask(study, ["comment", ["f5", "d6"], "Mine"])
    for command in (["undo"], ["play", "f6"]):
        server.ask(game, command)
    server.ask(f"{game}/analysis", "")
    nodes = server.ask(study).json["nodes"]
    assert [(n["move"], n["comment"]) for n in nodes[2:]] == [("f6", ""), ("d6", "Mine")]


def test_names_keep_their_format_and_a_watched_game_is_not_deleted(server):
    path = server.begin("othello", moves="f5")
    place = dict(zip(("kind", "name"), path.split("/")[2:], strict=True))
    frozen = (Path(__file__).parents[1] / "samples" / "names-v1.json").read_text("utf-8")
    (file := server.saves / "names.json").write_text(frozen[:-5], "utf-8")
    assert server.ask("/api/saves/rename", {"place": place, "title": "A"}).status == 422
    assert (file.read_text("utf-8"), server.ask("/api/saves").status) == (frozen[:-5], 200)
    file.write_text(frozen, "utf-8")
    server.ask("/api/saves/rename", {"place": place, "title": "A"})
    names = json.loads(frozen)["names"] | {f"othello/{place['name']}": "A"}
    assert json.loads(file.read_text("utf-8"))["names"] == names
    with server.tab(path) as states:
        next(states)
        assert server.ask("/api/saves/delete", place).status == 409


@pytest.mark.parametrize(
    ("search", "language", "is_found"),
    [
        ("zoey+muller", "en", True),
        ("Mar+2", "en", True),
        ("mar+2,+2021", "en", True),
        ("2021-03", "en", True),
        ("2021/03/02", "ja", True),
        ("2021.+3.+2.", "ko", True),
        ("Mar+21", "en", False),
    ],
)
def test_a_game_is_found_without_accents_and_by_the_date_shown(server, search, language, is_found):
    path = server.begin("othello", moves="f5", names={"black": "Zoëy", "white": "Müller"})
    name, noon = path.split("/")[-1], datetime(2021, 3, 2, 12).timestamp()
    os.utime(server.saves / "othello" / f"{name}.json", (noon, noon))
    found = server.ask(f"/api/saves?search={search}&lang={language}").json["saves"]
    assert (name in [each["place"]["name"] for each in found]) == is_found


def test_a_game_shows_the_name_that_it_was_given(server):
    path = server.begin("othello", moves="f5")
    place = dict(zip(("kind", "name"), path.split("/")[2:], strict=True))
    server.ask("/api/saves/rename", {"place": place, "title": "The final"})
    assert server.ask(path).json["title"] == "The final"
    server.stop()
    server.start()
    assert server.ask(path).json["title"] == "The final"
    server.ask("/api/saves/rename", {"place": place, "title": ""})
    assert server.ask(path).json["title"] == "Black vs White"
