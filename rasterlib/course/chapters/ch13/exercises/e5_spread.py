"""Exercise 13.5: fix the sample positions of anisotropic filtering."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course.chapters.ch13.exercises.common import outlined
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing


def spread(
    centre: Array, across: Array, down: Array, taps: int, longer: Callable[..., Any] = np.greater,
    steps: Callable[[int], Array] = lambda taps: (np.arange(taps) + 0.5) / taps - 0.5,
) -> Array:  # fmt: skip
    side = np.where(longer(np.hypot(*across.T), np.hypot(*down.T))[:, None], across, down)
    return np.asarray(centre + steps(taps)[:, None, None] * side)


def spread_cases(rng: Generator) -> Iterator[Case]:
    yield np.array([(10.0, 10.0)]), np.array([(2.0, 0)]), np.array([(1.0, -8)]), 4
    yield np.array([(10.0, 10.0)]), np.array([(9.0, 3)]), np.array([(0.5, -2)]), 3
    yield np.array([(10.0, 10.0)]), np.array([(6.0, 0)]), np.array([(0, 4.0)]), 2
    for taps in 1, 2, 5, 16:
        long, short = (
            rng.choice([-1, 1], (4, 2)) * rng.uniform(3, 6, (4, 2)),
            rng.uniform(-2, 2, (4, 2)),
        )
        turn = np.array([[True], [False], [False], [True]])
        yield (
            rng.uniform(6, 14, (4, 2)),
            np.where(turn, long, short),
            np.where(turn, short, long),
            taps,
        )


EXERCISE = Exercise(
    "13.5",
    "spread",
    cases=spread_cases,
    reference=spread,
    view=as_drawing(
        lambda case: outlined(*case[:3]),
        lambda sketch, case, taps, colour: sketch.points(taps.reshape(-1, 2), colour, radius=3),
    ),
    points=3,
    mistakes=[
        Mistake(
            partial(spread, steps=lambda taps: np.linspace(0, 1, taps), longer=lambda a, b: a < 0),
            "This is still the hasty version. Where in the footprint is `centre`?",
        ),
        Mistake(
            partial(spread, steps=lambda taps: (np.arange(taps) + 0.5) / taps),
            "The taps start from the centre, and run half a footprint too far. Go from -1/2 to"
            " 1/2.",
        ),
        Mistake(
            partial(spread, steps=lambda taps: np.linspace(-0.5, 0.5, taps)),
            "The outer taps sit on the very ends, so half of what they average is outside. Put each"
            " in the middle of its own piece.",
        ),
        Mistake(
            partial(spread, steps=lambda taps: np.arange(taps) / taps - 0.5),
            "Each tap is at the start of its piece. Move it on by half a piece.",
        ),
        Mistake(
            partial(
                spread, steps=lambda taps: np.linspace(-0.5, 0.5, taps), longer=lambda a, b: a < 0
            ),
            "The outer taps sit on the very ends, and the row follows `down` even where that is "
            "the shorter side.",
        ),
        Mistake(
            partial(spread, longer=lambda a, b: a < 0),
            "You always follow `down`. On a wall, `across` is the longer side.",
        ),
    ],
    hints=[
        "With 2 taps, they are at -1/4 and +1/4 of the side. Where are they with 4? With 1?",
        "Tap k is `(k + 0.5) / taps - 0.5` of the way along.",
        "`np.where(across_is_longer[:, None], across, down)` picks a side for each fragment.",
    ],
    explanation=(
        "The taps stand for equal pieces of the footprint, so each goes at its piece's centre, just"
        " as pixels and texels do. A single tap then falls on the centre, which is plain trilinear."
    ),
)
