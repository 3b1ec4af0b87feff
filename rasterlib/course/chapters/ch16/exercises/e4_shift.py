"""Exercise 16.4: derive the texture offset of parallax mapping."""

from collections.abc import Iterator
from typing import Any

from numpy.random import Generator

from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols


def shift(e_x: Any, e_y: Any, e_z: Any, d: Any) -> Any:
    return -d * e_x / e_z, -d * e_y / e_z


def ray_cases(rng: Generator) -> Iterator[Case]:
    yield 0.6, 0, 0.8, 0.1
    for x, y, d in rng.uniform((-0.6, -0.6, 0.05), (0.6, 0.6, 0.3), (6, 3)).tolist():
        yield x, y, (1 - x * x - y * y) ** 0.5, d


EXERCISE = Exercise(
    "16.4",
    "shift",
    cases=ray_cases,
    reference=shift,
    run=on_symbols("e_x e_y e_z d"),
    mistakes=[
        Mistake(
            lambda x, y, z, d: (d * x / z, d * y / z),
            "That moves towards the eye. e points at the eye, and the ray travels the other way.",
        ),
        Mistake(
            lambda x, y, z, d: (-d * x, -d * y),
            "You have gone a distance d along the ray. A slanting ray must go further than that to"
            " get d down.",
        ),
        Mistake(
            lambda x, y, z, d: (-d * x * z, -d * y * z),
            "The flatter the ray, the smaller e_z, and the larger the shift should be.",
        ),
    ],
    hints=[
        "After a distance t, the ray is at -t × (e_x, e_y, e_z).",
        "Solve -t e_z = -d for t, and put that into the other two coordinates.",
    ],
    explanation=(
        "The shift is the depth times the tangent of the angle from the normal. It is nothing when"
        " you look straight in, and grows without limit as the ray flattens."
    ),
)
