"""Exercises on atlases."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.chapters.ch22.pages import placed
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing

# 22.4


def find_room(
    taken: Array, shape: Array, solid: bool = False, spare: int = 1, by_column: bool = False
) -> Any:
    h, w = shape.shape
    ys, xs = range(taken.shape[0] - h + spare), range(taken.shape[1] - w + spare)
    spots = [(x, y) for y in ys for x in xs]
    for x, y in sorted(spots) if by_column else spots:
        if not (taken[y : y + h, x : x + w] & (shape | solid)).any():
            return x, y
    return -1, -1


def pages(rng: Generator) -> Iterator[Case]:
    stairs = np.tri(3, dtype=bool)
    y, x = np.indices((6, 9))
    yield x + y < 5, stairs[:, ::-1].copy()
    yield x < 6, stairs  # only against the right-hand side
    yield y < 3, stairs  # only along the bottom
    yield (x + y) % 2 == 0, stairs  # nowhere
    for _ in range(10):
        yield rng.random((6, 9)) < 0.45 - 0.05 * y, np.rot90(stairs, int(rng.integers(4))).copy()


def lay(sketch: Sketch, case: Case, spot: Any, colour: str) -> None:
    if min(np.ravel(spot)) >= 0:
        corners = np.argwhere(case[1].T)[:, None] + [(0, 0), (0, 1), (1, 1), (1, 0)]
        sketch.polygon(corners + np.ravel(spot), colour, 0.6, 0)


FIRST_FIT = Exercise(
    "22.4",
    "find_room",
    cases=pages,
    reference=find_room,
    view=as_drawing(lambda case: placed(case[0], case[1], None, 190), lay),
    points=3,
    mistakes=[
        Mistake(
            partial(find_room, solid=True),
            "You ask for the shape's whole rectangle to be free, so nothing can nest. Only the"
            " pixels that are set in `shape` need room.",
        ),
        Mistake(
            partial(find_room, spare=0),
            "You never try the last column or the last row. A shape may touch the page's edge.",
        ),
        Mistake(
            partial(find_room, by_column=True),
            "You go down each column first. Reading order has y in the outer loop.",
        ),
        Mistake(
            lambda taken, shape: find_room(taken, shape)[::-1],
            "That is (y, x). Arrays are indexed row first, but the answer is (x, y).",
        ),
    ],
    hints=[
        "If the shape is h by w, it lies on `taken[y : y + h, x : x + w]`.",
        "It fits if no pixel is set both there and in `shape`: use `&` and `.any()`.",
        "The last y to try is the page's height less h, so the range stops one after that.",
    ],
    explanation=(
        "Comparing masks knows nothing of rectangles or polygons, so it nests any shape in any gap,"
        " a hole included. A solid mask makes the same code a rectangle packer."
    ),
)


# 22.5


def frames(rng: Generator) -> Iterator[Case]:
    yield 0, 0, 6, 4
    for left, top, width, more in rng.integers(1, 40, (7, 4)).tolist():
        yield left, top, width + more * (left % 2), width + more * (1 - left % 2)


def at_the_corners(answer: Callable[..., Any], case: Case) -> Any:
    width, height = case[2:]
    return np.array([answer(x, y, *case) for x in (0, 1, width) for y in (0, height)])


TURNED = Exercise(
    "22.5",
    "turned",
    cases=frames,
    reference=lambda x, y, left, top, width, height: (left + height - y, top + x),
    run=at_the_corners,
    mistakes=[
        Mistake(
            lambda x, y, left, top, width, height: (left + y, top + x),
            "That is still the bug. Swapping x and y mirrors a picture in its diagonal; to turn"
            " it, one of them must also run backwards.",
        ),
        Mistake(
            lambda x, y, left, top, width, height: (left + y, top + width - x),
            "That turns it counter-clockwise. Clockwise, its top-left corner goes to the top"
            " right.",
        ),
        Mistake(
            lambda x, y, left, top, width, height: (left + width - y, top + x),
            "The turned sprite is in the wrong place. Lying on its side, the sprite is `height` "
            "wide.",
        ),
        Mistake(
            lambda x, y, left, top, width, height: (left + height - 1 - y, top + x),
            "One pixel out. These points are pixel corners, which run from 0 to `height` itself.",
        ),
    ],
    hints=[
        "Turn a book a quarter clockwise. Where has its top edge gone, and where its left edge?",
        "The top edge, y = 0, is now the right-hand side. Going down the sprite goes left.",
        "The right-hand side is at `left + height`.",
    ],
    explanation=(
        "Swapping x and y is a reflection: its matrix has determinant −1. A quarter turn takes"
        " (x, y) to (−y, x), and adding the height brings the sprite back into its frame."
    ),
)
