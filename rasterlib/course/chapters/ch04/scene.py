"""A street, built in view space and drawn through a projection matrix."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import scenes
from rasterlib.course.figures.palette import ORANGE

SKY_COLOUR = rl.rgb("#cfe6f7")
START, END = 12.5, -60.5


def patch(left: float, right: float, near: float, far: float, colour: str) -> rl.Mesh:
    """A rectangle of ground, one unit below the eye."""
    corners = [(left, -1.0, near), (right, -1, near), (right, -1, far), (left, -1, far)]
    return scenes.painted(rl.Mesh([(0, 1, 2), (0, 2, 3)], position=corners).faceted(), colour)


@cache
def street() -> rl.Mesh:
    """Square paving, identical houses, and a ball of radius 1 at z = -4.5."""
    paving = [
        patch(x, x + 1, z, z - 1, ("#e8e2d4", "#a9a59c")[(x + row) % 2])
        for row, z in enumerate(np.arange(START, END, -1).tolist())
        for x in range(-2, 2)
    ]
    lawns = [patch(left, left + 200, START, END, "#a5c882") for left in (-202, 2)]
    house = scenes.house().transformed(rl.scale(2.2))
    houses = [
        house.transformed(rl.translate((3.6 * side, -1, z)) @ rl.rotate("y", -side * np.pi / 2))
        for side in (-1, 1)
        for z in range(-6, -30, -4)
    ]
    ball = scenes.painted(rl.shapes.sphere(1, 40, 20), ORANGE)
    return rl.merge([*paving, *lawns, *houses, ball.transformed(rl.translate((0, 0, -4.5)))])


def under_sky(mesh: rl.Mesh, matrix: ArrayLike, width: int, height: int) -> rl.Framebuffer:
    fb = rl.Framebuffer(width, height, samples=4)
    fb.clear(SKY_COLOUR)
    return scenes.picture(mesh, matrix, onto=fb, cull=None)


def drawn_with(
    formula: Callable[[Array, int, int], ArrayLike], width: int, height: int, back: float = 0
) -> rl.Framebuffer:
    """The street, with each vertex at the pixel that `formula(points, width, height)` gives.

    The eye has first stepped `back`. The ground starts just ahead of it, so nothing is behind it.
    """
    mesh = street()
    points = mesh.position - (0, 0, back)
    points[:, 2] = np.minimum(points[:, 2], -0.5)
    x, y = np.asarray(formula(points.copy(), width, height), float).T[:2]
    depth = 1 + 0.5 / points[:, 2]  # any measure will do that is linear on the screen
    placed = np.column_stack([2 * x / width - 1, 1 - 2 * y / height, depth])
    return under_sky(mesh.replace(position=placed), np.eye(4), width, height)
