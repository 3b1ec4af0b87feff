"""A tiled floor that reaches the horizon."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array

WIDTH, HEIGHT = 180, 112
HORIZON = 12  # rows of sky
FOCAL = 120  # pixels from the eye to the screen
SIZE = 128  # texels along one unit of the floor, which is one copy of the texture
SKY = rl.rgb("#bfdcf2")
REACH = 1500  # the floor's far end is less than a tenth of a pixel below the horizon
Shader = Callable[[Any], Any]


@cache
def tiles() -> Array:
    """Four tiles, with a diamond in each dark one and a ring in each light one, in linear light."""
    row, column = np.indices((4 * SIZE, 4 * SIZE))
    x, y = ((i + 0.5) / SIZE % 2 - 1 for i in (row, column))
    dark = (row // (2 * SIZE) + column // (2 * SIZE)) % 2
    motif = np.where(dark, abs(x) + abs(y) < 0.45, abs(np.hypot(x, y) - 0.5) < 0.09)
    inks = np.array([rl.rgb(code) for code in ("#f4eedd", "#12305e", "#c8401e", "#e8b13c")])
    return inks[dark + 2 * motif].reshape(SIZE, 4, SIZE, 4, 3).mean(axis=(1, 3))


def stripes() -> Array:
    """Stripes 8 texels wide, which run away from the eye."""
    inks = np.array([rl.rgb("#f4eedd"), rl.rgb("#12305e")])
    return inks[np.indices((SIZE, SIZE))[1] // 8 % 2]


def paint_floor(fb: rl.Framebuffer, fragment: Shader, walked: float = 0) -> None:
    """The floor, from an eye 1 unit above it. (u, v) is the distance to the right, and ahead."""
    mesh = rl.shapes.plane(2 * REACH)
    uv = mesh.position[:, [0, 2]] * (1, -1) + (0, walked)
    lens = rl.perspective(2 * np.arctan(HEIGHT / 2 / FOCAL), WIDTH / HEIGHT, 0.5, 4 * REACH)
    # The camera is level. Sliding its picture up, instead of tilting it, keeps the formulas short.
    matrix = rl.translate((0, 1 - 2 * HORIZON / HEIGHT, 0)) @ lens @ rl.translate((0, -1, 0))
    fb.clear(SKY)
    rl.draw(fb, mesh, lambda v: (rl.transform(matrix, v.position), {"uv": uv}), fragment)


def floor(fragment: Shader, walked: float = 0) -> rl.Framebuffer:
    """The floor through this fragment shader."""
    fb = rl.Framebuffer(WIDTH, HEIGHT)
    paint_floor(fb, fragment, walked)
    return fb


def textured(texture: rl.Texture, walked: float = 0) -> rl.Framebuffer:
    """The floor through a texture's own filter."""
    return floor(lambda f: texture.sample(f.uv, f.derivatives("uv")), walked)


def supersampled(factor: int) -> rl.Framebuffer:
    """The floor with factor × factor bilinear samples in each pixel, and no mipmaps."""
    texture = rl.Texture(tiles(), "bilinear")
    return effects.supersample(
        lambda fb: paint_floor(fb, lambda f: texture.sample(f.uv)), WIDTH, HEIGHT, factor
    )


def seen_at(x: Any, y: Any) -> Array:
    """The (u, v) that a place in the picture shows."""
    return np.stack(np.broadcast_arrays(x - WIDTH / 2, FOCAL), axis=-1) / np.expand_dims(
        y - HORIZON, -1
    )
