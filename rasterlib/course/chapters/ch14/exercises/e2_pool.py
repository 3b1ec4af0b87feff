"""Exercise 14.2: derive the light that a floor receives from a point light above it."""

from typing import Any

from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols


def pool(h: Any, r: Any) -> Any:
    return h / (h**2 + r**2) ** 1.5


EXERCISE = Exercise(
    "14.2",
    "pool",
    cases=lambda rng: [(4, 3), (2, 0), *map(tuple, rng.uniform(0.3, 2, (5, 2)).tolist())],
    reference=pool,
    run=on_symbols("h r", positive=True),
    mistakes=[
        Mistake(
            lambda h, r: 1 / (h**2 + r**2),
            "That is the fading alone. Away from the middle, the light also arrives at a slant.",
        ),
        Mistake(
            lambda h, r: h / (h**2 + r**2) ** 0.5,
            "That is the cosine alone. The light also fades with distance.",
        ),
        Mistake(
            lambda h, r: h / (h**2 + r**2),
            "You are one factor of d short. The cosine is h / d, and the fading is 1 / d².",
        ),
        Mistake(
            lambda h, r: r / (h**2 + r**2) ** 1.5,
            "Your floor is black right under the lamp. Measure the angle from the normal, not from"
            " the floor.",
        ),
    ],
    hints=[
        "Draw the right-angled triangle with sides h and r. Its long side is the distance d.",
        "The normal points straight up, so the cosine is h / d. Divide that by d².",
    ],
    explanation=(
        "The result is h / d³. At r = h it has already fallen to 35% of its peak, so a lamp makes a"
        " pool about as wide as it is high: a low lamp has detail that only closely spaced samples"
        " can catch."
    ),
)
