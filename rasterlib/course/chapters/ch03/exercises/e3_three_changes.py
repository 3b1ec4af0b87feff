"""Exercise 03.3: predict a point's view coordinates after three changes to the camera."""

from typing import Any

from rasterlib.course.exercises import Exercise, Mistake


def predicted(further: Any = (1, 1, 1), down: Any = (-1, -1, 1), swapped: Any = (1, -1, 1)) -> Any:
    """An answer that multiplies (x, y, z) by these factors."""
    return lambda x, y, z: [(a * x, b * y, c * z) for a, b, c in (further, down, swapped)]


EXERCISE = Exercise(
    "03.3",
    "three_changes",
    cases=lambda rng: [(1, 2, -5), *map(tuple, rng.uniform((-4, -4, -9), (4, 4, -1), (5, 3)))],
    reference=lambda x, y, z: [(x, y, z), (-x, -y, z), (x, -y, z)],
    mistakes=[
        Mistake(
            predicted(further=(1, 1, 2)),
            "In the first change the eye stays put, so nothing gets further away. What is left of"
            " the distance to the target, once F is normalized?",
        ),
        Mistake(
            predicted(down=(1, -1, 1)),
            "In the second change, U is not the only row to flip. S is made from Up, too.",
        ),
        Mistake(
            predicted(down=(-1, 1, 1)),
            "In the second change S does flip, and then U is made from the flipped S.",
        ),
        Mistake(
            predicted(swapped=(-1, -1, 1)),
            "In the third change, S has been worked out before the slip is made, so x stays as it"
            " was.",
        ),
    ],
    hints=[
        (
            "x is measured along S, y along U, and z along -F. For each change, work out F, then S,"
            " then U."
        ),
        "A cross product changes sign if either of its vectors does, or if they swap places.",
    ],
    explanation=(
        "Only the direction to the target survives normalizing, so the first change does nothing."
        " Reversing Up reverses S, and that reverses U: the camera is held upside down. Reversing U"
        " alone is a reflection, which no way of holding a camera can give."
    ),
)
