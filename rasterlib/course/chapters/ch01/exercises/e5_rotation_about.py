"""Exercise 01.5: the matrix of a rotation about any axis (Rodrigues' formula)."""

from collections.abc import Iterator
from math import cos, pi, sin

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch01.exercises.common import as_houses
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.geometry.rotations import rodrigues_formula


def axis_cases(rng: Generator) -> Iterator[Case]:
    yield np.array([0.0, 1, 0]), 0.9
    yield np.array([0.0, 0, 2]), pi / 2
    yield np.array([1.0, 1, 1]), 2 * pi / 3
    yield np.array([-1.0, 0, 0]), pi
    for _ in range(8):
        yield rng.uniform(-2, 2, 3), float(rng.uniform(-6, 6))


def faulty(k: Array, angle: float, keep: float = 1, shrink: float = 1) -> Array:
    along, sideways = np.outer(k, k), np.cross(np.eye(3), k)
    return keep * along + cos(angle) * (np.eye(3) - shrink * along) + sin(angle) * sideways


EXERCISE = Exercise(
    "01.5",
    "rotation_about",
    cases=axis_cases,
    reference=rl.rotation,
    view=as_houses,
    points=4,
    forbidden=[rodrigues_formula],
    mistakes=[
        Mistake(
            lambda axis, angle: rl.rotation(axis, -angle),
            "The turn goes backwards. Either the turned axes are in your rows, not your columns, or"
            " you have v × k for k × v.",
        ),
        Mistake(
            faulty, "Unit axes work, but any other stretches the house. Normalize the axis first."
        ),
        Mistake(
            lambda axis, angle: faulty(rl.normalize(axis), angle, keep=0),
            "The house is flattened along the axis. Add back the part of v that lies along it.",
        ),
        Mistake(
            lambda axis, angle: faulty(rl.normalize(axis), angle, shrink=0),
            "The house changes length along the axis. The cosine multiplies only the part across"
            " it, not all of v.",
        ),
    ],
    hints=[
        "Start with `k = rl.normalize(axis)`, and write the formula for one vector v.",
        "`for v in np.eye(3)` gives (1, 0, 0), (0, 1, 0) and (0, 0, 1). Turn each of them.",
        (
            "Those three results are the columns. `np.column_stack` puts a list of vectors side by"
            " side."
        ),
    ],
    explanation=(
        "A matrix's columns are where the axes land, so turning three vectors settles what happens"
        " to all the others. `np.array` would stack them as rows, and give the transpose: the"
        " opposite turn."
    ),
)
