"""Exercises on fragment shaders."""

from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch14.catching import AS_SQUARE, SIDE, dome
from rasterlib.course.chapters.ch15.shaping import as_batch
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture

# 15.3


def sieve(
    f: Any, cells: int, radius: float, middle: float = 0.5,
    goes: Callable[[Array, float], Array] = np.less,
) -> Array:  # fmt: skip
    f.discard(goes(rl.length(f.uv * cells % 1 - middle), radius))
    return np.asarray(np.where(f.front, f.colour, 0.25 * f.colour))


def sieve_cases(rng: Generator) -> Iterator[Case]:
    """No fragment is near the rim of a hole, where rounding could decide."""
    for cells, radius in (2, 0.3), (1, 0.26), (3, 0.36), (2, 0.42):
        yield SimpleNamespace(colour=rng.uniform(0.2, 1, 3).round(2)), cells, radius


def on_a_folded_sheet(answer: Callable[..., Any], case: Case) -> Array:
    """Draw with the answer. The lower half of the picture shows a back face."""
    paint, cells, radius = case
    quad, fb = rl.shapes.quad(cells=2), rl.Framebuffer(24, 24, hdr=True)
    sheet = quad.replace(np.vstack([quad.faces[:4, ::-1], quad.faces[4:]]))

    def vertex(v: Any) -> Any:
        varyings = {"uv": v.uv, "colour": np.tile(paint.colour, (len(v), 1))}
        return rl.transform(np.eye(4), v.position), varyings

    def sieve(f: Any) -> Any:
        return answer(f, cells, radius)

    rl.draw(fb, sheet, vertex, sieve, cull=None, discard=True, threads=1)
    return fb.linear()


SIEVE = Exercise(
    "15.3",
    "sieve",
    cases=sieve_cases,
    reference=sieve,
    run=on_a_folded_sheet,
    view=as_picture(),
    tolerance=1e-4,
    mistakes=[
        Mistake(
            partial(sieve, goes=np.greater),
            "You keep the holes and drop the rest. `f.discard` takes the fragments that are to go.",
        ),
        Mistake(
            partial(sieve, middle=0),
            "The holes are quarter circles in the corners of the cells. Measure from the middle.",
        ),
        Mistake(
            lambda f, *_: sieve(f, 1, -1),
            "There are no holes: no fragment is discarded. Call `f.discard` with a mask, and "
            "still return a colour for every row.",
        ),
        Mistake(
            lambda f, cells, radius: 0 * sieve(f, cells, radius) + f.colour,
            "The back is as bright as the front. `gl_FrontFacing` is `f.front`.",
        ),
    ],
    hints=[
        "`fract(x)` is `x % 1`, and `length` is `rl.length`.",
        (
            "Each choice becomes a mask: `f.discard(distance < radius)`, and `np.where(f.front,"
            " ..., ...)`."
        ),
    ],
    explanation=(
        "A GPU treats a choice much as NumPy does. It runs a group of fragments in step, takes both"
        " branches if they disagree, and uses a mask to keep the right result for each."
    ),
)

# 15.4


def glossy(
    f: Any, eye: Array, to_light: Array, albedo: Array, shininess: float, slip: str = ""
) -> Array:
    """Blinn-Phong, or what it becomes with one named slip."""
    n = f.normal if slip == "short normal" else rl.normalize(f.normal)
    e = rl.normalize(eye if slip == "eye as direction" else eye - f.position)
    h = (to_light + e) / 2 if slip == "short h" else rl.normalize(to_light + e)
    facing = rl.dot(n, to_light)
    glint = rl.lambert(n, h) ** shininess * ((facing > 0) | (slip == "from behind"))
    return np.asarray(albedo * np.maximum(facing, 0) + glint * (albedo if slip == "tinted" else 1))


