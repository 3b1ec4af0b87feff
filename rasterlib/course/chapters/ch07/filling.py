"""Exercises on which pixels a triangle draws."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_coverage, as_drawing
from rasterlib.course.figures.palette import INK

W, H = 9, 7


def triangles(rng: Generator) -> Iterator[Array]:
    """Some with ties on every kind of edge, random ones, and awkward ones; in both windings."""
    tied = [(0.5, 0.5), (6.5, 0.5), (0.5, 6.5)], [(7.5, 0.5), (7.5, 5.5), (2.5, 5.5)]
    random = [*(rng.integers(0, (W, H), (4, 3, 2)) + 0.5), *rng.uniform(0, (W, H), (4, 3, 2))]
    for corners in *tied, *random:
        yield np.array(corners)
        yield np.array(corners)[::-1].copy()
    yield np.array([(-3.2, 2.1), (12.4, -2.3), (5.3, 9.7)])  # past every side of the picture
    yield np.array([(0.5, 0.5), (3.5, 3.5), (5.5, 5.5)])  # no area


def outline(sketch: Sketch, case: Case) -> None:
    sketch.polygon(np.reshape(case[:3] if len(case[0]) == 2 else case[0], (3, 2)), INK, 0, 1.5)


# 07.1


def inside(
    a: Any,
    b: Any,
    c: Any,
    p: Any,
    accept: Callable[[Array], Any] = lambda e: all(e > 0) or all(e < 0),
) -> bool:
    return bool(accept(np.array([rl.edge(a, b, p), rl.edge(b, c, p), rl.edge(c, a, p)])))


def at_every_centre(answer: Callable[..., Any], case: Case) -> Any:
    return [[answer(*case, (x + 0.5, y + 0.5)) for x in range(W)] for y in range(H)]


INSIDE = Exercise(
    "07.1",
    "inside",
    cases=lambda rng: (tuple(map(tuple, corners.tolist())) for corners in triangles(rng)),
    reference=inside,
    run=at_every_centre,
    view=as_coverage(outline),
    mistakes=[
        Mistake(
            partial(inside, accept=lambda e: all(e > 0)),
            "Counter-clockwise triangles come out empty. What sign do all three values have inside"
            " one?",
        ),
        Mistake(
            partial(inside, accept=lambda e: all(e < 0)),
            "Clockwise triangles come out empty. What sign do all three values have inside one?",
        ),
        Mistake(
            partial(inside, accept=lambda e: all(e >= 0) or all(e <= 0)),
            "You accept centres that lie exactly on an edge. For now, a value of 0 is not inside.",
        ),
        Mistake(
            partial(
                inside,
                accept=lambda e: (e[0] > 0 and e[1] > 0 > e[2]) or (e[0] < 0 and e[1] < 0 < e[2]),
            ),
            "One edge runs backwards. Go round the triangle: ab, bc, and then ca, not ac.",
        ),
    ],
    hints=[
        "Work out the three values first: `rl.edge(a, b, p)` and its two companions.",
        "Listing the corners in the other order flips the sign of all three.",
        "So p is inside when the smallest is above 0, or when the largest is below 0.",
    ],
    explanation=(
        "A point is inside when it is on the same side of all three edges. Which side that is"
        " depends on the winding, so both are accepted. No point outside can pass, because the"
        " three values always add up to twice the triangle's signed area."
    ),
)


# 07.2


def edges(rng: Generator) -> Iterator[Case]:
    for dx, dy in (
        (3, 0),
        (-3, 0),
        (0, 3),
        (0, -3),
        (2, 3),
        (-2, 3),
        (2, -3),
        (-2, -3),
        (3, -1),
        (3, 1),
    ):
        yield (4, 4), (4 + dx, 4 + dy)
    yield from [((1, 6), (7, 6)), ((7, 2), (1, 2)), ((2, 7), (2, 1)), ((6, 1), (6, 7))]
    for a, b in rng.integers(1, 8, (8, 2, 2)).tolist():
        if a != b:
            yield tuple(a), tuple(b)


def edge_canvas(case: Case) -> Sketch:
    a, b = np.array(case)
    inward = (b - a)[::-1] * (-0.5, 0.5)
    sketch = Sketch((-1, 9), (9.5, -1.5), size=190).polygon(
        [a, b, (a + b) / 2 + inward], INK, 0.1, 0
    )
    return sketch.arrow(a, b, INK).points([a, b], INK, "ab", 0)


def edge_verdict(sketch: Sketch, case: Case, kept: Any, colour: str) -> None:
    sketch.text((4, -0.7 if kept else 8.7), "keeps its ties" if kept else "gives them up", colour)


KEEPS_TIES = Exercise(
    "07.2",
    "keeps_ties",
    cases=edges,
    reference=rl.is_top_left,
    view=as_drawing(edge_canvas, edge_verdict),
    mistakes=[
        Mistake(
            lambda a, b: b[1] < a[1],
            "No level edge keeps its ties, so level seams would crack.",
        ),
        Mistake(
            lambda a, b: b[1] <= a[1],
            "Both the top and the bottom edge keep their ties, so level seams would be drawn"
            " twice.",
        ),
        Mistake(
            lambda a, b: b[1] > a[1] or (b[1] == a[1] and b[0] > a[0]),
            "You keep right edges. On the screen y grows downwards, so going up means that y"
            " falls.",
        ),
        Mistake(
            lambda a, b: b[1] < a[1] or (b[1] == a[1] and b[0] < a[0]),
            "You keep the bottom edge. Going clockwise, which way does the top edge run?",
        ),
        Mistake(
            lambda a, b: b[1] < a[1] or b[0] > a[0],
            "A sloping edge is never a top edge. Running to the right counts only if it is exactly"
            " level.",
        ),
    ],
    hints=[
        "Look at the thick arrows in the figure. Leaving the level one aside, what do they share?",
        (
            "A left edge goes up the screen. A top edge has equal y at both ends and runs to the"
            " right."
        ),
        "Up the screen means `b[1] < a[1]`. Join that with `or` to the test for a top edge.",
    ],
    explanation=(
        "Going clockwise, you climb the left side and cross the top from left to right. A neighbour"
        " walks the same edge backwards, and swapping a and b always flips this answer, so exactly"
        " one of the two triangles keeps it."
    ),
)


# 07.3


def fill_cases(rng: Generator) -> Iterator[Case]:
    for corners in triangles(rng):
        yield corners, W, H
    for nudge in 0.001, -0.001, 0.003:  # snapping decides whether these edges make ties
        yield np.array([(0.5, 0.5), (6.5, 0.5), (0.5, 6.5)]) + nudge, W, H
        yield np.array([(7.5, 0.5), (7.5, 5.5), (2.5, 5.5)]) + nudge, W, H


def faulty_fill(
    corners: Array, width: int, height: int, snap: Callable[[float], float] = rl.snap,
    keeps: Callable[..., bool] = rl.is_top_left, centre: int = 128, reorder: bool = True,
) -> Array:  # fmt: skip
    a, b, c = [(snap(x), snap(y)) for x, y in corners]
    if reorder and rl.edge(a, b, c) < 0:
        b, c = c, b
    y, x = np.indices((height, width)) * 256 + centre
    sides = [(rl.edge(p, q, (x, y)), keeps(p, q)) for p, q in ((a, b), (b, c), (c, a))]
    return np.all([(e > 0) | ((e == 0) & kept) for e, kept in sides], axis=0)


FILL = Exercise(
    "07.3",
    "fill",
    cases=fill_cases,
    reference=lambda corners, width, height: rl.coverage(corners, width, height) > 0,
    forbidden=[rl.coverage, rl.rasterize],
    view=as_coverage(outline),
    points=4,
    mistakes=[
        Mistake(
            partial(faulty_fill, keeps=lambda a, b: True),
            "Every edge keeps its ties, so a neighbour's pixels would be drawn twice. Only top and "
            "left edges may accept a value of 0.",
        ),
        Mistake(
            partial(faulty_fill, keeps=lambda a, b: False),
            "No edge keeps its ties, so meshes would crack. Top and left edges accept a value"
            " of 0.",
        ),
        Mistake(
            partial(faulty_fill, reorder=False),
            "Counter-clockwise triangles come out empty. Swap two corners when `rl.edge(a, b, c)`"
            " is negative.",
        ),
        Mistake(
            lambda corners, width, height: faulty_fill(corners * 256, width, height),
            "Almost nothing is drawn, which has several possible causes. The corners are in grid "
            "steps, 256 to a pixel: are the centres too? If so, check that step 2 leaves "
            "`rl.edge(a, b, c)` positive.",
        ),
        Mistake(
            partial(faulty_fill, centre=0),
            "Your triangle is half a pixel too far down and right: you test each pixel's corner. "
            "Its centre is 128 grid steps further, on both axes.",
        ),
        Mistake(
            partial(faulty_fill, snap=lambda v: v * 256),
            "The corners are not snapped. These are a thousandth of a pixel from the grid, and "
            "snapping should turn their near misses into exact ties.",
        ),
        Mistake(
            partial(faulty_fill, snap=lambda v: int(v * 256)),
            "Your corners are rounded towards zero. `rl.snap` takes the nearest grid line.",
        ),
    ],
    hints=[
        (
            "Take the three steps in order. Start with `a, b, c = [(rl.snap(x), rl.snap(y)) for x,"
            " y in corners]`."
        ),
        (
            "The corners are now in grid steps, so the centres must be too: pixel (x, y) has its"
            " centre at `(256 * x + 128, 256 * y + 128)`."
        ),
        (
            "For each edge (p, q), a centre passes if `e > 0`, or if `e == 0` and"
            " `rl.is_top_left(p, q)`. On arrays, write `|` and `&` for or and and."
        ),
    ],
    explanation=(
        "Snapping comes first, because it can change the winding of a very thin triangle. A"
        " triangle with no area needs no special case: two of its edges run opposite ways along one"
        " line, so one of them gives up the only centres that could pass."
    ),
)
