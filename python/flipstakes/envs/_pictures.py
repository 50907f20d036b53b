"""Draws both games as arrays of pixels, for the render mode `rgb_array`."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
_Color = tuple[int, int, int]

_SIDE = 32
_GREEN, _SAND, _CLAY = (30, 110, 66), (226, 205, 160), (196, 160, 110)
_BLACK, _WHITE = (20, 20, 20), (245, 245, 245)
_HORSES = [
    (200, 40, 40),
    (240, 140, 20),
    (235, 205, 40),
    (40, 150, 70),
    (40, 110, 210),
    (130, 70, 180),
    (235, 130, 180),
    _BLACK,
]


def board_picture(black: int, white: int) -> Picture:
    discs = [_BLACK if black >> at & 1 else _WHITE if white >> at & 1 else None for at in range(64)]
    return _grid([[_cell(_GREEN, disc) for disc in discs[at : at + 8]] for at in range(0, 64, 8)])


def track_picture(positions: Sequence[int], no_bet: int, finish: int) -> Picture:
    """A lane for each horse. The ground is darker past the No Bet line, and white at the finish."""
    grounds = [_SAND if at < no_bet else _CLAY for at in range(finish)] + [_WHITE]
    lanes = [
        [
            _cell(ground, horse if at == min(position, finish) else None)
            for at, ground in enumerate(grounds)
        ]
        for horse, position in zip(_HORSES, positions, strict=True)
    ]
    return _grid(lanes)


def _grid(rows: list[list[Picture]]) -> Picture:
    return np.vstack([np.hstack(row) for row in rows])


@cache
def _cell(ground: _Color, disc: _Color | None) -> Picture:
    cell = np.full((_SIDE, _SIDE, 3), np.array(ground) // 2, np.uint8)
    cell[1:-1, 1:-1] = ground
    if disc:
        offsets = np.arange(_SIDE) - (_SIDE - 1) / 2
        cell[np.hypot(offsets[:, None], offsets) < 0.4 * _SIDE] = disc
    return cell
