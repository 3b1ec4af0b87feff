"""Exercise 18.5: percentage-closer filtering of a shadow map."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.effects.shadows.shadow_maps import percentage_closer


def filtered(depths: Array, x: float, y: float, z: float, fault: str = "") -> float:
    column, row = (round(x), round(y)) if fault == "round" else (int(x), int(y))
    if fault == "swapped":
        column, row = row, column
    block = depths[row - 1 : row + 2, column - 1 : column + 2]
    if fault == "mean first":
        return float(z <= block.mean())
    return float(np.mean(z > block if fault == "dark" else z <= block))


def map_cases(rng: Generator) -> Iterator[Case]:
    yield np.where(np.indices((8, 8))[1] < 3, 0.2, 0.9), 3.2, 5.4, 0.8
    yield np.where(np.indices((8, 8))[0] < 3, 0.2, 0.9), 5.1, 3.7, 0.8
    for _ in range(10):
        yield rng.random((8, 8)), *rng.uniform(1, 6.4, 2).tolist(), rng.uniform(0.3, 0.7)


EXERCISE = Exercise(
    "18.5",
    "share_lit",
    cases=map_cases,
    reference=filtered,
    forbidden=[percentage_closer],
    mistakes=[
        Mistake(
            partial(filtered, fault="mean first"),
            "You average the depths and then compare, so the answer is still all or nothing."
            " Compare first.",
        ),
        Mistake(partial(filtered, fault="dark"), "That is the share that is in shadow."),
        Mistake(partial(filtered, fault="swapped"), "The map is indexed `[row, column]`: y first."),
        Mistake(
            partial(filtered, fault="round"),
            "The texel that holds x = 3.7 is number 3. Round down, not to the nearest.",
        ),
    ],
    hints=[
        "Slice out the nine texels round `depths[int(y), int(x)]`.",
        "`z <= block` is nine answers, and the mean of booleans is the share that are true.",
    ],
    explanation=(
        "Halfway between a roof's depth and the floor's there is nothing, so a mean depth describes"
        " no surface. The answers to the question can be averaged, as coverage was in chapter 11."
    ),
)
