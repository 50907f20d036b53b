"""An evaluation made of weights, which users set by hand or fit to scores."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core.othello import Board, Linear, parse_moves
from flipstakes._support.arguments import (
    MAX_JOBS,
    check_callback,
    instance,
    whole_number,
    wrong_type,
)
from flipstakes._support.arrays import Array, check_shape
from flipstakes._support.files import StrPath, atomic_writer, error_context
from flipstakes._support.text import shorten
from flipstakes.othello._layout import flat_positions
from flipstakes.othello._vocabulary import PASS, Move

FORMAT, VERSION = "flipstakes-othello-evaluation", 1

_TERMS = ("squares", "mobility", "frontier", "stable")
_MOST_STAGES, _MOST_PATTERNS, _MOST_WEIGHTS = 60, 256, 1 << 25
_LARGEST_WEIGHT = 1e100  # No sum of them can overflow.


class Evaluation:
    """A sum of weights, for the side to move. It never changes: `fit` returns a new one.

    Call it with a board for that board's score. Each of the first four terms counts the mover's
    share less its opponent's. A term that is left out costs no time, and is not fitted; give 0 to
    fit it from nothing.

    Args:
        squares: What a disc is worth on each square: 64 numbers from a1, 8 rows of 8, or one.
        mobility: The weight of each legal move.
        frontier: The weight of each disc that touches an empty square.
        stable: The weight of each disc that can never be flipped.
        patterns: Texts such as `"a1 b1 c1"`, of up to ten squares. Each has a weight for every way
            to fill it, which its images under the board's symmetries share. A mapping gives those
            weights: the index is in base 3, with the first square lowest; 0 is empty, 1 the mover
            and 2 its opponent.
        stages: Cuts the game's 60 moves into equal parts with weights of their own. Each term may
            then have a first axis of that length.

    Example:
        >>> from flipstakes import othello
        >>> discs = othello.Evaluation(squares=1)
        >>> discs(othello.Board.from_moves("f5"))  # White has one disc, and Black four.
        -3.0
    """

    __module__ = "flipstakes.othello"
    __slots__ = ("_is_fitted", "_native", "_patterns", "_terms", "_weights")

    def __init__(
        self,
        squares: ArrayLike | None = None,
        *,
        mobility: ArrayLike | None = None,
        frontier: ArrayLike | None = None,
        stable: ArrayLike | None = None,
        patterns: Iterable[str] | Mapping[str, ArrayLike] = (),
        stages: int = 1,
    ) -> None:
        stages = whole_number("stages", stages, 1, _MOST_STAGES)
        if isinstance(patterns, str) or not isinstance(patterns, Iterable):
            raise wrong_type("patterns", 'a list such as ["a1 b1 c1"]', patterns)
        tables = patterns if isinstance(patterns, Mapping) else dict.fromkeys(patterns, 0.0)
        shapes = _shapes(list(tables), stages)
        given = dict(zip(_TERMS, (squares, mobility, frontier, stable), strict=True))
        terms = [name for name, value in given.items() if value is not None]
        if not terms and not shapes:
            raise ValueError("give squares, mobility, frontier, stable or patterns")
        columns = [
            _by_stage(name, 0.0 if value is None else value, stages, 64 if name == "squares" else 1)
            for name, value in given.items()
        ]
        for (text, table), shape in zip(tables.items(), shapes, strict=True):
            columns.append(_by_stage(f"the pattern {text!r}", table, stages, 3 ** len(shape)))
        self.__setstate__((terms, shapes, np.hstack(columns), False))

    def __call__(self, board: Board) -> float:
        """The score of `board` with no search."""
        return self._native.evaluate(instance("board", board, Board))

    @property
    def stages(self) -> int:
        """How many parts of the game have weights of their own."""
        return len(self._weights)

    @property
    def is_fitted(self) -> bool:
        """Whether it came from `fit`, so that its scores are in discs."""
        return self._is_fitted

    @property
    def weights(self) -> dict[str, Array]:
        """Each term's and each pattern's weights, by its name, with the stages as first axis."""
        ends = np.cumsum([64, 1, 1, 1, *(3 ** len(shape) for shape in self._patterns)])
        squares, *rest = np.split(self._weights, ends[:-1], axis=1)
        parts = [squares.reshape(-1, 8, 8), *(each[:, 0] for each in rest[:3])]
        named = dict(zip(_TERMS, parts, strict=True))
        terms = {name: named[name] for name in self._terms}
        return terms | dict(zip(map(_text, self._patterns), rest[3:], strict=True))

    def fit(
        self,
        positions: ArrayLike,
        scores: ArrayLike,
        *,
        steps: int = 100,
        jobs: int | None = None,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> Self:
        """A new evaluation with the same terms, whose weights are fitted by least squares.

        Args:
            positions: (n, 2) uint64, as in `othello.batch`.
            scores: (n,): what each is worth to its side to move, in discs.
            steps: Each reads all the positions once.
            jobs: How many threads work, by default one for each core.
            on_progress: Gets the steps done and the steps in all.
        """
        from flipstakes._support.pool import usable_cores

        pairs, targets = flat_positions(positions), _numbers("scores", scores)
        check_shape("scores", targets, (len(pairs) // 2,))
        if (outside := np.flatnonzero(abs(targets).round(3) > 64)).size:
            found = f"scores[{outside[0]}] is {targets[outside[0]]:g}"
            raise ValueError(f"scores must be in discs, from -64 to 64, but {found}")
        steps = whole_number("steps", steps, 1, 10**6)
        jobs = usable_cores() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        check_callback("on_progress", on_progress)
        weights = self._native.fit(
            pairs, targets, steps, jobs, lambda done: on_progress and on_progress(done, steps)
        )
        return self._of(self._terms, self._patterns, weights.reshape(self.stages, -1), True)

    def save(self, path: StrPath) -> None:
        """Writes a NumPy archive to `path`, whose name should end in `.npz`."""
        with atomic_writer(path) as file:
            np.savez_compressed(
                file,
                format=FORMAT,
                version=VERSION,
                terms=np.array(self._terms, np.str_),
                patterns=np.array([_text(shape) for shape in self._patterns], np.str_),
                weights=self._weights,
                is_fitted=self._is_fitted,
            )

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads what `save` wrote to `path`, and runs no code. Any other file is a `ValueError`."""
        with error_context(path):
            stored = _read_archive(path)
            if str(stored.get("format")) != FORMAT:
                raise ValueError("it is not an evaluation that Flipstakes saved")
            if (version := str(stored.get("version"))) != str(VERSION):
                raise ValueError(f"it has version {shorten(version)}; update Flipstakes to read it")
            try:
                terms = [name for name in _TERMS if name in stored["terms"]]
                weights = _numbers("weights", stored["weights"])
                stages, _ = weights.shape
                shapes = _shapes(stored["patterns"].tolist(), stages)
                return cls._of(terms, shapes, weights, bool(stored["is_fitted"]))
            except (KeyError, TypeError, ValueError) as error:
                raise ValueError(f"it is damaged: {error}") from None

    @property
    def _checksum(self) -> str:
        shape = repr((self._terms, self._patterns, self._is_fitted)).encode()
        return f"{zlib.crc32(self._weights.tobytes(), zlib.crc32(shape)):08x}"

    @classmethod
    def _of(cls, *state: Any) -> Self:
        made = cls.__new__(cls)
        made.__setstate__(state)
        return made

    def __getstate__(self) -> tuple[Any, ...]:
        return self._terms, self._patterns, self._weights, self._is_fitted

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._terms: list[str] = state[0]
        self._patterns: list[bytes] = state[1]
        self._is_fitted: bool = state[3]
        present = [name in self._terms for name in _TERMS]
        self._native = Linear(present, self._patterns, state[2].reshape(-1), self._is_fitted)
        # The native half has made the weights of each symmetric pattern agree.
        self._weights: Array = self._native.weights().reshape(state[2].shape)
        self._weights.flags.writeable = False

    def __repr__(self) -> str:
        parts = [*self._terms, f"{len(self._patterns)} patterns", f"{self.stages} stages"]
        return f"<Evaluation: {', '.join(parts + ['fitted'] * self._is_fitted)}>"


