"""Exercises on finding the texel that a coordinate names."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch12 import BOAT, grid
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture
from rasterlib.surface.filtering import wrap

SIDE = 24  # the coordinates of a case fill a square picture


def square(case: Case, colours: Array) -> Array:
    return colours.reshape(SIDE, SIDE, -1)


# 12.1


def nearest(
    texels: Array, uv: Array, flip: bool = True, end: str = "clamp", fewer: int = 0,
    whole: Any = np.floor,
) -> Array:  # fmt: skip
    size = np.array(texels.shape[1::-1])
    place = whole(uv * (size - fewer)).astype(int)
    column, row = {"clamp": np.minimum(place, size - 1), "repeat": place % size, "": place}[end].T
    return (texels[::-1] if flip else texels)[row, column]


def nearest_cases(rng: Generator) -> Iterator[Case]:
    inside = grid(SIDE, SIDE) + 1e-4  # clear of the borders between texels
    to_the_ends = np.where(inside < 0.03, 0, np.where(inside > 0.97, 1, inside))
    yield BOAT, inside
    for shape in (3, 4, 3), (5, 2, 3), (2, 6, 1):
        yield rng.random(shape), inside
        yield rng.random(shape), to_the_ends


NEAREST = Exercise(
    "12.1",
    "nearest",
    cases=nearest_cases,
    reference=nearest,
    forbidden=[rl.Texture.sample],
    view=as_picture(square),
    mistakes=[
        Mistake(
            partial(nearest, flip=False),
            "The picture is upside down. v counts from the bottom, and the array's rows from the"
            " top.",
        ),
        Mistake(
            partial(nearest, flip=False, end=""),
            "Both bugs are still there. Start with the one that you can see: which row of the"
            " array is at v = 0?",
        ),
        Mistake(
            partial(nearest, end=""),
            "Try u = 1 exactly: which column does that ask for?",
        ),
        Mistake(
            partial(nearest, end="repeat"),
            "At exactly 1 you read the opposite side of the picture. Here it needs the last texel.",
        ),
        Mistake(
            partial(nearest, fewer=1),
            "Multiplying by width - 1 stretches the picture, and leaves the last column and row"
            " no room. Each texel needs an equal share.",
        ),
        Mistake(
            partial(nearest, whole=np.rint),
            "The picture has slid by half a texel. Texel 0 reaches all the way from 0 to 1 / width,"
            " so round down.",
        ),
    ],
    hints=[
        "`texels[::-1]` is the same picture with its bottom row first.",
        "With 16 columns, u = 1 gives column 16. The last one is 15.",
        (
            "`np.minimum(column, width - 1)` holds a whole array of columns in range. Rows need it"
            " too."
        ),
    ],
    explanation=(
        "Each texel owns its left and bottom borders, so nobody owns the picture's right and top"
        " ones. Meshes put vertices exactly there all the time, and the last texel is the nearest."
    ),
)


# 12.2


def mirror(i: Array, size: int) -> Array:
    return np.minimum(i % (2 * size), (-1 - i) % (2 * size))


def bounce(i: Array, size: int) -> Array:
    period = max(2 * size - 2, 1)
    return np.minimum(i % period, -i % period)


def mirror_cases(rng: Generator) -> Iterator[Case]:
    for size in 4, 3, 1, 6:
        yield np.arange(-4, 4) + size, size
        yield np.arange(-6, 2), size
    for size in rng.integers(2, 7, 4).tolist():
        yield np.arange(8) + rng.integers(-60, 60), size


MIRROR = Exercise(
    "12.2",
    "mirror",
    cases=mirror_cases,
    reference=mirror,
    forbidden=[wrap],
    mistakes=[
        Mistake(
            lambda i, size: i % size,
            "That repeats the picture. Every second copy should run backwards.",
        ),
        Mistake(
            lambda i, size: abs(i) % size,
            "`abs` makes just one mirror, through column 0. There is one at each end of every copy:"
            " past the last column, the answers should count down again.",
        ),
        Mistake(
            bounce,
            "You turn round on the last texel, so it appears once. A mirror stands beyond it, and"
            " shows it twice: 2, 3, 3, 2.",
        ),
        Mistake(
            lambda i, size: mirror(abs(i), size),
            "Negative indices are one out. The mirror is between -1 and 0, so -1 stands for 0.",
        ),
        Mistake(
            lambda i, size: np.where(i < 0, -1 - i, np.where(i >= size, 2 * size - 1 - i, i)),
            "The first reflection on each side is right, but further out you leave the picture."
            " The pattern repeats every 2 * size texels.",
        ),
    ],
    hints=[
        "Write out the answers for 0 to 11 with a size of 4. After how many do they start again?",
        "`k = i % (2 * size)` brings every index, negative ones too, into one trip there and back.",
        "On the way out the answer is `k`, and on the way back it is `2 * size - 1 - k`.",
    ],
    explanation=(
        "A picture and its reflection make one tile, twice as wide, and that tile simply repeats."
        " Within it, the smaller of the distances from its two ends is the texel."
    ),
)
