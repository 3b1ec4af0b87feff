"""Exercise 04.2: the perspective projection matrix."""

from collections.abc import Iterator
from functools import partial
from math import pi, tan

from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake

PERSPECTIVE_FAULTS = {
    "whole angle": (
        "Your f uses the whole field of view. The triangle from the middle of the window to its top"
        " holds half of it."
    ),
    "tangent": "Your lens zooms in as its angle widens. f is one over the tangent.",
    "times aspect": (
        "Your wide pictures are stretched even further. Their x must be divided by the aspect."
    ),
    "no aspect": "The aspect is not used, so only square pictures come out in proportion.",
    "transposed": "Your matrix is transposed. The -1 belongs in the bottom row, which makes w.",
    "plus z": (
        "Your w is z, which is negative in front of the camera. It needs to be the distance"
        " ahead, -z."
    ),
    "identity": (
        "Your w is the distance plus 1. If you began from `np.eye(4)`, its last 1 is still there."
    ),
    "signs": (
        "Your depth row has the wrong sign, so the near plane goes to +1 and the far plane to -1."
    ),
}


def lenses(rng: Generator) -> Iterator[Case]:
    yield pi / 2, 1.0, 1.0, 3.0
    yield pi / 2, 2.0, 1.0, 9.0
    yield pi / 3, 16 / 9, 0.1, 100.0
    yield from map(tuple, rng.uniform((0.3, 0.5, 0.2, 5), (2.4, 2.4, 2, 60), (7, 4)).tolist())


def faulty_perspective(fov_y: float, aspect: float, near: float, far: float, fault: str) -> Array:
    matrix = rl.perspective(fov_y, aspect, near, far)
    f, a, b = matrix[1, 1], matrix[2, 2], matrix[2, 3]
    changes: dict[str, dict[tuple[int, int], float]] = {
        "whole angle": {(0, 0): 1 / tan(fov_y) / aspect, (1, 1): 1 / tan(fov_y)},
        "tangent": {(0, 0): 1 / f / aspect, (1, 1): 1 / f},
        "times aspect": {(0, 0): f * aspect},
        "no aspect": {(0, 0): f},
        "transposed": {(2, 3): -1, (3, 2): b},
        "plus z": {(3, 2): 1},
        "identity": {(3, 3): 1},
        "signs": {(2, 2): -a, (2, 3): -b},
    }
    for place, value in changes[fault].items():
        matrix[place] = value
    return matrix


EXERCISE = Exercise(
    "04.2",
    "perspective",
    cases=lenses,
    reference=rl.perspective,
    points=4,
    mistakes=[
        Mistake(partial(faulty_perspective, fault=fault), diagnosis)
        for fault, diagnosis in PERSPECTIVE_FAULTS.items()
    ],
    hints=[
        "Work out three numbers first: f, a and b. Only five entries of the matrix are not zero.",
        (
            "`f = 1 / np.tan(fov_y / 2)`. The first row divides it by the aspect, and the second"
            " does not."
        ),
        "The third row is `[0, 0, a, b]`, with both negative. The fourth is `[0, 0, -1, 0]`.",
    ],
    explanation=(
        "The first two rows scale the window to run from -1 to 1. The last copies the distance"
        " ahead into w, ready for the divide. The third is chosen so that the same divide takes the"
        " near plane to -1 and the far plane to +1."
    ),
)
