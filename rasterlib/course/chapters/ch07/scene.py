"""The teapot and two transparent squares, drawn with a given fill function."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, Zoom, scenes
from rasterlib.course.stage_adapters import rasterize_with

WIDTH, HEIGHT = 128, 84
Fill = Callable[[Array, int, int], ArrayLike]


def teapot_faces() -> tuple[Array, Array]:
    """The teapot's front faces, far to near: (m, 3, 2) corners on pixel centres, and colours."""
    mesh, camera = scenes.teapot(4), Camera(0.25, 0.35, 4.0, (0.08, 0.1, 0))
    screen = rl.project(rl.transform(camera.matrix(WIDTH / HEIGHT), mesh.position), WIDTH, HEIGHT)
    corners = np.floor(screen[mesh.faces, :2]) + 0.5
    order = np.argsort(-screen[mesh.faces, 2].mean(axis=1))
    order = order[[rl.signed_area(*corners[face]) > 0 for face in order]]
    light = 0.2 + 0.8 * rl.lambert(mesh.face_normals(), scenes.SUN)
    return corners[order], (light * rl.rgb("#ffd27f"))[order]


def teapot_wireframe() -> Zoom:
    fb = rl.Framebuffer(WIDTH, HEIGHT)
    fb.clear(scenes.BACKDROP)
    corners = teapot_faces()[0].astype(int)
    ends = corners.reshape(-1, 2), np.roll(corners, 1, axis=1).reshape(-1, 2)
    rl.draw_lines(fb, *ends, rl.rgb("#ffd27f"))
    return Zoom(fb, 3)


def teapot_filled(fill: Fill) -> Zoom:
    """The teapot, with each face painted where `fill(corners, width, height)` says."""
    image = np.full((HEIGHT, WIDTH, 3), scenes.BACKDROP)
    for corners, colour in zip(*teapot_faces(), strict=True):
        # Each face gets a picture just its own size, which keeps a plain Python loop quick.
        (x0, y0), (x1, y1) = corners.min(axis=0).astype(int), corners.max(axis=0).astype(int) + 1
        inside = np.asarray(fill(corners - (x0, y0), int(x1 - x0), int(y1 - y0)), bool)
        image[y0:y1, x0:x1][inside] = colour
    return Zoom(image, 3)


def first_attempt(corners: Array, width: int, height: int) -> Array:
    """The pixels whose centres are strictly inside a triangle."""
    y, x = np.indices((height, width)) + 0.5
    sides = np.array([rl.edge(corners[i - 1], corners[i], (x, y)) for i in range(3)])
    return np.asarray((sides > 0).all(axis=0) | (sides < 0).all(axis=0))


def tinted_panes(accept: Callable[..., Array]) -> rl.Framebuffer:
    """Two squares of glass: one filled by this test of an edge, and one by the library."""

    def fill(corners: Array, width: int, height: int) -> Array:
        a, b, c = corners if rl.edge(*corners) > 0 else corners[::-1]
        y, x = np.indices((height, width)) + 0.5
        return accept(a, b, (x, y)) & accept(b, c, (x, y)) & accept(c, a, (x, y))

    fb = rl.Framebuffer(20, 10)
    fb.clear((1, 1, 1))
    square = np.array(
        [(-0.9, 0.8, 0, 1), (-0.1, 0.8, 0, 1), (-0.1, -0.8, 0, 1), (-0.9, -0.8, 0, 1)]
    )
    for shift, stages in (0, rl.Stages(rasterize=rasterize_with(fill))), (1, None):
        pane = rl.Mesh([(0, 2, 1), (0, 3, 2)], position=square + np.array([shift, 0, 0, 0]))
        state: dict[str, Any] = {"depth": None, "blend": "alpha", "stages": stages}
        rl.draw(fb, pane, lambda v: (v.position, {}), lambda f: (0, 0.2, 0.6, 0.6), **state)
    return fb
