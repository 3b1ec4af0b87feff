"""Exercise 17.2: derive the texture coordinates at which a ray meets a flat layer of clouds."""

from typing import Any

import rasterlib as rl
from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols


def ceiling_uv(x: Any, y: Any, z: Any, H: Any, W: Any) -> Any:
    return H * x / (W * y), H * z / (W * y)


EXERCISE = Exercise(
    "17.2",
    "ceiling_uv",
    cases=lambda rng: [
        (0.6, 0.8, 0, 2, 3),
        *(
            (*rl.normalize(row[:3]).tolist(), *(9 * row[3:]).tolist())
            for row in rng.uniform(0.2, 1, (6, 5))
        ),
    ],
    reference=ceiling_uv,
    run=on_symbols("x y z H W"),
    mistakes=[
        Mistake(
            lambda x, y, z, H, W: (H * x / W, H * z / W),
            "You have gone a distance H along the ray, which reaches a dome. A low ray must go"
            " further to get H up.",
        ),
        Mistake(
            lambda x, y, z, H, W: (H * x / y, H * z / y),
            "That is the point on the ceiling, in world units. u grows by 1 in every W of them.",
        ),
        Mistake(
            lambda x, y, z, H, W: (H * W * x / y, H * W * z / y),
            "A wider texture should make u grow more slowly, so divide by W.",
        ),
    ],
    hints=[
        "The ray is at t × (x, y, z). For which t is its height H?",
        "Put that t into the other two coordinates, and count how many widths they are.",
    ],
    explanation=(
        "It is the perspective divide again, with y for depth. Only H / W matters, so high, large"
        " clouds look just like low, small ones. As y nears 0, endless copies crowd into the"
        " horizon."
    ),
)
