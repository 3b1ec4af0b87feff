"""Exercise 01.1: fix the code that rotates points in the plane."""

from collections.abc import Iterator
from math import cos, pi, sin

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch01.exercises.common import backdrop
from rasterlib.course.chapters.ch01.scene import HOUSE
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing
from rasterlib.geometry.rotations import rodrigues_formula, rotation_2d_formula


def turn_cases(rng: Generator) -> Iterator[Case]:
    for angle in 1.0, pi / 2, -2.0:
        yield HOUSE.copy(), angle
    for count in 1, 2, 3, 5, 8:
        yield rng.uniform(-1.5, 1.5, (count, 2)), float(rng.uniform(0.3, 2.8))


def overwriting(points: Array, angle: float) -> Array:
    x = (points @ rl.rotation_2d(angle).T)[:, 0]
    return np.column_stack([x, x * sin(angle) + points[:, 1] * cos(angle)])


EXERCISE = Exercise(
    "01.1",
    "turn_points",
    cases=turn_cases,
    reference=lambda points, angle: points @ rl.rotation_2d(angle).T,
    forbidden=[rl.rotation_2d, rl.rotation, rotation_2d_formula, rodrigues_formula],
    view=as_drawing(lambda case: backdrop(180), lambda s, case, found, c: s.polygon(found, c)),
    mistakes=[
        Mistake(
            overwriting,
            "The house is still crushed. Your new y is worked out from the new x, and the formula"
            " needs the old one.",
        ),
        Mistake(
            lambda points, angle: points @ rl.rotation_2d(angle),
            "The shape turns clockwise. The minus sign belongs in the formula for the new x.",
        ),
        Mistake(
            lambda points, angle: points @ rl.rotation_2d(np.radians(angle)).T,
            "The points hardly move. The angle is in radians already, so it needs no converting.",
        ),
        Mistake(
            lambda points, angle: points @ [[cos(angle), sin(angle)], [sin(angle), cos(angle)]],
            "The shape is stretched along a diagonal: one of the two sines needs a minus sign.",
        ),
        Mistake(
            lambda points, angle: rl.rotation_2d(angle) @ points.T,
            "You have a row of x and a row of y. `np.column_stack` makes them columns.",
        ),
    ],
    hints=[
        (
            "Follow the point (1, 0) through `crushing_turn` on paper, with a quarter turn. It"
            " should land on (0, 1)."
        ),
        "By the time that the second formula runs, what does `x` hold?",
        "Give the results names of their own, such as `new_x` and `new_y`.",
    ],
    explanation=(
        "Both formulas describe the old point, so neither may see the other's result. A matrix"
        " product cannot make this slip, because it reads the whole of one vector and writes"
        " another."
    ),
)
