"""A courtyard with a string of lamps, drawn with and without lighting."""

from collections.abc import Callable
from functools import cache
from math import pi

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course import Camera, scenes
from rasterlib.course.figures.palette import SKY

CAMERA = Camera(0.6, 0.4, 7.6, (0, 0.75, 0))
Lamps = list[tuple[Array, Array]]


def blank(width: int = 360, height: int = 270) -> rl.Framebuffer:
    return scenes.blank(width, height, samples=4)


@cache
def courtyard() -> rl.Mesh:
    """A floor and two walls of two triangles each, with a ball, a crate and a ring."""
    wall = rl.shapes.quad(4).transformed(rl.translate((0, 1.1, -2)) @ rl.scale((1, 0.55, 1)))
    crate = rl.translate((-0.9, 0.45, 0.7)) @ rl.rotate("y", -0.2)
    pieces = [
        (rl.shapes.plane(4), "#c9c2b4"),
        (wall, "#eadfcb"),
        (wall.transformed(rl.rotate("y", pi / 2)), "#eadfcb"),
        (rl.shapes.sphere(0.65, 32, 16).transformed(rl.translate((0.7, 0.65, -0.6))), SKY),
        (rl.shapes.cube(0.9).transformed(crate), "#e08a4a"),
        (rl.shapes.torus(0.42, 0.17, 32, 12).transformed(rl.translate((0.9, 0.17, 1.1))), "#fff"),
    ]
    return rl.merge(scenes.painted(*piece) for piece in pieces)


def festoon() -> Lamps:
    """The place and colour of 16 small lamps along the walls, and of one above the yard."""
    colours = np.array([rl.rgb(code) for code in ("#ffb050", "#70b0ff", "#ff7090", "#fff0b0")])
    lamps = [(np.array([0.8, 2.6, 1.6]), 3 * np.array(rl.rgb("#fff0dc")))]
    for i, along in enumerate(np.linspace(-1.4, 1.75, 8)):
        height = 1.3 + 0.22 * (along - 0.15) ** 2
        lamps.append((np.array([along, height, -1.8]), 0.05 * colours[i % 4]))
        lamps.append((np.array([-1.8, height, along]), 0.05 * colours[(i + 2) % 4]))
    return lamps


def lit_by(
    mesh: rl.Mesh, light: Callable[[Array, Array], Array], matrix: Array, size: int = 240
) -> rl.Framebuffer:
    """A square picture of a mesh, whose fragments are coloured `light(position, normal)`."""
    fb = blank(size, size)
    rl.draw(
        fb,
        mesh,
        lambda v: (rl.transform(matrix, v.position), {"position": v.position, "normal": v.normal}),
        lambda f: light(f.position, f.normal) * np.ones(3, np.float32),
    )
    return fb


def unlit() -> rl.Framebuffer:
    """The courtyard in the colours of its paint."""
    fb = blank()
    effects.draw_lit(fb, courtyard(), CAMERA.matrix(), [], ambient=1)
    return fb
