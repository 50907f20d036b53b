"""Damages a sample of each format at random. FLIPSTAKES_FUZZ_CASES makes the run longer."""

import io
import json
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from flipstakes import othello

CASES = int(os.environ.get("FLIPSTAKES_FUZZ_CASES", "300"))
HEADERS = {"Black": "André", "Date": "2024.01.02", "Result": "20-44", "Komi": "0.5"}
GAMES = [
    othello.Game("f5f6d3g5h5h4f7h6c5", headers=HEADERS),
    othello.Game("e6f4e3f6g5d6e7f5c5"),
    othello.Game("d6c3", othello.Board.from_moves("f5")),
]
QUEST = {"players": [{"name": "A", "oldR": 1.5}], "position": {"moves": [{"m": "f5", "s": "x"}]}}
TYPED = {
    "quest": json.dumps({"args": [QUEST]}).encode(),
    "csv": b'Black,Moves,Result\n"A, b",f5d6c3,1-0\nC,1. f5 f6,\n',
    "diagram": f"{GAMES[2].start}\nd6".encode(),
    "pasted": b"Title\n1. F5 f4\n2. F3 g4 34-30\n\nf5d6  A name\n",
    "match": (Path(__file__).parents[2] / "samples" / "othello-match-v1.jsonl").read_bytes(),
}
SPLINTERS = [
    *(bytes([each]) for each in b'()[]{};:,."\\/-\n\r\t \0\xff09'),
    *(word.encode() for word in ("pass", "1e999", "NaN", "null", "9" * 50, "٣", "²", "\u2028")),
]


def sample(format):
    if format in TYPED:
        return TYPED[format]
    out = io.BytesIO()
    othello.write_games(GAMES, out, format=format, on_error=lambda _: None)
    return out.getvalue()


def damaged(content, rng):
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randint(0, len(content)), rng.randint(0, len(content))
        patch = rng.choice([b"", rng.choice(SPLINTERS), rng.randbytes(1), content[other:][:20]])
        patch *= rng.choice([1, 1, 1, 2, 300])
        content = content[:at] + patch + content[at + rng.choice([0, 1, 1, 5, 60]) :]
    return content


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", ["transcript", "pgn", "ggf", "sgf", "obf", "wthor", *TYPED])
def test_damaged_files_give_games_that_can_be_written_or_value_errors(format):
    clean, rng = sample(format), random.Random(format)
    assert list(othello.read_games(io.BytesIO(clean)))
    for _ in range(CASES):
        content, games = damaged(clean, rng), []
        with suppress(ValueError):
            list(othello.read_problems(io.BytesIO(content)))
        with suppress(ValueError):
            games.extend(othello.read_games(io.BytesIO(content), on_error=lambda _: None))
        out = io.BytesIO()
        othello.write_games(games, out, format=rng.choice(["transcript", "pgn", "ggf", "sgf"]))
        back = othello.read_games(io.BytesIO(out.getvalue()))
        assert [(g.start, g.moves) for g in back] == [(g.start, g.moves) for g in games], content
