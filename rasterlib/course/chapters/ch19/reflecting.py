"""Exercises on the geometry of reflections."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.effects.planes import plane_of

# 19.1


def plane_through(a: Array, b: Array, c: Array, fault: str = "") -> Array:
    normal = rl.cross(b - a, c - a) * (-1 if fault == "back" else 1)
    normal = normal if fault == "long" else rl.normalize(normal)
    return np.append(normal, normal @ a * (1 if fault == "sign" else -1))


def triangles(rng: Generator) -> Iterator[Case]:
    yield tuple(np.array([(0.0, 0, -1), (2, 0, -1), (0, 3, -1)]))
    yield from map(tuple, rng.uniform(-3, 3, (7, 3, 3)))


PLANE_THROUGH = Exercise(
    "19.1",
    "plane_through",
    cases=triangles,
    reference=plane_through,
    forbidden=[plane_of],
    mistakes=[
        Mistake(
            partial(plane_through, fault="sign"),
            "The sign of d is wrong. A corner's height, n·a + d, has to come to 0.",
        ),
        Mistake(
            partial(plane_through, fault="long"),
            "The plane's normal is not of length 1, so heights are not distances and the "
            "reflection would be stretched.",
        ),
        Mistake(
            partial(plane_through, fault="back"),
            "Your plane faces backwards. Swap the two sides of the cross product.",
        ),
    ],
    hints=[
        "The cross product of two edges, `b - a` and `c - a`, points out of the front.",
        "Normalize it to get n. Then choose d so that n·a + d = 0.",
    ],
    explanation=(
        "The normal fixes which way the plane faces, and d slides it along that normal until it"
        " passes through one corner, and so through all three."
    ),
)


# 19.3


def twice(x: Any, a: Any, b: Any) -> Any:
    return x + 2 * (b - a)


TWICE = Exercise(
    "19.3",
    "twice",
    cases=lambda rng: [(1, 0, 3), *map(tuple, rng.uniform(-5, 5, (5, 3)).tolist())],
    reference=twice,
    run=on_symbols("x a b", real=True),
    mistakes=[
        Mistake(
            lambda x, a, b: x + 2 * (a - b),
            "You reflect in b first. In a product of matrices, the rightmost acts first.",
        ),
        Mistake(
            lambda x, a, b: x + b - a,
            "A reflection in x = a gives 2a − x: the point goes to the mirror, and as far again.",
        ),
        Mistake(
            lambda x, a, b: 2 * b - x,
            "That is one reflection. The second mirror reflects the image that the first one made.",
        ),
    ],
    hints=[
        "The plane x = a has n = (1, 0, 0) and d = −a. What does p − 2(n·p + d)n do to x?",
        "It gives 2a − x. Put that through the same formula, with b for a.",
    ],
    explanation=(
        "The two minus signs cancel, and leave a translation by twice the gap. That is why facing"
        " mirrors show an evenly spaced row of rooms, of which every second is the right way round."
    ),
)


# 19.4


def most_draws(mirrors: int, bounces: int) -> int:
    return 1 + sum(mirrors * (mirrors - 1) ** level for level in range(bounces))


MOST_DRAWS = Exercise(
    "19.4",
    "most_draws",
    cases=lambda rng: [(2, 2), (1, 3), (3, 0), *map(tuple, rng.integers(2, 7, (6, 2)).tolist())],
    reference=most_draws,
    mistakes=[
        Mistake(
            lambda m, b: sum(m**level for level in range(b + 1)),
            "You let a mirror appear in its own reflection. A flat one never does.",
        ),
        Mistake(
            lambda m, b: most_draws(m, b) - 1,
            "You have counted the reflections, but not the real scene.",
        ),
        Mistake(
            lambda m, b: 1 + m * b,
            "That is right for two mirrors. With more, each reflection holds several others.",
        ),
    ],
    hints=[
        "Draw a tree. The real scene is the root, with a branch for each mirror.",
        "Every later branch splits `mirrors - 1` ways. Add up the levels, down to `bounces`.",
    ],
    explanation=(
        "The levels hold 1, m, m(m − 1), m(m − 1)² and so on. Four mirrored walls and five bounces"
        " could take 485 draws, so it matters that a mirror which marks no pixel is skipped."
    ),
)


# 19.5


def screen_uv(matrix: Array, points: Array, fault: str = "") -> Array:
    clip = rl.transform(matrix, points)
    ndc = clip[:, :2] / (1 if fault == "w" else clip[:, 3:])
    return ndc if fault == "range" else ndc * (0.5, -0.5 if fault == "down" else 0.5) + 0.5


def cameras(rng: Generator) -> Iterator[Case]:
    lens = rl.perspective(np.pi / 2, 1, 0.1, 20)
    yield lens, np.array([(0.0, 0, -2), (1, 1, -2), (-4, -4, -4)])
    for eye in rng.uniform(3, 6, (5, 3)):
        yield lens @ rl.look_at(eye, (0, 0, 0)), rng.uniform(-1, 1, (5, 3))


SCREEN_UV = Exercise(
    "19.5",
    "screen_uv",
    cases=cameras,
    reference=screen_uv,
    mistakes=[
        Mistake(partial(screen_uv, fault="w"), "You have not divided by w."),
        Mistake(
            partial(screen_uv, fault="range"),
            "Your coordinates run from −1 to 1 across the picture. A texture's run from 0 to 1.",
        ),
        Mistake(
            partial(screen_uv, fault="down"),
            "Your v runs down, as rows of pixels do. A texture's (0, 0) is its bottom-left corner.",
        ),
    ],
    hints=[
        "Transform the points, and divide x and y by w. The picture then runs from −1 to 1.",
        "Halve, and add a half. Both y and v run upwards, so nothing is flipped.",
    ],
    explanation=(
        "The reflection was drawn through the same lens as the glass, so a point of the glass finds"
        " its colour at its own place on the screen. A shadow map is read in the same way."
    ),
)
