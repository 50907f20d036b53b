"""The result files of our own matches."""

from collections.abc import Iterator

from flipstakes._matchfile.reader import Reader
from flipstakes._matchfile.records import FORMAT, GameRecord, Setup
from flipstakes._support.files import naming
from flipstakes.othello._formats import transcript
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game


def recognises(source: Source) -> bool:
    return source.head_text.startswith("{") and f'"{FORMAT}"' in source.head_text


def read(source: Source) -> Iterator[Game]:
    reader = Reader(source.stream)
    if reader.setup.game != "othello" or reader.setup.table_size != 2:
        raise ValueError(f"it holds a match of {reader.setup.game!r}, not of Othello")
    for record in reader:
        with naming(f"game {record.number}"):
            game = transcript.parse(f"{record.opening} {record.moves}")
        game.headers = _headers(record, reader.setup)
        yield game


def _headers(record: GameRecord, setup: Setup) -> dict[str, str]:
    black, white = (setup.names[player] for player in record.seats)
    lead = record.scores[0] if record.scores else 64 * round(record.points[0] - record.points[1])
    return {
        "Round": str(record.number),
        "Black": black,
        "White": white,
        "Result": f"{32 + lead // 2}-{32 - lead // 2}",
        "Opening": record.opening,
        "Termination": record.reason,
    }
