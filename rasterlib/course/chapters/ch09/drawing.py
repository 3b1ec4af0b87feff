"""Exercises on feeding the finished pipeline: a fragment shader, and a face from a file."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture

# 09.4

ROWS, COLUMNS = 4, 12


def fog(
    f: Any, projection: Array, start: float, end: float,
    distance: Callable[[Array, Array], Array] = rl.linear_depth,
    shape: Callable[[Array], Array] = lambda t: np.clip(t, 0, 1),
) -> Array:  # fmt: skip
    t = shape((distance(f.depth, projection) - start) / (end - start))
    return np.asarray((1 - t) * f.colour + t)


def fog_cases(rng: Generator) -> Iterator[Case]:
    """Coloured rows of fragments that recede from left to right."""
    ahead = np.tile(np.linspace(2, 13, COLUMNS), ROWS)
    for _ in range(6):
        lens = rl.perspective(1.0, 1.0, rng.uniform(0.5, 1.5), rng.uniform(15, 40))
        depth = rl.project(rl.transform(lens, np.outer(ahead, (0, 0, -1))), 1, 1)[:, 2:]
        colour = np.repeat(rng.uniform(0.1, 0.8, (ROWS, 3)) ** 2, COLUMNS, axis=0)
        yield (
            SimpleNamespace(colour=colour, depth=depth),
            lens,
            rng.uniform(4, 6),
            rng.uniform(9, 11),
        )


FOG = Exercise(
    "09.4",
    "fog",
    cases=fog_cases,
    reference=fog,
    view=as_picture(lambda _, colours: colours.reshape(ROWS, COLUMNS, 3)),
    tolerance=1e-4,
    mistakes=[
        Mistake(
            partial(fog, distance=lambda depth, _: depth),
            "There is no fog at all. One cause is to use `f.depth`, which runs from 0 to 1, as "
            "the distance.",
        ),
        Mistake(
            partial(fog, shape=lambda t: t),
            "Near things are too dark, and far ones whiter than white. Keep the share of fog"
            " between 0 and 1.",
        ),
        Mistake(
            partial(fog, shape=lambda t: 1 - np.clip(t, 0, 1)),
            "The fog is thickest close to the camera. Swap the two shares.",
        ),
        Mistake(
            lambda f, *rest: f.colour + fog(SimpleNamespace(colour=0, depth=f.depth), *rest),
            "You add white without taking any colour away. The two shares should add up to 1.",
        ),
    ],
    hints=[
        "`rl.linear_depth(f.depth, projection)` gives (n, 1) distances.",
        (
            "The share of fog is `(distance - start) / (end - start)`, held between 0 and 1 by"
            " `np.clip`."
        ),
        "With that share as t, mix as along a line: `(1 - t) * f.colour + t * 1.0`.",
    ],
    explanation=(
        "This is interpolation again, between the surface's colour and the fog's. The share has"
        " shape (n, 1), so NumPy applies it to all three channels. Games use fog to hide the far"
        " plane: things fade away before they are clipped."
    ),
)


# 09.5


def from_start(number: int, seen: int) -> int:
    return number - 1 if number > 0 else seen + number


def face_triangles(
    line: str, seen: int, index: Callable[[int, int], int] = from_start, most: int | None = None
) -> list[tuple[int, int, int]]:
    first, *rest = [index(int(word.split("/")[0]), seen) for word in line.split()[1:]][:most]
    return [(first, b, c) for b, c in pairwise(rest)]


def face_cases(rng: Generator) -> Iterator[Case]:
    yield "f 1 2 3 4", 4
    yield "f -3 -2 -1", 7
    yield "f 4/1/2 6/2/2 5/3/2", 9
    yield "f 2//1 -1//1 5//1 -3//1 1//1", 9
    for sides, form in (3, "{}/7"), (4, "{}"), (6, "{}/1/3"), (7, "{}//2"):
        seen = int(rng.integers(8, 30))
        numbers = rng.permutation(seen)[:sides] + 1 - (seen + 1) * rng.integers(0, 2, sides)
        yield "f " + " ".join(map(form.format, numbers)), seen


def in_one_order(answer: Callable[..., Any], case: Case) -> Any:
    """The triangles, each turned to start at its lowest number, and sorted."""
    return sorted(np.roll(t, -np.argmin(t)).tolist() for t in answer(*case))


FACE_TRIANGLES = Exercise(
    "09.5",
    "face_triangles",
    cases=face_cases,
    reference=face_triangles,
    run=in_one_order,
    same_size=False,
    mistakes=[
        Mistake(
            partial(face_triangles, index=lambda number, _: number - 1, most=3),
            "Both bugs are still there. Start with the walls: how many corners does each have?",
        ),
        Mistake(
            partial(face_triangles, most=3),
            "Corners after the third are dropped. A face of k corners makes k - 2 triangles.",
        ),
        Mistake(
            partial(face_triangles, index=lambda number, _: number - 1),
            "Negative numbers are still wrong. -1 is the last vertex so far, which is `seen - 1`.",
        ),
        Mistake(
            partial(face_triangles, index=lambda number, _: number - (number > 0)),
            "You leave negative numbers for Python to count from the end. But more vertices may"
            " follow this line, so count back from `seen`.",
        ),
        Mistake(
            partial(face_triangles, index=lambda n, seen: n - 1 + seen * (n < 0)),
            "Negative numbers land one vertex too early. Only the positive ones need 1 taken off.",
        ),
    ],
    hints=[
        (
            "The walls show one bug and the roof shows another. What is different about the roof's"
            " line?"
        ),
        "A positive number n means vertex `n - 1`. A negative one means `seen + n`.",
        (
            "With the corners in a list v, the fan is `(v[0], v[i], v[i + 1])` for i from 1 to"
            " `len(v) - 2`."
        ),
    ],
    explanation=(
        "Every triangle of the fan goes round the same way as the face, so culling treats them"
        " alike. A fan is right for any convex face. One with a dent needs more care, which the"
        " library's reader takes."
    ),
)
