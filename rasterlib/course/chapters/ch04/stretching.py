"""Exercises on stretching one box onto another: the viewport, and orthographic projection."""

from collections.abc import Iterator
from functools import partial
from math import pi
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch04 import letter
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing

# 04.4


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


TO_PIXELS = Exercise(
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


# 04.5


def boxes(rng: Generator) -> Iterator[Case]:
    yield -4.0, 4.0, -2.0, 2.0, 1.0, 5.0
    yield 0.0, 640.0, 0.0, 360.0, -1.0, 1.0
    low, high = (-9, 1, -9, 1, 0.1, 5), (-1, 9, -1, 9, 2, 50)
    yield from map(tuple, rng.uniform(low, high, (7, 6)).tolist())


def faulty_orthographic(
    left: float, right: float, bottom: float, top: float, near: float, far: float, fault: str
) -> Array:
    low, high = np.array([left, bottom, -near]), np.array([right, top, -far])
    if fault == "distances":
        low[2], high[2] = near, far
    factors = (1 if fault == "half" else 2) / (high - low)
    stretch = rl.scale(abs(factors) if fault == "unflipped" else factors)
    move = rl.translate(-(low + high) / 2)
    return move @ stretch if fault == "order" else stretch @ move


ORTHOGRAPHIC_FAULTS = {
    "distances": (
        "Your box is behind the camera. near and far are distances, so its faces are at z = -near"
        " and z = -far."
    ),
    "half": "Your box comes out half the size that it should. From -1 to 1 is a length of 2.",
    "unflipped": (
        "Your near face goes to +1 and your far face to -1. The scale along z has to be negative."
    ),
    "order": (
        "You scale first and move second, so the move is in the wrong units. Centre the box first."
    ),
}

ORTHOGRAPHIC = Exercise(
    "04.5",
    "orthographic",
    cases=boxes,
    reference=rl.orthographic,
    mistakes=[
        Mistake(partial(faulty_orthographic, fault=fault), diagnosis)
        for fault, diagnosis in ORTHOGRAPHIC_FAULTS.items()
    ],
    hints=[
        (
            "Two steps will do it: move the middle of the box to the origin, then scale each side"
            " to a length of 2."
        ),
        (
            "The corner `(left, bottom, -near)` must go to (-1, -1, -1), and `(right, top, -far)`"
            " to (1, 1, 1)."
        ),
        (
            "With those corners as arrays `low` and `high`, the middle is `(low + high) / 2` and"
            " the factors are `2 / (high - low)`."
        ),
    ],
    explanation=(
        "A box becomes a cube by a move and a scale, and the bottom row stays (0, 0, 0, 1), so the"
        " divide does nothing. The factor for z is negative, because z falls with distance while"
        " depth grows."
    ),
)
