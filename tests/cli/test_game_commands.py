import json
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from flipstakes import othello

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
PGN = (
    f'[Black "Ann\x1b[2J"]\n[White "Bo"]\n{WIPE_OUT}\n\n[Black "Bo"]\nf5 a1\n\n[Black "Bo"]\nf5 d6'
)
QUICK = ("--depth", 2, "--exact", 8)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text(PGN)


def test_convert_stops_at_a_bad_game_or_skips_it_with_a_count(cli):
    refusal = cli("othello", "convert", "games.pgn", "out.txt").refusal
    assert "games.pgn: game 2, line 5: move 2: a1 is illegal" in refusal
    assert "--skip-bad" in refusal
    assert not Path("out.txt").exists()
    done = cli("othello", "convert", "games.pgn", "out.txt", "--skip-bad", "--json")
    assert done.json == {"games": 2, "skipped": 1, "format": "transcript"}
    assert "cannot fully hold Black (2 games), White (1 game)" in done.err
    assert Path("out.txt").read_text() == f"{WIPE_OUT}\nf5d6\n"


def test_convert_is_a_filter(cli):
    ggf = cli("othello", "convert", "-", "--to", "ggf", stdin="f5d6".encode("utf-16")).out
    assert ggf.endswith("B[F5]W[D6];)\n")
    assert cli("othello", "convert", "-", "-", stdin=ggf).out == "f5d6\n"
    assert "no game" in cli("othello", "convert", "-", "out.pgn").refusal


def test_no_command_writes_over_its_input_by_accident(cli):
    assert "--out" in cli("othello", "convert", "first.pgn", "games.pgn").refusal
    assert "--out" in cli("othello", "convert", "a.ggf", "b.sgf", "games.pgn", "--force").refusal
    for output in (["convert", "f5"], ["convert", "f5", "--out"], ["openings", "--out"]):
        assert "--force" in cli("othello", *output, "games.pgn").refusal
    for command in (["review", "f5"], ["match", "random", "random"]):
        assert "not a page" in cli("othello", *command, "--html", "games.pgn").refusal
    page = cli("othello", "review", "games.pgn", "--game", 1, "--html", "games.pgn")
    assert "overwrite" in page.refusal
    assert (
        "not a Flipstakes" in cli("othello", "book", "build", "f5", "--book", "games.pgn").refusal
    )
    assert Path("games.pgn").read_text() == PGN


def test_an_empty_file_a_page_and_a_forced_output_are_replaced(cli):
    Path("out.txt").touch()
    assert cli("othello", "convert", "f5", "out.txt").status == 0
    assert cli("othello", "convert", "f5d6", "out.txt", "--force").status == 0
    assert Path("out.txt").read_text() == "f5d6\n"
    for moves in ("f5", WIPE_OUT):
        assert cli("othello", "review", moves, *QUICK, "--html", "page").status == 0
    assert "Black won" in Path("page").read_text("utf-8")


def test_review_of_one_game(cli):
    (game,) = cli("othello", "review", WIPE_OUT, *QUICK, "--json").json["games"]
    assert "".join(each["move"] for each in game["moves"]) == WIPE_OUT
    last = game["moves"][-1]
    assert (last["best"], last["loss"], last["score"], last["exact"]) == ("c5", 0, 64, True)
    shown = cli("othello", "review", "games.pgn", "--game", 1, *QUICK, "--html", "page.html").out
    assert shown.startswith("Ann\\x1b[2J vs Bo. Black won 64-0.")
    assert "f5??" in shown
    assert "<h1>Ann" in Path("page.html").read_text("utf-8")


def test_review_of_many_games_sums_up_by_player(cli):
    arguments = ("othello", "review", "games.pgn", *QUICK, "--skip-bad", "--jobs", 2)
    found = cli(*arguments, "--json").json
    assert (len(found["games"]), found["skipped"]) == (2, 1)
    assert {each["name"]: each["games"] for each in found["players"]}["Bo"] == 2
    assert "\x1b" not in cli(*arguments).out
    assert "no game 4" in cli(*arguments, "--game", 4).err


@pytest.mark.parametrize("flags", [(), ("--skip-bad",)])
def test_a_game_keeps_its_number_when_bad_ones_are_skipped(cli, flags):
    arguments = ("othello", "review", "games.pgn", *QUICK, *flags, "--json", "--game")
    assert [each["move"] for each in cli(*arguments, 3).json["games"][0]["moves"]] == ["f5", "d6"]
    assert "game 2 of the input is a bad one" in cli(*arguments, 2).err


@pytest.mark.parametrize("suffix", ["pgn", "ggf", "sgf"])
def test_review_writes_the_annotated_game_and_a_second_review_replaces_its_words(cli, suffix):
    text = '[Black "Ann"]\n1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 {Oops} 5. c5'
    assert cli("othello", "review", text, *QUICK, "--out", f"once.{suffix}").status == 0
    again = ("othello", "review", f"once.{suffix}", *QUICK, "--out")
    assert "--force" in cli(*again, f"once.{suffix}").refusal
    assert cli(*again, f"twice.{suffix}").status == 0
    assert Path(f"twice.{suffix}").read_text() == Path(f"once.{suffix}").read_text()
    (game,) = othello.read_games(f"twice.{suffix}")
    assert game.notes[-2].comment.startswith("Oops ?? Loses")
    assert [note.score for note in game.notes[-2:]] == [-64, 64]


