"""Exercises on which pixels a line takes, and which lines a mesh needs."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch06 import counts
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_coverage, as_drawing
from rasterlib.course.figures.palette import INK
from rasterlib.pipeline.lines import bresenham

SIDE = 11
LIBRARY = [rl.line_pixels, rl.draw_lines, bresenham]


def line(
    a: Any, b: Any, nearest: Callable[[float], int] = lambda v: math.floor(v + 0.5),
    steps: Callable[[int, int], int] = lambda dx, dy: max(abs(dx), abs(dy)),
) -> list[tuple[int, int]]:  # fmt: skip
    """A line's pixels, measured from a so that they are exact however large a is."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    n = steps(dx, dy)
    return [
        (a[0] + nearest(i * dx / (n or 1)), a[1] + nearest(i * dy / (n or 1))) for i in range(n + 1)
    ]


def line_cases(rng: Generator, ties: bool) -> Iterator[Case]:
    """Only an even number of steps can make a tie, and powers of two keep it exact in floats."""
    yield (2, 3), (5, 3)
    for dx, dy in (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2), (-2, -5), (2, -5), (5, -2):
        yield (5, 5), (5 + dx, 5 + dy)
    yield from [((4, 1), (4, 8)), ((8, 1), (1, 8)), ((3, 3), (3, 3)), ((4, 4), (5, 3))]
    if ties:
        yield from [((0, 0), (8, 4)), ((8, 6), (0, 2)), ((1, 0), (3, 4))]
        yield (-3, -1), (4, 2)  # starts outside the picture, where `int` does not round down
    for a, b in rng.integers(0, SIDE, (16, 2, 2)):
        if np.abs(b - a).max() % 2:
            yield tuple(a.tolist()), tuple(b.tolist())


def corner(case: Case) -> int:
    """Where the small picture that holds a line begins, on both axes."""
    return FAR if case[0][0] >= FAR else 0


def true_line(sketch: Sketch, case: Case) -> None:
    a, b = np.array(case) - corner(case) + 0.5
    sketch.arrow(a, b, INK, width=1.2)


LINE_VIEW = as_coverage(true_line, lambda case, pixels: counts(pixels, SIDE, SIDE))
NO_END = Mistake(
    lambda a, b: line(a, b)[:-1],
    "The last pixel is missing. A line of n steps has n + 1 pixels.",
)
SORTED = Mistake(
    lambda a, b: line(*sorted([a, b])),
    "Some lines list their pixels backwards. Start at a and finish at b.",
)
GAPS = Mistake(
    partial(line, steps=lambda dx, dy: abs(dx)),
    "Steep lines have gaps. When |dy| is the larger, take one step for each row.",
)

DDA = Exercise(
    "06.2",
    "dda",
    cases=partial(line_cases, ties=True),
    reference=line,
    same_size=False,
    forbidden=LIBRARY,
    view=LINE_VIEW,
    points=3,
    mistakes=[
        GAPS,
        NO_END,
        SORTED,
        Mistake(
            partial(line, nearest=math.floor),
            "Your line sits too far up or left, because you round down. Add 0.5 first.",
        ),
        Mistake(
            partial(line, nearest=lambda v: int(v + 0.5)),
            "Negative coordinates are rounded wrongly. `int(-1.5)` is -1, but `math.floor(-1.5)`"
            " is -2.",
        ),
        Mistake(
            partial(line, nearest=int),
            "Your coordinates are rounded towards zero, as `int` does. The nearest whole number"
            " is `math.floor(v + 0.5)`.",
        ),
        Mistake(
            lambda a, b: np.round(np.linspace(a, b, len(line(a, b)))),
            "Exact halves are rounded wrongly. `round` sends them to the even neighbour; use "
            "`math.floor(v + 0.5)`.",
        ),
        Mistake(
            partial(line, steps=lambda dx, dy: max(dx, dy, 0)),
            "Lines that run left or up lose pixels. Count the steps with absolute values.",
        ),
    ],
    hints=[
        (
            "The number of steps is `max(abs(dx), abs(dy))`. With that, x and y need no separate"
            " cases."
        ),
        "After i steps the true point is `(x0 + i * dx / steps, y0 + i * dy / steps)`.",
        (
            "Take i from 0 to steps, inclusive. When a equals b there are no steps: avoid dividing"
            " by 0."
        ),
    ],
    explanation=(
        "Along the major axis each step is exactly 1 or -1, so nothing is skipped or repeated."
        " Along the other it is at most 1, so each pixel touches the one before."
    ),
)


# 06.3

FAR = 2**55  # out here, neighbouring floats are 8 apart


def integer_cases(rng: Generator) -> Iterator[Case]:
    yield from line_cases(rng, ties=False)
    yield (FAR + 1, FAR + 2), (FAR + 10, FAR + 6)
    yield (FAR + 7, FAR + 9), (FAR + 4, FAR + 2)


