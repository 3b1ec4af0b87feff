"""Exercises on averaging samples."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_picture

# 11.2


def shrink(light: Array, factor: int) -> Array:
    h, w, channels = light.shape
    return light.reshape(h // factor, factor, w // factor, factor, channels).mean(axis=(1, 3))


def pictures(rng: Generator) -> Iterator[Case]:
    y, x = np.indices((12, 18))
    slope = np.where((3 * y > x + 8)[..., None], (1, 0.6, 0.1), (0, 0.02, 0.1))
    for factor in 2, 3, 6:
        yield slope.copy(), factor
    for factor, h, w in (1, 2, 3), (2, 3, 5), (4, 4, 2), (5, 1, 1), (3, 4, 4):
        yield rng.random((h * factor, w * factor, 3)), factor


SHRINK = Exercise(
    "11.2",
    "shrink",
    cases=pictures,
    reference=shrink,
    forbidden=[effects.downsample, effects.supersample],
    view=as_picture(),
    points=3,
    mistakes=[
        Mistake(
            lambda light, factor: light[::factor, ::factor],
            "You keep one sample from each block and drop the rest, so the picture is as jagged as"
            " before.",
        ),
        Mistake(
            lambda light, factor: light.reshape(factor, len(light) // factor, factor, -1, 3).mean(
                (0, 2)
            ),
            "You average pixels that are far apart. When reshaping, the block's number comes before"
            " the place within it.",
        ),
        Mistake(
            lambda light, factor: shrink(light, factor) * factor,
            "Too bright. A block holds factor × factor samples.",
        ),
        Mistake(
            lambda light, factor: shrink(light, factor).mean(axis=2, keepdims=True).repeat(3, 2),
            "The colour has gone. Average red, green and blue separately.",
        ),
    ],
    hints=[
        (
            "Pixel (x, y) is the mean of `light[y * factor : (y + 1) * factor, x * factor : (x + 1)"
            " * factor]`, over its first two axes."
        ),
        (
            "Without a loop: reshape to (height, factor, width, factor, 3), and take the mean over"
            " axes 1 and 3."
        ),
    ],
    explanation=(
        "Reshaping splits each row number into which block and where in it, and likewise each"
        " column. Averaging over the two wheres leaves one colour for each block."
    ),
)


# 11.3


def mean_pixel(
    samples: Array, decode: bool = True, weigh: bool = True, encode: bool = True
) -> Array:
    colour, alpha = samples[:, :3], samples[:, 3]
    light = rl.srgb_to_linear(colour) if decode else colour
    mean = np.average(light, axis=0, weights=alpha if weigh else None)
    return np.append(rl.linear_to_srgb(mean) if decode and encode else mean, alpha.mean())


def sample_sets(rng: Generator) -> Iterator[Case]:
    white, black, nothing = (1.0, 1, 1, 1), (0, 0, 0, 1), (0, 0, 0, 0)
    for samples in [white, black], [white, nothing], [(1, 0.5, 0, 1), (0, 0, 1, 0), black, white]:
        yield (np.array(samples),)
    for n in 2, 4, 4, 9, 16:
        yield (rng.uniform(0.05, 1, (n, 4)),)


MEAN_PIXEL = Exercise(
    "11.3",
    "mean_pixel",
    cases=sample_sets,
    reference=mean_pixel,
    forbidden=[effects.downsample],
    tolerance=1e-4,
    mistakes=[
        Mistake(
            partial(mean_pixel, decode=False, weigh=False),
            "This is still the hasty mean. Try it in your head on white and black, then on white"
            " and nothing.",
        ),
        Mistake(
            partial(mean_pixel, weigh=False),
            "A transparent sample still adds its colour. Weight each colour by its alpha.",
        ),
        Mistake(
            partial(mean_pixel, decode=False),
            "You average stored values. Decode the colours first.",
        ),
        Mistake(
            partial(mean_pixel, encode=False),
            "Your result is still linear light. Encode it, to give a stored value.",
        ),
    ],
    hints=[
        (
            "One bug is this chapter's. The other was in the last, where yellow faded to an"
            " invisible blue."
        ),
        (
            "Decode the three colours, multiply by alpha, average, divide by the mean alpha, and"
            " encode."
        ),
        "Alpha is already a plain fraction. It is neither decoded nor encoded.",
    ],
    explanation=(
        "Only light can be averaged, and the light that a sample gives is its decoded colour times"
        " its alpha. The two conversions are then undone in the opposite order."
    ),
)


# 11.5

NEXT_MEAN = Exercise(
    "11.5",
    "next_mean",
    cases=lambda rng: [
        (0.5, 1, 4),
        (0.3, 0.9, 1),
        *((*rng.random(2).tolist(), n) for n in (2, 3, 7, 40)),
    ],
    reference=lambda mean, new, n: mean + (new - mean) / n,
    run=on_symbols("m x n"),
    mistakes=[
        Mistake(
            lambda mean, new, n: (mean + new) / 2,
            "The new frame counts for as much as all the others together. It should count for 1/n.",
        ),
        Mistake(
            lambda mean, new, n: (mean * n + new) / (n + 1),
            "One frame too many: n already includes the new one, so the old mean is of n - 1.",
        ),
        Mistake(
            lambda mean, new, n: mean + new / n,
            "The picture would grow brighter for ever. The old mean must give up some of its"
            " weight.",
        ),
    ],
    hints=[
        "What did the first n - 1 frames add up to?",
        "Their sum was `(n - 1) * mean`. Add the new frame, and divide by the new count.",
    ],
    explanation=(
        "The old sum can be recovered from the old mean. Rearranged, the result is mean + (new -"
        " mean) / n: move 1/n of the way towards the new frame."
    ),
)
