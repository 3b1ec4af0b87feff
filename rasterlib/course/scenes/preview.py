"""A finished picture of a mesh, for chapters that have not yet built the stages that it takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array
from rasterlib.course.figures.palette import SKY
from rasterlib.geometry.mesh import Mesh
from rasterlib.geometry.transforms import transform
from rasterlib.geometry.vectors import dot, normalize
from rasterlib.pipeline.draw import draw
from rasterlib.pipeline.framebuffer import Framebuffer
from rasterlib.surface.colour import rgb
from rasterlib.surface.texture import Texture

BACKDROP = rgb("#232a35")
PLAIN = np.array(rgb(SKY), np.float32)[:, None]
SUN = normalize((-0.35, 0.75, 0.55))


def blank(width: int, height: int, samples: int = 1, colour: ArrayLike = BACKDROP) -> Framebuffer:
    """A framebuffer cleared to a backdrop."""
    fb = Framebuffer(width, height, samples)
    fb.clear(colour)
    return fb


def picture(
    mesh: Mesh,
    matrix: ArrayLike,
    width: int = 360,
    height: int = 270,
    texture: Texture | None = None,
    samples: int = 4,
    onto: Framebuffer | None = None,
    **state: Any,
) -> Framebuffer:
    """The mesh through a world-to-clip matrix, lit, in its texture or its own `colour` array.

    It is drawn on a fresh backdrop, or `onto` an earlier picture. `state` goes to `draw`.
    """
    fb = onto or blank(width, height, samples)
    if "normal" not in mesh.attributes:
        mesh = mesh.faceted()
    names = [name for name in ("normal", "uv", "colour") if name in mesh.attributes]

    def vertex(v: Any) -> tuple[Array, dict[str, Array]]:
        return transform(matrix, v.position), {name: getattr(v, name) for name in names}

    def fragment(f: Any) -> Array:
        facing = dot(normalize(f.normal), SUN)
        light = 0.22 + 0.1 * facing + 0.68 * np.maximum(facing, 0)
        if texture is not None:
            return texture.sample(f.uv, f.derivatives("uv"))[:, :3] * light
        return f.colour[:, :3] * light if "colour" in names else (PLAIN * light.T).T

    draw(fb, mesh, vertex, fragment, **state)
    return fb
