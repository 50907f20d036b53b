"""How the web server answers while it thinks, and what it keeps of analyses that were left."""

import json
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil

from benches.measure import Figure
from flipstakes import othello
from tests.web.served import Server

MIDGAME = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2"
DEEP = 14


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as saves, Server(saves) as server:
        yield server


def move_seconds(server, is_analysing):
    """From sending a move to having the new position, on a connection that is kept open."""
    path = server.begin("study", moves=MIDGAME)
    move = (server.ask(path) if is_analysing else server.ask(path, ["scores"])).json["legal"][0]
    with server.tab(path) as states, closing(server.connect()) as connection:
        connection.connect()
        for state in states:
            depth = min((each["depth"] for each in state["scores"]), default=0)
            if depth >= DEEP if is_analysing else state["nodes"][-1]["lead"] is not None:
                break
        time.sleep(0.1)
        began = time.perf_counter()
        connection.request("POST", path, json.dumps(["play", move]).encode())
        answer = connection.getresponse().read()
        seconds = time.perf_counter() - began
    assert state["isSearching"] == is_analysing
    assert json.loads(answer)["state"]["nodes"][-1]["move"] == move
    return seconds


def random_board(seed, empties):
    rng, board = random.Random(seed), othello.Board()
    while board.empties > empties or board.legal_moves() == [othello.PASS]:
        board = board.play(rng.choice(board.legal_moves()))
    return board


def right_answers(server):
    def scores(board):
        path = server.begin("study", start=board.to_text())
        state = server.until(path, lambda state: state["scores"] and not state["isSearching"])
        return {each["move"]: each["score"] for each in state["scores"]}

    boards, solve = [random_board(seed, 18) for seed in range(8)], othello.Engine().solve
    with ThreadPoolExecutor(len(boards)) as tabs:
        found = list(tabs.map(scores, boards))
    return sum(
        answer == {str(move): -solve(board.play(move)).score for move in board.legal_moves()}
        for board, answer in zip(boards, found, strict=True)
    )


def megabytes_after(server, analyses):
    """Each is left while it searches, once its first scores have come."""
    for seed in range(analyses):
        path = server.begin("study", start=random_board(seed, 52).to_text())
        server.until(path, lambda state: state["scores"])
    time.sleep(6)  # a game is kept for a few seconds, in case its tab was only reloading
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def figures():
    with serving() as server:
        pairs = [(move_seconds(server, True), move_seconds(server, False)) for _ in range(25)]
        busy, idle = map(statistics.median, zip(*pairs, strict=True))
        detail = f"medians of 25: {busy * 1e3:.1f} ms, {idle * 1e3:.1f} ms"
        yield Figure("time of a move in a deep analysis / idle", busy / idle, detail, at_most=2)
        yield Figure("tabs of eight with their own right scores", right_answers(server), at_least=8)
    with serving() as server:
        before, after = megabytes_after(server, 20), megabytes_after(server, 1000)
        detail = f"from {before:.1f} MB, after 20 to warm up"
        yield Figure("MB kept of 1,000 abandoned analyses", after - before, detail, at_most=10)


def test_move(benchmark):
    with serving() as server:
        path = server.begin("study", moves=MIDGAME)
        benchmark(server.ask, path, ["go", 3])
