"""Exercise 12.2: the mirrored-repeat wrap mode."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.surface.filtering import wrap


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


EXERCISE = Exercise(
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
