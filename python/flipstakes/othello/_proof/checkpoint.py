"""The checkpoint: a log of a solve's answers, which resumes whenever the process dies."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias, TypedDict
from zlib import crc32

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes._support import saves
from flipstakes._support.files import StrPath, blamed_on, error_context
from flipstakes._support.locks import lock
from flipstakes._support.text import shorten
from flipstakes.othello._vocabulary import Move

Job: TypeAlias = tuple[bytes, int, int, bytes]
"""The path from the root, the two ends of the window, and the moves to guess among, if any."""
Record: TypeAlias = Callable[[Job, SearchResult], None]

_FORMAT, _VERSION = "flipstakes-othello-proof", 1
_MAX_LINE = 4096
_SECONDS_BETWEEN_SYNCS = 2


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
    header = _line({"format": _FORMAT, "version": _VERSION, "board": board.to_text()})
    with Path(path).open("a+b", buffering=0) as file:
        try:
            lock(file.fileno())
        except (BlockingIOError, PermissionError):
            raise RuntimeError(f"another solve is writing to {os.fspath(path)}") from None
        with error_context(path), open(file.fileno(), "rb", closefd=False) as stored:
            stored.seek(0)
            size = _read(stored, header, board, replay)
        last_sync = time.monotonic()

        def write(data: bytes) -> None:
            nonlocal last_sync
            with blamed_on(path, path):
                while data:
                    data = data[file.write(data) :]
                if time.monotonic() - last_sync >= _SECONDS_BETWEEN_SYNCS:
                    os.fsync(file.fileno())
                    last_sync = time.monotonic()

        if size < os.fstat(file.fileno()).st_size:
            file.truncate(size)
        write(b"" if size else header)
        yield lambda job, answer: write(_entry_line(job, answer))


def _read(file: IO[bytes], header: bytes, board: Board, replay: Record) -> int:
    """The size of the file's whole lines. A kill may have left a part of one more."""
    first = file.readline(_MAX_LINE)
    if first != header and header.startswith(first):
        return 0
    _check_header(first, board)
    size = len(first)
    for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), b""), 2):
        if len(line) < _MAX_LINE and not line.endswith(b"\n"):
            break
        if line.strip():
            with error_context(f"line {number} is damaged"):
                replay(*_read_entry(line))
        size += len(line)
    return size if first.endswith(b"\n") else 0


def _check_header(line: bytes, board: Board) -> None:
    fields = _fields(line)
    if fields.get("format") != _FORMAT:
        raise ValueError("it is not a solve's checkpoint; choose a new file")
    if (stored := saves.checked(fields, _VERSION, _Header)["board"]) != board.to_text():
        raise ValueError(
            f"it is the checkpoint of another position ({shorten(stored, 80)}); choose a new file"
        )


def _read_entry(line: bytes) -> tuple[Job, SearchResult]:
    fields = _fields(line)
    # A changed digit would read well, and make a false proof.
    if fields.pop("crc", None) != crc32(_line(fields)):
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
    return _line({**entry, "crc": crc32(_line(entry))})


def _fields(line: bytes) -> dict[str, object]:
    """None at all, for a line that is no JSON object."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _line(fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _names(codes: bytes) -> str:
    return " ".join(str(Move(code)) for code in codes)


def _codes(names: str) -> bytes:
    return bytes(map(Move, names.split()))
