"""Exercises on finding those pixels without testing them all."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_coverage, as_drawing
from rasterlib.course.figures.palette import INK
from rasterlib.pipeline.triangles import row_span, trim_to_edge

W, H = 9, 7


# 07.4


def box(
    corners: Array,
    width: int,
    height: int,
    low: Any = math.floor,
    high: Any = math.ceil,
    clamp: str = "both",
) -> Any:
    (x0, y0), (x1, y1) = map(low, corners.min(axis=0)), map(high, corners.max(axis=0))
    if clamp in ("both", "low"):
        x0, y0 = max(x0, 0), max(y0, 0)
    if clamp == "both":
        x1, y1 = min(x1, width), min(y1, height)
    return x0, y0, x1, y1


def box_cases(rng: Generator) -> Iterator[Case]:
    yield np.array([(1.2, 0.7), (7.8, 2.4), (3.1, 5.9)]), W, H
    yield np.array([(1.0, 1.0), (6.0, 2.0), (3.0, 5.0)]), W, H
    yield np.array([(-1.6, 3.2), (4.4, -1.3), (6.3, 5.2)]), W, H
    yield np.array([(2.6, 1.2), (10.4, 3.3), (4.3, 8.2)]), W, H
    for _ in range(8):
        yield (
            np.array(
                [rng.uniform(-2, 3, 2), rng.uniform((5, -2), (11, 3)), rng.uniform((0, 4), (9, 9))]
            ),
            W,
            H,
        )


def box_canvas(case: Case) -> Sketch:
    sketch = Sketch((-3, W + 3), (H + 3, -3), size=200).polygon(
        [(0, 0), (W, 0), (W, H), (0, H)], INK, 0.08, 0
    )
    return sketch.polygon(case[0], INK, 0, 1.5)


def draw_box(sketch: Sketch, case: Case, found: Array, colour: str) -> None:
    sketch.polygon(found[[[0, 1], [2, 1], [2, 3], [0, 3]]], colour, 0.15)


BOUNDING_BOX = Exercise(
    "07.4",
    "bounding_box",
    cases=box_cases,
    reference=box,
    view=as_drawing(box_canvas, draw_box),
    mistakes=[
        Mistake(
            partial(box, low=int, high=int, clamp="none"),
            "This is still the hasty box. Look at which two sides lose pixels.",
        ),
        Mistake(
            partial(box, high=math.floor),
            "The right and bottom sides are rounded down, which cuts off a column and a row.",
        ),
        Mistake(
            partial(box, high=lambda v: math.floor(v) + 1),
            "A corner at exactly 6.0 needs no column 6. Round up; do not add 1.",
        ),
        Mistake(
            partial(box, clamp="none"),
            "The box leaves the picture. In NumPy, column -1 is the far side.",
        ),
        Mistake(
            partial(box, clamp="low"),
            "The box still runs past the right and bottom of the picture.",
        ),
    ],
    hints=[
        "`int(7.8)` is 7, and `range(1, 7)` stops at 6. Which columns does the triangle reach?",
        (
            "Round the low sides down and the high sides up. The second bug needs a corner off the"
            " picture."
        ),
        (
            "Hold x0 and y0 at 0 or more with `max`, and x1 and y1 at width and height or less with"
            " `min`."
        ),
    ],
    explanation=(
        "A box may be too big but never too small, so each side is rounded outwards. It is then cut"
        " to the picture, since a negative index would not fail: it would draw on the opposite"
        " side."
    ),
)


# 07.5

STEPS = Exercise(
    "07.5",
    "edge_steps",
    cases=lambda rng: [
        (1, 1, 7, 4),
        (2, 5, 2, 0),
        *map(tuple, rng.uniform(-9, 9, (6, 4)).tolist()),
    ],
    reference=lambda ax, ay, bx, by: (ay - by, bx - ax),
    run=on_symbols("a_x a_y b_x b_y"),
    mistakes=[
        Mistake(
            lambda ax, ay, bx, by: (by - ay, ax - bx),
            "Both signs are flipped. A gain is the value after the step minus the value before it.",
        ),
        Mistake(
            lambda ax, ay, bx, by: (bx - ax, ay - by),
            "The two are swapped: the gain for a step to the right comes first.",
        ),
        Mistake(
            lambda ax, ay, bx, by: (bx - ax, by - ay),
            "That is the edge's own direction. Moving that way does not change the value at all.",
        ),
    ],
    hints=[
        (
            "`rl.edge` is plain arithmetic, so it works on symbols. Make two for p: `x, y ="
            ' sp.symbols("x y")`.'
        ),
        (
            "Subtract the value at `(x, y)` from the value at `(x + 1, y)`, and `sp.expand` the"
            " result."
        ),
    ],
    explanation=(
        "x and y cancel, so the gains are the same all over the picture. Together they make "
        "a vector at right angles to the edge, pointing to its positive side."
    ),
)


# 07.6


def columns(e: int, step: int, width: int, least: int = 0, level: bool = True) -> list[int]:
    if step == 0 and not level:
        return list(range(width))
    return [x for x in range(width) if e + step * x >= least]


def column_cases(rng: Generator) -> Iterator[Case]:
    worked = (
        (-7, 3),
        (-6, 3),
        (10, -4),
        (8, -4),
        (5, 0),
        (0, 0),
        (-5, 0),
        (9, 2),
        (-3, -2),
        (-90, 4),
        (90, -4),
        (-3, 1),
        (3, -1),
        (-1, 0),
        (1, 0),
        (2, 0),
    )
    for e, step in *worked, *rng.integers((-30, -6), (31, 7), (10, 2)).tolist():
        yield e, step, 10


def listed(answer: Callable[..., Any], case: Case) -> Any:
    start, stop = answer(*case)
    return list(range(start, stop))


def bounds(found: list[int]) -> tuple[int, int]:
    return (found[0], found[-1] + 1) if found else (0, 0)


def row_mask(case: Case, found: Array) -> Array:
    return np.isin(np.arange(case[2]), found)[None]


COLUMNS = Exercise(
    "07.6",
    "columns_inside",
    cases=column_cases,
    reference=lambda e, step, width: bounds(columns(e, step, width)),
    run=listed,
    same_size=False,
    forbidden=[trim_to_edge, row_span],
    view=as_coverage(mask=row_mask),
    mistakes=[
        Mistake(
            lambda e, step, width: bounds(columns(e, step, width, least=1)),
            "A column where the value is exactly 0 is left out. Here 0 counts as inside.",
        ),
        Mistake(
            lambda e, step, width: bounds(columns(e, step, width, level=False)),
            "When step is 0 the value never changes, so the row is all inside or all outside, as e"
            " says.",
        ),
        Mistake(
            lambda e, step, width: (
                (max(-e // step, 0), width) if step > 0 else bounds(columns(e, step, width))
            ),
            "For a rising value your first column is rounded down, to where the value is still"
            " negative.",
        ),
        Mistake(
            lambda e, step, width: (
                (0, min(e // -step, width)) if step < 0 else bounds(columns(e, step, width))
            ),
            "For a falling value you lose the last column. As in `range`, stop is one past it.",
        ),
        Mistake(
            lambda e, step, width: (
                (-(e // step), width)
                if step > 0
                else (0, e // -step + 1)
                if step
                else bounds(columns(e, step, width))
            ),
            "Your columns leave the picture. Keep start at 0 or more, and stop at width or less.",
        ),
    ],
    hints=[
        "Solve `e + step * x >= 0` for x, in three cases: step above 0, below 0, and equal to 0.",
        (
            "Dividing by a negative step turns >= into <=. So a rising value gives the start, and a"
            " falling one the stop."
        ),
        (
            "`n // d` rounds down, and `-(-n // d)` rounds up. Remember that stop is one past the"
            " last column."
        ),
    ],
    explanation=(
        "A rising value enters at -e / step, rounded up. A falling one leaves after e / -step,"
        " rounded down. Integer division does both exactly, so a span holds the very pixels that"
        " testing each centre would."
    ),
)
