"""Exercises on where a shadow falls."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_drawing
from rasterlib.course.figures.palette import FAINT, GREY, YELLOW
from rasterlib.effects.shadows.shadow_maps import percentage_closer
from rasterlib.effects.shadows.shadow_volumes import rim

# 18.1


def shadow_length(h: Any, a: Any, d: Any) -> Any:
    return a * d / (h - a)


SHADOW_LENGTH = Exercise(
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


# 18.3


def silhouette(faces: Array, lit: Array, fault: str = "") -> list[tuple[int, int]]:
    chosen = faces[~lit if fault == "unlit" else lit]
    edges = [(f[i - 1], f[i]) for f in chosen.tolist() for i in range(3)]
    if fault == "open":
        dark = {(f[i], f[i - 1]) for f in faces[~lit].tolist() for i in range(3)}
        return [edge for edge in edges if edge in dark]
    kept = [(a, b) for a, b in edges if fault == "all" or (b, a) not in edges]
    return [(min(edge), max(edge)) for edge in kept] if fault == "sorted" else kept


SHEET = rl.shapes.quad(2, 3)


def sheet_cases(rng: Generator) -> Iterator[Case]:
    yield SHEET.faces.copy(), np.isin(np.arange(18), (8, 9))
    for _ in range(7):
        yield SHEET.faces.copy(), rng.random(18) < 0.55


def in_order(answer: Callable[..., Any], case: Case) -> Any:
    return np.array(sorted((int(a), int(b)) for a, b in answer(*case))).reshape(-1, 2)


def sheet(case: Case) -> Sketch:
    corners = SHEET.position[case[0], :2]
    sketch = Sketch((-1.2, 1.2), (-1.2, 1.2), size=200, axes=False)
    return sketch.polygon(corners, FAINT, 0.5, 1, GREY).polygon(corners[case[1]], YELLOW, 0.6, 0)


def arrows(sketch: Sketch, case: Case, edges: Array, colour: str) -> None:
    for a, b in SHEET.position[np.asarray(edges, int).reshape(-1, 2) % SHEET.vertex_count, :2]:
        sketch.arrow(a, a + 0.9 * (b - a), colour)


SILHOUETTE = Exercise(
    "18.3",
    "silhouette",
    cases=sheet_cases,
    reference=silhouette,
    run=in_order,
    view=as_drawing(sheet, arrows),
    forbidden=[rim],
    same_size=False,
    points=3,
    mistakes=[
        Mistake(
            partial(silhouette, fault="all"),
            "You keep the edges between two lit faces. Those appear once in each direction.",
        ),
        Mistake(
            partial(silhouette, fault="sorted"),
            "Some edges point the wrong way. Keep the order that the lit face gives them, or "
            "their walls will be inside out.",
        ),
        Mistake(
            partial(silhouette, fault="open"),
            "You miss the edges that have no face on their other side. They need walls too.",
        ),
        Mistake(
            partial(silhouette, fault="unlit"),
            "You go round the faces that are not lit. Go round the lit ones.",
        ),
    ],
    hints=[
        (
            "Face `(i, j, k)` has the edges `(i, j)`, `(j, k)` and `(k, i)`. Collect those of lit"
            " faces."
        ),
        "Put them in a set. An edge `(a, b)` is on the silhouette if `(b, a)` is not in the set.",
    ],
    explanation=(
        "Neighbours walk their shared edge in opposite directions, so inside the lit region every"
        " edge has a twin. What has none is the region's rim, and no list of neighbours is needed."
    ),
)


# 18.5


def filtered(depths: Array, x: float, y: float, z: float, fault: str = "") -> float:
    column, row = (round(x), round(y)) if fault == "round" else (int(x), int(y))
    if fault == "swapped":
        column, row = row, column
    block = depths[row - 1 : row + 2, column - 1 : column + 2]
    if fault == "mean first":
        return float(z <= block.mean())
    return float(np.mean(z > block if fault == "dark" else z <= block))


def map_cases(rng: Generator) -> Iterator[Case]:
    yield np.where(np.indices((8, 8))[1] < 3, 0.2, 0.9), 3.2, 5.4, 0.8
    yield np.where(np.indices((8, 8))[0] < 3, 0.2, 0.9), 5.1, 3.7, 0.8
    for _ in range(10):
        yield rng.random((8, 8)), *rng.uniform(1, 6.4, 2).tolist(), rng.uniform(0.3, 0.7)


FILTERED = Exercise(
    "18.5",
    "share_lit",
    cases=map_cases,
    reference=filtered,
    forbidden=[percentage_closer],
    mistakes=[
        Mistake(
            partial(filtered, fault="mean first"),
            "You average the depths and then compare, so the answer is still all or nothing."
            " Compare first.",
        ),
        Mistake(partial(filtered, fault="dark"), "That is the share that is in shadow."),
        Mistake(partial(filtered, fault="swapped"), "The map is indexed `[row, column]`: y first."),
        Mistake(
            partial(filtered, fault="round"),
            "The texel that holds x = 3.7 is number 3. Round down, not to the nearest.",
        ),
    ],
    hints=[
        "Slice out the nine texels round `depths[int(y), int(x)]`.",
        "`z <= block` is nine answers, and the mean of booleans is the share that are true.",
    ],
    explanation=(
        "Halfway between a roof's depth and the floor's there is nothing, so a mean depth describes"
        " no surface. The answers to the question can be averaged, as coverage was in chapter 11."
    ),
)
