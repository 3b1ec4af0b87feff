"""A view of a sprite's position on an atlas page."""

from collections.abc import Sequence

import numpy as np

from rasterlib.arrays import Array
from rasterlib.course import Sketch, paint, pixel_grid
from rasterlib.course.figures.palette import GREY, ORANGE, PAPER, SKY


def placed(taken: Array, shape: Array, spot: Sequence[int] | None, size: int = 260) -> Sketch:
    """A page with a shape laid on it at (x, y). Where it lies on a taken pixel is orange."""
    colours = taken.astype(int)
    if spot is not None:
        rows, columns = np.nonzero(shape)
        y, x = rows + int(spot[1]), columns + int(spot[0])
        inside = (y >= 0) & (y < taken.shape[0]) & (x >= 0) & (x < taken.shape[1])
        colours[y[inside], x[inside]] += 2
    return pixel_grid(paint(colours, PAPER, GREY, SKY, ORANGE), centres=False, size=size)
