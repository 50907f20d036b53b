"""Reads small files, writes files whole or not at all, and names a file in its errors."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import IO, TypeAlias, TypeVar

from flipstakes._support.decoding import decoded, detected_encoding, text_pieces, warn_if_guessed

StrPath: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")

_OUR_FOOTER = re.compile(rb"<footer>Flipstakes [^<]*</footer>\s*</body>\s*</html>\s*\Z")
_PAUSES = (0.01, 0.04, 0.15, 0.3) if sys.platform == "win32" else ()


def read_text(path: StrPath, limit: int, encoding: str | None = None) -> str:
    """The text of a file of at most `limit` bytes, with a line feed for every line ending."""
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"{os.fspath(path)} is larger than the limit of {limit:,} bytes")
    if encoding is None:
        encoding = detected_encoding(data)
        warn_if_guessed(os.fspath(path), encoding, "save it as UTF-8")
    with error_context(path):
        return "".join(piece for _, piece in text_pieces(decoded([data], encoding), encoding))


@contextmanager
def error_context(place: StrPath) -> Iterator[None]:
    """Puts `place` before the message of a `ValueError` that the block raises."""
    try:
        yield
    except ValueError as error:
        if isinstance(error, UnicodeError):  # these build their message from other fields
            raise ValueError(f"{os.fspath(place)}: {error}") from None
        error.args = (f"{os.fspath(place)}: {error}",)
        raise


@contextmanager
def atomic_writer(path: StrPath) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` only when the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or /dev/stdout must not be replaced.
        with blamed_on(path, path), Path(path).open("wb") as device:
            yield device
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = target.with_name(f".flipstakes-{os.urandom(6).hex()}.tmp")
    try:
        with blamed_on(path, draft):
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            retried_while_in_use(lambda: draft.replace(target))
    finally:
        if draft.exists():
            draft.unlink()


def retried_while_in_use(use: Callable[[], T]) -> T:
    """Windows denies access to a file for as long as another program reads or removes it."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            return use()
        time.sleep(seconds)
    return use()


@contextmanager
def blamed_on(path: StrPath, written: StrPath) -> Iterator[None]:
    """An error about `written`, or about no file at all, gets the name that the user gave."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, os.fspath(written)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise


def write_text(path: StrPath, text: str) -> None:
    """Writes UTF-8, atomically."""
    with atomic_writer(path) as file:
        file.write(text.encode(errors="replace"))


def check_writable(path: StrPath) -> None:
    """Refuses, before long work begins, a path that the work's result could not be written to."""
    target = Path(path)
    if str(target).startswith("--"):
        raise ValueError(
            f"{target} looks like an option, so the name of a file is missing before it"
        )
    if target.is_dir():
        raise ValueError(f"cannot write {target}: it is a folder")
    folder = (Path(os.path.realpath(target)) if target.is_symlink() else target).parent
    if not target.exists() and not folder.is_dir():
        raise ValueError(f"cannot write {target}: there is no folder {folder}")
    # A file is replaced by a draft beside it, so its folder must be writable too.
    needed = [target, folder] if target.is_file() else [target] if target.exists() else [folder]
    if not all(os.access(each, os.W_OK) for each in needed):
        raise ValueError(f"cannot write {target}: permission denied")


def has_content(path: StrPath) -> bool:
    """Whether writing `path` would lose anything: a device or an empty file holds nothing."""
    return Path(path).is_file() and Path(path).stat().st_size > 0


def check_page_path(path: StrPath) -> None:
    """A page replaces only one of ours, as those alone can be made again."""
    check_writable(path)
    if has_content(path):
        with Path(path).open("rb") as file:
            file.seek(max(0, Path(path).stat().st_size - 200))
            if not _OUR_FOOTER.search(file.read()):
                raise ValueError(
                    f"the page would overwrite {os.fspath(path)}, which is not a page by Flipstakes"
                )


def is_same_file(first: StrPath, second: StrPath) -> bool:
    """Also for files that do not exist yet."""
    with suppress(OSError, ValueError):
        return Path(first).samefile(second)
    with suppress(OSError, ValueError):
        return len({os.path.normcase(os.path.realpath(each)) for each in (first, second)}) == 1
    return False


def check_distinct(**outputs: StrPath | None) -> None:
    """Refuses two options, named as on the command line, that would write to one place."""
    given = [(name, path) for name, path in outputs.items() if path is not None]
    for (first, path), (second, other) in combinations(given, 2):
        if is_same_file(path, other):
            raise ValueError(f"--{first} and --{second} must name different files")
