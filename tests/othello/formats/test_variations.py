"""Variations through every format that holds them, and past those that do not."""

import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flipstakes import othello
from flipstakes._session.othello import Explorer, StudyOpener
from flipstakes._support.wording import ENGLISH
from flipstakes.othello import PASS, Board, Game, Note

PGN = '[Black "Ann"]\n[Result "40-24"]\n\n1. c4 e3 (1... c3 {the other way} 2. c2) 2. f6 b4 *\n'
BEFORE_A_PASS = Board.from_moves("f5f6d3g5h5h4")
NUMBERS = st.none() | st.floats(-1e15, 1e15)
NOTES = st.builds(
    Note, st.text(max_size=12).map(str.strip), NUMBERS, NUMBERS.map(lambda n: n and abs(n))
)


def read(text):
    (game,) = othello.read_games(io.StringIO(text))
    return game


def transcripts(game):
    return [line.transcript() for line in game.lines()]


def every_line(game):
    """The analysis board adds a forced pass at the end of a line, which says nothing."""
    lines = [list(zip(line.moves, line.notes, strict=True)) for line in game.lines()]
    return [line[:-1] if line[-1:] == [(PASS, Note())] else line for line in lines]


def random_line(rng, start, notes, length, depth):
    game = Game("", start)
    for _ in range(rng.randint(1, length)):
        if not game.board.is_over():
            game = game.play(rng.choice(game.board.legal_moves()))
    for at, board in enumerate(list(game.boards())[:-1]):
        game.notes[at] = rng.choice([Note(), *notes])
        while depth and rng.random() < 0.25:
            game.variations[at].append(random_line(rng, board, notes, 6, depth - 1))
    return game


def through(format, game):
    if format == "board":
        opener = StudyOpener(Explorer())
        return opener.adopt(json.loads(json.dumps(opener.of(game).to_dict()))).record(ENGLISH)
    othello.write_games([game], out := io.StringIO(), format=format)
    return read(out.getvalue())


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.integers(),
    st.lists(NOTES, max_size=5),
    st.lists(st.sampled_from(["pgn", "sgf", "analysis", "board"]), min_size=1, max_size=5),
)
def test_any_tree_survives_the_formats_in_any_order(seed, notes, formats):
    rng = random.Random(seed)
    late = Board()
    while late.empties > 8 and not late.is_over():
        late = late.play(rng.choice(late.legal_moves()))
    start = rng.choice([Board(), BEFORE_A_PASS, late, late])
    game = kept = random_line(rng, start, notes, 12, 3)
    for format in formats:
        kept = through(format, kept)
        assert (kept.start, every_line(kept)) == (start, every_line(game)), format


def test_a_variation_begins_before_its_move_and_has_no_result():
    game = read(PGN)
    (variation,) = game.variations[1]
    assert (variation.start, variation.transcript()) == (Board.from_moves("c4"), "c3c2")
    assert variation.notes[0] == Note("the other way")
    assert transcripts(game) == ["c4e3f6b4", "c4c3c2"]
    assert [line.headers.get("Result") for line in game.lines()] == ["40-24", None]
    assert transcripts(game.play("d3")) == ["c4e3f6b4d3", "c4c3c2"]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n1.f5 d6(1...f6 2.e6(2.c4))( {Rare.} 1...f4 $6 *)2.c3 (0:03) *',
        '[Event "a"]\n1. F5 D6 ( F6 E6 ( C4 ) ( ) (  {x} ) )\n\n(F4) 2. C3',
        "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6](;B[e6])(;B[c4]))(;C[Rare.];W[f4]BM[1]))",
        "(;GM[2](;B[fe](;C[nothing])(;W[df](;B[cc]))(;W[ff](;B[ef])(;B[cd]))(;W[fd]EL[W+2])))",
    ],
)
def test_trees_as_other_programs_write_them(text):
    assert transcripts(read(text)) == ["f5d6c3", "f5f6e6", "f5f6c4", "f5f4"]


def test_cassio_marks_and_scores_are_notes():
    game = read("(;GM[2];B[f5]N[Start]TE[2]EL[W+2.5];W[d6]EL[W+1]BM[1])")
    assert game.notes == [Note("!! Start", -2.5), Note("?", 1)]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n\n1. f5 d6\n(1... f6 2. e6\n  (2. c4 a1))\n2. c3 *',
        "(;GM[2]\n;B[f5]\n(;W[d6])\n(;W[f6](;B[e6])\n(;B[c4];W[a1])))",
    ],
)
def test_an_illegal_move_names_its_variation_and_its_line(text):
    with pytest.raises(ValueError, match=r"line 5: the variation after f5f6: move 2.*a1"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n1. f5 ' + "(d3 " * 100_000,
        "(;GM[2]" + "(;B[f5])(" * 200 + ";B[d3]" + ")" * 201,
    ],
    ids=["pgn", "sgf"],
)
def test_nesting_is_limited(text):
    with pytest.raises(ValueError, match="nest more than 128 deep"):
        read(text)


def test_a_misplaced_or_circular_variation_is_refused(tmp_path):
    game = Game("f5d6")
    game.variations[1].append(Game("d3"))
    with pytest.raises(ValueError, match=r"variations\[1\] must begin at the position before"):
        game.lines()
    game.variations[:] = [[game], []]
    with pytest.raises(ValueError, match="128 deep"):
        othello.write_games([game], tmp_path / "out.pgn")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["ggf", "transcript", "obf", "wthor"])
