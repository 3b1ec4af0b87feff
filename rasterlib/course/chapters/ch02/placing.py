"""Exercises on putting one model in its place."""

from collections.abc import Iterator
from functools import partial, reduce
from math import pi
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch02.diagrams import placed_house
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_numbers


def composed(position: Any, axis: Any, angle: float, factors: Any, order: str = "TRS") -> Array:
    parts = {"T": rl.translate(position), "R": rl.rotate(axis, angle), "S": rl.scale(factors)}
    return reduce(np.matmul, [parts[letter] for letter in order])


def placement(rng: Generator) -> Case:
    position, axis = rng.uniform(-1.5, 1.5, (2, 3))
    return position, axis, float(rng.uniform(0.3, 2.8)), rng.uniform(0.5, 2, 3)


# 02.1


def apply(matrix: Array, vectors: Array, w: float) -> Array:
    return vectors @ matrix[:3, :3].T + w * matrix[:3, 3]


def apply_cases(rng: Generator) -> Iterator[Case]:
    for w in 1, 0:
        yield rl.translate((5, 0, -2)), np.array([(1.0, 2, 3), (0, 0, 0)]), w
    for count in 1, 3, 4, 6:
        for w in 1, 0:
            yield composed(*placement(rng)), rng.uniform(-2, 2, (count, 3)), w


APPLY = Exercise(
    "02.1",
    "apply",
    cases=apply_cases,
    reference=apply,
    forbidden=[rl.transform],
    mistakes=[
        Mistake(
            lambda m, v, w: apply(m, v, 1),
            "Your directions are translated as if they were points. The fourth coordinate is the"
            " `w` that you are given.",
        ),
        Mistake(
            lambda m, v, w: apply(m, v, 0),
            "Nothing is ever translated. The last column counts only if each vector has its `w`.",
        ),
        Mistake(
            lambda m, v, w: apply(m.T, v, w),
            "You multiply by the transpose. Vectors that lie in rows need `rows @ matrix.T`.",
        ),
        Mistake(
            lambda m, v, w: apply(m, v + w * m[:3, 3], 0),
            "You add the offset first, so it gets turned and stretched too. It is added last.",
        ),
    ],
    hints=[
        "Give each vector a fourth coordinate, multiply, and drop the fourth coordinate again.",
        "`np.column_stack([vectors, np.full(len(vectors), w)])` has shape (n, 4).",
        (
            "`matrix @` wants its vectors as columns, so use `(matrix @ rows.T).T`. Then keep `[:,"
            " :3]`."
        ),
    ],
    explanation=(
        "The last column is multiplied by w, so one product serves both kinds of vector. `rows @"
        " matrix.T` is the same as `(matrix @ rows.T).T`: transposing a product reverses its order."
    ),
)


# 02.2

LANDING = Exercise(
    "02.2",
    "landing",
    cases=lambda rng: [(1, 2, 4), *map(tuple, rng.uniform(-5, 5, (5, 3)).tolist())],
    reference=lambda x, y, z: (-2 * y, 2 * x + 6, 2 * z),
    run=lambda answer, case: flat(on_symbols("x y z")(answer, case)),
    forbidden=[rl.affine, rl.rotation, rl.transform],
    mistakes=[
        Mistake(
            lambda x, y, z: (3 - 2 * y, 2 * x, 2 * z),
            "You translate last. The matrix on the right is next to the point, so it acts first.",
        ),
        Mistake(
            lambda x, y, z: (-2 * y, 2 * x + 3, 2 * z),
            "The scale comes after the translation, so it doubles the 3 as well.",
        ),
        Mistake(
            lambda x, y, z: (2 * y, -2 * x - 6, 2 * z),
            "Your turn is clockwise. A positive quarter turn about z sends (x, y) to (-y, x).",
        ),
        Mistake(
            lambda x, y, z: (-2 * y, 2 * x + 6, z),
            "The turn leaves z alone, but the scale does not.",
        ),
    ],
    hints=[
        "Read from right to left, and write down the point after each step.",
        (
            "After the translation it is at (x + 3, y, z). The quarter turn swaps the first two and"
            " negates the new first."
        ),
    ],
    explanation=(
        "(x, y, z) becomes (x + 3, y, z), then (-y, x + 3, z), and then twice that. A move of 3"
        " along x has become a move of 6 along y, because everything to the left of a translation"
        " acts on it too."
    ),
)


def flat(result: Any) -> Any:
    """A sympy row or column as a list, so that it passes as a tuple does."""
    return list(result) if getattr(result, "is_Matrix", False) else result


# 02.3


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


MODEL_TO_WORLD = Exercise(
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
