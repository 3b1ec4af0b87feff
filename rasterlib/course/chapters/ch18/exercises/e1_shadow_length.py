"""Exercise 18.1: derive the length of a shadow that a point light casts."""

from typing import Any

from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols


def shadow_length(h: Any, a: Any, d: Any) -> Any:
    return a * d / (h - a)


EXERCISE = Exercise(
    "18.1",
    "shadow_length",
    cases=lambda rng: [(5, 2, 3), *map(tuple, rng.uniform((4, 1, 1), (8, 3, 9), (5, 3)).tolist())],
    reference=shadow_length,
    run=on_symbols("h a d", positive=True),
    mistakes=[
        Mistake(
            lambda h, a, d: h * d / (h - a),
            "That is how far the shadow's tip is from the lamp post. The shadow starts at the"
            " walker's feet.",
        ),
        Mistake(
            lambda h, a, d: h * d - d,
            "You have not divided by w. The matrix gives homogeneous coordinates.",
        ),
        Mistake(
            lambda h, a, d: a * d / h,
            "The ray falls by `h - a`, not by `h`, on its way from the lamp to the walker's head.",
        ),
    ],
    hints=[
        (
            "The floor is P = (0, 1, 0, 0), the lamp is L = (0, h, 0, 1), and the head is (d, a,"
            " 0, 1)."
        ),
        "Work out (P·L) p − (P·p) L, divide its x by its w, and see where that is from the feet.",
    ],
    explanation=(
        "The head lands at x = hd / (h − a), and the feet stay at d. As a nears h the shadow grows"
        " without end. Past that, w is negative, and clipping throws the point away."
    ),
)
