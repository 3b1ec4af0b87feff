"""Exercises on deciding what is in front."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import paint, pixel_grid
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols
from rasterlib.course.figures.palette import PAPER

# 09.1


def order_cases(rng: Generator) -> Iterator[Case]:
    depth = np.array([0.1, 0.2, 0.9, 0.5, 0.6, 0.7, 0.3])
    yield np.array([(0, 1, 2), (3, 4, 5), (6, 3, 4), (0, 1, 6)]), depth
    for m in 2, 3, 4, 5, 6, 7, 8:
        # No two sets of these depths have the same sum, so no two faces tie.
        depth = rng.permutation(1.7 ** np.arange(7)) / 25
        faces = np.unique([np.sort(rng.permutation(7)[:3]) for _ in range(m + 1)], axis=0)
        yield rng.permuted(rng.permutation(faces), axis=1), depth


BACK_TO_FRONT = Exercise(
    "09.1",
    "back_to_front",
    cases=order_cases,
    reference=lambda faces, depth: faces[np.argsort(-depth[faces].mean(axis=1))],
    mistakes=[
        Mistake(
            lambda faces, depth: faces[np.argsort(depth[faces].mean(axis=1))],
            "The nearest face comes first, so everything else is painted over it. A larger depth is"
            " farther away.",
        ),
        Mistake(
            lambda faces, depth: np.argsort(-depth[faces].mean(axis=1)),
            "That is the right order, as face numbers. Use it to pick out the rows of `faces`.",
        ),
        Mistake(
            lambda faces, depth: faces[np.argsort(-depth[faces].max(axis=1), kind="stable")],
            "You sort by each face's farthest corner. Some painters do, but here we want the mean"
            " of the three.",
        ),
    ],
    hints=[
        "`depth[faces]` has shape (m, 3): the depth at each corner of each face.",
        (
            "`np.argsort` gives the order that would sort an array from low to high. You need high"
            " to low."
        ),
    ],
    explanation=(
        "Only the rows of `faces` move; the vertices stay where they are. The order depends on the"
        " camera, so it has to be found again for every frame."
    ),
)


# 09.2


def keep_nearer(
    depths: Array, x: Array, y: Array, z: Array,
    passes: Callable[[Array, Array], Array] = np.less, store: str = "passed",
) -> Array:  # fmt: skip
    passed = passes(z, depths[y, x])
    stored = {"passed": passed, "all": passed | True, "none": passed & False}[store]
    depths[y[stored], x[stored]] = z[stored]
    return passed


def store_first(depths: Array, x: Array, y: Array, z: Array) -> Array:
    depths[y, x] = np.minimum(depths[y, x], z)
    return np.asarray(z < depths[y, x])


def buffer_cases(rng: Generator) -> Iterator[Case]:
    depths = np.ones((4, 4), np.float32)
    depths[:, 1:3] = 0.5
    x, y = np.array([0, 1, 2, 3, 1, 2]), np.array([1, 1, 1, 1, 2, 2])
    yield depths, x, y, np.array([0.7, 0.7, 0.2, 0.2, 0.5, 0.4], np.float32)
    for height, width, n in (4, 4, 9), (3, 5, 8), (5, 3, 12), (4, 6, 1), (2, 6, 12), (5, 5, 14):
        y, x = np.divmod(rng.permutation(height * width)[:n], width)
        stored, z = rng.integers(1, 11, (height, width)) / 10, rng.integers(1, 10, n) / 10
        yield stored.astype(np.float32), x, y, z.astype(np.float32)


def with_buffer(answer: Callable[..., Any], case: Case) -> Any:
    """What an answer returns, and what it leaves in the buffer."""
    passed = answer(*case)
    return None if passed is None else {"passed": passed, "depths": case[0]}


def buffer_view(case: Case, yours: Any, expected: Any) -> dict[str, Any]:
    """The buffer afterwards, with the fragments that passed in blue and the others in grey."""
    _, x, y, _ = case
    marks, panels = {}, {}
    for title, result in ("yours", yours), ("expected", expected):
        marks[title] = np.zeros(result["depths"].shape, int)
        marks[title][y, x] = 1 + (result["passed"] != 0)
        image = paint(marks[title], PAPER, "#d0d4d9", "#a8d6f3")
        panels[title] = pixel_grid(image, result["depths"], size=180)
        panels[title].legend({"passed": "#a8d6f3", "failed": "#d0d4d9"})
    wrong = (marks["yours"] != marks["expected"]) | ~np.isclose(yours["depths"], expected["depths"])
    return panels | {"difference": pixel_grid(2 * wrong, centres=False, size=180)}


KEEP_NEARER = Exercise(
    "09.2",
    "keep_nearer",
    cases=buffer_cases,
    reference=keep_nearer,
    run=with_buffer,
    view=buffer_view,
    forbidden=[rl.depth_test],
    points=4,
    mistakes=[
        Mistake(
            partial(keep_nearer, passes=np.greater),
            "The farther fragment wins. Depth is 0 at the near plane, so nearer means smaller.",
        ),
        Mistake(
            partial(keep_nearer, passes=np.less_equal),
            "A fragment at exactly the stored depth passes. Here a tie goes to whatever came"
            " first.",
        ),
        Mistake(
            partial(keep_nearer, store="none"),
            "The buffer is unchanged. Note that `depths[y, x][passed] = ...` changes only a copy:"
            " index `depths` once.",
        ),
        Mistake(
            partial(keep_nearer, store="all"),
            "Hidden fragments store their depths too, so the buffer forgets what is in front of"
            " them.",
        ),
        Mistake(
            store_first,
            "Nothing passes, although the depths are stored. That happens if you store first, and"
            " then compare each depth with itself.",
        ),
        Mistake(
            lambda depths, x, y, z: keep_nearer(depths, y, x, z),
            "Rows and columns are swapped. A pixel is `depths[y, x]`.",
        ),
    ],
    hints=[
        "There are three steps: read, compare, write. The first is `stored = depths[y, x]`.",
        (
            "Comparing that with `z` gives the result. Keep it, and use it as a mask on `x`, `y`"
            " and `z`."
        ),
        "Store with `depths[y[passed], x[passed]] = z[passed]`.",
    ],
    explanation=(
        "Read, compare, write. It is safe to do each for all the fragments at once only because no"
        " two share a pixel. If two did, both would be compared with the old depth, and the farther"
        " might be written last."
    ),
)


# 09.3


def gap(d: float, near: float, far: float, step: float) -> float:
    return 1 / (1 / d - step * (1 / near - 1 / far)) - d


def gap_cases(rng: Generator) -> Iterator[Case]:
    yield 20, 1, 100, 1 / 256
    yield 100, 0.1, 1000, 2.0**-16
    yield from map(tuple, rng.uniform((5, 0.5, 50, 0.002), (20, 2, 200, 0.008), (6, 4)).tolist())


DEPTH_GAP = Exercise(
    "09.3",
    "depth_gap",
    cases=gap_cases,
    reference=gap,
    run=on_symbols("d near far step"),
    mistakes=[
        Mistake(
            lambda d, near, far, step: d + gap(d, near, far, step),
            "That is the distance of the second surface from the camera. Subtract d to get the"
            " gap.",
        ),
        Mistake(
            lambda d, near, far, step: step * (far - near),
            "That would be right if depth grew evenly with distance. It follows 1 / d, so the gap"
            " depends on d.",
        ),
        Mistake(
            lambda d, near, far, step: step * d**2 * (1 / near - 1 / far),
            "That is the estimate from the curve's slope, which is close when the step is small."
            " Solve the equation for the exact gap.",
        ),
        Mistake(
            lambda d, near, far, step: step * d**2 / near,
            "That is the rule of thumb for a tiny step and a distant far plane. For the exact gap,"
            " set the difference of the two depths equal to `step`, and solve.",
        ),
        Mistake(
            lambda *case: [gap(*case)],
            "This is a list that holds the answer. Return the expression inside it.",
        ),
    ],
    hints=[
        (
            "Write the formula for depth as a small Python function of distance, and make a symbol"
            " for the gap."
        ),
        (
            "The equation is `depth(d + gap) - depth(d) = step`. Give it to `sp.solve`, which"
            " returns a list."
        ),
    ],
    explanation=(
        "The exact gap is step × d² × (far - near), over near × far - step × d × (far - near). With"
        " a tiny step and a distant far plane, that is very nearly step × d² / near."
    ),
)
