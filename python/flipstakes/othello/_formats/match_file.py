"""The result files of our own matches."""

from collections.abc import Iterator
from functools import partial

from flipstakes._matchfile import FORMAT, GameRecord, Reader, Setup
from flipstakes.othello._formats import headers, transcript
from flipstakes.othello._formats.entries import Entry, placed
from flipstakes.othello._formats.source import Source
from flipstakes.othello._notes import NO_NOTE, Note, number_in
from flipstakes.othello._vocabulary import PASS


def recognises(source: Source) -> bool:
    return source.head_text.lstrip().startswith("{") and f'"{FORMAT}"' in source.head_text


def read(source: Source) -> Iterator[Entry]:
    reader = Reader(source.text())
    if reader.setup.game != "othello" or reader.setup.table_size != 2:
        raise ValueError(f"it holds a match of {reader.setup.game!r}, not of Othello")
    for record in reader:
        try:
            game = transcript.parse(f"{record.opening} {record.moves}")
        except ValueError as error:
            yield placed(f"game {record.number + 1}", error)
        else:
            game.headers = _headers(record, reader.setup)
            game._notes = partial(_notes, record, game._moves)
            yield game


def _notes(record: GameRecord, moves: bytes) -> list[Note]:
    """The record has times and scores for the squares played after the opening."""
    notes = [NO_NOTE] * len(moves)
    places = [at for at, move in enumerate(moves) if move != PASS]
    scores = record.evaluations or [None] * len(record.times_us)
    for at, score, time in zip(places[::-1], scores[::-1], record.times_us[::-1], strict=False):
        notes[at] = Note("", number_in(str(score)), time / 1e6)
    return notes


def _headers(record: GameRecord, setup: Setup) -> dict[str, str]:
    black, white = (setup.names[player] for player in record.seats)
    lead = record.scores[0] if record.scores else 64 * round(record.points[0] - record.points[1])
    return {
        "Round": str(record.number + 1),
        "Black": black,
        "White": white,
        "Result": headers.result_of(lead),
        "Opening": record.opening,
        "Termination": record.reason,
    }
