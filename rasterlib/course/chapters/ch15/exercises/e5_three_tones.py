"""Exercise 15.5: fix the three grey levels of a cel shader."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture


def banded(values: Array) -> Array:
    return np.select([values < 68.5 / 255, values < 153.5 / 255], [0x22, 0x77], 0xCC) / 255


def tones_cases(rng: Generator) -> Iterator[Case]:
    """Greys that are clear of the two limits, so that either way of rounding passes."""
    greys = np.setdiff1d(np.arange(256), [0x44, 0x45, 0x99, 0x9A])
    for _ in range(4):
        picks = np.sort([0x33, 0x55, 0x88, 0xAA, 0xFF, 300, *rng.choice(greys, 10)])
        yield (rl.srgb_to_linear(picks[:, None] / 255),)
    yield (rl.srgb_to_linear(rng.choice(greys, (16, 1)) / 255),)


EXERCISE = Exercise(
    "15.5",
    "three_tones",
    cases=tones_cases,
    reference=effects.cel,
    view=as_picture(lambda _, light: light.reshape(4, 4, 1).repeat(3, axis=2)),
    tolerance=1e-3,
    mistakes=[
        Mistake(
            banded,
            "Both the limits and the tones are sRGB values, and are still being treated as light.",
        ),
        Mistake(
            lambda light: banded(rl.linear_to_srgb(light)),
            "The bands are too pale. The framebuffer will encode what you return, so decode it "
            "first.",
        ),
        Mistake(
            lambda light: rl.srgb_to_linear(banded(light)),
            "The dark band is too wide. Encode the light before comparing it.",
        ),
    ],
    hints=[
        "Which numbers in `naive_tones` are amounts of light, and which are stored values?",
        "Use `rl.linear_to_srgb` on the way in, and `rl.srgb_to_linear` on the way out.",
    ],
    explanation=(
        "#444 looks like a quarter of white, but is only 6% of its light. Colours that an artist"
        " picks are nearly always sRGB values, and need converting before they meet a shader's"
        " arithmetic."
    ),
)
