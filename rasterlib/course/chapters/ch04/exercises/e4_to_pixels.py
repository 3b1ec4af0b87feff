"""Exercise 04.4: fix the perspective divide and the viewport transform."""

from collections.abc import Iterator
from functools import partial
from math import pi
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch04.exercises.common import letter
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing


def clip_cases(rng: Generator) -> Iterator[Case]:
    yield rl.transform(rl.perspective(pi / 3, 16 / 9, 0.3, 20), letter()), 640, 360
    for width, height in (100, 100), (360, 640), (640, 480), (1920, 1080), (301, 224):
        v2p = rl.perspective(rng.uniform(0.9, 1.4), width / height, 0.3, 20)
        yield (
            rl.transform(v2p, letter() + rng.uniform((0.6, -0.3, -0.3), (1.2, 0.3, 0.3))),
            width,
            height,
        )


def pixels(clip: Array, width: int, height: int, by: int | None = 3, flip: int = -1) -> Array:
    ndc = clip[:, :2] / (1 if by is None else clip[:, by, None])
    return np.asarray((ndc * (1, flip) + 1) * (width, height) / 2)


def draw_outline(sketch: Sketch, case: Case, found: Any, colour: str) -> None:
    sketch.polygon(found, colour)


EXERCISE = Exercise(
    "04.4",
    "to_pixels",
    cases=clip_cases,
    reference=lambda clip, width, height: rl.project(clip, width, height)[:, :2],
    forbidden=[rl.project, rl.viewport],
    view=as_drawing(lambda case: Sketch((0, case[1]), (case[2], 0), size=180), draw_outline),
    mistakes=[
        Mistake(
            partial(pixels, by=2, flip=1),
            "Both bugs are still there. Start with the plain one: which way do rows count?",
        ),
        Mistake(
            partial(pixels, by=2),
            "The letter is too large. After the matrix, which coordinate holds the distance ahead?",
        ),
        Mistake(
            partial(pixels, flip=1),
            "The letter is upside down. y = +1 is the top of the view, and the top row is row 0.",
        ),
        Mistake(
            partial(pixels, by=None),
            "Nothing is divided, so nothing shrinks with distance. Clip positions still need their"
            " divide by w.",
        ),
    ],
    hints=[
        (
            "One bug turns the letter over, and the other changes its size. Compare each line with"
            " the viewport equations."
        ),
        (
            "The first formula divided by z because z was the distance ahead. In clip space, z has"
            " been through the depth row."
        ),
    ],
    explanation=(
        "The distance ahead is in w. Clip z is close to it for faraway points, so dividing by z"
        " looks almost right until something comes near. And y is subtracted from 1, because rows"
        " count downwards."
    ),
)
