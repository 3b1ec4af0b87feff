"""Exercises on the colours between texels."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch12 import BOAT, BOAT_PIXELS, grid
from rasterlib.course.chapters.ch12.finding import SIDE, nearest, square
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_picture
from rasterlib.surface.texture import linear_texels

# 12.3


def weights(s: Any, t: Any) -> tuple[Any, ...]:
    return (1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t


WEIGHTS = Exercise(
    "12.3",
    "corner_weights",
    cases=lambda rng: [(0.3, 0.25), (0, 0), (1, 0), *map(tuple, rng.random((5, 2)).tolist())],
    reference=weights,
    run=on_symbols("s t"),
    mistakes=[
        Mistake(
            lambda s, t: weights(1 - s, 1 - t),
            "The furthest texel gets the most weight. At s = t = 0 the sample is on the lower left"
            " centre, which should have it all.",
        ),
        Mistake(
            lambda s, t: weights(t, s),
            "Lower right and upper left have changed places. s runs across, and t runs up.",
        ),
        Mistake(
            lambda s, t: [weights(s, t)[i] for i in (0, 1, 3, 2)],
            "The upper two are swapped. The order is row by row: upper left comes before upper"
            " right.",
        ),
        Mistake(
            lambda s, t: ((2 - s - t) / 4, (1 + s - t) / 4, (1 - s + t) / 4, (s + t) / 4),
            "You add the two shares. The second mix scales the result of the first, so they"
            " multiply.",
        ),
    ],
    hints=[
        "Make four symbols for the texels, and write the three mixes with them.",
        "`sp.expand(result).coeff(a)` is whatever multiplies `a`.",
        "The lower left texel has a share of 1 - s in `lower`, which has a share of 1 - t in all.",
    ],
    explanation=(
        "The sample cuts the square between the centres into four rectangles, and each texel's"
        " weight is the area of the one opposite it. Swapping the order of the mixes gives the same"
        " products, so it does not matter whether we go across first or up first."
    ),
)


# 12.4


def bilinear(
    texels: Array, uv: Array, half: float = 0.5, flip: bool = True, whole: Any = np.floor,
    wrap: Callable[[Array, int], Array] = np.mod, weigh: Callable[..., Any] = weights,
) -> Array:  # fmt: skip
    height, width, _ = texels.shape
    rows, place = texels[::-1] if flip else texels, uv * (width, height) - half
    (i, j), (s, t) = whole(place).astype(int).T, (place - whole(place)).T[..., None]
    four = [rows[wrap(j + up, height), wrap(i + right, width)] for up in (0, 1) for right in (0, 1)]
    return np.asarray(sum(w * texel for w, texel in zip(weigh(s, t), four, strict=True)))


def bilinear_cases(rng: Generator) -> Iterator[Case]:
    yield BOAT[2:8, 5:11], grid(SIDE, SIDE)
    yield rng.random((2, 4, 3)), grid(SIDE, SIDE)
    yield rng.random((3, 3, 3)), grid(SIDE, SIDE, 0.2, 0.8)
    yield rng.random((3, 2, 1)), grid(SIDE, SIDE, -1, 2)
    yield rng.random((1, 5, 3)), grid(SIDE, SIDE, -0.5, 0.5)
    yield rng.random((5, 7, 4)), rng.uniform(-3, 3, (SIDE * SIDE, 2))
    yield rng.random((4, 4, 3)), rng.integers(-8, 17, (SIDE * SIDE, 2)) / 8


BILINEAR = Exercise(
    "12.4",
    "bilinear",
    cases=bilinear_cases,
    reference=bilinear,
    forbidden=[rl.Texture.sample],
    view=as_picture(square),
    tolerance=1e-4,
    points=4,
    mistakes=[
        Mistake(
            partial(bilinear, half=0),
            "The picture has slid half a texel left and down. Texel centres are at whole numbers"
            " only after you subtract 1/2.",
        ),
        Mistake(
            partial(bilinear, flip=False),
            "The picture is upside down. j counts from the bottom, and the array's rows from the"
            " top.",
        ),
        Mistake(
            partial(bilinear, whole=np.trunc),
            "It goes wrong where x or y is negative. `astype(int)` rounds -0.3 up to 0; `np.floor`"
            " gives -1.",
        ),
        Mistake(
            partial(bilinear, wrap=lambda i, size: np.clip(i, 0, size - 1)),
            "You clamp at the borders. This texture repeats, so the last column's neighbour is the"
            " first.",
        ),
        Mistake(
            partial(bilinear, wrap=lambda i, size: i),
            "Some indices are outside the picture. Wrap all four with %, i + 1 and j + 1 as well.",
        ),
        Mistake(
            partial(bilinear, weigh=lambda s, t: weights(t, s)),
            "s and t have changed places. s mixes two columns, and t mixes two rows.",
        ),
        Mistake(
            partial(bilinear, weigh=lambda s, t: weights(1 - s, 1 - t)),
            "The mixes run backwards. When s is 0, all of the weight belongs to column i.",
        ),
        Mistake(
            lambda texels, uv: nearest(texels, uv, end="repeat"),
            "You read one texel for each sample. Mix the four round it.",
        ),
    ],
    hints=[
        (
            "Turn the picture over with `texels[::-1]`. Then find x and y, and split each with"
            " `np.floor` into a whole part and a remainder."
        ),
        (
            "With integer arrays i and j, `rows[j % height, i % width]` fetches the lower left"
            " texel of every sample at once, as (n, channels)."
        ),
        "s has shape (n,), so write `s[:, None]` to multiply each row of colours by its own s.",
    ],
    explanation=(
        "Each index is wrapped on its own, after adding 1. Wrapping the coordinate once at the"
        " start would not do: a sample near the border has two of its texels on each side of the"
        " picture."
    ),
)


# 12.5


def decode(
    pixels: Array, curve: Callable[[Array], Array] = rl.srgb_to_linear, channels: int = 3,
    white: int = 255,
) -> Array:  # fmt: skip
    texels = pixels / white
    texels[..., :channels] = curve(texels[..., :channels])
    return texels


def decode_cases(rng: Generator) -> Iterator[Array]:
    yield np.array([[(255, 188, 128, 128), (0, 5, 10, 255)]], np.uint8)
    for shape in (3, 4, 4), (1, 6, 4), (5, 3, 4):
        yield rng.integers(0, 256, shape, np.uint8)
    yield BOAT_PIXELS


DECODE = Exercise(
    "12.5",
    "decode",
    cases=lambda rng: [(pixels,) for pixels in decode_cases(rng)],
    reference=decode,
    forbidden=[linear_texels],
    tolerance=1e-5,
    mistakes=[
        Mistake(
            partial(decode, channels=0),
            "These are still sRGB values, scaled to run from 0 to 1. The picture would look pale.",
        ),
        Mistake(
            partial(decode, channels=4),
            "You decoded alpha too. Alpha is a share, and not a brightness: 128 means about a "
            "half.",
        ),
        Mistake(
            partial(decode, curve=rl.linear_to_srgb),
            "That encodes a second time. A stored 128 should come out near 0.22.",
        ),
        Mistake(partial(decode, white=256), "White comes out just under 1. Divide by 255."),
    ],
    hints=[
        "`rl.srgb_to_linear` takes values from 0 to 1, so divide first.",
        "Only three of the four channels measure light. `texels[..., :3]` picks them out.",
    ],
    explanation=(
        "The sRGB curve is a way to store brightness. Alpha is the share of a texel that is"
        " covered, and files store it in plain proportion."
    ),
)
