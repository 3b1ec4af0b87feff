"""Grids of depths and of quads, which the exercises share with the figures."""

from functools import cache

import numpy as np

from rasterlib.arrays import Array
from rasterlib.course import Sketch, paint, pixel_grid
from rasterlib.course.figures.palette import BLUE, INK, ORANGE, PAPER, SKY


@cache
def two_squares() -> tuple[Array, Array, Array]:
    """The x, y and z of the fragments of a near square, and then of a far one that overlaps it."""
    y, x = np.indices((4, 4)).reshape(2, -1)
    return np.append(x + 1, x + 3), np.append(y, y + 2), np.repeat([0.2, 0.7], 16)


def depth_grid(depths: Array, size: int = 230) -> Sketch:
    """A depth buffer, with its numbers."""
    shades = paint(np.digitize(depths, (0.45, 0.999)), SKY, ORANGE, PAPER)
    return pixel_grid(shades, np.where(depths < 1, depths.round(2), np.nan), size=size)


def in_blocks(mask: Array, width: int, height: int) -> Array:
    """For each pixel, whether any pixel of its block is true."""
    blocks = mask.reshape(len(mask) // height, height, -1, width).any(axis=(1, 3))
    return np.asarray(blocks).repeat(height, axis=0).repeat(width, axis=1)


def quads(covered: Array, corners: Array | None = None, size: int = 420) -> Sketch:
    """Covered pixels, and the helpers that fill out their 2 by 2 blocks."""
    covered, (height, width) = covered.astype(bool), covered.shape
    shades = paint(in_blocks(covered, 2, 2) * 1 + covered, PAPER, ORANGE, SKY)
    sketch = pixel_grid(shades, size=size).rule(range(0, width, 2), range(0, height, 2), INK)
    if corners is not None:
        sketch.polygon(corners, BLUE, 0)
    return sketch.legend({"covered": SKY, "helper": ORANGE})
