"""Exercises on skies and their reflections."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.definition import Answer
from rasterlib.course.exercises.symbolic import on_symbols

# 17.1


def sky_clip(position: Array, view: Array, projection: Array, fault: str = "") -> Array:
    turned = position if fault == "glued" else rl.transform(view[:3, :3], position)
    clip = rl.transform(projection, rl.transform(view, position) if fault == "moves" else turned)
    if fault != "near":
        clip[:, 2] = 1 if fault == "one" else clip[:, 3]
    return clip


def box_cases(rng: Generator) -> Iterator[Case]:
    lens = rl.perspective(np.pi / 2, 1, 0.1, 100)
    yield np.array([(1.0, 1, -2)]), rl.look_at((0, 0, 5), (0, 0, 0)), lens
    for n in 2, 3, 4, 8, 8:
        view = rl.look_at(rng.uniform(-9, 9, 3), (0, 0, 0))
        yield rng.uniform(-1, 1, (n, 3)), view, rl.perspective(rng.uniform(0.6, 1.5), 1.5, 0.1, 50)


SKY_CLIP = Exercise(
    "17.1",
    "sky_clip",
    cases=box_cases,
    reference=sky_clip,
    mistakes=[
        Mistake(
            partial(sky_clip, fault="moves"),
            "The camera's position still moves the box. Leave out the view's last column.",
        ),
        Mistake(
            partial(sky_clip, fault="glued"),
            "You have left out the whole view, so the sky would turn with your head. Keep its"
            " rotation.",
        ),
        Mistake(
            partial(sky_clip, fault="near"),
            "The box is close by and would hide the scene. Change z, so that it lands on the far "
            "plane.",
        ),
        Mistake(
            partial(sky_clip, fault="one"),
            "z is still to be divided by w. What must it be, for the result to be 1?",
        ),
    ],
    hints=[
        "`view[:3, :3]` turns without moving, and `rl.transform` takes a 3 × 3 matrix.",
        "The far plane is where z / w = 1. After projecting, copy one column over another.",
    ],
    explanation=(
        "In GLSL this is `(projection * vec4(mat3(view) * position, 1)).xyww`. The size of the box"
        " no longer matters, since scaling a clip position changes nothing after the division."
    ),
)


# 17.2


def ceiling_uv(x: Any, y: Any, z: Any, H: Any, W: Any) -> Any:
    return H * x / (W * y), H * z / (W * y)


CEILING_UV = Exercise(
    "17.2",
    "ceiling_uv",
    cases=lambda rng: [
        (0.6, 0.8, 0, 2, 3),
        *(
            (*rl.normalize(row[:3]).tolist(), *(9 * row[3:]).tolist())
            for row in rng.uniform(0.2, 1, (6, 5))
        ),
    ],
    reference=ceiling_uv,
    run=on_symbols("x y z H W"),
    mistakes=[
        Mistake(
            lambda x, y, z, H, W: (H * x / W, H * z / W),
            "You have gone a distance H along the ray, which reaches a dome. A low ray must go"
            " further to get H up.",
        ),
        Mistake(
            lambda x, y, z, H, W: (H * x / y, H * z / y),
            "That is the point on the ceiling, in world units. u grows by 1 in every W of them.",
        ),
        Mistake(
            lambda x, y, z, H, W: (H * W * x / y, H * W * z / y),
            "A wider texture should make u grow more slowly, so divide by W.",
        ),
    ],
    hints=[
        "The ray is at t × (x, y, z). For which t is its height H?",
        "Put that t into the other two coordinates, and count how many widths they are.",
    ],
    explanation=(
        "It is the perspective divide again, with y for depth. Only H / W matters, so high, large"
        " clouds look just like low, small ones. As y nears 0, endless copies crowd into the"
        " horizon."
    ),
)


# 17.5


def shiny(
    colour: Array, normal: Array, to_eye: Array, mask: Array, sky: Any, fault: str = ""
) -> Array:
    n, e = normal if fault == "long" else rl.normalize(normal), rl.normalize(to_eye)
    r = 2 * rl.dot(n, e) * n - e
    seen = sky({"backwards": -r, "normal": n}.get(fault, r))
    tint, weight = 1 if fault == "untinted" else mask[:, :3], mask[:, 3:]
    return weight * tint * seen + (1 if fault == "added" else 1 - weight) * colour


def under_a_sky(answer: Answer, case: Case) -> Any:
    """Each direction has a colour of its own."""
    return answer(*case, lambda direction: rl.normalize(direction) / 2 + 0.5)


def surface_cases(rng: Generator) -> Iterator[Case]:
    yield np.zeros((1, 3)), np.array([(0, 1.0, 0)]), np.array([(-0.8, 0.6, 0)]), np.ones((1, 4))
    for n in 2, 3, 4, 5, 8:
        normal, to_eye = rng.uniform((-1, 1, -1), 2, (2, n, 3))
        yield rng.random((n, 3)), normal, to_eye, rng.random((n, 4))


SHINY = Exercise(
    "17.5",
    "shiny",
    cases=surface_cases,
    reference=shiny,
    run=under_a_sky,
    forbidden=[effects.with_reflection],
    tolerance=1e-5,
    points=3,
    mistakes=[
        Mistake(
            partial(shiny, fault="backwards"),
            "Your ray goes into the surface. GLSL's `reflect` takes the vector from the eye, and"
            " `to_eye` is its opposite.",
        ),
        Mistake(
            partial(shiny, fault="normal"),
            "You look along the normal, so the reflection would stay put as you walked round it."
            " Use the bounced ray.",
        ),
        Mistake(
            partial(shiny, fault="long"),
            "The formula for r needs a unit normal, and interpolation does not give one.",
        ),
        Mistake(
            partial(shiny, fault="untinted"),
            "Gold would come out as silver. Multiply what is seen by the mask's RGB.",
        ),
        Mistake(
            partial(shiny, fault="added"),
            "Light that is reflected never reaches the paint. The surface's own colour keeps only 1"
            " - alpha.",
        ),
    ],
    hints=[
        "Normalize both vectors, find r, and call `sky(r)`.",
        "`mask[:, :3]` is the tint. `mask[:, 3:]` is the weight, in a shape that multiplies rows.",
        "The last line is the alpha blend of chapter 10, with tint × sky(r) as the source.",
    ],
    explanation=(
        "Metals colour what they reflect, and glazes reflect only a little. With both in a texture,"
        " one shader and one draw cover gold, silver and paint."
    ),
)
