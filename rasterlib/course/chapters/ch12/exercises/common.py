"""Reference nearest sampling and bilinear weights, and the texture coordinates of a picture."""

from typing import Any

import numpy as np

from rasterlib.arrays import Array
from rasterlib.course.exercises import Case

SIDE = 24  # the coordinates of a case fill a square picture


def grid(columns: int, rows: int, low: float = 0, high: float = 1) -> Array:
    """The coordinates at the pixel centres of a picture, row by row from the top."""
    y, x = np.indices((rows, columns)) + 0.5
    return low + (high - low) * np.column_stack([x.ravel() / columns, 1 - y.ravel() / rows])


def weights(s: Any, t: Any) -> tuple[Any, ...]:
    return (1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t


def square(case: Case, colours: Array) -> Array:
    return colours.reshape(SIDE, SIDE, -1)


def nearest(
    texels: Array, uv: Array, flip: bool = True, end: str = "clamp", fewer: int = 0,
    whole: Any = np.floor,
) -> Array:  # fmt: skip
    size = np.array(texels.shape[1::-1])
    place = whole(uv * (size - fewer)).astype(int)
    column, row = {"clamp": np.minimum(place, size - 1), "repeat": place % size, "": place}[end].T
    return (texels[::-1] if flip else texels)[row, column]