def stop_after_one(monkeypatch, name):
    """As if Ctrl-C came just after the first result."""
    whole = getattr(othello, name)

    def cut_short(*arguments, **options):
        with closing(whole(*arguments, **options)) as results:
            yield next(results)
        raise KeyboardInterrupt

    monkeypatch.setattr(othello, name, cut_short)


def test_a_stopped_review_replaces_no_file_of_games(cli, monkeypatch):
    stop_after_one(monkeypatch, "review_many")
    review = ("othello", "review", "games.pgn", *QUICK, "--skip-bad", "--force", "--out")
    Path("old.pgn").write_text(PGN)
    stopped = cli(*review, "old.pgn")
    assert (stopped.status, Path("old.pgn").read_text()) == (130, PGN)
    assert "old.pgn is left as it was" in stopped.err
    assert "Stopped after 1 of 2 games." in cli(*review, "new.pgn").err
    assert [game.transcript() for game in othello.read_games("new.pgn")] == [WIPE_OUT]


def test_a_stopped_solve_says_how_far_it_got(cli, monkeypatch):
    Path("three.txt").write_text(f"{WIPE_OUT}\n" * 3)
    assert "Stopped" not in cli("othello", "solve", "three.txt").err
    stop_after_one(monkeypatch, "solve_many")
    stopped = cli("othello", "solve", "three.txt")
    assert (stopped.status, stopped.err) == (130, "Stopped after 1 of 3 positions.\n")


def test_a_name_that_may_mean_something_else_is_refused(cli):
    assert "one more game" in cli("othello", "convert", "f5d6", "f5f6", "--to", "pgn").refusal
    assert cli("othello", "convert", "f5d6", "f5f6.pgn").status == 0
    build = ("othello", "book", "build", "f5", "--depth", 0, "--book")
    assert "does not change" in cli(*build, "builtin").refusal
    assert cli(*build, "./builtin").status == 0


def test_a_page_replaces_only_one_of_ours(cli):
    Path("index.html").write_text(mine := "<!doctype html><html><p>My club</p></html>")
    for command in (["review", "f5", *QUICK], ["match", "random", "random", "--games", 2]):
        assert "not a page by" in cli("othello", *command, "--html", "index.html").refusal
        assert cli("othello", *command, "--html", "ours.html").status == 0
    assert Path("index.html").read_text() == mine


def test_two_outputs_never_share_a_file(cli):
    both = cli("othello", "review", "f5", "--out", "x.pgn", "--html", "./x.pgn")
    assert "--out and --html must name different files" in both.refusal


@pytest.mark.parametrize(
    "command",
    [
        ["convert", "--to", "transcript"],
        ["convert", "--skip-bad"],
        ["games", "--player", "ann"],
        ["review", "--game", 1],
    ],
)
def test_an_input_is_replaced_only_by_all_that_it_held(cli, command):
    Path("own.pgn").write_text(text := '[Black "Ann"]\n1. f5 *\n\n[Black "Bo"]\n1. f5 d6 *\n')
    assert (
        "also an input" in cli("othello", *command, "own.pgn", "--out=own.pgn", "--force").refusal
    )
    assert Path("own.pgn").read_text() == text
    assert cli("othello", "convert", "own.pgn", "--out=own.pgn", "--force").status == 0


def test_a_players_moves_are_counted_apart_from_the_opponents(cli):
    pairings = [("Ann", "Bo", "f5d6"), ("Bo", "Ann", "f5f6"), ("Ann", "Cy", "f5d6")]
    games = [othello.Game(m, headers={"Black": b, "White": w}) for b, w, m in pairings]
    othello.write_games(games, "club.pgn")
    command = ("othello", "games", "club.pgn", "--position", "f5", "--player", "ann")
    found = cli(*command, "--json").json
    counts = [[(m["move"], m["games"]) for m in found[key]] for key in ("moves", "opponent_moves")]
    assert counts == [[("f6", 1)], [("d6", 2)]]
    own, others = cli(*command).out.split("Moves by the opponents of ann:")
    assert ("f6" in own, "d6" in own, "d6" in others) == (True, False, True)
    assert [str(each.move) for each in othello.count_moves(games, "f5", player="ann")] == ["f6"]
    assert [each.games for each in othello.count_moves(games, "f5", opponent="ann")] == [2]


def test_a_bad_game_does_not_hide_the_next_from_analyze(cli):
    analyze = ("othello", "analyze", "games.pgn", "--depth", 1, "--json", "--game")
    assert cli(*analyze, 3).json["board"] == othello.Board.from_moves("f5d6").to_text()
    refused = cli(*analyze, 2)
    assert "a1 is illegal" in refused.err
    assert "game 2 of the input is a bad one" in refused.err


