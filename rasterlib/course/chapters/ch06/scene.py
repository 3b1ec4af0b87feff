"""The teapot's edges, and lines drawn through the pipeline."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, Zoom, scenes

WIDTH, HEIGHT = 184, 120
GOLD = rl.rgb("#ffd27f")
CAMERA = Camera(0.25, 0.35, 3.6, (0.08, 0.1, 0))
Pixel = tuple[int, int]
Line = Callable[[Pixel, Pixel], ArrayLike]


def blank(width: int = WIDTH, height: int = HEIGHT) -> rl.Framebuffer:
    """A framebuffer cleared to the course's dark backdrop."""
    return scenes.blank(width, height)


def teapot_lines(line: Line) -> Zoom:
    """The edges of the teapot's front faces, each on the pixels that `line(a, b)` lists."""
    mesh, fb = scenes.teapot(4), blank()
    position = rl.transform(CAMERA.matrix(WIDTH / HEIGHT), mesh.position)
    front = mesh.replace(mesh.faces[rl.cull(rl.to_screen(position, mesh.faces, WIDTH, HEIGHT))])
    pixels = np.floor(rl.project(position, WIDTH, HEIGHT)[:, :2]).astype(int)
    for a, b in pixels[front.wireframe().faces].tolist():
        rl.draw_points(fb, np.reshape(line(tuple(a), tuple(b)), (-1, 2)), GOLD)
    return Zoom(fb, 2)


def in_clip_space(path: ArrayLike, width: int, height: int) -> Array:
    """The clip positions of some pixels' centres."""
    x, y = (np.add(path, 0.5) / (width, height) * 2 - 1).T
    return np.column_stack([x, -y, 0 * x, 0 * x + 1])


def pipeline_pixels(path: ArrayLike, width: int, height: int) -> Array:
    """The pixels that the full pipeline draws, for a line between each two stops of a path."""
    position, pixels = in_clip_space(path, width, height), []
    for ends in pairwise(range(len(position))):
        fb, line = rl.Framebuffer(width, height), rl.Mesh([ends], position=position)
        rl.draw(fb, line, lambda v: (v.position, {}), lambda f: (1, 1, 1))
        pixels.append(np.argwhere(fb.image()[..., 3].T))
    return np.concatenate(pixels)