def glossy_cases(rng: Generator) -> Iterator[Case]:
    position, normal = dome()
    for i, shininess in enumerate([12, 3, 40, 2, 6, 20]):
        f = SimpleNamespace(position=position, normal=normal * rng.uniform(0.8, 1, (SIDE**2, 1)))
        to_light = rl.normalize([*rng.choice([-1, 1], 2) * rng.uniform(0.5, 1, 2), 0.7])
        eye, albedo = rng.uniform((-1, -1, 3), (1, 1, 5)), rng.uniform(0, 0.6, 3)
        if i >= 4:  # a lamp over a texture: each fragment has a direction and a colour of its own
            to_light = rl.normalize(4 * to_light - position)
            albedo = albedo * rng.uniform(0.5, 1, (SIDE**2, 3))
        yield f, eye, to_light, albedo, shininess


GLOSSY = Exercise(
    "15.4",
    "glossy",
    cases=glossy_cases,
    reference=glossy,
    run=lambda answer, case: answer(as_batch(case[0]), *case[1:]),
    view=AS_SQUARE,
    forbidden=[rl.highlight, rl.blinn_phong],
    tolerance=1e-4,
    mistakes=[
        Mistake(partial(glossy, slip=slip), diagnosis)
        for slip, diagnosis in {
            "short normal": (
                "The highlight is dim and blotchy. Interpolated normals are short, and the power"
                " magnifies that: normalize them."
            ),
            "eye as direction": (
                "The highlight is out of place. `eye` is a position: the direction to it is from"
                " `f.position`."
            ),
            "short h": (
                "The highlight is too dim. The mean of two unit vectors is shorter than 1:"
                " normalize it."
            ),
            "from behind": (
                "The highlight spills onto the unlit side. There is none where n · l is not"
                " positive."
            ),
            "tinted": (
                "The highlight has the colour of the paint. Only the diffuse part takes the albedo."
            ),
        }.items()
    ],
    hints=[
        (
            "Make three unit vectors first: n from `f.normal`, e from `eye - f.position`, and h"
            " from `to_light + e`."
        ),
        (
            "The highlight is `rl.lambert(n, h) ** shininess`, times the mask `rl.dot(n, to_light)"
            " > 0`."
        ),
    ],
    explanation=(
        "A normal that is only 2% short loses nearly half of its highlight at a shininess of 32,"
        " since 0.98 to that power is 0.52. Diffuse light forgives such slips, and highlights do"
        " not."
    ),
)

# 15.5


def banded(values: Array) -> Array:
    return np.select([values < 68.5 / 255, values < 153.5 / 255], [0x22, 0x77], 0xCC) / 255


def tones_cases(rng: Generator) -> Iterator[Case]:
    """Greys that are clear of the two limits, so that either way of rounding passes."""
    greys = np.setdiff1d(np.arange(256), [0x44, 0x45, 0x99, 0x9A])
    for _ in range(4):
        picks = np.sort([0x33, 0x55, 0x88, 0xAA, 0xFF, 300, *rng.choice(greys, 10)])
        yield (rl.srgb_to_linear(picks[:, None] / 255),)
    yield (rl.srgb_to_linear(rng.choice(greys, (16, 1)) / 255),)


TONES = Exercise(
    "15.5",
    "three_tones",
    cases=tones_cases,
    reference=effects.cel,
    view=as_picture(lambda _, light: light.reshape(4, 4, 1).repeat(3, axis=2)),
    tolerance=1e-3,
    mistakes=[
        Mistake(
            banded,
            "Both the limits and the tones are sRGB values, and are still being treated as light.",
        ),
        Mistake(
            lambda light: banded(rl.linear_to_srgb(light)),
            "The bands are too pale. The framebuffer will encode what you return, so decode it "
            "first.",
        ),
        Mistake(
            lambda light: rl.srgb_to_linear(banded(light)),
            "The dark band is too wide. Encode the light before comparing it.",
        ),
    ],
    hints=[
        "Which numbers in `naive_tones` are amounts of light, and which are stored values?",
        "Use `rl.linear_to_srgb` on the way in, and `rl.srgb_to_linear` on the way out.",
    ],
    explanation=(
        "#444 looks like a quarter of white, but is only 6% of its light. Colours that an artist"
        " picks are nearly always sRGB values, and need converting before they meet a shader's"
        " arithmetic."
    ),
)