def test_two_converts_to_one_new_name_do_not_overwrite_each_other(cli, flipstakes_command):
    command = [*flipstakes_command, "othello", "convert", "-", "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as first:
        while not list(Path().glob(".flipstakes-*.tmp")):
            assert first.poll() is None
            time.sleep(0.02)
        assert "another command is writing" in cli("othello", "convert", "c4", "out.txt").err
        Path("out.txt").write_text("from another program")
        assert b"--force" in first.communicate(b"f5d6")[1]
    assert Path("out.txt").read_text() == "from another program"
    assert not list(Path().glob(".*"))


def test_a_save_is_a_format_and_play_keeps_the_names(cli):
    humans = ("--black", "human", "--white", "human", "--save", "save.json")
    played = cli("othello", "play", "games.pgn", "--game", 1, "--move", 9, *humans, stdin="c5\n")
    assert "White (O): Bo." in played.out
    (game,) = othello.read_games("save.json")
    assert (game.transcript(), game.headers["White"]) == (WIPE_OUT, "Bo")
    assert "vs Bo. Black won 64-0" in cli("othello", "review", "save.json", *QUICK).out
    assert cli("othello", "book", "build", "save.json", "--depth", 0, "--json").json["added"] == 1
    frozen = Path(__file__).parents[1] / "samples" / "othello-game-v1.json"
    assert cli("othello", "convert", frozen).out.strip() == json.loads(frozen.read_text())["moves"]


def test_a_line_of_a_problem_file_is_a_puzzle_for_the_side_to_move(cli):
    boards = [othello.Board(), othello.Board.from_moves("f5")]
    Path("two.obf").write_text("".join(f"{board.to_text()}; +0;\n" for board in boards))
    assert "White (O): You." in cli("othello", "play", "two.obf", "--game", 2).out
    assert "--game" in cli("othello", "play", "two.obf").refusal


def test_a_save_that_is_being_played_is_refused_to_a_second_play(cli, flipstakes_command):
    command = [*flipstakes_command, "othello", "play", "--white=human", "--black=human"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, "--save=save.json"], 1, text=True, **pipes) as first:
        print("f5", file=first.stdin)
        next(line for line in first.stdout if "played f5" in line)
        second = cli("othello", "play", "--resume", "save.json", stdin="f6\n")
        assert "open in another command" in second.refusal
        first.communicate("d6\n")
    assert cli("othello", "play", "--resume", "save.json", stdin="c3\n").status == 0
    assert cli("othello", "convert", "save.json").out == "f5d6c3\n"


def test_analyze_takes_the_numbers_that_a_review_shows(cli):
    Path("two.txt").write_text("f5d6\nf5f6d3g5h5h4f7h6c5\n")
    (game,) = cli("othello", "review", "two.txt", "--game", 2, *QUICK, "--json").json["games"]
    analyze = ("othello", "analyze", "two.txt", "--depth", 1, "--json")
    for move in game["moves"]:
        if move["move"] != "pass":
            found = cli(*analyze, "--game", 2, "--move", move["number"]).json
            assert found["board"] == move["board"]
    assert "choose one with --game" in cli(*analyze, "--move", 1).refusal
    assert "--move must be from 1 to 3" in cli(*analyze, "--game", 1, "--move", 4).refusal


def test_book_build_and_show(cli):
    assert "book.sqlite: No such file" in cli("othello", "book", "show").refusal
    build = ("othello", "book", "build", "games.pgn", "--skip-bad", "--depth", 1)
    assert cli(*build).out == "Added 2 games. book.sqlite holds 2 games.\n"
    assert cli(*build, "--json").json == {"added": 0, "repeated": 2, "skipped": 1, "games": 2}
    (move,) = cli("othello", "book", "show", "F5", "--json").json["moves"]
    assert (move["move"], move["games"], move["losses"]) == ("d6", 2, 1)
    assert "no move here" in cli("othello", "book", "show", "f5f4").out
    assert "build" in cli("othello", "book").out


def test_book_grow_takes_a_file_of_openings(cli):
    Path("short.txt").write_text("f5d6c3\nf5f6e6\n")
    grow = ("othello", "book", "grow", "short.txt", "--positions", 2, "--depth", 1)
    printed = cli(*grow, "--disc-cost", 16).out
    assert printed == "Added 2 positions. book.sqlite holds 2 positions.\n"
    for line in ("f5d6c3", "f5f6e6"):
        assert len(cli("othello", "book", "show", line, "--json").json["moves"]) == 1
    Path("short.txt").write_text("f5d6c3\nf5a1\n")
    assert "short.txt" in cli(*grow).refusal


@pytest.mark.parametrize("name", ["review.html", "review.txt", "review"])
def test_a_review_names_only_the_formats_that_it_writes(cli, name):
    refusal = cli("othello", "review", "f5d6", *QUICK, "--out", name).refusal
    assert ".pgn, .ggf or .sgf" in refusal
    assert "--html" in refusal
