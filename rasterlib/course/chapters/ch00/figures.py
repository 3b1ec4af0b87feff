"""Diagrams of the pipeline's stages and of NumPy broadcasting."""

import numpy as np

from rasterlib.course import Sketch, paint
from rasterlib.course.figures.palette import BLUE, FAINT, GREY, INK, ORANGE, PAPER


def course_map() -> Sketch:
    """The pipeline as a row of boxes, each with the chapters that build it."""
    boxes = [
        ("vertex", "shader", "01-04", ORANGE), ("clip", "and cull", "05", BLUE),
        ("find the", "pixels", "06-07", BLUE), ("depth and", "stencil", "09-10", BLUE),
        ("interpolate", "values", "08", BLUE), ("fragment", "shader", "12-15", ORANGE),
        ("write the", "picture", "10-11", BLUE),
    ]  # fmt: skip
    sketch = Sketch((0, 35), (6.2, 0), size=720, axes=False)
    for i, (first, second, chapters, colour) in enumerate(boxes):
        x = 5 * i + 0.5
        sketch.polygon([(x, 1.4), (x + 4, 1.4), (x + 4, 4.4), (x, 4.4)], colour, 0.16, 1.5)
        sketch.text((x + 2, 2.45), first, halo=False).text((x + 2, 3.35), second, halo=False)
        sketch.text((x + 2, 5.2), chapters)
        if i:
            sketch.arrow((x - 1, 2.9), (x, 2.9), INK, width=1)
    for left, right, what in (0.5, 9.5, "vertices and triangles"), (10.5, 34.5, "pixels"):
        sketch.line([(left, 1), (left, 0.6), (right, 0.6), (right, 1)], GREY, 1)
        sketch.text(((left + right) / 2, 0.05), what)
    return sketch.legend({"a function that you supply": ORANGE, "built into a GPU": BLUE})


def broadcasting() -> Sketch:
    """A column and a row, each stretched to the shape of their product."""
    column, row = np.array([[1.0], [0.5], [0.0], [0.25]]), np.array([[0.8, 0.4, 0.2]])
    sketch = Sketch((0, 13), (5, 0), size=520, axes=False)
    for left, values, name in (0, column, "(4, 1)"), (5, row, "(3,)"), (10, column * row, "(4, 3)"):
        real = np.zeros((4, 3), bool)
        real[: len(values), : values.shape[1]] = True
        sketch.image(paint(real, "#f4f6f8", "#b5dcf5"), (left, left + 3), (0, 4))
        for (y, x), value in np.ndenumerate(np.broadcast_to(values, (4, 3))):
            sketch.text(
                (left + x + 0.5, y + 0.5), f"{value:g}", INK if real[y, x] else GREY, halo=False
            )
        sketch.text((left + 1.5, 4.6), f"shape {name}")
    sketch.rule(range(14), range(5), PAPER, 2).text((4, 2), "×", size=20).text((9, 2), "=", size=20)
    return sketch.legend({"stored": "#b5dcf5", "repeated to fit": FAINT})
