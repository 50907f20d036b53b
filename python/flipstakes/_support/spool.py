"""A list that waits in a temporary file, so that memory does not grow with it."""

import pickle
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")

_ITEMS_A_CHUNK = 64
_BYTES_IN_MEMORY = 1 << 20


class Spool(Generic[T]):
    """It can be appended to, and read any number of times, also side by side."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._size = self._chunks = 0
        self._latest: list[T] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._latest) == _ITEMS_A_CHUNK:
            self._file.seek(self._size)
            written = self._file.write(pickle.dumps(self._latest))
            # One statement, so that Ctrl-C leaves the chunk in exactly one of the two places.
            self._size, self._chunks, self._latest = self._size + written, self._chunks + 1, []
        self._latest.append(item)

    def __len__(self) -> int:
        return self._chunks * _ITEMS_A_CHUNK + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        place = 0
        for _ in range(self._chunks):
            self._file.seek(place)
            chunk, place = pickle.load(self._file), self._file.tell()
            yield from chunk
        yield from self._latest

    def __del__(self) -> None:
        self._file.close()
