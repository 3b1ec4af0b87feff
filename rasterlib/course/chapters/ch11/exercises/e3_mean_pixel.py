"""Exercise 11.3: fix the mean of samples that are stored as sRGB with straight alpha."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake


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


EXERCISE = Exercise(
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
