import io
import random
import struct
from contextlib import suppress

import pytest

from flipstakes import othello

WIPE_OUT = bytes([65, 46, 35, 66, 57, 64, 75, 56, 53])  # e6 f4 e3 f6 g5 d6 e7 f5 c5


def database(*games, size=8):
    header = bytes([20, 24, 1, 2]) + struct.pack("<IHHBBBx", len(games), 0, 2023, size, 0, 24)
    return header + b"".join(struct.pack("<HHHBB60s", 0, 1, 7, 64, 64, game) for game in games)


def test_every_real_game_replays_to_its_stored_score(data):
    games = finished = passes = 0
    for path in sorted((data / "wthor").glob("*.wtb")):
        in_file = list(othello.read_games(path))
        assert len(in_file) == (path.stat().st_size - 16) // 68
        for game in in_file:
            if game.board.is_over():
                finished += 1
                assert game.headers["Result"].startswith(f"{32 + game.board.final_score() // 2}-")
            passes += othello.PASS in game.moves
        games += len(in_file)
    assert games > finished > 0.99 * games
    assert passes > games / 2 > 60_000


def test_a_header_without_size_or_depth(data):
    (game,) = othello.read_games(data / "wthor_older" / "nboard_test.WTB")
    assert game.transcript().startswith("f5f4e3")


def test_names_come_from_beside_the_games_as_far_as_they_go(tmp_path):
    (tmp_path / "games.wtb").write_bytes(database(WIPE_OUT))
    (tmp_path / "wthor.JOU").write_bytes(bytes(16) + struct.pack("20s20s", b"???", b"Andr\xe9"))
    (game,) = othello.read_games(tmp_path / "games.wtb")
    assert game.transcript() == "e6f4e3f6g5d6e7f5c5"
    assert [game.headers[key] for key in ("Black", "White", "Date")] == ["André", "#7", "2023"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (database(WIPE_OUT)[:9], "cut off in its WTHOR header"),
        (database(WIPE_OUT, WIPE_OUT)[:-1], "cut off in game 2 of 2"),
        (database(WIPE_OUT) * 2, "more follows the 1 games"),
        (database(WIPE_OUT, bytes([56, 11])), "game 2: move 2.*a1"),
        (database(bytes([56, 0, 64])), "game 1: move 2 has the code 0"),
        (database(WIPE_OUT, size=10), "size is 10"),
    ],
)
def test_damage_is_named_with_its_place(content, cause):
    with pytest.raises(ValueError, match=cause):
        list(othello.read_games(io.BytesIO(content)))


def test_the_batch_replay_agrees_with_the_plain_one_on_good_and_bad_games():
    rng, records, expected = random.Random(1), [], []
    for _ in range(400):
        board, squares = othello.Board(), []
        while moves := board.legal_moves():
            board = board.play(move := rng.choice(moves))
            squares += [move] * (move != othello.PASS)
        if rng.random() < 0.5:
            squares[rng.randrange(-3, 0)] = rng.choice([*squares[-3:], rng.randrange(64)])
        records.append(bytes(10 * (at // 8) + at % 8 + 11 for at in squares))
        with suppress(ValueError):
            expected.append(othello.Game(squares))
    errors = []
    games = list(othello.read_games(io.BytesIO(database(*records)), on_error=errors.append))
    assert [(g.moves, g.board) for g in games] == [(g.moves, g.board) for g in expected]
    assert len(errors) == 400 - len(expected) > 50
