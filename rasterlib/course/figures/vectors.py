"""Diagrams of vector sums and cross products, and a vector as text."""

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.figures.palette import BLUE, INK, ORANGE, RED, SKY
from rasterlib.course.figures.sketch import Sketch
from rasterlib.course.figures.space import Space

ORIGIN = np.zeros(2)
ORIGIN_3D = np.zeros(3)


def vector_text(v: ArrayLike) -> str:
    """A vector as text, to two decimal places."""
    return "(" + ", ".join(f"{round(x, 2) + 0:g}" for x in np.asarray(v, float)) + ")"


def arrow_arithmetic(a: Array, b: Array) -> dict[str, Sketch]:
    """A sum, a multiple and a length."""
    total, multiple, size = (Sketch((-0.6, 5.6), (-0.9, 5.3), size=180) for _ in range(3))
    total.arrow(ORIGIN, a, BLUE).arrow(a, a + b, ORANGE).arrow(ORIGIN, a + b, INK, "a + b")
    total.text(a / 2, "a", BLUE, offset=(8, 8)).text(a + b / 2, "b", ORANGE, offset=(8, -8))
    multiple.arrow(ORIGIN, a, BLUE, "a", 1.5).arrow(ORIGIN, a / 2, INK, width=3)
    multiple.text(a / 2, "0.5 a", offset=(-18, -10))
    size.line([ORIGIN, a * (1, 0), a], INK, 1.2, dashed=True).arrow(ORIGIN, a, BLUE, "a")
    size.text((a[0] / 2, -0.45), f"{a[0]:g}").text((a[0] + 0.4, a[1] / 2), f"{a[1]:g}")
    size.text(a / 2, f"{rl.length(a):g}", BLUE, offset=(-8, -10))
    return {"adding": total, "scaling": multiple, "length": size}


def crossed(a: Array, b: Array, size: int = 230) -> Space:
    """Two level vectors, the parallelogram that they span, and their cross product."""
    space = Space(1.9, yaw=0.25, pitch=0.5, size=size).floor(1.5, 0.5)
    space.polygon([ORIGIN_3D, a, a + b, b], SKY, 0.35, 0)
    space.arrow(ORIGIN_3D, a, BLUE, "first", 2.5).arrow(ORIGIN_3D, b, RED, "second", 2.5)
    return space.arrow(ORIGIN_3D, rl.cross(a, b), INK, "product", 2.5)
