from collections import Counter
from itertools import pairwise

import pytest

from flipstakes import othello
from flipstakes.othello import Board, Color, Game


def game(moves, black, white, date, event, result):
    names = ("Black", "White", "Date", "Event", "Result")
    return Game(moves, headers=dict(zip(names, (black, white, date, event, result), strict=True)))


# The second is a mirror image of the first, and the third transposes into it.
GAMES = [
    game("f5d6c3d3c4f4", "Müller René", "Bo", "2021.05.02", "Paris Open", "40-24"),
    game("e6f4c3c4d3d6", "Bo", "RENE MULLER", "2019", "Club", "32-32"),
    game("f5d6c4d3c3b5", "Søren|Jr", "Renée Müller", "2021.4.30", "Open de Paris", "0-1"),
    game("f5f6", "高梨悠介", "Van den Biggelaar N", "", "Club", ""),
]


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        ({}, [0, 1, 2, 3]),
        ({"player": "rene muller"}, [0, 1]),
        ({"player": "MÜLLER", "color": Color.WHITE}, [1, 2]),
        ({"player": "muller", "opponent": "soren"}, [2]),
        ({"opponent": "bo", "color": "white"}, [1]),
        ({"player": "高梨", "opponent": "Nicky van den Biggelaar"}, [3]),
        ({"player": "ren"}, []),
        ({"event": "paris open"}, [0, 2]),
        ({"years": 2019}, [1]),
        ({"years": (2019, 2021)}, [0, 1, 2]),
        ({"years": range(2019, 2021)}, [1]),
        ({"years": "2020-"}, [0, 2]),
        ({"position": "f5d6c3d3c4"}, [0, 1, 2]),
        ({"position": Board.from_moves("d3c3")}, [3]),
        ({"last": 2}, [2, 0]),
    ],
)
def test_conditions(conditions, found):
    assert list(othello.find_games(iter(GAMES), **conditions)) == [GAMES[at] for at in found]


@pytest.mark.parametrize(
    "bad",
    [
        {"color": "black"},
        {"player": " "},
        {"years": "x"},
        {"years": (2, 1)},
        {"last": 0},
        {"event": 3},
    ],
)
def test_a_bad_condition_is_refused_at_once(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        othello.find_games([], **bad)


def test_a_position_is_found_as_a_naive_scan_finds_it(data):
    games = list(othello.read_games(data / "wthor" / "WTH_1985.wtb"))
    lines = [[board.canonical() for board in each.boards()] for each in games]
    passing = next(each for each in games if othello.PASS in each.moves)
    at = passing.moves.index(othello.PASS)
    boards = list(passing.boards())
    for board in [*boards[:14], boards[at], boards[at + 1], boards[-1]]:
        target = board.canonical()
        wanted = [each for each, line in zip(games, lines, strict=True) if target in line]
        assert list(othello.find_games(games, position=board.transformed(5))) == wanted
        after = Counter(two for line in lines for one, two in pairwise(line) if one == target)
        counted = othello.count_moves(games, board)
        assert {board.play(each.move).canonical(): each.games for each in counted} == after


def test_the_command_reports_moves_and_feeds_the_others(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    othello.write_games(GAMES[:3], "all.pgn")
    command = ("othello", "games", "all.pgn")
    found = cli(*command, "--position", "f5d6c3d3c4", "--json").json
    assert (found["count"], found["games"][1]["headers"]["Date"]) == (3, "2019")
    keys = ("move", "games", "wins", "draws", "losses")
    counts = [[each[key] for key in keys] for each in found["moves"]]
    assert counts == [["f4", 2, 0, 1, 1], ["b5", 1, 1, 0, 0]]
    assert "25%" in cli(*command, "--position", "f5d6c3d3c4").out
    assert cli(*command, "--player", "nobody", "--json").json["games"] == []
    for form in ([], ["--json"], ["--out", "-"]):
        listed = cli(*command, "--event", "paris", *form).out
        assert cli("othello", "convert", "-", "fed.pgn", "--force", stdin=listed).status == 0
        assert list(othello.read_games("fed.pgn")) == [GAMES[0], GAMES[2]]
    assert cli(*command, "--last", 1, "--out", "last.pgn").status == 0
    assert list(othello.read_games("last.pgn")) == GAMES[:1]
    assert "--force" in cli(*command, "--out", "all.pgn").refusal
    for name in ("none.wtb", "last.pgn"):
        assert "not written" in cli(*command, "--player", "nobody", "--out", name, "--force").err
    assert not (tmp_path / "none.wtb").exists()
    assert list(othello.read_games("last.pgn")) == GAMES[:1]


def test_a_game_with_only_a_utc_date_has_its_year():
    dated = Game("f5", headers={"UTCDate": "2024.11.23"})
    assert list(othello.find_games([dated, *GAMES], years=2024)) == [dated]
