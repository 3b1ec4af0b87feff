"""Exercise 02.4: the matrix from one model's coordinates to another's."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import inv
from numpy.random import Generator

import rasterlib as rl
from rasterlib.course.chapters.ch02.exercises.common import composed, placement
from rasterlib.course.exercises import Case, Exercise, Mistake


def frame_pairs(rng: Generator) -> Iterator[Case]:
    yield rl.translate((5, 0, 0)), rl.translate((2, 0, 0))
    yield rl.translate((5, 0, 0)), rl.translate((2, 0, 0)) @ rl.rotate("y", np.pi / 2).round()
    for _ in range(8):
        yield composed(*placement(rng)), composed(*placement(rng))


EXERCISE = Exercise(
    "02.4",
    "a_to_b",
    cases=frame_pairs,
    reference=lambda a, b: inv(b) @ a,
    mistakes=[
        Mistake(
            lambda a, b: inv(a) @ b,
            "That goes from B to A. The point starts in A, so it is B's matrix that must be"
            " undone.",
        ),
        Mistake(
            lambda a, b: a @ inv(b),
            "The right two matrices, in the wrong order. The one that takes A's coordinates goes"
            " next to the point.",
        ),
        Mistake(
            lambda a, b: b @ a, "`b_to_world` leads out of B. To get into B you need its inverse."
        ),
        Mistake(
            lambda a, b: b.T @ a,
            "The transpose undoes a rotation, but not a translation or a scale. Use"
            " `np.linalg.inv`.",
        ),
    ],
    hints=[
        "Travel by way of the world: out of A, and then into B.",
        "The inverse of `b_to_world` could be called `world_to_b`. Which goes on the right?",
    ],
    explanation=(
        "Read from the right, the names chain up: a to world, then world to b. Naming each matrix"
        " for the two frames that it joins makes a wrong order easy to see."
    ),
)
