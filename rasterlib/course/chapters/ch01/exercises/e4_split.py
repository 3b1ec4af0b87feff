"""Exercise 01.4: split a vector into its parts parallel and perpendicular to an axis."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake


def split(v: Array, axis: Array) -> tuple[Array, Array]:
    along = rl.dot(v, axis) / rl.dot(axis, axis) * axis
    return along, v - along


def split_cases(rng: Generator) -> Iterator[Case]:
    yield np.array([1.0, 2, 3]), np.array([0.0, 1, 0])
    yield np.array([1.0, 2, 3]), np.array([0.0, 0, 2])
    yield np.array([-2.0, -2, 0]), np.array([1.0, 1, 0])
    yield np.array([0.0, 0, 4]), np.array([3.0, 4, 0])
    yield from map(tuple, rng.uniform(-3, 3, (6, 2, 3)))


def with_rest(v: Array, along: Array) -> tuple[Array, Array]:
    return along, v - along


EXERCISE = Exercise(
    "01.4",
    "split",
    cases=split_cases,
    reference=split,
    mistakes=[
        Mistake(
            lambda v, axis: with_rest(v, rl.dot(v, axis) * axis),
            "This works only if the axis has length 1. Normalize it first.",
        ),
        Mistake(
            lambda v, axis: with_rest(v, rl.dot(v, axis) * rl.normalize(axis)),
            "The axis appears twice, in the dot product and as the direction. It needs length 1 in"
            " both places.",
        ),
        Mistake(
            lambda v, axis: split(v, axis)[::-1],
            "The parts are swapped: the one along the axis comes first.",
        ),
        Mistake(
            lambda v, axis: with_rest(v, v * rl.normalize(axis) ** 2),
            "`*` multiplies coordinate by coordinate. The shadow's length is one number, from"
            " `rl.dot`.",
        ),
    ],
    hints=[
        (
            "The part along the axis is the shadow of v, from the dot product figure. That needed a"
            " unit vector."
        ),
        "With `k = rl.normalize(axis)`, the shadow is `rl.dot(k, v)` long, and points along k.",
        "The other part is whatever is left: v minus the first.",
    ],
    explanation=(
        "The dot product gives the shadow's signed length, and multiplying by k makes that a vector"
        " again. What is left casts no shadow on the axis, so it is perpendicular to it."
    ),
)
