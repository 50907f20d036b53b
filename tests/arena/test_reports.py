"""What a match prints and draws."""

import re
from pathlib import Path

import pytest

from flipstakes import arena


def test_json_of_match_and_results_agree(cli):
    played = cli(
        "othello", "match", "greedy", "random", "--games", 40, "--out", "run", "--json"
    ).json
    assert played == cli("results", "run", "--json").json
    assert [player["name"] for player in played["players"]] == ["greedy", "random"]
    assert (played["games"], sum(played["pentanomial"])) == (40, 20)
    assert f"{played['elo']:+.1f} ± {played['elo_error']:.1f}" in cli("results", "run").out


def test_a_sweep_prints_sense_and_valid_json(cli):
    played = cli(
        "othello", "match", "depth=5", "random", "--games", 4, "--out", "run", "--json"
    ).json
    assert (played["elo"], played["elo_error"], played["players"][0]["wins"]) == (None, None, 4)
    assert "depth=5 won every pair" in cli("results", "run", "--html", "page.html").out
    assert not re.search(r"\b(inf|nan)\b", Path("page.html").read_text())


@pytest.mark.parametrize("others", [["random"], ["random", "depth=1"]])
def test_the_page_has_a_plot_and_keeps_names_as_text(cli, others):
    name = "<script>\x1b[2J"
    shown = cli("othello", "match", f"greedy name={name}", *others, "--html", "page.html")
    assert r"<script>\x1b[2J" in shown.out
    page = Path("page.html").read_text()
    assert "&lt;script&gt;" in page
    assert not re.search("<script>|https?:", page)
    lines = re.findall('<polyline points="(.*?)"', page)
    assert len(lines) == (1 if len(others) == 1 else 3)
    assert len(lines[0].split()) > 40


def test_progress_runs_from_the_start_to_the_end():
    seen = []
    players = {"a": "random", "b": "greedy"}
    arena.match(players, games=10, on_progress=lambda now, total: seen.append((now.games, total)))
    assert (seen[0], seen[-1]) == ((0, 10), (10, 10))
