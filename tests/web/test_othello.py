"""Games and analyses through the server: tabs, restarts, files and the explorer."""

import io
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from flipstakes import othello
from tests.processes import IS_WINE, Process
from tests.web.served import PATIENCE

MOVES = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"


def moves_of(state):
    return [step["move"] for step in state.get("line", state.get("nodes"))[1:]]


def test_the_scores_are_hidden_until_asked_for(server):
    path = server.begin("othello", white=2)
    server.ask(path, ["play", "f5"])
    state = server.until(path, lambda state: len(state["line"]) == 3)
    assert state["scores"] == []
    server.ask(path, ["scores"])
    state = server.until(path, lambda state: state["scores"])
    assert sorted(each["move"] for each in state["scores"]) == sorted(state["legal"])
    assert None not in [step["lead"] for step in state["line"]]


def test_nobody_moves_for_the_engine(server):
    assert "turn of Level 1" in server.ask(server.begin("othello", black=1), ["play", "f5"]).text


@pytest.mark.parametrize("kind", ["study", "othello"])
@pytest.mark.parametrize("squares", ["-" * 64, "X" * 4 + "-" * 60])
def test_a_set_up_needs_a_move(server, kind, squares):
    assert "Neither side" in server.ask(f"/api/{kind}", {"start": f"{squares} X"}).text


def test_the_better_line_becomes_a_variation(server):
    game = "f5f4f3g4h3f6"
    mistake = next(each for each in othello.review(game).moves if each.mark)
    path = server.begin("study", moves=game)
    assert "nothing better" in server.ask(path, ["better"]).text
    server.ask(path, ["review"])
    server.until(path, lambda state: state["review"])
    server.ask(path, ["go", mistake.number])
    state = server.ask(path, ["better"]).json
    added = state["nodes"][1 + len(game) // 2 :]
    assert [node["move"] for node in added] == list(map(str, mistake.pv[:12]))
    assert (added[0]["parent"], added[0]["id"]) == (mistake.number - 1, state["current"])


def test_eight_tabs_get_their_own_answers(server):
    line = othello.Engine().solve(othello.Board.from_moves(MOVES)).pv
    boards = list(othello.Game([*othello.Game(MOVES).moves, *line]).boards())[-13:-5]

    def scores(board):
        path = server.begin("study", start=board.to_text())
        state = server.until(path, lambda state: state["scores"] and not state["isSearching"])
        return state["nodes"][-1]["board"], {
            each["move"]: each["score"] for each in state["scores"]
        }

    with ThreadPoolExecutor(8) as tabs:
        answers = list(tabs.map(scores, boards))
    for board, (shown, found) in zip(boards, answers, strict=True):
        board = board.play("pass") if board.legal_moves() == [othello.PASS] else board
        solve = othello.Engine(hash_mb=1).solve
        assert shown == board.to_text()
        assert found == {str(move): -solve(board.play(move)).score for move in board.legal_moves()}


def test_a_second_tab_sees_the_moves_of_the_first(server):
    path = server.begin("othello", moves="f5")
    with server.tab(path) as states:
        assert moves_of(next(states)) == ["f5"]
        server.ask(path, ["play", "d6"])
        assert next(filter(lambda state: len(state["line"]) > 2, states))["turn"] == "black"


@pytest.mark.skipif(IS_WINE, reason="Wine does not tell the processor time of another process")
def test_a_closed_tab_stops_its_search(server):
    def is_busy():
        before = sum(process.cpu_times()[:2])
        time.sleep(0.3)
        return sum(process.cpu_times()[:2]) > before + 0.015

    process, path = psutil.Process(server.process.pid), server.begin("study", moves="f5d6")
    with server.tab(path) as states:
        next(state for state in states if state["scores"])
        assert any(is_busy() for _ in range(PATIENCE))
    assert not all(is_busy() for _ in range(30))  # left alone, it would search for a minute


def test_a_kill_loses_nothing(server):
    game, study = server.begin("othello", moves="f5"), server.begin("study", moves="f5d6")
    server.ask(game, ["play", "f6"])
    for command in (["go", 1], ["play", "f4"], ["comment", ["f5", "f4"], "Parallel"], ["scores"]):
        before = server.ask(study, command).json
    server.stop(Process.kill)
    server.start()
    assert moves_of(server.ask(game).json) == ["f5", "f6"]
    after = server.ask(study).json
    assert after.pop("version") > before.pop("version")
    assert after == before


def test_the_explorer_counts_mirror_images_together(server):
    path = server.begin("study", moves="f5")
    found = server.until(path, lambda state: state["explorer"]["moves"])["explorer"]
    counts = [[each[key] for key in ("move", "wins", "draws", "losses")] for each in found["moves"]]
    assert counts == [["d6", 1, 0, 1], ["f6", 0, 1, 0]]
    assert [each["title"] for each in found["latest"]] == ["Ed vs Flo", "Cy vs Dee", "Ann vs Bob"]
    example = server.ask(server.begin("study", moves="f5", example=1)).json
    assert (moves_of(example), example["current"]) == (["e6", "f4", "c3"], 1)


@pytest.mark.parametrize("kind", ["othello", "study"])
@pytest.mark.parametrize("suffix", ["pgn", "sgf", "ggf", "txt", "json"])
def test_a_download_opens_again(server, kind, suffix):
    start = othello.Board.from_moves("f5").to_text()
    text = server.ask(
        f"{server.begin(kind, moves='d6c3', start=start)}/download?format={suffix}"
    ).text
    state = server.ask("/api/{kind}/{name}".format(**server.ask("/api/upload", text).json)).json
    assert (state["nodes"][0]["board"], moves_of(state)) == (start, ["d6", "c3"])


def test_one_of_many_games_is_chosen(server):
    games = [othello.Game(moves, headers={"Result": "33-31"}) for moves in ("f5d6", "f5f6")]
    othello.write_games(games, data := io.BytesIO(), format="wthor")
    assert len(server.ask("/api/upload", data.getvalue()).json["games"]) == 2
    place = server.ask("/api/upload?game=2", data.getvalue()).json
    assert moves_of(server.ask(f"/api/study/{place['name']}").json) == ["f5", "f6"]
    assert server.ask("/api/upload?game=3", data.getvalue()).status == 422


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no game"), ("f5 d6 a1", "a1"), ("f5d6\n" * 10_001, "10,000 games")],
    ids=["empty", "illegal", "many"],
)
def test_a_bad_upload_names_its_cause(server, text, cause):
    answer = server.ask("/api/upload", text)
    assert (answer.status, cause in answer.text) == (422, True), answer.text


def test_every_save_is_listed_but_the_empty(server):
    wanted = {server.begin("othello", moves="f5").rpartition("/")[2] for _ in range(14)}
    empty = server.begin("study", moves="").rpartition("/")[2]
    (server.saves / "othello" / "damaged.json").write_text('{"format": 1')
    listed, first = [], 0
    while first is not None:
        found = server.ask(f"/api/saves?from={first}").json
        listed, first = listed + [each["place"]["name"] for each in found["saves"]], found["next"]
    assert wanted | {"damaged"} <= set(listed)
    assert len(listed) == len(set(listed) - {empty})
    assert "not a saved game" in server.ask("/api/othello/damaged").text
