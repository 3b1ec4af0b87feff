"""Exercises on spending a budget of triangles."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import shapely
import sympy as sp
from numpy.random import Generator

from rasterlib import sprites
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.exercises.views import as_drawing
from rasterlib.course.figures.palette import INK
from rasterlib.sprites.cutting.segments import meeting

# 22.1


def collapse_cost(L: Any, alpha: Any, beta: Any) -> Any:
    h = L / (sp.cot(alpha) + sp.cot(beta))
    return L * h / 2


COLLAPSE_COST = Exercise(
    "22.1",
    "collapse_cost",
    cases=lambda rng: map(tuple, rng.uniform((2, 0.1, 0.1), (9, 1.4, 1.4), (8, 3)).tolist()),
    reference=collapse_cost,
    run=on_symbols("L alpha beta", positive=True),
    mistakes=[
        Mistake(
            lambda *given: 2 * collapse_cost(*given),
            "That is twice too much. A triangle is half of its base times its height.",
        ),
        Mistake(
            lambda L, *turns: 2 * collapse_cost(L, *turns) / L,
            "That is the height h. The cost is the triangle's area.",
        ),
        Mistake(
            lambda L, alpha, beta: L**2 / (sp.tan(alpha) + sp.tan(beta)) / 2,
            "Your cost grows as the turns get gentler. The tangent is h over the piece of the base,"
            " so that piece is h divided by the tangent.",
        ),
    ],
    hints=[
        "The line h cuts the triangle into two right-angled ones, and the base into two pieces.",
        "The piece beside the angle α is `h / sp.tan(alpha)` long. The two pieces add up to L.",
        "Solve that for h, by hand or with `sp.solve`, and return `L * h / 2`.",
    ],
    explanation=(
        "The cost is L² / (2 (cot α + cot β)). It grows with the square of the edge, so short edges"
        " go first. As α + β nears 180° the two lines become parallel, and it grows without limit."
    ),
)


# 22.2


def simplify(
    ring: Any, n: int, tip: Any, cost: Any, removes: bool = True, collapses: bool = True,
    choose: Any = min,
) -> Any:  # fmt: skip
    while len(ring) > n:
        trials = []
        for i in range(len(ring)):
            a, v, w, b, *rest = ring[i:] + ring[:i]
            trials += [[a, w, b, *rest]] * removes + [[a, tip(a, v, w, b), b, *rest]] * collapses
        ring = choose(trials, key=cost)
    return ring


def first_allowed(trials: list[Any], key: Callable[[Any], float]) -> Any:
    return next((trial for trial in trials if key(trial) < np.inf), trials[0])


def lumps(rng: Generator) -> Iterator[Case]:
    """Rings with dents and bumps, and how many vertices each may keep."""
    for count, n in (6, 5), (6, 6), (7, 5), (8, 7), (8, 5), (9, 6), (10, 5), (11, 8), (12, 6):
        angles = (np.arange(count) + rng.uniform(0, 0.5, count)) * -2 * np.pi / count
        radii = rng.uniform(2.9, 3.3, count)
        radii[rng.integers(count)] = 1.6
        points = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        yield list(map(tuple, points.tolist())), n


def on_a_lump(answer: Callable[..., Any], case: Case) -> Any:
    """The answer's ring, from its leftmost vertex on."""
    core = shapely.Polygon(case[0]).buffer(-1e-6)

    def tip(*points: Any) -> tuple[float, float]:
        p = meeting(*(complex(*point) for point in points))
        return p.real, p.imag

    def cost(ring: Any) -> float:
        polygon = shapely.Polygon(ring)
        return polygon.area if polygon.is_valid and polygon.covers(core) else np.inf

    ring = answer(*case, tip, cost)
    if np.ndim(ring) != 2:
        return ring
    return np.roll(ring, -np.argmin(np.asarray(ring)[:, 0]), axis=0)


SIMPLIFY = Exercise(
    "22.2",
    "simplify",
    cases=lumps,
    reference=simplify,
    run=on_a_lump,
    same_size=False,
    forbidden=[sprites.cut],
    points=4,
    view=as_drawing(
        lambda case: Sketch((-6, 6), (6, -6), size=190).polygon(case[0], INK, 0.15, 0),
        lambda sketch, case, ring, colour: sketch.polygon(np.reshape(ring, (-1, 2)), colour, 0),
    ),
    mistakes=[
        Mistake(
            partial(simplify, collapses=False),
            "You only remove vertices, so once the dents are gone you cut into the shape. Try the"
            " collapse of each edge too.",
        ),
        Mistake(
            partial(simplify, removes=False),
            "You only collapse edges. A dent is filled by removing its vertex, so try that too.",
        ),
        Mistake(
            partial(simplify, choose=first_allowed),
            "You make the first move that is allowed. Price them all, and make the cheapest.",
        ),
        Mistake(
            lambda ring, n, tip, cost: simplify(ring, n - 1, tip, cost),
            "One vertex too many has gone. Stop when there are n.",
        ),
    ],
    hints=[
        "While the ring is too long, make a list of trial rings, and keep `min(trials, key=cost)`.",
        (
            "A ring may start anywhere, so `ring[i:] + ring[:i]` brings any four vertices to the"
            " front."
        ),
        (
            "With `a, v, w, b, *rest` from that list, a removal is `[a, w, b, *rest]`. A collapse"
            " has `tip(a, v, w, b)` in place of both v and w."
        ),
    ],
    explanation=(
        "Both moves lose exactly one vertex, so their areas can be compared directly. A move that"
        " is not allowed costs infinity, so `min` passes over it without being told."
    ),
)


# 22.3


def triangle_count(vertices: int, islands: int, holes: int, corners: int = 4) -> int:
    return vertices + corners * (islands - 1) - 2 + 2 * holes


def counts(rng: Generator) -> Iterator[Case]:
    yield from [(8, 2, 0), (8, 1, 0), (9, 3, 0), (12, 2, 1)]
    for islands, holes in rng.integers((2, 0), (7, 5), (8, 2)).tolist():
        yield 3 * (islands + holes) + int(rng.integers(20)), islands, holes


TRIANGLE_COUNT = Exercise(
    "22.3",
    "triangle_count",
    cases=counts,
    reference=triangle_count,
    mistakes=[
        Mistake(
            partial(triangle_count, corners=0),
            "A bridge also puts new vertices into the edges that it joins. Draw an H, and count.",
        ),
        Mistake(
            partial(triangle_count, corners=2),
            "A bridge is a strip, with two sides. It puts two new vertices into each island.",
        ),
        Mistake(
            partial(triangle_count, corners=-2),
            "That is the bill with the islands apart. Bridges add vertices, and leave one island.",
        ),
        Mistake(
            lambda vertices, islands, holes: triangle_count(vertices, islands + 1, holes),
            "That is one bridge too many. Two islands need only one.",
        ),
    ],
    hints=[
        "Draw two rectangles, and join them into an H. How many vertices did that add?",
        "Each bridge leaves one island fewer, so there are `islands - 1` of them.",
        "Add four vertices for each bridge, and work out the bill for one island with its holes.",
    ],
    explanation=(
        "A bridge adds four vertices and loses an island, so it costs six triangles. It pays only"
        " if the corners that face each other across the gap can then be dropped."
    ),
)
