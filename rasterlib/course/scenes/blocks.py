"""Coloured boxes and chequered floors to build scenes from."""

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.course.scenes import painted


def block(centre: ArrayLike, size: ArrayLike, colour: str) -> rl.Mesh:
    return painted(rl.shapes.cube(1).transformed(rl.translate(centre) @ rl.scale(size)), colour)


def tiles(size: float, cells: int, light: str, dark: str) -> rl.Mesh:
    """A chequered floor on y = 0."""
    floor = rl.shapes.plane(size, cells).faceted()
    row, column = np.divmod(np.arange(floor.vertex_count) // 6, cells)
    return floor.replace(colour=np.array([rl.rgb(light), rl.rgb(dark)])[(row + column) % 2])
