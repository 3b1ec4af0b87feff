"""Exercise 04.1: derive the horizontal field of view from the vertical one."""

from math import pi

import numpy as np
import sympy as sp

from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_drawing
from rasterlib.course.figures.palette import BLUE


def draw_wedge(sketch: Sketch, case: Case, angle: Array, colour: str) -> None:
    turns = np.linspace(-angle / 2, angle / 2, 40)
    sketch.polygon([(0, 0), *np.column_stack([np.sin(turns), -np.cos(turns)])], colour)
    sketch.text((0.65 if colour == BLUE else -0.65, 0.15), f"{np.degrees(angle):.1f}°", colour)


EXERCISE = Exercise(
    "04.1",
    "fov_x",
    cases=lambda rng: [
        (pi / 2, 16 / 9),
        (pi / 3, 1.0),
        (pi / 3, 9 / 16),
        *map(tuple, rng.uniform((0.3, 0.5), (2.2, 2.4), (6, 2)).tolist()),
    ],
    reference=lambda fov_y, aspect: 2 * sp.atan(aspect * sp.tan(fov_y / 2)),
    run=on_symbols("fov_y aspect", positive=True),
    view=as_drawing(lambda case: Sketch((-1.1, 1.1), (0.3, -1.1), "x", "z", 180), draw_wedge),
    mistakes=[
        Mistake(
            lambda fov_y, aspect: fov_y * aspect,
            "The aspect is a ratio of lengths, not of angles. Go from the angle to the window's"
            " height, widen that, and come back.",
        ),
        Mistake(
            lambda fov_y, aspect: sp.atan(aspect * sp.tan(fov_y / 2)),
            "That is the angle from the middle of the view to one side. The field of view runs from"
            " side to side.",
        ),
        Mistake(
            lambda fov_y, aspect: 2 * sp.atan(sp.tan(fov_y / 2) / aspect),
            "Your wide picture sees less from side to side. The window's width is its height times"
            " the aspect.",
        ),
        Mistake(
            lambda fov_y, aspect: sp.atan(aspect * sp.tan(fov_y)),
            "A tangent needs a right-angled triangle, and only half of the view makes one. Halve"
            " the angle first, and double at the end.",
        ),
    ],
    hints=[
        (
            "The window is one unit ahead, and its top is `sp.tan(fov_y / 2)` from its middle. How"
            " far is its side from its middle?"
        ),
        (
            "That half-width is the tangent of half the angle that you want. `sp.atan` undoes a"
            " tangent."
        ),
    ],
    explanation=(
        "The window is flat, so it is the tangents of the half-angles that are in proportion to its"
        " sides. With 90° from bottom to top, a 16:9 picture sees 121° from side to side, and not"
        " 160°."
    ),
)
