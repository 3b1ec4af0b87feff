"""Exercises on bump and normal mapping."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake

# 16.1


def normals_of(heights: Array, depth: float, fault: str = "") -> Array:
    rows, columns = heights.shape[::-1] if fault == "swapped" else heights.shape
    k = {"per texel": (0.5, 0.5), "one apart": (columns, rows)}.get(fault, (columns / 2, rows / 2))
    along_u = depth * k[0] * (np.roll(heights, -1, axis=1) - np.roll(heights, 1, axis=1))
    along_v = depth * k[1] * (np.roll(heights, 1, axis=0) - np.roll(heights, -1, axis=0))
    signs = {"rows": (-1, 1), "uphill": (1, 1)}.get(fault, (-1, -1))
    normal = np.dstack([signs[0] * along_u, signs[1] * along_v, np.ones_like(heights)])
    return normal if fault == "long" else rl.normalize(normal)


def height_cases(rng: Generator) -> Iterator[Case]:
    yield np.pad([[1.0]], 1), 0.5
    for shape in (4, 4), (5, 5), (3, 6), (8, 4), (6, 6):
        yield rng.random(shape), round(rng.uniform(0.1, 0.5), 2)


NORMALS_OF = Exercise(
    "16.1",
    "normals_of",
    cases=height_cases,
    reference=normals_of,
    forbidden=[effects.bump, effects.normal_map],
    tolerance=1e-5,
    points=3,
    mistakes=[
        Mistake(
            partial(normals_of, fault="rows"),
            "Every y has the wrong sign. Row 0 is the top, so v grows towards the earlier rows.",
        ),
        Mistake(
            partial(normals_of, fault="uphill"),
            "Your normals lean uphill, which turns bumps into dents. Check the two minus signs, and"
            " which way `np.roll` moves things.",
        ),
        Mistake(
            partial(normals_of, fault="per texel"),
            "Your slopes are per texel, so the same wall would be flatter in a larger image. One"
            " texel is 1 / w in u, and 1 / h in v.",
        ),
        Mistake(
            partial(normals_of, fault="one apart"),
            "Your slopes are twice too steep. The two neighbours are two texels apart.",
        ),
        Mistake(
            partial(normals_of, fault="swapped"),
            "Width and height are swapped. `heights.shape` is (h, w).",
        ),
        Mistake(
            partial(normals_of, fault="long"),
            "Your normals are not of length 1. Normalize each one.",
        ),
    ],
    hints=[
        "`np.roll(heights, -1, axis=1)` puts each texel's right-hand neighbour in its place.",
        "The slope along u is (right - left) / (2 / w). Along v it is (above - below) / (2 / h).",
        "`np.dstack` joins three (h, w) arrays, and `rl.normalize` works along the last axis.",
    ],
    explanation=(
        "Taking a neighbour from each side keeps the slope centred on the texel. Rolling wraps"
        " round, as a repeating texture does, so the normals tile as well as the heights."
    ),
)


# 16.2


def decode(stored: Array, flip: Any = (1, -1, 1)) -> Array:
    return rl.normalize((2 * (stored / 255) - 1) * flip)


def stored_cases(rng: Generator) -> Iterator[Case]:
    yield (np.array([(128, 128, 255), (204, 128, 230), (128, 204, 230)], np.uint8),)
    for n in 1, 2, 4, 5, 8:
        normal = rl.normalize(rng.uniform((-1, -1, 0.5), 1, (n, 3)))
        yield (np.rint(127.5 * (normal + 1)).astype(np.uint8),)


DECODE = Exercise(
    "16.2",
    "decode",
    cases=stored_cases,
    reference=decode,
    tolerance=0.01,
    mistakes=[
        Mistake(
            partial(decode, flip=1),
            "The stones are still lit from below. Which channel says up or down?",
        ),
        Mistake(
            lambda stored: rl.normalize((2 * rl.srgb_to_linear(stored / 255) - 1) * (1, -1, 1)),
            "A flat texel, (128, 128, 255), still leans. These bytes are not light, so they have "
            "no sRGB curve to undo.",
        ),
        Mistake(
            lambda stored: rl.normalize(2 * rl.srgb_to_linear(stored / 255) - 1),
            "This is still the hasty version. Try it on (128, 128, 255), which should give (0,"
            " 0, 1).",
        ),
        Mistake(
            partial(decode, flip=(-1, -1, 1)),
            "You have reversed x as well. Left and right were correct.",
        ),
        Mistake(
            lambda stored: decode(2 * stored / 2),
            "Doubling a uint8 wraps round at 256. Divide by 255 first.",
        ),
    ],
    hints=[
        "A flat texel is (128, 128, 255). What does `hasty_decode` make of it?",
        (
            "With that mended, draw the wall again. The lamp is above it: which edge of a stone is"
            " lit?"
        ),
        "Leave out the sRGB curve, and reverse the sign of y.",
    ],
    explanation=(
        "A normal map holds data, so it is loaded with `srgb=False`. And there are two conventions"
        " for green: up the image in OpenGL and glTF, and down it in Direct3D. Nothing in the file"
        " says which."
    ),
)


# 16.3


def local_light(v: Any, lamp: Array, fault: str = "") -> Array:
    T, N = v.tangent[:, :3], v.normal
    B = rl.cross(N, T) * {"unsigned": 1, "order": -v.tangent[:, 3:]}.get(fault, v.tangent[:, 3:])
    to_light = lamp - v.position * (fault != "direction")
    if fault == "backwards":
        return to_light[:, :1] * T + to_light[:, 1:2] * B + to_light[:, 2:] * N
    return np.hstack([rl.dot(axis, to_light) for axis in (T, B, N)])


def vertex_cases(rng: Generator) -> Iterator[Case]:
    wall = np.array([[(1.0, 0, 0)], [(1, 0, 0)]])
    tangent = np.array([(0.0, 0, -1, 1)])
    yield SimpleNamespace(position=wall[0], normal=wall[1], tangent=tangent), np.array([3.0, 1, 4])
    for n in 2, 3, 4, 6, 9:
        position, a, b = rng.normal(size=(3, n, 3))
        sign = np.resize((1, -1) if n > 3 else 1, n)
        tangent = np.column_stack([rl.normalize(rl.cross(a, b)), sign])
        v = SimpleNamespace(position=position, normal=rl.normalize(a), tangent=tangent)
        yield v, rng.uniform(-4, 4, 3)


LOCAL_LIGHT = Exercise(
    "16.3",
    "local_light",
    cases=vertex_cases,
    reference=local_light,
    forbidden=[effects.to_tangent_space],
    tolerance=1e-5,
    points=3,
    mistakes=[
        Mistake(
            partial(local_light, fault="backwards"),
            "x T + y B + z N goes from tangent space to the world. You need the opposite way: how"
            " far the vector goes along each axis.",
        ),
        Mistake(
            partial(local_light, fault="unsigned"),
            "B is wrong where the texture is mirrored. Multiply B by the tangent's fourth number.",
        ),
        Mistake(
            partial(local_light, fault="order"),
            "Your B points the wrong way. It is N × T, as y is z × x.",
        ),
        Mistake(
            partial(local_light, fault="direction"),
            "`lamp` is a position. The vector to it starts at the vertex.",
        ),
        Mistake(
            lambda v, lamp: rl.normalize(local_light(v, lamp)),
            "Do not normalize the vector: keep its length. The fragment shader needs it for the "
            "distance, and unit vectors do not interpolate correctly.",
        ),
    ],
    hints=[
        "Find four (n, 3) arrays first: T, B, N, and the vector from the vertex to the lamp.",
        "How far a vector goes along a unit axis is their dot product.",
        "`np.hstack` joins three (n, 1) dot products into (n, 3).",
    ],
    explanation=(
        "The matrix with columns T, B and N takes tangent space to the world. Its axes are unit and"
        " perpendicular, so its inverse is its transpose: three dot products, as in `look_at`."
    ),
)
