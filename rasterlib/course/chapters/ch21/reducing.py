"""Exercises on what a vertex is worth."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import shapely
from numpy.random import Generator

import rasterlib as rl
from rasterlib import sprites
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch21.tracing import AS_RING, skyline
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols

# 21.3


def gain(a_x: Any, a_y: Any, v_x: Any, v_y: Any, b_x: Any, b_y: Any) -> Any:
    return -rl.signed_area((a_x, a_y), (v_x, v_y), (b_x, b_y)) / 2


def corner_cases(rng: Generator) -> Iterator[Case]:
    yield 5, 3, 3, 3, 3, 1
    yield 1, 1, 1, 4, 5, 4
    for _ in range(8):
        yield tuple(rng.uniform(0, 9, 6).round(1).tolist())


ADDED_AREA = Exercise(
    "21.3",
    "added_area",
    cases=corner_cases,
    reference=gain,
    run=on_symbols("a_x a_y v_x v_y b_x b_y"),
    mistakes=[
        Mistake(
            lambda *points: -gain(*points),
            "The sign is reversed. You want the new edge's term minus the two old ones.",
        ),
        Mistake(
            lambda *points: 2 * gain(*points),
            "That is the parallelogram. The ring gains a triangle, which is half of it.",
        ),
        Mistake(
            lambda *points: abs(gain(*points)),
            "Keep the sign: dropping a bump takes area away, so the result is negative there.",
        ),
    ],
    hints=[
        "Every edge but three is the same before and after, so its term cancels.",
        "The edges a→v and v→b leave the sum, and a→b joins it.",
        (
            "With term(p, q) = (q_x * p_y - p_x * q_y) / 2, it is term(a, b) - term(a, v) -"
            " term(v, b)."
        ),
    ],
    explanation=(
        "Expanded, it is -rl.signed_area(a, v, b) / 2: the triangle between the old path"
        " and the new. The origin has cancelled, and so has the rest of the ring."
    ),
)


# 21.4


def walked(
    ring: Array,
    limit: float,
    safe: Callable[[Array], bool],
    laps: int = 1000,
    cheap: Callable[[float, float], bool] = lambda added, limit: added <= limit,
    skips: bool = False,
) -> Array:
    for _ in range(laps):
        i, count = 0, len(ring)
        while i < len(ring):
            trial = np.delete(ring, i, axis=0)
            if cheap(sprites.ring_area(trial) - sprites.ring_area(ring), limit) and safe(trial):
                ring, i = trial, i + skips
            else:
                i += 1
        if len(ring) == count:
            break
    return ring


@dataclass
class Covers:
    """Whether a ring goes around a shape without touching itself."""

    shape: Array

    @cached_property
    def inner(self) -> shapely.Polygon:
        return shapely.Polygon(self.shape)

    def __call__(self, ring: Array) -> bool:
        polygon = shapely.Polygon(ring if len(ring) >= 3 else None)
        return bool(polygon.is_valid and polygon.covers(self.inner))


def walk_cases(rng: Generator) -> Iterator[Case]:
    step = np.array([(0, 0), (0, 4), (5, 4), (5, 3), (2, 3), (2, 0)])
    yield step, 4.5, Covers(step)
    (stairs,) = sprites.outline(np.arange(4, 0, -1)[:, None] <= (4, 2, 3, 4))
    yield stairs, 1, Covers(stairs)  # here it matters which vertex is offered next
    for limit in 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 8, 8:
        (ring,) = sprites.outline(skyline(rng, 12, 6))
        yield np.roll(ring, rng.integers(len(ring)), axis=0), limit, Covers(ring)


WALK = Exercise(
    "21.4",
    "walk",
    cases=walk_cases,
    reference=walked,
    view=AS_RING,
    same_size=False,
    forbidden=[sprites.drop_vertices],
    points=4,
    mistakes=[
        Mistake(
            partial(walked, laps=1),
            "You stop after one lap. A vertex that had to stay may be free once its neighbour"
            " goes.",
        ),
        Mistake(
            partial(walked, skips=True),
            "When vertex i goes, the next one becomes vertex i. Moving on to i + 1 skips it.",
        ),
        Mistake(
            partial(walked, cheap=lambda added, limit: added < limit),
            "A vertex that adds exactly the limit should go. It stays only if it adds more.",
        ),
        Mistake(
            lambda ring, limit, safe: walked(ring, limit, lambda trial: len(trial) >= 3),
            "The ring cuts into the image. Dropping a bump always looks cheap, so ask safe too.",
        ),
    ],
    hints=[
        "np.delete(ring, i, axis=0) is the ring without vertex i.",
        "The area added is sprites.ring_area(trial) - sprites.ring_area(ring).",
        (
            "Use a while loop over i, and add 1 to i only when the vertex stays. Put that inside"
            " another loop, which ends when a lap leaves len(ring) as it was."
        ),
    ],
    explanation=(
        "Each vertex is judged against the ring as it is now, not as it was traced. That is"
        " why order matters, and why a second lap can drop what the first could not."
    ),
)


# 21.5


def count_cases(rng: Generator) -> Iterator[Case]:
    yield from [(18, 1, 0), (6, 2, 0), (8, 1, 1)]
    for _ in range(7):
        islands, holes = rng.integers((1, 0), 6).tolist()
        yield 3 * (islands + holes) + int(rng.integers(30)), islands, holes


TRIANGLE_COUNT = Exercise(
    "21.5",
    "triangle_count",
    cases=count_cases,
    reference=lambda vertices, islands, holes: vertices - 2 * islands + 2 * holes,
    points=1,
    mistakes=[
        Mistake(
            lambda vertices, islands, holes: vertices - 2,
            "That is right for one ring. But two separate triangles have 6 vertices, not 4.",
        ),
        Mistake(
            lambda vertices, islands, holes: vertices - 2 * (islands + holes),
            "A hole is not filled, so it is no island. Sketch a square frame, and count.",
        ),
        Mistake(
            lambda vertices, islands, holes: vertices - 2 * islands,
            "The slit to a hole is walked in and out, so both of its ends count twice.",
        ),
        Mistake(
            lambda vertices, islands, holes: vertices - 2 * islands + holes,
            "A slit has two ends, one on the hole and one on the island. Each is visited twice.",
        ),
    ],
    hints=[
        "Each island is a polygon of its own, and needs two triangles fewer than it has vertices.",
        (
            "After the slit is cut there is one ring. How many more vertices does it visit than"
            " before?"
        ),
    ],
    explanation=(
        "Each island saves two triangles and each hole costs two, on top of its vertices."
        " So even a triangular hole costs five, and is worth cutting only if it is large."
    ),
)
