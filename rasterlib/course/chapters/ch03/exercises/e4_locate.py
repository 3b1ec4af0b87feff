"""Exercise 03.4: find the eye and the forward direction from a view matrix."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch03.scene import mark_house
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing


def views(rng: Generator) -> Iterator[Case]:
    yield (rl.look_at((5, 0, 0), (0, 0, 0)),)
    yield (rl.look_at((3, 2, 6), (0, 0, 0)),)
    for _ in range(8):
        eye = rl.orbit_eye(*rng.uniform((-3, 0.1, 3), (3, 0.8, 6)))
        yield (rl.look_at(eye, rng.uniform(-1, 1, 3)),)


def locate(w2v: Array) -> tuple[Array, Array]:
    return -w2v[:3, :3].T @ w2v[:3, 3], -w2v[2, :3]


def draw_camera(sketch: Sketch, case: Case, found: Array, colour: str) -> None:
    eye, forward = found[:, ::2]
    sketch.points(eye, colour, radius=5).arrow(eye, eye + 3 * forward, colour)


EXERCISE = Exercise(
    "03.4",
    "locate",
    cases=views,
    reference=locate,
    view=as_drawing(
        lambda case: mark_house(Sketch((-8, 8), (8, -8), "x", "z", 180), np.eye(4)), draw_camera
    ),
    mistakes=[
        Mistake(
            lambda m: (-m[:3, 3], -m[:3, 2]),
            "Both bugs are still there. Start with the direction: is F in a column of W2V?",
        ),
        Mistake(
            lambda m: (-m[:3, 3], -m[2, :3]),
            "The last column is not -eye: it is -eye after the rotation. Turn it back.",
        ),
        Mistake(
            lambda m: (m[:3, 3], -m[2, :3]),
            "The last column is where the world's origin lands in view space. You want the "
            "opposite: the point of the world that lands on the origin.",
        ),
        Mistake(
            lambda m: (locate(m)[0], -m[:3, 2]),
            "The camera's axes are the rows of W2V, and you read a column.",
        ),
        Mistake(
            lambda m: (-m[:3, :3] @ m[:3, 3], -m[2, :3]),
            "You turn the last column a second time, where it needs turning back. Use the"
            " transpose.",
        ),
        Mistake(
            lambda m: (locate(m)[0], m[2, :3]),
            "Your camera faces backwards. The third row holds -F.",
        ),
    ],
    hints=[
        (
            "Look at the symbolic W2V above. Where are the components of F? What is in the last"
            " column?"
        ),
        "With R for the top-left 3×3 block, the last column is `-R @ eye`. Solve that for the eye.",
        (
            "Or undo the whole matrix. The camera's placement has the eye as its last column, and"
            " -F as its third."
        ),
    ],
    explanation=(
        "The hasty version is right for a camera that has not turned, which is how it survives a"
        " quick test. In general the last column is -R @ eye, so the eye is -R.T times that column."
        " F is the third row, negated."
    ),
)
