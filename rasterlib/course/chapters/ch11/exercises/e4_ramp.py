"""Exercise 11.4: the coverage of each pixel along one step of a jagged edge, for MLAA."""

from rasterlib import effects
from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.effects.antialiasing.mlaa import ramp_area

EXERCISE = Exercise(
    "11.4",
    "ramp",
    cases=lambda rng: [(n,) for n in (4, 2, 1, 3, 6, 5, 8, *rng.integers(7, 40, 4).tolist())],
    reference=lambda length: [ramp_area(i, length) for i in range(length)],
    forbidden=[ramp_area, effects.mlaa],
    mistakes=[
        Mistake(
            lambda length: [max(0.5 - (i + 0.5) / length, 0) for i in range(length)],
            "Even lengths are right. With an odd one the ramp ends halfway through a pixel, which"
            " still gets a small triangle.",
        ),
        Mistake(
            lambda length: [max(0.5 - i / length, 0) for i in range(length)],
            "That is the ramp's height at each pixel's left side. The area needs its mean height.",
        ),
        Mistake(
            lambda length: [0.5 - (i + 0.5) / length / 2 for i in range(length)],
            "Your ramp reaches 0 at the far end of the stair. It should get there in the middle.",
        ),
    ],
    hints=[
        "At a distance x from the riser, the ramp's height is `0.5 - x / length`.",
        "Pixel i runs from i to i + 1. Cut both of those off at `length / 2`.",
        "What is left is a trapezium: its width, times the height halfway across it.",
    ],
    explanation=(
        "Under a straight line, area is width times the height in the middle. Cutting the pixel off"
        " where the ramp ends deals with the triangle and the empty pixels too. The areas always"
        " add up to length / 8."
    ),
)
