"""Exercise 08.4: perspective-correct barycentric coordinates."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.course.chapters.ch08.exercises.common import corrected, shares
from rasterlib.course.exercises import Case, Exercise, Mistake


def corrected_cases(rng: Generator) -> Iterator[Case]:
    yield (
        np.array([(0.5, 0.5, 0), (1, 0, 0), (0, 0.5, 0.5), (0.2, 0.6, 0.2)]),
        np.array([2.0, 6, 2]),
    )
    yield rng.dirichlet((1, 1, 1), 2), np.full(3, 5.0)
    for n in 1, 2, 3, 4, 5, 8:
        yield rng.dirichlet((1, 1, 1), n), rng.uniform(0.5, 9, 3)


EXERCISE = Exercise(
    "08.4",
    "corrected",
    cases=corrected_cases,
    reference=corrected,
    forbidden=[rl.perspective_weights],
    tolerance=1e-5,
    points=3,
    mistakes=[
        Mistake(
            lambda on_screen, w: on_screen,
            "These are still the screen's weights. Each corner's w has to play a part.",
        ),
        Mistake(
            lambda on_screen, w: shares(on_screen * w),
            "You multiply by w, which goes from the surface to the screen. Coming back, a far"
            " corner must lose weight.",
        ),
        Mistake(
            lambda on_screen, w: on_screen / w,
            "Your rows do not add up to 1. After dividing by w, divide each row by its own sum.",
        ),
        Mistake(
            lambda on_screen, w: on_screen / w * (on_screen @ w)[:, None],
            "You find the fragment's w by mixing the corners' w, but w is not linear on screen. Mix"
            " 1 / w instead.",
        ),
        Mistake(
            lambda on_screen, w: on_screen / w / (on_screen / w).sum(),
            "You divide by the sum of the whole array. Each fragment needs its own: `axis=1,"
            " keepdims=True`.",
        ),
        Mistake(
            lambda on_screen, w: on_screen / w / (on_screen / w).sum(axis=1),
            "To divide each row by its sum, the sums must stand in a column, of shape (n, 1). Add"
            " `[:, None]`, or sum with `keepdims=True`.",
        ),
    ],
    hints=[
        (
            "In the formula for f, what is the first corner's value multiplied by, all told? That"
            " is its true weight."
        ),
        (
            "`on_screen / w` divides each column by its corner's w. The sum of a row is then that"
            " fragment's 1 / w."
        ),
        "Divide by `.sum(axis=1, keepdims=True)` of the same array.",
    ],
    explanation=(
        "Perspective multiplied each weight by its corner's w, and divided all three by the"
        " fragment's. Dividing by the corners' w undoes the first. The second needs no formula,"
        " because we know that the three must add up to 1."
    ),
)
