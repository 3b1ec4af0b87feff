"""A village, and a camera that stands inside it."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import cos, pi, sin

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch, scenes
from rasterlib.course.figures.palette import BLUE, GREY, INK, ORANGE, SKY

WIDTH, HEIGHT = 360, 240
EYE = np.array([0.2, 1.9, 0.0])
FOV, NEAR, FAR = 1.1, 0.5, 40.0


@cache
def village() -> rl.Mesh:
    """Houses on both sides of a road, with a `colour` that is already lit."""

    def strip(x0: float, x1: float, colour: str) -> rl.Mesh:
        corners = [(x0, 0, 11), (x1, 0, 11), (x1, 0, -17), (x0, 0, -17)]
        return scenes.painted(rl.Mesh([(0, 1, 2), (0, 2, 3)], position=corners).faceted(), colour)

    ground = strip(-12, -0.8, "#8fbf7f"), strip(-0.8, 0.8, "#9aa0a8"), strip(0.8, 12, "#8fbf7f")
    houses = [
        scenes.house().transformed(rl.translate((x, 0, z)) @ rl.rotate("y", -np.sign(x) * pi / 2))
        for x, z in product((-9, -5.4, -1.8, 1.8, 5.4, 9), (5.6, 2.4, -2.8, -5.6, -9, -13))
    ]
    mesh = rl.merge([*ground, *houses])
    return mesh.replace(colour=mesh.colour * (0.6 + 0.4 * rl.dot(mesh.normal, scenes.SUN)))


def camera(degrees: float = 0) -> Array:
    """World to clip space, for someone above the road who has turned this far to the right."""
    turn = np.radians(degrees)
    view = rl.look_at(EYE, EYE + np.array([sin(turn), -0.1, -cos(turn)]))
    return rl.perspective(FOV, WIDTH / HEIGHT, NEAR, FAR) @ view


def photograph(triangles: Sequence[Array] | Array) -> rl.Framebuffer:
    """Divide (m, 3, 7) corners of x, y, z, w, r, g, b by w, and fill them wherever they land."""
    rows = np.reshape(triangles, (-1, 7))
    # Depth is squeezed so that the pipeline's own near and far planes cannot hide a mistake.
    divided = rows[:, :4] / rows[:, 3:4] * (1, 1, 0.1, 1)
    mesh = rl.Mesh(np.arange(len(rows)).reshape(-1, 3), position=divided, colour=rows[:, 4:])
    fb = rl.Framebuffer(WIDTH, HEIGHT, 4)
    fb.clear(rl.rgb("#cfe6f7"))
    rl.draw(fb, mesh, lambda v: (v.position, {"colour": v.colour}), lambda f: f.colour, None)
    return fb


def plan(degrees: float, survivors: Array, drawn: Array) -> Sketch:
    """The village from above: the faces that clipping leaves, and those that culling leaves too."""
    corners = village().position[village().faces]
    number = np.arange(len(corners))
    stage = np.isin(number, survivors).astype(int) + np.isin(number, drawn)
    sketch = Sketch((-11, 11), (7, -15), "x", "z", size=260, grid=False)
    sketch.polygon([(-0.8, 7), (0.8, 7), (0.8, -15), (-0.8, -15)], GREY, 0.15, 0)
    angles = np.radians(degrees) + np.array([-1, 1]) * np.arctan(np.tan(FOV / 2) * WIDTH / HEIGHT)
    rays = EYE[::2] + FAR * np.column_stack([np.sin(angles), -np.cos(angles)])
    sketch.polygon([EYE[::2], *rays], SKY, 0.15, 1)
    walls = (corners[..., 1] < 0.01).sum(axis=1) == 2  # those that stand on an edge
    key = {"outside": GREY, "facing away": ORANGE, "drawn": BLUE}
    for level, colour in enumerate(key.values()):
        sketch.line(corners[walls & (stage == level)][..., ::2], colour, 2.5 if level else 1)
    return sketch.points(EYE[::2], INK).legend(key)