def brought_near(answer: Callable[..., Any], case: Case) -> Any:
    """The pixels, moved back near the origin before the judge turns them into floats."""
    pixels = answer(*case)
    if corner(case) and isinstance(pixels, list | tuple | np.ndarray):
        return [(int(x) - FAR, int(y) - FAR) for x, y in pixels]
    return pixels


INTEGER_LINE = Exercise(
    "06.3",
    "integer_line",
    cases=integer_cases,
    reference=lambda a, b: line(a, b),
    run=brought_near,
    same_size=False,
    forbidden=LIBRARY,
    view=LINE_VIEW,
    points=4,
    mistakes=[
        GAPS,
        NO_END,
        SORTED,
        Mistake(
            lambda a, b: line(a, (a[0] + abs(b[0] - a[0]), a[1] + abs(b[1] - a[1]))),
            "Every line heads right and down. Keep the signs of dx and dy, and step by them.",
        ),
        Mistake(
            partial(line, nearest=math.trunc),
            "Your line changes row or column too late. The error starts half full, not at 0.",
        ),
        Mistake(
            lambda a, b: np.floor(np.linspace(a, b, len(line(a, b))) + 0.5),
            "Lines far from the origin fail, as they do when a float is used. Use no `/` and no "
            "0.5.",
        ),
    ],
    hints=[
        "Work with `abs(dx)` and `abs(dy)`, and keep their signs as steps of 1 or -1.",
        "For a steep line, swap x with y in both ends, draw that line, and swap each pixel back.",
        "Otherwise it is the loop in `shallow_line`, with `x += step_x` and `y += step_y`.",
    ],
    explanation=(
        "Mirroring left to right, top to bottom or about the diagonal takes pixels to pixels. Those"
        " three mirrors turn any line into a shallow one that runs right and down, so one loop"
        " serves all eight directions."
    ),
)


# 06.5


def edges(faces: Array, sides: int = 3, ordered: bool = True) -> list[tuple[int, ...]]:
    pairs = [(face[i], face[(i + 1) % 3]) for face in faces.tolist() for i in range(sides)]
    return sorted({tuple(sorted(pair)) if ordered else pair for pair in pairs})


def face_cases(rng: Generator) -> Iterator[Case]:
    yield (np.array([(0, 1, 2), (0, 2, 3)]),)
    yield (np.array([(4, 2, 0)]),)
    solid = np.array(
        [(cap, 2 + (i + cap) % 5, 2 + (i + 1 - cap) % 5) for cap in (0, 1) for i in range(5)]
    )
    for count in 3, 4, 6, 8, 10:
        yield (rng.permutation(7)[rng.permutation(solid)[:count]],)


def in_order(answer: Callable[..., Any], case: Case) -> Any:
    """The edges sorted, each with its lower vertex first. Repeats stay."""
    found = answer(*case)
    if isinstance(found, list | tuple | set | frozenset | np.ndarray):
        return sorted(sorted(edge) for edge in found)
    return found


RING = np.column_stack([np.sin(np.arange(7) * math.tau / 7), np.cos(np.arange(7) * math.tau / 7)])


def ring_canvas(case: Case) -> Sketch:
    sketch = Sketch((-1.4, 1.4), (-1.4, 1.4), size=190, axes=False)
    return sketch.points(RING, INK, "0123456", 3)


def draw_edges(sketch: Sketch, case: Case, found: Array, colour: str) -> None:
    """Each edge between numbered vertices. One that is listed again bows outwards."""
    pairs = np.reshape(found, (-1, 2)).astype(int).tolist()
    for i, pair in enumerate(pairs):
        a, b = RING[np.mod(pair, 7)]
        bow = 0.08 * pairs[:i].count(pair) * (b - a)[::-1] * (1, -1)
        sketch.line([a, (a + b) / 2 + bow, b], colour)


EDGES = Exercise(
    "06.5",
    "edges",
    cases=face_cases,
    reference=edges,
    run=in_order,
    same_size=False,
    forbidden=[rl.Mesh.wireframe],
    view=as_drawing(ring_canvas, draw_edges),
    mistakes=[
        Mistake(
            partial(edges, ordered=False),
            "Shared edges are listed twice. Neighbours walk an edge in opposite directions, so (2,"
            " 0) has to count as (0, 2).",
        ),
        Mistake(
            partial(edges, sides=2),
            "Each face has a third edge, from its last corner back to its first.",
        ),
        Mistake(
            lambda faces: [(a, b) for a, b in edges(faces, ordered=False) if a < b],
            "Keeping only the pairs that run from low to high works on a closed mesh, but it loses"
            " edges along an open border.",
        ),
    ],
    hints=[
        "Face (a, b, c) has the edges (a, b), (b, c) and (c, a).",
        "A set drops repeats, once you have put each pair's lower number first.",
    ],
    explanation=(
        "Sorting each pair gives an edge one name, whichever face lists it. In a closed mesh every"
        " edge has two faces, so this halves the drawing."
    ),
)
