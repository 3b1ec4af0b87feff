"""Finding room on a page for one shape.

A shape is a list of runs of pixels, each (y, first x, length). The page is a table, `room`, that
says how far right the answer at a pixel holds: 5 means five free pixels, and -5 five taken ones.
So one look tests a whole run, and a failure says how far to jump.
"""

from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array, dense
from rasterlib.jit import inline, kernel


class Shape(NamedTuple):
    """The pixels that a sprite needs to itself."""

    runs: Array  # (n, 3), with the longest first
    width: int
    height: int
    area: int
    centre: float  # how far its centre of mass is below its top


def shape_of(footprint: Array, padding: int) -> Shape:
    """A mask with `padding` added below and to the right, which keeps any two that far apart."""
    mask = np.pad(footprint, (0, padding))
    for _ in range(padding):
        mask[1:] |= mask[:-1]
        mask[:, 1:] |= mask[:, :-1]
    y, x = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = np.column_stack([y[::2], x[::2], x[1::2] - x[::2]])
    runs = np.random.default_rng(0).permutation(runs)  # rows far apart find an obstacle sooner
    runs = np.roll(runs, -runs[:, 2].argmax(), axis=0)
    area, centre = int(runs[:, 2].sum()), float(np.average(runs[:, 0] + 0.5, weights=runs[:, 2]))
    return Shape(dense(runs, np.int32), mask.shape[1], mask.shape[0], area, centre)


def empty_page(width: int, height: int) -> tuple[Array, Array]:
    """`room`, and the widest gap in each of its rows."""
    room = np.tile(np.arange(width, 0, -1, dtype=np.int16), (height, 1))
    return room, np.full(height, width, np.int16)


@inline
def jump(room: Array, runs: Array, x: int, y: int) -> int:
    """0 if the shape fits at (x, y); otherwise, how far right it must move at the least."""
    for i in range(len(runs)):
        found = room[y + runs[i, 0], x + runs[i, 1]]
        if found < runs[i, 2]:
            return abs(found)
    return 0


@kernel
def first_fit(room: Array, widest: Array, runs: Array, last_x: int, last_y: int) -> tuple[int, int]:
    """The first place, in reading order, at which the shape fits; (-1, -1) if there is none."""
    for y in range(last_y + 1):
        if widest[y + runs[0, 0]] < runs[0, 2]:
            continue
        x = 0
        while x <= last_x:
            step = jump(room, runs, x, y)
            if step == 0:
                return x, y
            x += step
    return -1, -1


@kernel
def take(room: Array, widest: Array, runs: Array, x0: int, y0: int) -> None:
    """Mark the shape's pixels as taken, where `first_fit` found room for them."""
    for i in range(len(runs)):
        y, first, length = y0 + runs[i, 0], x0 + runs[i, 1], runs[i, 2]
        for x in range(length):
            room[y, first + x] = x - length
        x = first - 1
        while x >= 0 and room[y, x] > 0:  # the gap on the left now ends here
            room[y, x] = first - x
            x -= 1
        x = widest[y] = 0
        while x < room.shape[1]:
            widest[y] = max(widest[y], room[y, x])
            x += abs(room[y, x])
