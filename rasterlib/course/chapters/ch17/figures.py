"""Diagrams and pictures of cube maps, sky shapes, clouds and reflections."""

from functools import cache
from math import pi

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course import scenes
from rasterlib.course.chapters.ch17.scene import POT, skybox
from rasterlib.course.figures.palette import BLUE, GREY, INK, ORANGE, PAPER, SKY
from rasterlib.course.figures.sketch import Sketch


def unfolded(cube: effects.CubeMap) -> Sketch:
    """A cube map's faces, laid out so that neighbours join."""
    sketch = Sketch((0, 4), (0, 3), size=520, axes=False)
    places = {"+x": (2, 1), "−x": (0, 1), "+y": (1, 2), "−y": (1, 0), "+z": (3, 1), "−z": (1, 1)}
    for face, (name, (x, y)) in zip(cube.faces, places.items(), strict=True):
        sketch.image(effects.downsample(face), (x, x + 1), (y, y + 1))
        sketch.polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], PAPER, 0, 1)
        sketch.text((x + 0.12, y + 0.1), name)
    return sketch


def three_shapes() -> dict[str, Sketch]:
    """Where evenly spread rays land on a box, a dome and a plane."""
    angle = np.radians(np.arange(7.5, 180, 15))
    ray, round_ = np.column_stack([np.cos(angle), np.sin(angle)]), np.linspace(0, pi, 49)
    shapes: dict[str, tuple[ArrayLike, Array | float]] = {
        "box": ([(-1, 0), (-1, 1), (1, 1), (1, 0)], np.abs(ray).max(axis=1, keepdims=True)),
        "dome": (np.column_stack([np.cos(round_), np.sin(round_)]), 1),
        "plane": ([(-2, 0.7), (2, 0.7)], ray[:, 1:] / 0.7),
    }
    sketches = {}
    for name, (outline, nearness) in shapes.items():
        sketch = sketches[name] = Sketch((-1.8, 1.8), (-0.1, 1.15), size=220, axes=False)
        sketch.line(np.stack([0 * ray, ray / nearness], axis=1), SKY, 1).line(outline, BLUE)
        sketch.points(ray / nearness, ORANGE, radius=3).rule([], [0], GREY).points((0, 0), INK)
    return sketches


@cache
def panorama() -> rl.Texture:
    """The skybox's scenery as one picture, for a dome."""
    latitude, longitude = (np.indices((512, 1024)) + 0.5) * pi / 512
    x, z = -np.sin(longitude) * np.sin(latitude), np.cos(longitude) * np.sin(latitude)
    directions = np.dstack([x, np.cos(latitude), z]).reshape(-1, 3)
    return rl.Texture(skybox()(directions).reshape(512, 1024, 3), "bilinear")


@cache
def cumulus() -> tuple[Array, Array]:
    """The (n, 3) centres of the puffs of one cloud, and their (n, 3) colours, darker beneath."""
    rng = np.random.default_rng(3)
    x, z, rise = rng.uniform((-1, -1, 0), 1, (90, 3)).T
    y = rise * (1.15 - x * x) * (1 + 0.35 * np.sin(6 * x))
    sunny = np.clip(0.15 + 0.8 * y - 0.2 * x, 0, 1)[:, None]
    colour = sunny * rl.rgb("#fff0dc") + (1 - sunny) * rl.rgb("#9482a6")
    return np.column_stack([2 * x, 1.1 * y, 0.9 * z]), colour


def bounce() -> Sketch:
    """The ray from the eye, bouncing off a curved surface."""
    sketch, e = Sketch((-1.5, 1.9), (-0.4, 1.25), size=420, axes=False), np.array([-0.8, 0.6])
    x = np.linspace(-1.3, 1.3, 41)
    sketch.polygon(np.column_stack([x, -0.25 * x * x]), GREY, 0.3, 1.5, INK)
    sketch.line([e, e * (-1, 1)], GREY, 1, dashed=True).points((0, 0.6), GREY, radius=3)
    sketch.text((0.05, 0.69), "(n·e) n", anchor="start").arrow((0, 0), (0, 1), INK, "n")
    sketch.arrow((0, 0), e, BLUE, "e").arrow((0, 0), e * (-1, 1), ORANGE, "r")
    return sketch.text((-1.1, 0.9), "to the eye", BLUE).text((1.2, 0.9), "to what is seen", ORANGE)


@cache
def pot() -> rl.Mesh:
    """The teapot, standing on the rug with its centre at `POT`."""
    return scenes.teapot(12).transformed(rl.translate(POT) @ rl.scale((0.36, 0.36, 0.36)))


@cache
def inlay() -> tuple[rl.Texture, rl.Texture]:
    """The teapot's paint, and a mask that turns its gilt to gold and its white to silver."""
    paint = rl.Texture(scenes.porcelain(160))
    red, _, blue = np.moveaxis(paint.levels[0], 2, 0)
    tint = np.where((red > blue + 0.2)[..., None], (1.0, 0.62, 0.2), 0.95)
    return paint, rl.Texture(np.dstack([tint, np.clip(1.6 * red, 0.06, 0.92)]))
