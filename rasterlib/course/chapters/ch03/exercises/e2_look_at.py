"""Exercise 03.2: the view matrix, from an eye, a target and an up vector."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch03.scene import photo
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture

LOOK_AT_FAULTS = {
    "backwards": (
        "Your camera faces away from its target: from (0, 0, 5) the origin lands at z = +5, not -5."
        " Which way does your F point?"
    ),
    "plus": (
        "Your target lands at positive z, behind the camera. View space looks down -z, so the third"
        " row is -F."
    ),
    "left": (
        "Your picture is upside down, because S points left. The order of a cross product matters:"
        " S is F × Up."
    ),
    "down": (
        "Your U points down, so the picture is flipped. The order of a cross product matters: U is"
        " S × F."
    ),
    "long forward": (
        "Your F is as long as the way to the target, so it stretches the world. Normalize it."
    ),
    "short side": (
        "Your S is not of length 1, so the world is scaled. F × Up has length 1 only when both are"
        " unit vectors at right angles. Normalize it."
    ),
    "hint": (
        "You use Up as the second row. It is only a hint, and need not be at right angles to F. The"
        " row is U = S × F."
    ),
    "columns": (
        "S, U and -F are your columns, which turns the world the way that the camera turned. They"
        " need to be rows."
    ),
    "order": (
        "You turn first and move second, so the eye misses the origin. The translation acts first,"
        " and so goes on the right."
    ),
    "origin": "Your camera always faces the origin. F runs from the eye to the target.",
    "fixed up": "Your camera always takes (0, 1, 0) for Up. Use the `up` that it is given.",
}


def cameras(rng: Generator) -> Iterator[Case]:
    origin, up = (0, 0, 0), (0, 1, 0)
    worked = [
        ((0, 0, 5), origin, up),
        ((6, 0, 0), origin, up),
        ((3, 6, 4), origin, up),
        ((3, 2, 6), (-2, 0, 1), up),
        ((0, 9, 0), origin, (0, 0, -1)),
        ((0, 1, 6), (0, 1, 0), (1, 3, 0)),
    ]
    for case in worked:
        yield tuple(np.array(case, float))
    for _ in range(6):
        eye = rl.orbit_eye(*rng.uniform((-3, 0.1, 6), (3, 0.7, 8)))
        yield eye, rng.uniform(-1, 1, 3), rng.uniform((-0.5, 2, -0.5), (0.5, 3, 0.5))


def faulty_look_at(eye: Array, target: Array, up: Array, fault: str) -> Array:
    aim = {"backwards": eye - target, "origin": -eye}.get(fault, target - eye)
    forward = aim if fault == "long forward" else rl.normalize(aim)
    side = rl.cross(forward, (0, 1, 0) if fault == "fixed up" else up)
    side = side if fault == "short side" else rl.normalize(side)
    side = -side if fault == "left" else side
    upward = {"hint": rl.normalize(up), "down": rl.cross(forward, side)}.get(
        fault, rl.cross(side, forward)
    )
    rows = np.array([side, upward, forward if fault == "plus" else -forward])
    turn, move = rl.affine(rows.T if fault == "columns" else rows), rl.translate(-eye)
    return move @ turn if fault == "order" else turn @ move


EXERCISE = Exercise(
    "03.2",
    "look_at",
    cases=cameras,
    reference=rl.look_at,
    view=as_picture(lambda case, matrix: photo(matrix, 220).image()),
    points=4,
    mistakes=[
        Mistake(partial(faulty_look_at, fault=fault), diagnosis)
        for fault, diagnosis in LOOK_AT_FAULTS.items()
    ],
    hints=[
        "Find F, then S, then U. `rl.normalize` and `rl.cross` do the arithmetic.",
        "`rl.affine([a, b, c])` makes a 4×4 matrix whose rows begin with those three vectors.",
        (
            "Multiply `rl.affine([side, upward, -forward])` by a translation that takes the eye to"
            " the origin, with the translation on the right."
        ),
    ],
    explanation=(
        "The translation measures every point from the eye. Each row of the rotation then takes the"
        " dot product with one of the camera's axes. F and S are normalized; U is the cross product"
        " of two perpendicular unit vectors, so it has length 1 already."
    ),
)
