"""Every page that a command writes, in other languages."""

import pytest

from flipstakes import longshot
from tests.made_up_language import CODE, UNMARKED_TEXT, made_up, unmarked
from tests.web.tour import GAME

# Players' descriptions, the board's columns, and the field's symbols and units.
KEPT = {"random", "greedy", "steady", "depth", "Elo", "nElo", "LOS", "SPRT", "H", "s", "ms"}
KEPT |= set("abcdefgh")


def commands(folder):
    """Each writes a page, once it is told where."""
    game, bot = longshot.Game(2, seed=2), longshot.Bot("random", seed=1)
    while not game.is_over():
        game.roll() if game.needs_roll() else game.apply(bot(game))
    game.save(saved := folder / "game.json")
    (cheap := folder / "cheap.toml").write_text("version = 2\n[money]\nstart = 20\n")
    out = folder / "match.jsonl"
    return {
        "review": ["othello", "review", GAME, "--depth", 2, "--exact", 12],
        "reviews": ["othello", "review", "f5d6\nf5f6", "--depth", 1],
        "puzzles": ["othello", "puzzles", "--count", 3],
        "sprt": ["othello", "match", "depth=1", "random", "--sprt", "0,100", "--out", out],
        "results": ["results", out],
        "field": ["othello", "match", "depth=1", "random", "greedy", "--games", 4],
        "bots": ["longshot", "match", "steady", "random", "random name=greedy", "--games", 7],
        "decisions": ["longshot", "review", saved, "--playouts", 1],
        "balance": ["longshot", "simulate", "--games", 8, "--against", cheap],
    }


def test_every_word_of_every_page_can_be_translated(browser, cli, tmp_path, monkeypatch):
    made_up(tmp_path, monkeypatch)
    page, found = browser.new_page(), {}
    for name, words in commands(tmp_path).items():
        done = cli(*words, "--html", path := tmp_path / f"{name}.html", "--lang", CODE)
        assert (done.status, "\N{CIRCLED LATIN SMALL LETTER E}" in done.out) == (0, False), done.err
        page.goto(path.as_uri())
        texts = [page.evaluate(UNMARKED_TEXT)]
        for key in ["m", "b", "End", *["ArrowLeft"] * 6] * (name == "review"):
            page.keyboard.press(key)
            texts.append(page.evaluate(UNMARKED_TEXT))
        found[name] = unmarked("\n".join(texts), KEPT)
    page.close()
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(("code", "word"), [("ko", "오델로"), ("JA", "オセロ")])
def test_a_page_names_its_language(cli, tmp_path, code, word):
    cli("othello", "review", "f5\nd3", "--html", path := tmp_path / "page.html", "--lang", code)
    text = path.read_text("utf-8")
    assert (f'<html lang="{code.lower()}">' in text, word in text) == (True, True)


def test_an_unknown_language_is_refused_before_any_work(cli, tmp_path):
    words = ("othello", "match", "random", "greedy", "--out", tmp_path / "out.jsonl")
    assert "are en, ja, ko, not 'xx'" in cli(*words, "--lang", "xx").refusal
    with pytest.raises(ValueError, match="are en, ja, ko"):
        longshot.simulate(1).write_html(tmp_path / "page.html", lang="xx")
    assert list(tmp_path.iterdir()) == []
