"""The chapter's textures, and a still life that uses them."""

import atexit
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, paint, scenes

Read = Callable[[Array], Any]  # from (n, 2) coordinates to (n, channels) colours
Shader = Callable[[Any], Any]

INKS = {
    ".": "#56b4e9", "o": "#f0e442", "w": "#ffffff", "r": "#e03a10", "#": "#3b2a20", "~": "#0a4f8f",
}  # fmt: skip

BOAT_ROWS = """
    ................
    .oo.....#rr.....
    oooo....#.......
    oooo...w#r......
    .oo...ww#r......
    ......ww#rr.....
    .....www#rr.....
    ....wwww#rrr....
    ....wwww#rrr....
    ...wwwww#rrrr...
    ........#.......
    ..############..
    ~~~##########~~~
    ~~~~########~~w~
    ~ww~~~~~~~~~~~~~
    ~~~~~~~ww~~~~~~~
""".split()  # noqa: SIM905

BOAT_PIXELS = paint([[list(INKS).index(c) for c in row] for row in BOAT_ROWS], *INKS.values())
BOAT = rl.srgb_to_linear(BOAT_PIXELS[..., :3] / 255)
VIEW = Camera(0.2, 0.42, 5.0, (0.03, -0.02, 0)).matrix(4 / 3)
TEAPOT = scenes.teapot(8)


@cache
def glaze() -> Array:
    """The teapot's pattern, in linear light."""
    return rl.srgb_to_linear(scenes.porcelain(256) / 255)


@cache
def tile() -> Array:
    """One grey tile with a flower on it, in linear light."""
    x, y = (np.indices((192, 192)) + 0.5) / 96 - 1
    r, angle = np.hypot(x, y), np.arctan2(x, y)
    grout = np.maximum(abs(x), abs(y)) > 0.93
    petals = (r < 0.25 + 0.5 * np.abs(np.sin(2 * angle)) ** 1.5) & (r > 0.14)
    grey = np.select([grout, petals], [0.12, 0.45], 1.0).reshape(48, 4, 48, 4).mean(axis=(1, 3))
    return np.dstack([grey] * 3)


@cache
def table_top() -> rl.Mesh:
    """Six tiles each way, with a colour that runs from amber on the left to teal on the right."""
    top = rl.shapes.plane(5.4, 16).transformed(rl.translate((0, -0.8, 0.2)))
    u = top.uv[:, :1]
    colour = (1 - u) * rl.rgb("#f0963c") + u * rl.rgb("#1fa5a0")
    return top.replace(uv=top.uv * 6, colour=colour)


def drawn(
    mesh: rl.Mesh, fragment: Shader, matrix: Array = VIEW, onto: rl.Framebuffer | None = None
) -> rl.Framebuffer:
    """The mesh through a fragment shader, which is given all of its arrays."""
    fb = onto or rl.Framebuffer(360, 270, 4)
    if onto is None:
        fb.clear(scenes.BACKDROP)
    varyings = {name: values for name, values in mesh.attributes.items() if name != "position"}
    rl.draw(fb, mesh, lambda v: (rl.transform(matrix, v.position), varyings), fragment)
    return fb


def sunlight(f: Any) -> Array:
    return 0.35 + 0.65 * rl.lambert(f.normal, scenes.SUN)


def still_life(read: Callable[[Array, Array], Any]) -> rl.Framebuffer:
    """The teapot on its tiles, with every fragment coloured by `read(texels, uv)`."""
    fb = drawn(TEAPOT, lambda f: read(glaze(), f.uv) * sunlight(f))
    return drawn(table_top(), lambda f: read(tile(), f.uv) * f.colour, onto=fb)


def painted_at_vertices() -> rl.Framebuffer:
    """The same, with the pictures read only at the vertices."""
    top = table_top()
    teapot = TEAPOT.replace(colour=rl.Texture(glaze(), "bilinear").sample(TEAPOT.uv))
    top = top.replace(colour=top.colour * rl.Texture(tile(), "bilinear").sample(top.uv))
    return drawn(top, lambda f: f.colour, onto=drawn(teapot, lambda f: f.colour * sunlight(f)))


@cache
def example_file() -> Path:
    """A PNG file of the boat, which lasts until Python exits."""
    folder = tempfile.mkdtemp(prefix="rasterlib-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = Path(folder, "boat.png")
    Image.fromarray(BOAT_PIXELS.repeat(16, axis=0).repeat(16, axis=1)).save(path)
    return path
