import json
import subprocess
import sys
from pathlib import Path

import pytest

from flipstakes import arena
from flipstakes.longshot import Edition, Game

SAMPLE = Path(__file__).parents[1] / "samples" / "longshot-match-v1.jsonl"
TABLE = ["greedy", "random", "random"]


def stored(path):
    setup, *games = map(json.loads, path.read_text().splitlines())
    return setup, [{**game, "times_us": len(game["times_us"])} for game in games]


def replayed(setup, record):
    edition, cards = Edition.from_toml(setup["settings"]["edition"]), setup["settings"]["cards"]
    game = Game(len(record["seats"]), seed=int(record["opening"]), edition=edition, cards=cards)
    for step in record["moves"].split("; "):
        game.apply(step)
    return game


def test_seats_rotate_over_the_same_dice_and_games_replay(tmp_path):
    standings = arena.match(TABLE, game="longshot", games=6, cards="star", out=tmp_path / "run")
    setup, records = stored(tmp_path / "run")
    games = [replayed(setup, record) for record in records]
    assert [record["seats"] for record in records[:3]] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert games[0].rolls[:9] == games[1].rolls[:9] == games[2].rolls[:9] != games[3].rolls[:9]
    for game, record in zip(games, records, strict=True):
        assert [score.total for score in game.scores()] == record["scores"]
        assert [seat for seat, share in enumerate(record["points"]) if share] == game.winners()
    assert sum(player.share for player in standings.players) == pytest.approx(1)
    assert arena.read_results(tmp_path / "run") == standings


def test_jobs_and_resuming_give_the_same_games(tmp_path):
    arena.match(TABLE, game="longshot", games=12, out=tmp_path / "whole")
    arena.match(TABLE, game="longshot", games=5, out=tmp_path / "parts")
    arena.match(TABLE, game="longshot", games=12, out=tmp_path / "parts", jobs=2)
    assert stored(tmp_path / "whole") == stored(tmp_path / "parts")
    with pytest.raises(ValueError, match="cards"):
        arena.match(TABLE, game="longshot", games=15, out=tmp_path / "parts", cards="star")


ON_DASK = """
import distributed
from flipstakes import arena

local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
    players = ["expert playouts=2", "random", "py=bot.py:choose"]
    for out, address in [("here", None), ("dask", cluster.scheduler_address)]:
        arena.match(players, game="longshot", games=6, cards="star", out=out, cluster=address)
"""


def test_dask_plays_the_same_games(tmp_path):
    pytest.importorskip("distributed")
    (tmp_path / "bot.py").write_text("def choose(game):\n    return game.legal_actions()[0]\n")
    done = subprocess.run([sys.executable, "-c", ON_DASK], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    setup, games = stored(tmp_path / "dask")
    assert (setup, games) == stored(tmp_path / "here")
    assert [game["reason"] for game in games] == ["finished"] * 6


@pytest.mark.parametrize("players", [("greedy", "random"), ("expert playouts=6", "greedy")])
def test_the_bots_rank_as_they_should(cli, players):
    better, worse = cli("longshot", "match", *players, "--games", 40, "--json").json["players"]
    assert better["wins"] >= 30
    assert better["mean_score"] > worse["mean_score"]


def test_a_python_player_gets_only_copies_with_fresh_dice(tmp_path):
    seeds = []

    def meddle(game):
        seeds.append(game.seed)
        action = game.legal_actions()[0]
        game.undo()
        return str(action)

    out = tmp_path / "run"
    standings = arena.match([meddle, "random"], game="longshot", games=1, in_process=True, out=out)
    assert not standings.forfeits
    assert len({*seeds, int(stored(out)[1][0]["opening"])}) == len(seeds) + 1 > 10


@pytest.mark.parametrize(
    ("body", "reason", "detail"),
    [
        ("return game.legal_actions()[0]", None, None),
        ("return 'bonus cash'", "illegal", "take an action for number"),
        ("return 'roll 1 move 1'", "illegal", "is no action"),
        ("return 7", "illegal", "returned 7"),
        ("raise KeyError('oops')", "crash", "oops"),
    ],
)
def test_a_script_plays_or_forfeits(cli, tmp_path, body, reason, detail):
    (tmp_path / "bot.py").write_text(f"def choose(game):\n    {body}\n")
    player = f"py={tmp_path / 'bot.py'}:choose"
    found = cli("longshot", "match", player, "random", "random", "--games", 1, "--json").json
    assert [forfeit["reason"] for forfeit in found["forfeits"]] == ([reason] if reason else [])
    if reason:
        assert detail in found["forfeits"][0]["detail"]
        assert [(each["draws"], each["losses"]) for each in found["players"]][:2] == [
            (0, 1),
            (1, 0),
        ]


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["greedy", "best"], "the bots are"),
        (["expert", "playouts=9"], "inside one pair of quotes"),
        (["greedy time=1", "random"], "greedy has no option time="),
        (["expert playouts=0", "random"], "playouts must be from 1"),
        (["random"] * 9, "players must be from 2 to 8"),
    ],
)
def test_bad_players(cli, players, message):
    assert message in cli("longshot", "match", *players).refusal


def test_options_of_the_other_game_are_refused():
    with pytest.raises(ValueError, match="tc does not apply"):
        arena.match(TABLE, game="longshot", tc="1+0")
    with pytest.raises(ValueError, match="cards does not apply"):
        arena.match(TABLE, cards="star")


def test_a_stored_match_of_version_1_still_opens_and_replays():
    assert arena.read_results(SAMPLE).games == 3
    setup, records = stored(SAMPLE)
    for record in records:
        assert [score.total for score in replayed(setup, record).scores()] == record["scores"]


def test_a_match_of_another_releases_bots_does_not_resume(tmp_path):
    (out := tmp_path / "run").write_bytes(SAMPLE.read_bytes())
    with pytest.raises(ValueError, match="another match"):
        arena.match(TABLE, game="longshot", games=6, out=out)
    assert out.read_bytes() == SAMPLE.read_bytes()
