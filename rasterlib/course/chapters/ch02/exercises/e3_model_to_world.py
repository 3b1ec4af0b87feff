"""Exercise 02.3: the model matrix, from a position, a rotation and scale factors."""

from collections.abc import Iterator
from functools import partial
from math import pi
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch02.exercises.common import composed, placed_house, placement
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_numbers


def placements(rng: Generator) -> Iterator[Case]:
    yield np.array([1.5, 0, 0]), np.array([0.0, 1, 0]), pi / 4, np.array([1.8, 1, 0.7])
    yield np.array([0.0, 1, 0]), np.array([0.0, 0, 2]), -0.5, np.array([0.5, 0.5, 0.5])
    yield np.zeros(3), np.array([1.0, 0, 0]), 0.0, np.array([-1.0, 2, 1])
    for _ in range(7):
        yield placement(rng)


def as_houses(case: Case, yours: Array, expected: Array) -> dict[str, Any]:
    """Where two 4×4 matrices put the house, and the entries in which they differ."""
    houses = {"yours": placed_house(yours, 210, 3.2), "expected": placed_house(expected, 210, 3.2)}
    return as_numbers(case, yours, expected) | houses


EXERCISE = Exercise(
    "02.3",
    "model_to_world",
    cases=placements,
    reference=composed,
    view=as_houses,
    points=4,
    mistakes=[
        Mistake(
            partial(composed, order="SRT"),
            "Your product is back to front. The step that happens first goes on the right.",
        ),
        Mistake(
            partial(composed, order="TSR"),
            "The house is skewed: you stretch it along the world's axes, after it has turned away"
            " from them.",
        ),
        Mistake(
            partial(composed, order="RTS"),
            "The house swings round the world's origin. Turn it while it is still there, and move"
            " it afterwards.",
        ),
        Mistake(
            lambda p, axis, angle, f: rl.translate(p) * rl.rotate(axis, angle) * rl.scale(f),
            "`*` multiplies entry by entry, which wipes out all but the diagonal. The matrix"
            " product is `@`.",
        ),
    ],
    hints=[
        (
            "In the figure, only one order leaves a house with square corners, its full length, and"
            " its middle at x = 2."
        ),
        (
            "Scaling and turning both work about the origin, so do them while the model is there."
            " Scale while its own axes still line up with the world's."
        ),
        "Scale, then rotate, then translate, written from right to left with `@`.",
    ],
    explanation=(
        "The scale comes first, while x, y and z still mean the model's own width, height and"
        " depth. The translation comes last, so that nothing can stretch or turn it."
    ),
)
