"""The page in other languages."""

import random
import re

import pytest
from playwright.sync_api import expect

from flipstakes import longshot, othello
from flipstakes._support.languages import language
from tests.made_up_language import CODE, UNMARKED_TEXT, made_up, unmarked
from tests.web.served import PATIENCE, Server
from tests.web.test_longshot_page import PRESS_FIRST, game_of
from tests.web.test_othello_page import shows
from tests.web.tour import GAMES, USERS_WORDS, tour

# What a browser reports for a letter while each language's input method is on.
IME_KEYS = {"ko": "ㄹ", "ja": "Process"}


@pytest.fixture
def visit(browser, server):
    """`visit(**options)` opens the page in a browser with those options."""
    contexts, complaints = [], []

    def visit(address=server.address, script="", **options):
        contexts.append(context := browser.new_context(reduced_motion="reduce", **options))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        context.add_init_script(script)
        (page := context.new_page()).goto(address)
        page.wait_for_selector(".home")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []


def test_every_word_of_every_screen_can_be_translated(visit, saves, tmp_path, monkeypatch):
    (games := tmp_path / "games.pgn").write_text(GAMES)
    marked = made_up(tmp_path, monkeypatch)
    with Server(saves, games, "--lang", CODE) as server:
        page, found = visit(server.address), {}
        for sight in tour(page, server, marked):
            found[sight] = unmarked(page.evaluate(UNMARKED_TEXT), USERS_WORDS)
    assert len(found) > 30
    assert {sight: words for sight, words in found.items() if words} == {}


@pytest.mark.parametrize(("code", "won"), [("ko", "승리"), ("ja", "の勝ちです")])
def test_a_whole_game_of_othello_is_typed_with_an_input_method_on(visit, code, won):
    page, say = visit(locale=code), language(code).translate
    page.click(".way >> nth=0")
    page.click(f"dialog :text('{say('A friend')}')")
    page.click("dialog .primary")
    board, rng = othello.Board(), random.Random(3)
    while not board.is_over():
        if (move := rng.choice(board.legal_moves())) != othello.PASS:
            shows(page, board)
            letter, digit = str(move)
            for key, place in [
                (IME_KEYS[code], f"Key{letter.upper()}"),
                ("Process", f"Digit{digit}"),
            ]:
                page.dispatch_event("main", "keydown", {"key": key, "code": place})
        board = board.play(move)
    expect(page.locator(".status h2")).to_contain_text(won)
    expect(page.locator(".status h2")).to_contain_text(str(max(board.discs())))


@pytest.mark.parametrize(("code", "word"), [("ko", "매점"), ("ja", "売店")])
def test_a_whole_game_of_long_shot(visit, server, code, word):
    page = visit(locale=code)
    page.click(".way >> nth=6")
    page.click("dialog .primary")
    page.evaluate(PRESS_FIRST)
    game = game_of(page, server)
    expect(page.locator(".result h2")).to_contain_text(f"${game.scores()[0].total}")
    log = page.inner_text(".log")
    assert word in log
    assert re.findall("[a-z]{2,}", log) == []


def test_the_switch_outlasts_a_reload_and_leaves_other_tabs_alone(visit, server):
    path = server.begin("othello", moves="f5")
    pages = [visit(locale="ja-JP"), visit(locale="fr")]
    for page in pages:
        page.evaluate("(to) => location.assign(to)", path.replace("/api", "#"))
    pages[1].select_option(".language select", "ko")
    expect(pages[1].locator(".status h2")).to_have_text("백의 차례")
    expect(pages[0].locator(".status h2")).to_have_text("白の番です")
    pages[1].goto(server.address)
    expect(pages[1].locator("html")).to_have_attribute("lang", "ko")


def test_the_page_works_where_storage_is_blocked(visit):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    page = visit(script=blocked)
    page.select_option(".language select", "ko")
    page.click("text=오델로 두기")
    page.click("dialog .primary")
    page.get_by_label("밝은 화면과 어두운 화면 전환").click()
    page.reload()
    expect(page.locator(".status h2")).to_have_text("내 차례입니다 (흑)")


def test_a_name_stays_text_in_every_language(visit, server):
    name = "{name}<b>{0}%s$&"
    seats = [{"name": name, "bot": None}, {"name": "Cash", "bot": None}]
    (game := longshot.Game(2, seed=1)).roll()
    fields = game.to_dict() | {"play": {"version": 1, "table": False, "seats": seats}}
    page = visit(locale="ko")
    place = server.ask("/api/upload", fields).json
    page.evaluate("(to) => location.assign(to)", "#/{kind}/{name}".format(**place))
    expect(page.locator(".seat bdi")).to_have_text([name, "Cash"])
    expect(page.locator(".paper")).to_have_attribute("aria-label", f"{name}의 시트")


def test_refusals_are_in_the_language_and_an_unknown_one_is_refused(server, cli):
    path = server.begin("othello", moves="f5")
    assert server.ask(f"{path}?lang=ja", ["redo"]).text == "やり直す手がありません。"
    assert "호스트" in server.ask("/", Host="other.example", Accept_Language="de, ko;q=0.8").text
    assert "are en, ja, ko, not 'fr'" in server.ask(f"{path}?lang=fr").text
    assert "are en, ja, ko, not 'fr'" in cli("web", "--lang", "fr").refusal
