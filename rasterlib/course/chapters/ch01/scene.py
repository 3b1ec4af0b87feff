"""A house, as an outline and as a mesh, and a desk globe with a tilted axis."""

from collections.abc import Callable
from functools import cache
from math import pi, radians

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, scenes
from rasterlib.course.figures.palette import RED

HOUSE = np.array([
    (0.6, 0.3), (0.8, 0.3), (0.8, 0.7), (1.05, 0.7), (1.05, 0.3), (1.6, 0.3), (1.6, 1.0),
    (1.5, 1.1), (1.5, 1.45), (1.35, 1.45), (1.35, 1.25), (1.1, 1.5), (0.6, 1.0),
])  # fmt: skip

LEAN = rl.rotate("z", -radians(23.4))
AXLE = LEAN[:3, 1]
BRASS = "#d9b36a"


@cache
def ball() -> rl.Mesh:
    """The part that turns: an imaginary planet, and the pin through its poles."""
    sphere, rng = rl.shapes.sphere(1, 160, 80), np.random.default_rng(4)
    waves = rng.normal(size=(3, 24)) * np.geomspace(1.5, 9, 24)
    height = np.sin(sphere.position @ waves + rng.uniform(0, 7, 24)) @ np.geomspace(1, 0.15, 24)
    land = np.clip((height - np.quantile(height, 0.62)) * 3 + 0.5, 0, 1)[:, None]
    colour = land * rl.rgb("#cfe08a") + (1 - land) * rl.rgb("#3d8fd1")
    colour[abs(sphere.position[:, 1]) + 0.015 * height > 0.94] = 1
    pin = scenes.painted(rl.shapes.cylinder(0.045, 2.75, 12), RED)
    return rl.merge([sphere.replace(colour=colour), pin]).transformed(LEAN)


@cache
def stand() -> rl.Mesh:
    """The part that stays still: a half ring that holds both ends of the pin, on a foot."""

    def half_ring(u: Array, v: Array) -> ArrayLike:
        reach, angle = 1.2 - 0.055 * np.cos(2 * pi * v), (1.08 * u - 0.04) * pi
        return reach * np.sin(angle), -reach * np.cos(angle), -0.055 * np.sin(2 * pi * v)

    ring = rl.shapes.parametric(half_ring, 48, 12).transformed(LEAN)
    foot = rl.shapes.turned([(0.7, -1.7), (0.7, -1.62), (0.1, -1.48), (0.06, -1.2)], 32)
    return scenes.painted(rl.merge([ring, foot]), BRASS)


def globe_frames(matrix_for: Callable[[float], ArrayLike]) -> dict[str, rl.Framebuffer]:
    """The globe at three angles, turned by the 3×3 matrix that `matrix_for(angle)` gives."""
    camera, frames = Camera(0, 0.15, 5.2, (0, -0.2, 0)).matrix(230 / 260), {}
    for degrees in 0, 80, 160:
        turned = ball().transformed(rl.affine(np.array(matrix_for(radians(degrees)), float)))
        frames[f"{degrees}°"] = scenes.picture(rl.merge([turned, stand()]), camera, 230, 260)
    return frames


@cache
def centred_house() -> rl.Mesh:
    return scenes.house().transformed(rl.translate((0, -0.55, 0)))
