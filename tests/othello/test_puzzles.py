"""Puzzles from games, their file and their sheet; and diagrams."""

from itertools import islice
from xml.etree import ElementTree

import pytest

from flipstakes import othello
from flipstakes.othello import Board, Color, Engine, Game
from tests.othello.learners import game_between, has_one_answer

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def games():
    played = (game_between(5, 4.5, seed) for seed in range(50))
    return [Game(each.moves, headers={"Black": "Ann <b>", "White": "Bob"}) for each in played]


def test_each_has_one_answer_by_a_naive_solver():
    found = list(islice(othello.puzzles(empties=(5, 7)), 40))
    assert all(5 <= each.board.empties <= 7 and has_one_answer(each) for each in found)
    assert len({each.board.canonical() for each in found}) == 40
    assert found == list(islice(othello.puzzles(empties=(5, 7)), 40))
    assert found[:3] != list(islice(othello.puzzles(empties=(5, 7), seed=1), 3))


def test_harder_grades_are_solved_less_often():
    solved = {1: [], 2: [], 3: []}
    for seed, each in enumerate(islice(othello.puzzles(empties=(6, 12)), 200)):
        move = Engine(hash_mb=1, level=5, seed=seed).search(each.board).move
        solved[each.grade].append(each.move_scores[move] == each.score)
    easy, medium, hard = (sum(each) / len(each) for each in solved.values())
    assert easy > medium > hard


def test_a_players_puzzles_are_those_that_he_missed(games):
    wanted = {
        move.board
        for review in othello.review_many(games, exact=12, skip=48, jobs=1)
        for move in review.moves
        if move.color == Color.WHITE and move.board.empties >= 6 and is_missed(move)
    }
    found = list(othello.puzzles(games * 2, empties=(6, 12), player="bob"))
    assert len(found) == len(wanted) > 0
    assert {each.board for each in found} == wanted
    assert found[0].source.startswith("Ann <b> \N{EN DASH} Bob · #")


def is_missed(move):
    if len(scores := Engine(hash_mb=1).analyze(move.board, depth=64)) < 3:
        return False
    best, second = ((each.score > 0) - (each.score < 0) for each in scores[:2])
    return best > second and move.move != scores[0].move


def test_the_command_writes_a_file_that_solves_and_a_sheet(cli, games, tmp_path):
    othello.write_games(games, source := tmp_path / "games.pgn")
    out, sheet = tmp_path / "puzzles.obf", tmp_path / "sheet.html"
    said = cli("othello", "puzzles", source, "--count", 4, "--out", out, "--html", sheet, "--json")
    read = list(othello.read_problems(out))
    assert read == list(islice(othello.puzzles(games), 4))
    assert [each["board"] for each in said.json["puzzles"]] == [p.board.to_text() for p in read]
    assert cli("othello", "solve", out).status == 0
    questions, answers = sheet.read_text("utf-8").split('id="answers"')
    assert (questions.count("<svg"), answers.count("<li>")) == (4, 4)
    assert "Ann &lt;b&gt;" in answers
    assert "exists" in cli("othello", "puzzles", source, "--out", out).refusal
    assert len(cli("othello", "puzzles", out).out.splitlines()) == 4


def test_a_file_is_written_only_under_a_name_that_tells_its_form(tmp_path):
    with pytest.raises(ValueError, match=r"must be '\.obf' or '\.html'"):
        othello.write_puzzles(islice(othello.puzzles(), 1), tmp_path / "notes.txt")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["f5d6c3"], "the games hold no puzzle with 6-14 empty squares"),
        (["--player", "Ann"], "need the player's games"),
        (["--empties", "14-6"], "must be from 14 to 24, not 6"),
        (["--empties", "few"], "a range such as 6-14"),
        (["--out", "puzzles.pgn"], "must end in .obf"),
        (["--html", "sheet.html", "--count", "1001"], "at most 1,000"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in cli("othello", "puzzles", *words).refusal
    assert list(tmp_path.iterdir()) == []


def drawn(picture):
    """Each disc's square and whether it is black, each square's label, and the caption."""
    root = ElementTree.fromstring(picture)

    def square(x, y):
        return (int(x) - 20) // 36 + 8 * ((int(y) - 20) // 36)

    circles = (each.attrib for each in root.iter(f"{SVG}circle") if each.get("r") == "15")
    texts = [*root.iter(f"{SVG}text")][16:]
    labels = {square(each.get("x"), each.get("y")): each.text for each in texts[:-1]}
    return {square(c["cx"], c["cy"]): c["fill"] == "#111" for c in circles}, labels, texts[-1].text


def test_a_games_diagram_numbers_each_move_in_the_colour_that_played_it(games):
    game = next(each for each in games if othello.PASS in each.moves and not each.board.empties)
    discs, labels, caption = drawn(othello.svg(game, style="print"))
    made = [(m, b.turn) for b, m in zip(game.boards(), game.moves, strict=False) if m != 64]
    assert labels == {move: str(number) for number, (move, _) in enumerate(made, 1)}
    assert all(discs[move] == (color == Color.BLACK) for move, color in made)
    assert caption == "Ann <b> {}\N{EN DASH}{} Bob".format(*game.board.discs())


def test_the_command_draws_a_position_with_its_side_to_move(cli, tmp_path):
    assert cli("othello", "diagram", "f5d6c3", "--move", 2, "--out", tmp_path / "a.svg").status == 0
    discs, labels, caption = drawn((tmp_path / "a.svg").read_text("utf-8"))
    assert (sum(discs.values()), len(discs), labels, caption) == (4, 5, {}, "White to move")
    assert "흑" in drawn(cli("othello", "diagram", Board().to_text(), "--lang", "ko").out)[2]
    assert "'color' or 'print'" in cli("othello", "diagram", "f5", "--style", "mono").refusal
