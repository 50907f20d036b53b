import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from flipstakes import longshot, othello

SAMPLES = Path(__file__).parents[1] / "samples"
PEOPLE = ("--black", "human", "--white", "human")


def saved(folder):
    (path,) = folder.glob("*/*.json")
    return path


def test_a_whole_game_of_othello(cli, saves, game_with_passes):
    asides = ["a1", "nonsense", "rules", "board", "discs", "hint", "scores", "D3", "undo", "redo"]
    typed = "\r\n".join([*asides, "undo", *game_with_passes])
    done = cli("othello", "play", *PEOPLE, "--time", 0.01, stdin=typed)
    board = othello.Game(game_with_passes).board
    for said in ("a1 is illegal", "Black, 2: e4, d5.", "Try ", "had no move and passed"):
        assert said in done.out
    assert f"{board.winner()} wins, by {max(board.discs())} discs" in done.out
    assert (done.status, "Discs given away" in done.out, done.out.isascii()) == (0, True, True)
    assert json.loads(saved(saves).read_text())["moves"] == "".join(game_with_passes)


def test_a_program_follows_undo_and_is_never_started_by_a_file(cli):
    program = f"gtp='{sys.executable} -m flipstakes othello engine --depth 1' name=other"
    done = cli("othello", "play", "--white", program, stdin="f5\nundo\nd3\n")
    assert (done.status, done.out.count("other played")) == (0, 2), done.err
    assert "name it again with --white" in cli("othello", "play", "--resume").refusal
    assert "White (O): random" in cli("othello", "play", "--resume", "--white", "random").out


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ("", "Black (X): You. White (O): Level 2."),
        ("--white human --level 1", "Black (X): Level 1. White (O): You."),
        ("--white greedy --opening", "Black (X): You. White (O): greedy."),
    ],
)
def test_who_plays_which_side(cli, options, sides):
    assert sides in cli("othello", "play", *options.split()).out


def test_othello_goes_on_from_text_or_a_file(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text("f5d6c3\n", "utf-16")
    for given in ("1. F5 d6 2. C3", path):
        assert str(othello.Board.from_moves("f5d6c3")) in cli("othello", "play", given).out
    path.write_text("f5d6\nf5f6\n")
    assert "choose one with --game" in cli("othello", "play", path).refusal


def test_a_whole_game_of_long_shot(cli, saves):
    game, bot = longshot.Game(2, seed=5), longshot.Bot("random", seed=1)
    typed = ["roll 1 move 1", "", "z", "bet 9 on 1", "w 2", "back", "back", "h", "undo"]
    typed += ["track", "market", "sheets", "log", "advice", "rules", "help"]
    game.roll()
    while not game.is_over():
        typed.append("" if game.needs_roll() else str(bot(game)).upper())
        game.apply(typed[-1]) if typed[-1] else game.roll()
    options = ("--seed", 5, "--time", 0.01)
    done = cli("longshot", "play", "Ann", "Bob", *options, stdin="\n".join(typed))
    assert (done.status, done.out.isascii()) == (0, True)
    for said in ("only with --table", "is not a choice", "takes a wild", "Undone.", "Wins "):
        assert said in done.out
    assert done.out.endswith(f"with ${game.scores()[game.winners()[0]].total}.\n")
    assert longshot.Game.load(saved(saves)) == game


def test_a_person_alone_gets_a_rival(cli):
    assert "with Ann, Master." in cli("longshot", "play", "Ann").out


def test_a_race_under_way_is_typed_in(cli, saves):
    typed = [
        "star, Laundry Day",
        "Ann a1",
        "Ann: bonus cash",
        "Ann: A1 b1 c1 d1, $3 on 1, 2 on 7; cash $9 horses 1 helmets 2, 5 3 on 7 wilds 1 "
        "bonus back two",
        "Bob: jersey 5",
        "",
        *["yes", "3,16 5 1 0 0 2 0", "1:4 5:2,7", "2", "bob"],
        *["3 2", "b2"],
    ]
    done = cli("longshot", "play", "--table", stdin="\n".join(typed))
    assert "begins with a name and a colon" in done.out
    assert "Ann: bonuses_used: counts 1" in done.out
    game = longshot.Game.load(saved(saves))
    assert game.seats[0] == longshot.Seat(
        cash=9,
        bets={1: 3, 7: 5},
        concessions=("a1", "b1", "c1", "d1"),
        helmets=(2, 5),
        horses=(1,),
        wilds_used=1,
        bonuses_used={"back_two": 1},
    )
    assert (game.race.marks, game.race.finished) == ({1: (4,), 5: (2, 7)}, (2,))
    assert (game.cards[4].name, game.history) == ("Laundry Day", ["roll 3 move 2", "bet 2 on 3"])
    assert "Undone. Bob: bet $2" in cli("longshot", "play", "--resume", stdin="undo").out
    assert "Redone.\nBob: bet $2" in cli("longshot", "play", "--resume", stdin="redo").out


def test_a_table_is_set_up_as_its_example_shows(cli):
    typed = ["", "Ann: a1, $3 on 1", "b1", "5 3", "no", "help", "Ann cash 9"]
    said = cli("longshot", "play", "--table", "Ann", "Bob", stdin="\n".join(typed)).out
    assert "Long Shot, with Ann, Bob." in said
    assert "Type yes or no." in said
    assert said.count("Enter what the horse die shows") == 1
    assert said.count("Type correct to change any value.") == 3
    assert "Player 2" not in cli("longshot", "play", "--table", stdin="\nquit\n").out


def test_a_table_file_starts_a_game(cli):
    done = cli("longshot", "play", "--table", "--from", SAMPLES / "longshot-table-v1.toml", "Ann")
    assert "with Ann, Player 2" in done.out


def test_first_release_saves_still_open(cli, tmp_path):
    def resumed(game, sample, typed):
        return cli(game, "play", "--resume", shutil.copy(SAMPLES / sample, tmp_path), stdin=typed)

    said = resumed("othello", "othello-game-v1.json", "discs").out
    assert "White (O): Level 3." in said
    assert "Black, 3: e4, e5, f5." in said
    said = resumed("longshot", "longshot-play-v1.json", "sheets\n5 3").out
    assert "Ann: $9. Bets: $3 on 1, $3 on 5." in said
    assert "Bob: roll horse 5, move 3." in said
    assert resumed("longshot", "longshot-game-v1.json", "").status == 0


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        ("othello", '"version": 1', '"version": 3', "reads versions 1 to 2, not 3"),
        ("othello", "f5d6", "f5a1", "moves: "),
        ("othello", '"human"', "3", "got `int` - at `$.black`"),
        ("othello", "othello-game", "longshot-game", "not a saved game of Othello"),
        ("othello", "}", "", "not a saved game"),
        ("longshot", '{"version": 1', '{"version": 3', "play: version"),
        ("longshot", '"bot": null', '"bot": "py=other.py:f"', "runs a program"),
        ("longshot", '{"name": "Ann", "bot": null}, ', "", "has 2 seats, not 1"),
    ],
)
def test_a_bad_save_is_refused_and_left_alone(cli, tmp_path, game, old, new, cause):
    sample = SAMPLES / ("othello-game-v1.json" if game == "othello" else "longshot-play-v1.json")
    (path := tmp_path / "game.json").write_text(text := sample.read_text().replace(old, new))
    assert cause in cli(game, "play", "--resume", "--save", path).refusal
    assert path.read_text() == text


