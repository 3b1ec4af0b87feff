"""Exercises for chapter 00, A first picture."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_coverage, as_picture


def pictures(rng: Generator) -> Iterator[Case]:
    flag = np.full((6, 6, 3), 0.9)
    flag[:, 1], flag[:3, 2:5] = (0.05, 0.05, 0.05), (0.7, 0.1, 0)
    yield (flag,)
    for height, width in (1, 4), (3, 1), (4, 4), *rng.integers(2, 8, (4, 2)):
        yield (rng.random((height, width, 3)),)


MIRROR = Exercise(
    "00.1",
    "mirror",
    cases=pictures,
    reference=lambda image: image[:, ::-1],
    view=as_picture(),
    points=1,
    mistakes=[
        Mistake(
            lambda image: image[::-1],
            "Your picture is upside down. The first index is the row; columns are the second.",
        ),
        Mistake(
            lambda image: image[:, :, ::-1],
            "Red and blue have changed places: you reversed the last axis, which holds the"
            " channels.",
        ),
        Mistake(
            lambda image: image[::-1, ::-1],
            "You reversed the rows as well as the columns, which is half a turn.",
        ),
    ],
    hints=[
        (
            "A slice with a step of -1, written `::-1`, reverses one axis. A plain `:` leaves an"
            " axis alone."
        ),
        "The axes are row, column, channel. Leave the first alone and reverse the second.",
    ],
    explanation=(
        "Left and right run along the columns, which are axis 1. Axes that a slice does not mention"
        " are kept whole."
    ),
)


def lit_rows(rng: Generator) -> Iterator[Case]:
    yield np.array([(0.9, 0.4, 0.0), (0.0, 0.2, 0.7), (0.0, 0.5, 0.2)]), np.array([1, 0.3, 0.05])
    for n in 1, 2, 3, 5, 8:
        yield rng.random((n, 3)), rng.random(n)
    yield rng.random((4, 3)), np.zeros(4)


DIM = Exercise(
    "00.2",
    "dim",
    cases=lit_rows,
    reference=lambda colours, light: colours * light[:, None],
    view=as_picture(lambda case, colours: colours[None]),
    points=1,
    mistakes=[
        Mistake(
            lambda colours, light: colours * light,
            "Shape (n,) lines up with the last axis, so `light` is scaling the channels and not the"
            " rows. Make it a column first.",
        ),
        Mistake(
            lambda colours, light: colours + light[:, None],
            "Adding light washes a colour out. To dim it, multiply.",
        ),
    ],
    hints=[
        (
            "Write the two shapes one above the other, lined up on the right: (n, 3) and (n,). What"
            " meets the 3?"
        ),
        "`light[:, None]` has shape (n, 1).",
    ],
    explanation=(
        "As a column, `light` has one number in each row, and that number is repeated across the"
        " three channels."
    ),
)


def disc(
    width: int, height: int, centre_x: float, centre_y: float, radius: float,
    half: float = 0.5, power: int = 2,
) -> Array:  # fmt: skip
    y, x = np.indices((height, width)) + half
    return (x - centre_x) ** 2 + (y - centre_y) ** 2 < radius**power


def discs(rng: Generator) -> Iterator[Case]:
    yield from [(10, 8, 4, 3, 2.9), (8, 8, 0, 8, 4.2), (5, 3, 1, 1, 20), (4, 4, 2, 2, 0.3)]
    yield 7, 7, 3.5, 3.5, 2  # four pixel centres are exactly on the circle
    for _ in range(6):
        yield 12, 9, *rng.uniform((2, 2, 1.5), (10, 7, 5)).tolist()


DISC = Exercise(
    "00.3",
    "disc",
    cases=discs,
    reference=disc,
    view=as_coverage(
        lambda sketch, case: sketch.arc(case[2:4], case[4], colour="black", width=1.5)
    ),
    points=1,
    mistakes=[
        Mistake(
            partial(disc, half=0),
            "Your disc is half a pixel too far down and right. A pixel's centre is its index plus"
            " 0.5.",
        ),
        Mistake(
            lambda w, h, x, y, r: disc(w, h, y, x, r),
            "x and y are swapped. `np.indices` gives the rows first, and a row is a y.",
        ),
        Mistake(
            partial(disc, power=1),
            "You compare a squared distance with the radius. Square that too.",
        ),
        Mistake(
            lambda w, h, x, y, r: disc(h, w, x, y, r),
            "A picture's shape is (height, width), in that order.",
        ),
        Mistake(
            lambda w, h, x, y, r: disc(w, h, 0, 0, r),
            "Your disc is always centred on the top-left corner. Subtract the centre from each "
            "pixel's position, and check that you do not assign to the centre's two parameters.",
        ),
    ],
    hints=[
        "`y, x = np.indices((height, width)) + 0.5` gives every pixel's centre.",
        "By Pythagoras, the squared distance is `(x - centre_x) ** 2 + (y - centre_y) ** 2`.",
    ],
    explanation=(
        "The comparison is made at every pixel at once, and its result is already the mask."
        " Comparing squares saves a square root."
    ),
)

EXERCISES = [MIRROR, DIM, DISC]
