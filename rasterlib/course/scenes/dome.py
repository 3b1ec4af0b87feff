"""A square of fragments on a dome, for the exercises that compute lighting."""

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case
from rasterlib.course.exercises.views import as_picture

SIDE = 16


def square_of(case: Case, colours: Array) -> Array:
    """The fragments as a picture. Negative light would pass for black, so it is magenta."""
    negative = (colours < -1e-4).any(axis=1, keepdims=True)
    return np.where(negative, (1, 0, 1), colours).reshape(SIDE, SIDE, 3)


AS_SQUARE = as_picture(square_of)


def dome() -> tuple[Array, Array]:
    """Positions and unit normals on a bulge that faces +z, for a square of fragments."""
    y, x = (np.indices((SIDE, SIDE)).reshape(2, -1) + 0.5) * 2 / SIDE - 1
    position = np.column_stack([x, -y, 1 - (x**2 + y**2)])
    return position, rl.normalize(position * (2, 2, 0) + (0, 0, 1))