@pytest.mark.parametrize("game", ["othello", "longshot"])
def test_no_game_is_overwritten_or_made_up(cli, tmp_path, game):
    (path := tmp_path / "game.json").write_text("mine")
    assert "add --resume" in cli(game, "play", "--save", path).refusal
    assert "no game to resume" in cli(game, "play", "--resume").refusal
    assert "is for a new game" in cli(game, "play", "--resume", "--seed", 0).refusal


def test_play_goes_on_when_saving_fails_and_leaves_a_copy(cli, saves, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    saves.write_text("a file, where the folder should be")
    done = cli("othello", "play", *PEOPLE, stdin="f5\nd6")
    assert (done.out.count("Not saved"), "White played d6" in done.out) == (2, True)
    (copy,) = tmp_path.glob("*.json")
    assert f"A copy is in {copy}" in done.err
    assert next(othello.read_games(copy)).transcript() == "f5d6"


def test_a_game_that_can_be_written_nowhere_is_printed(cli, saves, monkeypatch):
    saves.write_text("a file, where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(saves))
    said = cli("othello", "play", *PEOPLE, stdin="f5\nd6").err
    assert json.loads(said[said.index("\n{") :])["moves"] == "f5d6"


def test_a_position_from_a_file_meets_the_best_defence(cli, tmp_path, game_with_passes):
    board = othello.Board.from_moves("".join(game_with_passes[:44]))
    *_, worst = othello.Engine().analyze(board, depth=64)
    (path := tmp_path / "endgame.txt").write_text(board.to_text())
    cli("othello", "play", path, "--save", tmp_path / "game.json", stdin=f"{worst.move}\n")
    game = next(othello.read_games(tmp_path / "game.json"))
    assert (game.headers["White"], game.board.turn) == ("level=10", board.turn)
    assert othello.Engine().solve(game.board).score == worst.score
    assert "White (O): Level 3." in cli("othello", "play", path, "--level", 3).out
