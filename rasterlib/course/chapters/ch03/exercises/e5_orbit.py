"""Exercise 03.5: derive the position of an orbit camera from its yaw, pitch and distance."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp

import rasterlib as rl
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols


def orbit_with(formula: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """An answer that scales `formula(yaw, pitch)` by the distance."""
    return lambda yaw, pitch, distance: [distance * part for part in formula(yaw, pitch)]


def direction(yaw: Any, pitch: Any) -> tuple[Any, Any, Any]:
    return sp.sin(yaw) * sp.cos(pitch), sp.sin(pitch), sp.cos(yaw) * sp.cos(pitch)


def three_numbers(answer: Callable[..., Any], case: Case) -> Any:
    """A tuple, a row and a column are all the same answer."""
    found = on_symbols("yaw pitch distance", real=True)(answer, case)
    return list(found) if isinstance(found, sp.MatrixBase) else found


EXERCISE = Exercise(
    "03.5",
    "orbit",
    cases=lambda rng: [
        (0, 0, 5),
        (np.pi / 2, 0, 5),
        (0, np.pi / 6, 4),
        *map(tuple, rng.uniform((-3, -1.4, 2), (3, 1.4, 9), (6, 3)).tolist()),
    ],
    reference=orbit_with(direction),
    run=three_numbers,
    forbidden=[rl.orbit_eye],
    mistakes=[
        Mistake(
            orbit_with(lambda yaw, pitch: (sp.sin(yaw), sp.sin(pitch), sp.cos(yaw))),
            "Your eye gets further from the target as it rises. The higher it is, the smaller the"
            " circle that yaw takes it round.",
        ),
        Mistake(
            orbit_with(lambda yaw, pitch: direction(yaw, pitch)[::-1]),
            "Your yaw starts from +x. At a yaw of 0 the eye should be on +z.",
        ),
        Mistake(
            orbit_with(lambda yaw, pitch: direction(yaw, -pitch)),
            "A positive pitch takes your eye underground. A positive turn about x takes +z towards"
            " -y, so turn by -pitch.",
        ),
        Mistake(
            orbit_with(lambda yaw, pitch: direction(-yaw, pitch)),
            "Your yaw goes the wrong way round. A quarter turn should take the eye from +z to +x.",
        ),
    ],
    hints=[
        (
            "In the figure, the target, the eye and the spot beneath the eye make a right-angled"
            " triangle. How long are its two shorter sides?"
        ),
        (
            "The upright side is y. The level one is `distance * sp.cos(pitch)`, and yaw shares it"
            " between z and x."
        ),
    ],
    explanation=(
        "Pitch splits the distance into a height and a radius on the ground. Yaw splits that radius"
        " between z and x, with the cosine on z because that is where the angle starts."
    ),
)
