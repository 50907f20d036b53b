"""The checkpoint: a log of a solve's answers, which resumes whenever the process dies."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, TypeAlias, TypedDict
from zlib import crc32

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes._support import saves
from flipstakes._support.files import StrPath, error_context
from flipstakes._support.journal import Journal, json_line, json_object
from flipstakes._support.text import shorten
from flipstakes.othello._vocabulary import Move

Job: TypeAlias = tuple[bytes, int, int, bytes]
"""The path from the root, the two ends of the window, and the moves to guess among, if any."""
Record: TypeAlias = Callable[[Job, SearchResult], None]

_FORMAT, _VERSION = "flipstakes-othello-proof", 1
_MAX_LINE = 4096


class _Header(TypedDict):
    board: str


class _Entry(TypedDict):
    path: str
    window: tuple[int, int]
    candidates: str
    bounds: tuple[int, int]
    score: float
    line: str
    nodes: int


@contextmanager
def opened(path: StrPath, board: Board, replay: Record) -> Iterator[Record]:
    """Passes each stored answer to `replay`, then gives the function that appends another."""
    if Path(path).exists() and not Path(path).is_file():
        raise ValueError(f"{os.fspath(path)} cannot be a checkpoint: it is not a file")
    header = json_line({"format": _FORMAT, "version": _VERSION, "board": board.to_text()})
    with closing(Journal(path, "solve")) as journal:
        if not journal.begin(header):
            with error_context(path), journal.path.open("rb") as stored:
                is_torn = _read(stored, board, replay)
            if is_torn:
                journal.cut_last_line(_MAX_LINE)
            journal.end_last_line()
        yield lambda job, answer: journal.append(_entry_line(job, answer))


def _read(file: IO[bytes], board: Board, replay: Record) -> bool:
    """Returns whether a kill has left a part of one more line."""
    _check_header(file.readline(_MAX_LINE), board)
    for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), b""), 2):
        if len(line) < _MAX_LINE and not line.endswith(b"\n"):
            return bool(line.strip())
        if line.strip():
            with error_context(f"line {number} is damaged"):
                replay(*_read_entry(line))
    return False


def _check_header(line: bytes, board: Board) -> None:
    fields = json_object(line) or {}
    if fields.get("format") != _FORMAT:
        raise ValueError("it is not a solve's checkpoint; choose a new file")
    if (stored := saves.checked(fields, _VERSION, _Header)["board"]) != board.to_text():
        raise ValueError(
            f"it is the checkpoint of another position ({shorten(stored, 80)}); choose a new file"
        )


def _read_entry(line: bytes) -> tuple[Job, SearchResult]:
    fields = json_object(line) or {}
    # A changed digit would read well, and make a false proof.
    if fields.pop("crc", None) != crc32(json_line(fields)):
        raise ValueError("its checksum does not match")
    entry = saves.converted(fields, _Entry)
    if not all(abs(score) <= 64 for score in (*entry["window"], *entry["bounds"], entry["score"])):
        raise ValueError("it has a score beyond 64")
    job = _codes(entry["path"]), *entry["window"], _codes(entry["candidates"])
    return job, reported_result(_codes(entry["line"]), entry["score"], *entry["bounds"], 0, 0, 0)


def _entry_line(job: Job, answer: SearchResult) -> bytes:
    path, lower, upper, candidates = job
    entry = _Entry(
        path=_names(path),
        window=(lower, upper),
        candidates=_names(candidates),
        bounds=(answer.lower, answer.upper),
        score=answer.score,
        line=_names(bytes(answer.pv)),
        nodes=answer.nodes,
    )
    return json_line({**entry, "crc": crc32(json_line(entry))})


def _names(codes: bytes) -> str:
    return " ".join(str(Move(code)) for code in codes)


def _codes(names: str) -> bytes:
    return bytes(map(Move, names.split()))
