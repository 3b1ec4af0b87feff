"""Exercises on turns in the plane."""

from collections.abc import Iterator
from math import cos, pi, sin
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch01.flat import HOUSE, backdrop, unit_square
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing

# 01.1


def turn_cases(rng: Generator) -> Iterator[Case]:
    for angle in 1.0, pi / 2, -2.0:
        yield HOUSE.copy(), angle
    for count in 1, 2, 3, 5, 8:
        yield rng.uniform(-1.5, 1.5, (count, 2)), float(rng.uniform(0.3, 2.8))


def overwriting(points: Array, angle: float) -> Array:
    x = (points @ rl.rotation_2d(angle).T)[:, 0]
    return np.column_stack([x, x * sin(angle) + points[:, 1] * cos(angle)])


TURN = Exercise(
    "01.1",
    "turn_points",
    cases=turn_cases,
    reference=lambda points, angle: points @ rl.rotation_2d(angle).T,
    forbidden=[rl.rotation_2d, rl.rotation],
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


# 01.2


def suspects(rng: Generator) -> Iterator[Case]:
    yield (rl.rotation_2d(pi / 6),)
    yield (np.diag([-1.0, 1.0]),)
    yield (np.array([[1, 0.6], [0, 1]]),)
    yield (np.diag([1.6, 0.625]),)
    yield (-np.eye(2),)
    yield (rl.rotation_2d(1).round(12),)  # so that `==` fails for every seed
    yield (np.array([[1, 0.6], [0, 0.8]]),)
    for angle in rng.uniform(-pi, pi, 6):
        yield (rl.rotation_2d(angle),)
        yield (rl.rotation_2d(angle) * rng.choice([(1, 1), (1, -1), (0.8, 0.8), (1.25, 0.8)]),)


def orthogonal(matrix: Array) -> bool:
    return np.allclose(matrix.T @ matrix, np.eye(2))


def keeps_area(matrix: Array) -> bool:
    return bool(np.isclose(np.linalg.det(matrix), 1))


def verdict(sketch: Sketch, case: Case, said: Any, colour: str) -> None:
    sketch.text((0.25, 1.55 if said else -1.1), "a rotation" if said else "not a rotation", colour)


IS_ROTATION = Exercise(
    "01.2",
    "is_rotation",
    cases=suspects,
    reference=lambda matrix: orthogonal(matrix) and keeps_area(matrix),
    view=as_drawing(lambda case: unit_square(case[0], 180), verdict),
    mistakes=[
        Mistake(
            orthogonal,
            "A mirror gets through. It keeps every length and angle, but what is its determinant?",
        ),
        Mistake(
            keeps_area,
            "A determinant of 1 only says that areas are kept. The columns must also have length 1"
            " and be perpendicular.",
        ),
        Mistake(
            lambda m: np.allclose(np.hypot(*m), 1) and np.linalg.det(m) > 0,
            "The columns have length 1, but nothing makes them perpendicular.",
        ),
        Mistake(
            lambda m: np.isclose(m[:, 0] @ m[:, 1], 0) and keeps_area(m),
            "The columns are perpendicular, but one may be long and the other short. Each needs"
            " length 1.",
        ),
        Mistake(
            lambda m: np.allclose(m.T * m, np.eye(2)) and keeps_area(m),
            "True rotations are refused. `*` multiplies entry by entry; the matrix product is `@`.",
        ),
        Mistake(
            lambda m: orthogonal(m) and np.linalg.det(m) == 1,
            "A true rotation is refused, because its determinant misses 1 by a rounding error."
            " `np.allclose` compares single numbers too.",
        ),
    ],
    hints=[
        "There are two conditions, and each of the last three panels above breaks at least one.",
        (
            "`np.allclose(a, b)` says whether two arrays, or two numbers, agree but for rounding."
            " With `==`, true rotations fail."
        ),
        "Compare `matrix.T @ matrix` with `np.eye(2)`, and `np.linalg.det(matrix)` with 1.",
    ],
    explanation=(
        "The first test leaves only the matrices that keep lengths and angles: rotations and"
        " mirrors. The determinant is 1 for the former and -1 for the latter."
    ),
)
