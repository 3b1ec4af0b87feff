"""A chequered board and a teapot, drawn with given interpolation weights."""

from collections.abc import Callable
from functools import cache
from typing import Any

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, scenes

Weigh = Callable[[rl.Fragments], Array]
CAMERA = Camera(0.1, 0.6, 6.9, (-0.08, -0.3, 0))
SQUARES = rl.Texture(scenes.checker(8, 384, "#efe9da", "#2f6f9f"), "bilinear", "clamp")


@cache
def board_mesh(cells: int) -> rl.Mesh:
    return rl.shapes.plane(4.4, cells)


def board(weigh: Weigh, camera: Camera = CAMERA, cells: int = 1) -> rl.Framebuffer:
    """A chessboard of 2 × cells² triangles, painted by the weights that `weigh` gives."""
    fb, matrix = rl.Framebuffer(360, 250, 4), camera.matrix(360 / 250)
    fb.clear(scenes.BACKDROP)
    rl.draw(
        fb,
        board_mesh(cells),
        lambda v: (rl.transform(matrix, v.position), {"uv": v.uv}),
        lambda f: SQUARES.sample(f.uv),
        stages=rl.Stages(weights=weigh),
    )
    return fb


def tea_table(weigh: Weigh = rl.screen_weights) -> rl.Framebuffer:
    """The teapot, standing on that board."""
    place = rl.translate((-1, 0, -1.1)) @ rl.scale(0.68) @ rl.translate((0, 0.8, 0))
    teapot = scenes.teapot(8).transformed(place)
    return scenes.picture(
        scenes.painted(teapot, "#ffc25e"),
        CAMERA.matrix(360 / 250),
        onto=board(weigh),
        stages=rl.Stages(weights=weigh),
    )


def flat_and_smooth() -> dict[str, rl.Framebuffer]:
    """One coarse teapot, with a colour for each face, and with a colour for each vertex."""
    matrix, mesh = Camera(0.25, 0.35, 4.1, (0.05, 0.1, 0)).matrix(1.5), scenes.teapot(5)

    def vertex(v: Any) -> tuple[Array, dict[str, Array]]:
        light = 0.16 + 0.08 * rl.dot(v.normal, scenes.SUN) + 0.76 * rl.lambert(v.normal, scenes.SUN)
        return rl.transform(matrix, v.position), {"colour": light * rl.rgb("#ffc25e")}

    pictures = {}
    for title, shape in ("a colour per face", mesh.faceted()), ("a colour per vertex", mesh):
        fb = pictures[title] = rl.Framebuffer(360, 240, 4)
        fb.clear(scenes.BACKDROP)
        rl.draw(fb, shape, vertex, lambda f: f.colour)
    return pictures
