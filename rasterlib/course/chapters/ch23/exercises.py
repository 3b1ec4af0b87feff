"""Exercises for chapter 23, Your renderer."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch23.bisection import CULPRIT
from rasterlib.course.chapters.ch23.figures import depth_grid, quads, two_squares
from rasterlib.course.exercises.definition import Answer, Case, Exercise, Mistake, Rejected
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_numbers
from rasterlib.course.figures.grid import paint, pixel_grid
from rasterlib.course.figures.palette import PAPER, RED


def nearest_depths(depths: Array, x: Array, y: Array, z: Array) -> Array:
    result = depths.copy()
    np.minimum.at(result, (y, x), z)
    return result


def assigned(depths: Array, x: Array, y: Array, z: Array, order: Any, test: bool = True) -> Array:
    """What one assignment does, with the fragments in this order."""
    x, y, z, result = x[order], y[order], z[order], depths.copy()
    result[y, x] = np.minimum(depths[y, x], z) if test else z
    return result


def depth_cases(rng: Generator) -> Iterator[Case]:
    yield np.ones((6, 8)), *(column.copy() for column in two_squares())
    for n in 12, 20, 30, 40, 60:
        depths = np.where(rng.random((3, 5)) < 0.5, rng.integers(5, 60, (3, 5)) / 100, 1)
        yield depths, rng.integers(0, 5, n), rng.integers(0, 3, n), rng.integers(1, 99, n) / 100


def with_no_loop(answer: Answer, case: Case, crowd: int = 10_000) -> Any:
    """The answer's result, unless a crowd of fragments makes it run a line of Python for each."""
    many = case[0].copy(), *(np.resize(column, crowd) for column in case[1:])
    result, lines, before = answer(*case), 0, sys.gettrace()

    def count(frame: object, event: str, _: object) -> Any:
        nonlocal lines
        lines += event == "line"
        if lines >= crowd:
            raise Rejected("loops over the fragments in Python; give NumPy all of them at once")
        return count

    sys.settrace(count)
    try:
        answer(*many)
    finally:
        sys.settrace(before)
    return result


def as_depths(case: Case, yours: Array, expected: Array) -> dict[str, Any]:
    wrong = pixel_grid(paint(~np.isclose(yours, expected), PAPER, RED), size=190)
    grids = {"yours": depth_grid(yours, 190), "expected": depth_grid(expected, 190)}
    return grids | {"difference": wrong}


NEAREST = Exercise(
    "23.2",
    "nearest_depths",
    cases=depth_cases,
    reference=nearest_depths,
    run=with_no_loop,
    view=as_depths,
    mistakes=[
        Mistake(
            lambda d, x, y, z: assigned(d, x, y, z, slice(None)),
            "Where fragments share a pixel, the last one wins. Each is compared with the old "
            "buffer, and never with the others.",
        ),
        Mistake(
            lambda d, x, y, z: assigned(d, x, y, z, np.argsort(z)),
            "Where fragments share a pixel, you keep the farthest. Which has to be written last?",
        ),
        Mistake(
            lambda d, x, y, z: assigned(d, x, y, z, np.argsort(-z), test=False),
            "The nearest fragment wins, even where the buffer already held something nearer.",
        ),
    ],
    hints=[
        "`result[y, x] = ...` works out its whole right side before it writes anything.",
        "`np.minimum.at(array, (rows, columns), values)` changes `array` one value at a time.",
        "Copy `depths`, call `np.minimum.at` on the copy with `(y, x)` and `z`, and return it.",
    ],
    explanation=(
        "An array expression reads everything and then writes everything, so fragments cannot see "
        "each other. `np.minimum.at` is a compiled loop that reads and writes in turn."
    ),
)


def speed_up(share: Any, factor: Any) -> tuple[Any, Any]:
    return 1 / (1 - share + share / factor), 1 / (1 - share)


SPEED_UP = Exercise(
    "23.3",
    "speed_up",
    cases=lambda rng: [(0.75, 3), *rng.uniform((0.05, 1.5), (0.95, 20), (6, 2)).tolist()],
    reference=speed_up,
    run=on_symbols("share factor", positive=True),
    mistakes=[
        Mistake(
            lambda s, k: (1 - s + s / k, 1 - s),
            "Those are the new times, as shares of the old. A speed-up is old time over new.",
        ),
        Mistake(
            lambda s, k: (1 - s + s * k, 1 / (1 - s)),
            "You have averaged the two speeds. It is times that add: find the new time first.",
        ),
        Mistake(
            lambda s, k: (1 / (s + (1 - s) / k), 1 / s),
            "You have sped up everything but the stage. `share` is the part that gets faster.",
        ),
    ],
    hints=[
        "Call the old frame's time 1. How long does the stage take now, and how long the rest?",
        "The new time is `(1 - share) + share / factor`. What is left as `factor` grows?",
    ],
    explanation=(
        "The rest of the frame still takes `1 - share`, whatever happens to the stage. So a stage "
        "that is a tenth of the frame can never give more than 1 / 0.9, or 11%."
    ),
)


def shader_runs(covered: Array) -> int:
    y, x = np.nonzero(covered)
    return 4 * len(set(zip(y // 2, x // 2, strict=True)))


def quads_from_the_corner(covered: Array) -> int:
    y, x = np.nonzero(covered)
    return shader_runs(covered[y.min() :, x.min() :]) if len(x) else 0


def whole_box(covered: Array) -> int:
    y, x = np.nonzero(covered)
    return int(4 * (np.ptp(y // 2) + 1) * (np.ptp(x // 2) + 1)) if len(x) else 0


def quad_cases(rng: Generator) -> Iterator[Case]:
    for corners in [(1, 1), (4.2, 1), (1, 4.2)], [(1, 1), (7, 4), (6, 5.4)], [(0, 0)] * 3:
        yield (rl.coverage(corners, 8, 6) > 0,)
    for _ in range(6):
        corners = rng.uniform(-1, 1, (3, 2)) + np.array([(2, 2), (12, 4), (5, 8)])
        yield (rl.coverage(corners, 14, 10) > 0,)


def as_quads(case: Case, yours: Any, expected: Any) -> dict[str, Any]:
    return as_numbers(case, yours, expected) | {"difference": quads(case[0], size=190)}


SHADER_RUNS = Exercise(
    "23.4",
    "shader_runs",
    cases=quad_cases,
    reference=shader_runs,
    view=as_quads,
    mistakes=[
        Mistake(
            lambda covered: shader_runs(covered) // 4,
            "That is the number of quads. The shader runs for each of a quad's four pixels.",
        ),
        Mistake(
            lambda covered: covered.sum(),
            "That counts only the covered pixels. The helpers in their quads run the shader too.",
        ),
        Mistake(
            quads_from_the_corner,
            "Your quads start at the triangle's corner. They are fixed to the screen, on even "
            "rows and columns.",
        ),
        Mistake(whole_box, "You count every quad of the bounding box. Empty ones are not shaded."),
    ],
    hints=[
        "Pixel `(x, y)` is in quad `(x // 2, y // 2)`. How many different quads are there?",
        "Or fold the array: `covered.reshape(height // 2, 2, width // 2, 2).any(axis=(1, 3))`.",
    ],
    explanation=(
        "Reshaping gives each quad two axes of its own, and `any` asks whether it has a covered "
        "pixel. Each quad that has one costs four runs, so the waste lies along the edges."
    ),
)

EXERCISES = [CULPRIT, NEAREST, SPEED_UP, SHADER_RUNS]
