"""`othello solve` and problem files, against the published answers."""

import io

import pytest

from flipstakes import othello
from flipstakes.othello import Board, Move

# A game's position with eight empty squares, solved by `naive_score` below.
BOARD = Board.from_moves(
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7"
    "b5c8h8h6a6h1g2b7b4a4a5a7"
)


def naive_score(board):
    if board.is_over():
        return board.final_score() * (1 if board.turn is othello.Color.BLACK else -1)
    return max(-naive_score(board.play(move)) for move in board.legal_moves())


@pytest.fixture(scope="module")
def answers():
    return {move: -naive_score(BOARD.play(move)) for move in BOARD.legal_moves()}


def line_of(answers):
    listed = "".join(f" {str(move).upper()}:{score:+};" for move, score in answers.items())
    return f"{BOARD.to_text()};{listed}"


def check_against_file(results, path):
    """Reads the file with none of the package's code for it."""
    lines = [line.split(";") for line in path.read_text().splitlines() if line]
    for result, (text, *listed) in zip(results, lines, strict=False):
        scores = {move.strip().lower(): int(s) for move, s in (a.split(":") for a in listed[:-1])}
        assert result["exact"]
        assert result["score"] == scores[result["move"]] == max(scores.values())
        for each in result["moves"]:
            assert (each["exact"], each["score"]) == (True, scores[each["move"]])
        end = othello.Game(result["pv"], Board.from_text(text)).board
        assert end.is_over()
        assert end.final_score() * (1 if text[-1] == "X" else -1) == result["score"]


@pytest.mark.parametrize("options", [[], ["--all"], ["--all", "--threads", 2]])
def test_ffo_1_to_19(cli, data, options):
    path = data / "obf" / "fforum-1-19.obf"
    results = cli("othello", "solve", path, "--json", *options).json["results"]
    assert len(results) == 19
    check_against_file(results, path)


def test_ffo_20_to_39(cli, data):
    path = data / "obf" / "fforum-20-39.obf"
    results = cli("othello", "solve", path, "--json", "--threads", 2).json["results"]
    assert len(results) == 20
    check_against_file(results, path)


def test_every_public_problem_file_reads_whole(data):
    counts = {}
    for path in (data / "obf").glob("*.obf"):
        problems = list(othello.read_problems(path))
        counts[path.stem] = len(problems)
        assert all(sorted(each.move_scores) == each.board.legal_moves() for each in problems)
    assert (counts.pop("hard-20"), sum(counts.values())) == (276, 79)


def test_a_board_line_is_solved_as_typed(cli, answers):
    (result,) = cli("othello", "solve", BOARD.to_text(), "--all", "--json").json["results"]
    assert {Move(each["move"]): each["score"] for each in result["moves"]} == answers


@pytest.mark.parametrize("options", [[], ["--all"], ["--wld"]])
def test_a_wrong_stored_answer_fails(cli, answers, options):
    right = cli("othello", "solve", "-", *options, stdin=line_of(answers))
    assert (right.status, "ok" in right.out) == (0, True)
    flipped = dict.fromkeys(answers, -64 if max(answers.values()) > 0 else 64)
    wrong = cli("othello", "solve", "-", *options, stdin=f"{line_of(answers)}\n{line_of(flipped)}")
    assert (wrong.status, wrong.out.count("WRONG")) == (1, 1)
    assert "1 position disagrees" in wrong.err


def test_only_all_checks_the_poorer_moves(cli, answers):
    worst = min(answers, key=answers.get)
    line = line_of({**answers, worst: answers[worst] - 2})
    assert cli("othello", "solve", "-", stdin=line).status == 0
    assert cli("othello", "solve", "-", "--all", stdin=line).status == 1


def test_a_stopped_solve_is_not_called_exact(cli):
    (result,) = cli("othello", "solve", "f5d6", "--nodes", 5000, "--json").json["results"]
    assert (result["exact"], result["lower"], result["upper"]) == (False, -64, 64)


@pytest.mark.parametrize(
    ("tail", "score", "listed"),
    [
        (";", None, 0),
        ("; +18;", 18, 0),
        (" % +08", 8, 0),
        (" % {0}:+18 {1}:-04", 18, 2),
        ("; {0}:+2; --:-127;", 2, 1),
        ("; {0} : 2 ; % from 1987", 2, 1),
        ("; % 12th round", None, 0),
    ],
)
def test_ways_to_store_answers(tail, score, listed):
    text = "Problems\r\n\r\n% a note\r\n" + BOARD.to_text() + tail.format(*BOARD.legal_moves())
    (problem,) = othello.read_problems(io.BytesIO(text.encode("utf-16")))
    assert (problem.board, problem.score, len(problem.move_scores)) == (BOARD, score, listed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (BOARD.to_text() + "; h8:+2;", "h8 is illegal"),
        (BOARD.to_text() + "; +99;", "not from -64"),
        (BOARD.to_text() + "; a8:six;", "not an answer"),
        (BOARD.to_text()[1:] + ";", "is missing"),
    ],
)
def test_a_bad_line_is_named(cli, line, cause):
    refusal = cli("othello", "solve", "-", stdin=f"{BOARD.to_text()};\n{line}").refusal
    assert "line 2" in refusal
    assert cause in refusal


def test_a_position_is_exact_only_when_no_other_move_can_be_better(cli):
    board = Board.from_moves(
        "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
    )
    truth, some_were_open = othello.Engine().solve(board), False
    for tenths in range(1, 60, 2):
        options = ["--all", f"--nodes={truth.nodes * tenths // 10}", "--hash=1", "--json"]
        [found] = cli("othello", "solve", board.to_text(), *options).json["results"]
        assert found["lower"] <= truth.lower <= found["upper"]
        if found["moves"][0]["exact"] and found["upper"] > found["lower"]:
            some_were_open = True
            assert not found["exact"]
    assert some_were_open
