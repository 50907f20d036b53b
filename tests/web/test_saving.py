"""The server loses no game, and finds every one."""

import json
import shutil
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from flipstakes import othello
from tests.web.served import PATIENCE, Server

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def blocked(saves, tmp_path, monkeypatch):
    """A server that cannot save until the file in place of its folder is removed."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    saves.write_text("a file, where the folder should be")
    with Server(saves) as server:
        yield server


def moves_in(folder):
    return [next(othello.read_games(path)).transcript() for path in folder.rglob("*.json")]


def test_a_failed_save_is_tried_again(blocked):
    path = blocked.begin("othello", moves="f5d6")
    assert "Not saved" in blocked.ask(path).json["problem"]
    blocked.saves.unlink()
    deadline = time.monotonic() + PATIENCE
    while blocked.ask(path).json["problem"] and time.monotonic() < deadline:
        time.sleep(0.1)
    assert moves_in(blocked.saves) == ["f5d6"]


def test_an_unsaved_game_never_makes_way_and_outlives_the_server(blocked, tmp_path):
    paths = [blocked.begin("othello", moves="f5d6") for _ in range(16)]
    assert "Not saved" in blocked.ask("/api/othello", {}).text
    assert blocked.ask(paths[0]).status == 200
    assert blocked.stop().count("A copy is in") == 16
    assert moves_in(tmp_path) == ["f5d6"] * 16
    blocked.start()


def test_the_largest_download_can_be_uploaded(server):
    fields = json.loads((SAMPLES / "othello-study-v1.json").read_text())
    fields["moves"][0]["comment"] = "\N{GAME DIE}" * 199_000
    (folder := server.saves / "othello-studies").mkdir(parents=True, exist_ok=True)
    (folder / "large.json").write_text(json.dumps(fields))
    assert server.ask("/api/upload", server.ask("/api/study/large/download").text).json


@pytest.mark.parametrize("name", ["가족", "a b#1?.v2", "100%", "x" * 200])
def test_a_save_of_any_name_is_listed_and_opens(page, server, name):
    (folder := server.saves / "othello").mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "othello-game-v1.json", folder / f"{name}.json")
    page.reload()
    page.click(f".save a[href='#/othello/{quote(name)}']")
    page.wait_for_selector(".move")
    disposition = server.ask(f"/api/othello/{quote(name)}/download").headers["Content-Disposition"]
    assert disposition.endswith(f"{quote(name)}.json")


def test_a_tap_beside_a_dialog_closes_it_only_while_it_is_untouched(page):
    page.click("text=Review a game")
    page.mouse.click(2, 2)
    page.wait_for_selector("dialog", state="detached")
    page.click("text=Review a game")
    page.fill("dialog textarea", "f5 d6")
    page.mouse.click(2, 2)
    page.click("dialog .primary", timeout=5000)
    page.wait_for_selector(".move")


def test_a_set_up_position_meets_the_best_defence(page):
    page.click("text=Set up a position")
    page.get_by_role("group", name="To move").get_by_text("White").click()
    page.click("text=Play from here")
    page.click("dialog .primary")
    assert page.inner_text(".about h1") == "Level 10 vs You"


def test_a_comment_typed_while_the_server_is_away_reaches_its_move(browser, server):
    path = server.begin("study", moves="f5d6")
    # A restart numbers the moves in another order than they were added.
    for command in (["go", 1], ["play", "f6"], ["go", 2], ["play", "c3"]):
        server.ask(path, command)
    with browser.new_context() as context:
        (page := context.new_page()).goto(server.address + path.replace("/api", "#"))
        page.wait_for_selector(".move")
        server.stop()
        page.fill(".notes textarea", "Tiger")
        page.wait_for_selector("#toast p")
        server.start()
        page.wait_for_selector(".commented", state="attached", timeout=1000 * PATIENCE)
    commented = [each["move"] for each in server.ask(path).json["nodes"] if each["comment"]]
    assert commented == ["c3"]
