"""Exercises on choosing which levels to read, and where."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch13 import dyed, outlined
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing, as_picture

# 13.3


def detail(
    across: Array, down: Array, width: int, height: int, pick: Callable[..., Array] = np.maximum,
    log: Callable[[Array], Array] = np.log2, norm: float = 2,
) -> Array:  # fmt: skip
    sides = (np.linalg.norm(step * (width, height), norm, axis=1) for step in (across, down))
    return log(pick(*sides))


def detail_cases(rng: Generator) -> Iterator[Case]:
    yield (
        np.array([(3, 4), (1, 0), (0.25, 0)]) / 64,
        np.array([(0, 2), (0, 8), (0, 0.5)]) / 64,
        64,
        64,
    )
    for size in (128, 128), (256, 32), (20, 90), (512, 64):
        across, down = rng.normal(size=(2, 3, 2)) * 2 ** rng.uniform(-7, -2, (2, 3, 1))
        yield across.round(3) + 0.0005, down.round(3) + 0.0005, *size


DETAIL = Exercise(
    "13.3",
    "detail",
    cases=detail_cases,
    reference=detail,
    forbidden=[rl.level_of_detail],
    tolerance=1e-4,
    mistakes=[
        Mistake(
            lambda across, down, width, height: detail(across, down, 1, 1),
            "Your lengths are in units of the whole texture. Turn them into texels first.",
        ),
        Mistake(
            lambda across, down, width, height: detail(across, down, width, width),
            "A step in v is scaled by the height, not by the width.",
        ),
        Mistake(
            partial(detail, pick=np.minimum),
            "You go by the shorter side, so the floor would still sparkle along the longer one.",
        ),
        Mistake(
            partial(detail, log=np.log),
            "`np.log` is to base e. Each level doubles the texel, so it needs base 2.",
        ),
        Mistake(
            partial(detail, norm=np.inf),
            "A slanted step comes out too short. One of (3, 4) texels is 5 long, not 4.",
        ),
        Mistake(
            partial(detail, log=lambda side: np.maximum(np.log2(side), 0)),
            "Let the result go below 0 for now. The sampler holds it to the levels that exist.",
        ),
    ],
    hints=[
        "`across * (width, height)` is the step in texels.",
        "Take the length of each row with `np.hypot` or `np.linalg.norm(..., axis=1)`.",
        (
            "`np.maximum` picks the longer side for each fragment, and `np.log2` turns it into a"
            " level."
        ),
    ],
    explanation=(
        "A texel of level k is 2**k of the original's wide, so the level whose texels match a side"
        " is the side's logarithm. A negative level says that the texture is magnified."
    ),
)


# 13.4


def between_levels(
    samples: Array, lod: Array, share: Callable[[Array], Array] = lambda t: t, lowest: float = 0,
    next_level: Callable[[Array], Array] = np.ceil,
) -> Array:  # fmt: skip
    lod, each = np.clip(lod, lowest, len(samples) - 1), np.arange(len(lod))
    finer, coarser = (samples[k.astype(int), each] for k in (np.floor(lod), next_level(lod)))
    return np.asarray(finer + (coarser - finer) * share(lod % 1)[:, None])


def level_cases(rng: Generator) -> Iterator[Case]:
    bands = dyed(np.arange(1, 5))[:, None].repeat(24, axis=1)
    yield bands, np.linspace(0, 2.9, 24)
    yield bands, np.linspace(-2, 2, 24)
    yield bands, np.linspace(1, 5, 24)
    for count, channels in (3, 3), (8, 4), (5, 1):
        yield rng.random((count, 24, channels)), rng.uniform(0, count - 1, 24)
    yield rng.random((4, 24, 3)), np.arange(24.0) % 4


BETWEEN_LEVELS = Exercise(
    "13.4",
    "between_levels",
    cases=level_cases,
    reference=between_levels,
    view=as_picture(lambda case, colours: colours[None].repeat(6, axis=0)),
    mistakes=[
        Mistake(
            partial(between_levels, share=lambda t: 1 - t),
            "The mix runs backwards. At 2.1 it should be nearly all level 2.",
        ),
        Mistake(
            partial(between_levels, share=np.rint),
            "You jump to the nearest level, which leaves bands. Mix the two on either side.",
        ),
        Mistake(
            partial(between_levels, lowest=-np.inf),
            "A negative level reads from the far end of the array. Below 0, use level 0.",
        ),
        Mistake(
            partial(between_levels, next_level=lambda lod: lod + 1),
            "On the last level there is no next one to mix with. Hold that index in range too.",
        ),
    ],
    hints=[
        "Start with `np.clip`. Then split `lod` into a whole level and a remainder.",
        "`samples[level, np.arange(n)]` takes each fragment's colour from its own level.",
        "The coarser level is the finer plus 1, but never more than `len(samples) - 1`.",
    ],
    explanation=(
        "This is the last chapter's mix once more, with levels in place of columns. A level's share"
        " has fallen to nothing by the time that it is dropped, so there is no line to see."
    ),
)


# 13.5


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


SPREAD = Exercise(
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