def test_a_format_without_variations_says_so_and_spares_their_file(tmp_path, format):
    (source := tmp_path / "mine.pgn").write_text(PGN)
    with pytest.warns(UserWarning, match=r"variations \(1 game\)"):
        othello.write_games(othello.read_games(source), tmp_path / "other", format=format)
    with pytest.raises(ValueError, match="cannot hold variations"):
        othello.write_games(othello.read_games(source), source, format=format)
    assert source.read_text() == PGN


def test_a_review_keeps_the_variations_and_adds_each_better_line_once():
    game = read('[Event "a"]\n1. f5 d6 (1... f6 {mine}) 2. c3 d3 3. c4 b3 4. b2 *')
    review = othello.review(game, depth=4)
    played = game.transcript()
    better = [played[: 2 * m.number - 2] + str(m.best) for m in review.moves if m.mark]
    lines = transcripts(annotated := review.annotated())
    assert better
    assert all(any(line.startswith(each) for line in lines) for each in better)
    assert annotated.variations[1][0].notes[0].comment == "mine"
    assert transcripts(othello.review(annotated, depth=4).annotated()) == lines


def test_a_book_takes_every_line(tmp_path):
    assert othello.build_book([read(PGN)], tmp_path / "book", depth=0) == 2
    with othello.Book(tmp_path / "book") as book:
        moves = book.moves(Board.from_moves("c4"))
    assert {str(each.move): each.losses for each in moves} == {"e3": 1, "c3": 0}


def test_a_folder_stands_for_its_game_files(tmp_path):
    (tmp_path / "2024").mkdir()
    files = {"a.txt": "f5d6", "2024/b.PGN": PGN, ".c.txt": "d3", "d.py": "e6", "e.md": "My games"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match=r"e\.md is left out"):
        assert [game.transcript() for game in othello.read_games(tmp_path)] == ["c4e3f6b4", "f5d6"]


def test_an_opening_tree_joins_mirror_images_and_transpositions():
    lines = ["f5d6c3d3c4f4", "f5d6c3d3c4", "f5d6c4d3c3f4", "c4e3f6e6f5", "f5f6"]
    results = ["40-24", "32-32", "0-1", "1-0", "?"]
    games = [Game(m, headers={"Result": r}) for m, r in zip(lines, results, strict=True)]
    tree = othello.opening_tree(games)
    assert transcripts(tree) == ["f5d6c3d3c4f4"]
    said = [note.comment for note in tree.notes]
    assert said[:2] == ["5 games: 2 won, 1 drawn, 1 lost", "4 games: 1 won, 1 drawn, 2 lost"]
    assert said[-1] == "2 games: 1 won, 0 drawn, 1 lost"
    whole = othello.opening_tree(games, least=1)
    assert transcripts(whole) == ["f5d6c3d3c4f4", "f5d6c4d3c3", "f5f6"]
    assert whole.lines()[1].notes[-1].comment.endswith("It goes on as f5d6c3d3c4")
    assert transcripts(othello.opening_tree(games[3:4] * 2 + games[:1], moves=2)) == ["c4e3"]


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("a.pgn", PGN, ["convert", "--to", "ggf"], "cannot hold variations"),
        ("a.pgn", PGN, ["games", "--tree", "--least", 1], "--tree leaves games out"),
        ("a.sgf", "(;GM[2];B[f5]TR[d6])", ["convert"], "marks on squares"),
        ("a.json", '{"moves": "f5d6", "tags": ["mine"]}', ["convert"], "more than its games"),
    ],
)
def test_no_command_replaces_a_file_of_its_folder_with_less(
    cli, tmp_path, name, text, options, cause
):
    (folder := tmp_path / "games").mkdir()
    (folder / name).write_text(text)
    assert cause in cli("othello", *options, folder, "--out", folder / name, "--force").refusal
    assert (folder / name).read_text() == text


def test_the_tree_of_a_player_is_for_one_side(cli):
    command = ["othello", "games", PGN, "--player", "ann", "--tree", "--least", 1]
    assert "--color" in cli(*command).refusal
    assert "1. c4 {1 game: 1 won, 0 drawn, 0 lost} e3" in cli(*command, "--color", "black").out


@pytest.mark.parametrize("name", ["tree.pgn", "tree.sgf"])
def test_a_tree_in_the_folder_of_its_games_is_not_one_more_of_them(cli, tmp_path, name):
    (tmp_path / "games.txt").write_text("f5d6c3\nf5d6c5\n")
    assert cli("othello", "games", tmp_path, "--tree", "--out", tmp_path / name).status == 0
    again = cli("othello", "games", tmp_path, "--json")
    assert again.json["count"] == 2
    assert f"{name}: an opening tree is left out" in again.err
    assert cli("othello", "games", tmp_path / name, "--json").json["count"] == 1


def test_puzzles_do_not_replace_a_file_of_their_folder(cli, tmp_path):
    (mine := tmp_path / "mine.obf").write_text(line := f"{othello.Board().to_text()};\n")
    assert "also an input" in cli("othello", "puzzles", tmp_path, "--out", mine, "--force").refusal
    assert mine.read_text() == line
