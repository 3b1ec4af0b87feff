"""A village, drawn through a view matrix or as a map with the camera on it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch, scenes
from rasterlib.course.figures.palette import BLUE, GREEN, INK, RED, YELLOW

GROUND = -1.0  # so that the origin is in the middle of the house
LENS = rl.perspective(0.8, 4 / 3, 0.1, 1000)
SKY_COLOUR = rl.rgb("#cfe6f7")

# x, z and height. The last three stand behind a camera at (0, 0, 5).
TREES = np.array([
    (-2.2, 0.2, 2.6), (-3.4, -2.4, 3.0), (-1.8, -4.2, 2.4), (3.4, -3.6, 2.2),
    (-1.4, 9.0, 1.8), (0.3, 10.0, 2.3), (1.8, 9.3, 1.5),
])  # fmt: skip


@cache
def house() -> rl.Mesh:
    """The course's house, enlarged, and centred on the origin."""
    return scenes.house().transformed(rl.translate((0, GROUND, 0)) @ rl.scale(1.8))


def tree(x: float, z: float, height: float) -> rl.Mesh:
    trunk = rl.shapes.cylinder(0.05, 0.2, 8).transformed(rl.translate((0, 0.1, 0)))
    crown = rl.shapes.cone(0.27, 0.8, 10).transformed(rl.translate((0, 0.6, 0)))
    whole = rl.merge([scenes.painted(trunk, "#7a5a3a"), scenes.painted(crown, GREEN)])
    return whole.transformed(rl.translate((x, GROUND, z)) @ rl.scale(height)).faceted()


@cache
def village() -> rl.Mesh:
    """The house, with a path to its door and trees around it."""
    lawn = rl.shapes.plane(4000).transformed(rl.translate((0, GROUND - 0.02, 0)))
    stone = scenes.painted(rl.shapes.plane(0.5), "#e8e2d4")
    path = [stone.transformed(rl.translate((-0.38, GROUND, z))) for z in np.arange(1.3, 8, 0.7)]
    trees = [tree(*place) for place in TREES]
    return rl.merge([house(), scenes.painted(lawn, "#a5c882"), *path, *trees])


def photo(matrix: ArrayLike, width: int = 320, mesh: rl.Mesh | None = None) -> rl.Framebuffer:
    """What a camera at the origin, facing -z, sees once `matrix` has moved the village."""
    matrix = np.asarray(matrix, float)
    fb = rl.Framebuffer(width, width * 3 // 4, samples=4)
    fb.clear(SKY_COLOUR)
    # A faulty matrix may mirror the village, which swaps its front and back faces.
    return scenes.picture(mesh or village(), LENS @ matrix, onto=fb, cull=None)


def from_above(matrix: ArrayLike, points: ArrayLike) -> Array:
    """The x and z of points that `matrix` has moved."""
    return rl.transform(matrix, points)[..., ::2]


def mark_camera(sketch: Sketch, placement: Array) -> Sketch:
    """A camera on a map, with a wedge for what it sees."""
    half = 30 / LENS[0, 0]
    wedge = from_above(placement, [(0, 0, 0), (-half, 0, -30), (half, 0, -30)])
    body = [(-0.3, 0, -0.6), (0.3, 0, -0.6), (0.1, 0, -0.2), (0.35, 0, -0.2), (0.35, 0, 0.4)]
    outline = [*body, *(np.array(body[:1:-1]) * (-1, 1, 1))]
    sketch.polygon(wedge, YELLOW, 0.25, 0)
    return sketch.polygon(from_above(placement, outline), INK, 1, 0)


def mark_house(sketch: Sketch, matrix: Array) -> Sketch:
    """The roof, with a blue mark for the door."""
    roof = 0.9 * np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)])
    sketch.polygon(from_above(matrix, roof), RED, 0.85, 0)
    return sketch.line(from_above(matrix, [(-0.65, 0, 1), (-0.1, 0, 1)]), BLUE, 5)


def plan(placement: Array, matrix: Array | None = None, size: int = 250) -> Sketch:
    """A map of the village and of a camera that has this placement, both moved by `matrix`."""
    sketch = Sketch((-9, 9), (11.5, -6.5) if matrix is None else (5.5, -12.5), "x", "z", size)
    matrix = np.eye(4) if matrix is None else matrix
    mark_house(mark_camera(sketch, matrix @ placement), matrix)
    trees = from_above(matrix, TREES[:, [0, 2, 1]] * (1, 0, 1))
    return sketch.points(trees, GREEN, radius=size / 36)
