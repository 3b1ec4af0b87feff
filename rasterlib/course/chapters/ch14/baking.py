"""Exercises on making a lightmap."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture
from rasterlib.effects.lighting.lightmaps import around, pad

# 14.4


def with_z_and_w(xy: Array, w: float = 1) -> Array:
    return np.column_stack([xy, np.zeros(len(xy)), np.full(len(xy), w)])


def flatten(uv: Array) -> Array:
    return with_z_and_w(2 * uv - 1)


def flatten_cases(rng: Generator) -> Iterator[Case]:
    yield (np.array([(0.0, 0), (1, 0), (0.5, 1)]),)
    for count in 1, 2, 4, 7:
        yield (rng.random((count, 2)).round(2),)


FLATTEN = Exercise(
    "14.4",
    "flatten",
    cases=flatten_cases,
    reference=flatten,
    mistakes=[
        Mistake(
            with_z_and_w,
            "Everything lands in the top right quarter. Clip space runs from -1 to 1, not from 0.",
        ),
        Mistake(
            lambda uv: flatten(uv) * (1, -1, 1, 1),
            "The lightmap is upside down. Both v and clip space's y point up, so no flip is"
            " needed.",
        ),
        Mistake(
            lambda uv: with_z_and_w(2 * uv - 1, 0),
            "The pipeline divides by w, and yours is 0. Which w changes nothing?",
        ),
    ],
    hints=[
        "Which straight line takes 0 to -1, and 1 to 1?",
        "`np.column_stack` joins an (n, 2) array, n zeros and n ones into (n, 4).",
    ],
    explanation=(
        "With w = 1 everywhere there is no perspective, so varyings are interpolated evenly across"
        " the texture. The rasterizer neither knows nor cares that its picture is not a view of"
        " anything."
    ),
)

# 14.5


def grow(image: Array, covered: Array) -> Array:
    return pad(image, covered)[0]


def grow_cases(rng: Generator) -> Iterator[Case]:
    for height, width in (5, 6), (6, 6), (7, 5), (8, 9), (6, 10):
        covered = rng.random((height, width)) < 0.08
        covered[:2, :2], covered[-2:] = True, False
        yield rng.uniform(0.1, 1, (height, width, 3)) * covered[..., None], covered


def wrapped(image: Array, covered: Array) -> Array:
    edges = [(1, 1), (1, 1)]
    return grow(np.pad(image, [*edges, (0, 0)], "wrap"), np.pad(covered, edges, "wrap"))[1:-1, 1:-1]


GROW = Exercise(
    "14.5",
    "grow",
    cases=grow_cases,
    reference=grow,
    view=as_picture(),
    forbidden=[pad],
    tolerance=1e-5,
    mistakes=[
        Mistake(
            lambda image, covered: np.where(covered[..., None], image, around(image) / 9),
            "The new texels are too dark. Divide by the number of covered neighbours, not by 9.",
        ),
        Mistake(
            lambda image, covered: around(image) / around(1.0 * covered).clip(1)[..., None],
            "The covered texels are blurred too. They are already right: leave them as they are.",
        ),
        Mistake(
            wrapped,
            "Light leaks to the opposite side. Index -1 and `np.roll` wrap round; a lightmap does"
            " not.",
        ),
    ],
    hints=[
        "Write into a copy, so that a new texel is not used in making the next.",
        (
            "With `block = np.s_[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2]`, the covered"
            " neighbours are `image[block][covered[block]]`."
        ),
    ],
    explanation=(
        "A bilinear sample inside an island reaches at most one texel beyond it, and that texel now"
        " holds a fair guess. A second ring helps along slanted edges, where the last covered"
        " centre may lie well inside the island."
    ),
)