def _shapes(texts: list[str], stages: int) -> list[bytes]:
    """Each pattern's squares."""
    if len(texts) > _MOST_PATTERNS:
        raise ValueError(f"there are more than the limit of {_MOST_PATTERNS} patterns")
    shapes = []
    for text in texts:
        with error_context(f"the pattern {shorten(instance('a pattern', text, str))!r}"):
            shapes.append(shape := parse_moves(text))
            if PASS in shape or not 1 <= len(set(shape)) == len(shape) <= Linear.MOST_SQUARES:
                raise ValueError(f"it must have from 1 to {Linear.MOST_SQUARES} different squares")
    if (count := stages * sum(3 ** len(shape) for shape in shapes)) > _MOST_WEIGHTS:
        raise ValueError(f"the patterns have {count:,} weights, and the limit is {_MOST_WEIGHTS:,}")
    return shapes


def _text(shape: bytes) -> str:
    return " ".join(str(Move(square)) for square in shape)


def _numbers(name: str, given: ArrayLike) -> Array:
    try:
        array = np.asarray(given)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be numbers, not {shorten(repr(given))}")
    array = np.require(array, np.float64, ["C", "A"])
    if (bad := np.flatnonzero(~(abs(array) <= _LARGEST_WEIGHT))).size:
        raise ValueError(f"{name} must be finite, but number {bad[0]} is {array.flat[bad[0]]}")
    return array


def _by_stage(name: str, given: ArrayLike, stages: int, size: int) -> Array:
    array = _numbers(name, given)
    once: list[tuple[int, ...]] = [(64,), (8, 8)] if size == 64 else [(size,) if size > 1 else ()]
    allowed = once + [(stages, *shape) for shape in once]
    if array.ndim and array.shape not in allowed:
        wanted = " or ".join(str(shape) if shape else "of one number" for shape in allowed)
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}")
    return np.broadcast_to(array.reshape(-1, size) if array.ndim else array, (stages, size))


def _read_archive(path: StrPath) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > 9 * _MOST_WEIGHTS:
                raise ValueError(f"it holds more than the limit of {_MOST_WEIGHTS:,} weights")
        with np.load(path, allow_pickle=False) as stored:
            return dict(stored)
    except (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, NotImplementedError):
        raise ValueError("it is damaged, or not an evaluation that Flipstakes saved") from None
