"""Exercises on dropping whole faces."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Sketch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_drawing
from rasterlib.course.figures.palette import INK, SKY

# 05.1


def normal(corners: Array) -> Array:
    a, b, c = corners
    return np.cross(b - a, c - a)


def eye_cases(rng: Generator) -> Iterator[Case]:
    wall = np.array([(-1, 0, -2), (-1.2, 0, -3), (-1, 1, -2)])  # its normal is (1, 0, -0.2)
    for eye in (0, 0, 0), (-3, 0, 0), (2, 1, -4):
        yield wall, np.array(eye, float)
        yield wall[::-1].copy(), np.array(eye, float)
    for _ in range(24):
        yield rng.uniform(-3, 3, (3, 3)), rng.uniform(-3, 3, 3)


def side_canvas(case: Case) -> Sketch:
    """The face seen edge-on, with its normal pointing up the page."""
    corners, eye = case
    n, offset = rl.normalize(normal(corners)), eye - corners.mean(axis=0)
    at = 1.5 * rl.normalize((np.linalg.norm(np.cross(n, offset)), n @ offset))
    sketch = Sketch((-2, 2), (-2.3, 2), size=180, axes=False)
    sketch.line([(-2, 0), (2, 0)], INK, 1, dashed=True).line([(-0.7, 0), (0.7, 0)], INK, 4)
    return sketch.arrow((0, 0), (0, 1), INK, "n").points(at, INK, ["eye"])


def verdict(sketch: Sketch, case: Case, answer: Any, colour: str) -> None:
    """True to the left and False to the right, so that two verdicts do not overlap."""
    (x0, x1), (y0, y1) = sketch.limits
    at = x0 + (x1 - x0) * (0.2 if answer else 0.8), y0 + (y1 - y0) * 0.07
    if answer in (0, 1):
        sketch.text(at, str(bool(answer)), colour, size=15)
    else:
        sketch.text(((x0 + x1) / 2, at[1]), f"{answer:.3g}", colour, size=15)


FACES_EYE = Exercise(
    "05.1",
    "faces_eye",
    cases=eye_cases,
    reference=lambda corners, eye: normal(corners) @ (corners[0] - eye) < 0,
    view=as_drawing(side_canvas, verdict),
    mistakes=[
        Mistake(
            lambda corners, eye: normal(corners)[2] > 0,
            "You compare the normal with the camera's direction. Use the line from the eye to the"
            " face.",
        ),
        Mistake(
            lambda corners, eye: normal(corners) @ corners[0] < 0,
            "Your line of sight starts at the origin. In world space the eye can be anywhere.",
        ),
        Mistake(
            lambda corners, eye: normal(corners) @ (corners[0] - eye) > 0,
            "Every answer is reversed. The normal is (b - a) × (c - a), and a front face's normal"
            " points against the line of sight.",
        ),
        Mistake(
            lambda corners, eye: normal(corners) @ eye > 0,
            "You treat the eye's position as a direction. The line of sight depends on where the"
            " face is, too.",
        ),
    ],
    hints=[
        "You need two vectors: the face's normal, and a line from the eye to any one corner.",
        "The normal is `rl.cross(b - a, c - a)`. Only a sign matters, so its length does not.",
        "The face shows its front when the dot product of the normal and `a - eye` is negative.",
    ],
    explanation=(
        "The test asks which side of the face's plane holds the eye. Any corner gives the same"
        " number, because a step within the plane is perpendicular to the normal. Where the camera"
        " points plays no part."
    ),
)


# 05.2


def screen_cases(rng: Generator) -> Iterator[Case]:
    a, b, c = (1, 5), (7, 4), (3, 1)
    yield from [(a, b, c), (a, c, b), (b, c, a), (c, b, a), ((1, 1), (3, 2), (7, 4))]
    yield (2, 2), (2, 2), (5, 4)
    yield (2.0, 2.5), (2.5, 2.5), (2.25, 2.0)  # smaller than a pixel, and still a front face
    for corners in rng.uniform(0.5, (7.5, 5.5), (12, 3, 2)).tolist():
        yield tuple(map(tuple, corners))
    for size in 0.05, 0.1, 0.2, 0.4, 0.6, 1.0:  # small ones, where any limit but 0 goes wrong
        a, b, c = map(tuple, (rng.uniform(2, 4, 2) + rng.uniform(0, size, (3, 2))).tolist())
        yield from [(a, b, c), (a, c, b)]


def screen_canvas(case: Case) -> Sketch:
    sketch = Sketch((0, 8), (7, 0), size=190)
    for a, b in zip(case, np.roll(case, -1, axis=0), strict=True):
        sketch.arrow(a, b, INK, width=1.5)
    return sketch.points(case, INK, "abc", 2)


SHOWS_FRONT = Exercise(
    "05.2",
    "shows_front",
    cases=screen_cases,
    reference=lambda a, b, c: rl.signed_area(a, b, c) > 0,
    forbidden=[rl.signed_area, rl.edge, rl.cull],
    view=as_drawing(screen_canvas, verdict),
    mistakes=[
        Mistake(
            lambda a, b, c: rl.signed_area(a, b, c) < 0,
            "You keep the clockwise triangles. In pixels y points down, which flips the area's"
            " sign.",
        ),
        Mistake(
            lambda a, b, c: rl.signed_area(a, b, c) >= 0,
            "A triangle with no area is edge-on. It shows neither side, so the answer is False.",
        ),
        Mistake(
            lambda a, b, c: rl.signed_area(a, b, c),
            "That is the area itself. Compare it with 0, and return True or False.",
        ),
    ],
    hints=[
        "Start from the formula for A, which was derived with y pointing up.",
        "Replace every y by -y. Each product holds exactly one difference of ys.",
        "So in pixels a front face has `(bx - ax) * (cy - ay) - (by - ay) * (cx - ax) < 0`.",
    ],
    explanation=(
        "The viewport stretches and shifts both axes, which keeps the area's sign, and flips y,"
        " which reverses it. The triangle still looks counter-clockwise; only the numbers have"
        " changed."
    ),
)


# 05.3

LENS = rl.perspective(np.pi / 2, 1, 0.5, 10)


def outside(corners: Array) -> Array:
    """(3, 6): whether each corner is beyond -x, -y, -z, +x, +y and +z."""
    xyz, w = corners[:, :3], corners[:, 3:]
    return np.hstack([xyz < -w, xyz > w])


def view_cases(rng: Generator) -> Iterator[Case]:
    small = np.array([(-0.6, -0.2, 0.2), (0.6, -0.2, 0.1), (0, 0.2, -0.2)])
    places = (0, 0, -3), (5, 0, -2), (-5, 0, -2), (0, 5, -2), (0, -5, -2), (0, 0, -11), (2, 0, -2)
    triangles = [
        *(small + place for place in places),
        small / 4 + (0, 0, -0.3),  # between the eye and the near plane
        [(3, -0.6, -1), (6, -0.6, -5), (-5, -0.6, 1)],  # one corner is behind the eye
        [(-6, -1, -3), (6, -1, -3), (0, 7, -4)],  # no corner is in view, but the middle is
        *rng.uniform(-5, 5, (12, 1, 3)) + rng.uniform((-3, -3, -5), (3, 3, 1), (12, 3, 3)),
    ]
    for corners in triangles:
        yield (rl.transform(LENS, corners),)
    yield (np.array([(2.0, 0, 0, 2), (3, 1, 0, 2), (3, -1, 0, 2)]),)  # touches the right plane
    yield (np.array([(-2.0, 0, 0, 2), (-3, 1, 0, 2), (-3, -1, 0, 2)]),)  # and the left plane
    for axis, side in np.ndindex(3, 2):  # for each plane, two corners are outside it, or all three
        for count in 2, 3:
            clip = np.column_stack([rng.uniform(-1.5, 1.5, (3, 3)), np.full(3, 2.0)])
            clip[:count, axis] = rng.uniform(2.1, 3, count) * (1 - 2 * side)
            yield (rng.permutation(clip),)


def view_canvas(case: Case) -> Sketch:
    sketch = Sketch((-8, 8), (-4, 12), "x", "w", size=180)
    sketch.polygon([(-0.5, 0.5), (0.5, 0.5), (10, 10), (-10, 10)], SKY, 0.25, 1)
    return sketch.polygon(case[0][:, [0, 3]], INK, 0.15, 1.5)


OUT_OF_VIEW = Exercise(
    "05.3",
    "out_of_view",
    cases=view_cases,
    reference=lambda corners: outside(corners).all(axis=0).any(),
    forbidden=[rl.outcode, rl.clip],
    view=as_drawing(view_canvas, verdict),
    mistakes=[
        Mistake(
            lambda corners: outside(corners / corners[:, 3:]).all(axis=0).any(),
            "You divide by w, so a corner behind the eye changes sides. Compare x, y and z with w"
            " itself.",
        ),
        Mistake(
            lambda corners: outside(corners).any(axis=1).all(),
            "Three corners can all be outside while the middle is in view. They must be outside the"
            " same plane.",
        ),
        Mistake(
            lambda corners: outside(corners).any(),
            "One corner outside is not enough: the rest of the face may be in view.",
        ),
        Mistake(
            lambda corners: outside(corners)[:, [0, 1, 3, 4]].all(axis=0).any(),
            "You test the four sides. The near and far planes count too: z < -w and z > w.",
        ),
        Mistake(
            lambda corners: (corners[:, :3] > corners[:, 3:]).all(axis=0).any(),
            "You test right, top and far. Each has an opposite plane, at -w.",
        ),
    ],
    hints=[
        "Dividing an inequality by a negative number reverses it. So do not divide.",
        (
            "`corners[:, :3] > corners[:, 3:]` is a table with a row for each corner and a column"
            " for each of three planes."
        ),
        (
            "Look for a column that is all True, with `.all(axis=0).any()`. Then do the same for `<"
            " -w`."
        ),
    ],
    explanation=(
        "Each plane's test is linear in clip space, so if it fails at all three corners it fails at"
        " every point between them. That holds whatever the sign of w, and stops holding after the"
        " divide."
    ),
)
