"""Exercises on shadows in the stencil."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from numpy.random import Generator

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch18.terrace import SKYLIGHT, block, camera, canvas, tiles
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture
from rasterlib.effects.planes import through

AWNINGS = rl.merge([
    block((0, 1.5, 0), (2, 0.2, 2), "#e8622c"),
    block((0.8, 2.4, 0.6), (1.4, 0.2, 1.4), "#1f8fd6"),
])  # fmt: skip
WORLD = rl.merge([AWNINGS, tiles(7, 4, "#ecd5b3", "#dfbd94")])  # the floor comes last


def views(rng: Generator) -> Iterator[Case]:
    """An eye and the direction of the sun. The last two eyes are in the shadow."""
    for eye in (1, 5, 7), (-6, 4, 4), (-0.3, 0.9, 0.3), (0.6, 1.1, 0.6):
        yield eye, (rng.uniform(-0.3, 0.3), 1, rng.uniform(-0.3, 0.3))


def begin(case: Case) -> tuple[rl.Framebuffer, Array, Callable[..., None], effects.ShadowVolume]:
    """The dim picture of a case, its matrix, a way to draw it again in the sun, and its volume."""
    fb, matrix = canvas(180, 1), camera(case[0], (0, 0.3, -1), fov=0.9)
    sun = rl.DirectionalLight(case[1], 0.8)
    scene = partial(effects.draw_lit, fb, WORLD, matrix, ambient=SKYLIGHT)
    scene([])
    return fb, matrix, partial(scene, [sun]), effects.ShadowVolume(AWNINGS, sun, solid=True)


# 18.2


def relight(sunlit: Callable[..., None], depth: Any = "equal", test: str = "equal") -> None:
    sunlit(depth=depth, stencil=rl.Stencil(test, 0))


def relit(answer: Callable[..., Any], case: Case) -> Array:
    fb, matrix, sunlit, volume = begin(case)
    volume.mark(fb, matrix)
    answer(sunlit)
    return fb.linear()


RELIGHT = Exercise(
    "18.2",
    "relight",
    cases=views,
    reference=relight,
    run=relit,
    view=as_picture(),
    mistakes=[
        Mistake(
            partial(relight, depth="less"),
            "Nothing was drawn. One cause is the default depth test: the depth buffer already "
            "holds these surfaces, and no depth is less than itself.",
        ),
        Mistake(
            partial(relight, depth=None),
            "With no depth test, whatever is drawn last wins, and here that is the floor.",
        ),
        Mistake(
            partial(relight, test="not_equal"),
            "You light the shadow and nothing else. The stencil is 0 where the sun shines.",
        ),
        Mistake(
            partial(relight, test="always"),
            "The light falls everywhere. You still need the stencil test.",
        ),
    ],
    hints=[
        "The stencil test is right. Which other test must a fragment pass?",
        (
            "Each fragment has exactly the depth that the first pass stored. `depth=` takes a"
            " test's name."
        ),
    ],
    explanation=(
        "The same vertices through the same matrix give the same depths, to the last bit. So"
        ' "equal" (or "less_equal") passes just the surfaces that the first pass left visible.'
    ),
)


# 18.4


def mark_volume(
    fb: rl.Framebuffer, volume: rl.Mesh, matrix: Array, on: str = "on_depth_fail",
    wrap: str = "_wrap", **changes: Any,
) -> None:  # fmt: skip
    sides: list[Any] = [{on: "decrement" + wrap}, {on: "increment" + wrap}]
    stencil = tuple(rl.Stencil(**side) for side in sides)
    state: Any = {"cull": None, "depth": rl.Depth(write=False), "stencil": stencil}
    rl.draw(fb, volume, through(matrix), None, **state | changes)


def marked(answer: Callable[..., Any], case: Case) -> Array:
    """The picture that the marks lead to. Spoiling the depths or the colours spoils it too."""
    fb, matrix, sunlit, volume = begin(case)
    answer(fb, volume.mesh, matrix)
    relight(sunlit)
    return fb.linear()


MARK_VOLUME = Exercise(
    "18.4",
    "mark_volume",
    cases=views,
    reference=mark_volume,
    run=marked,
    view=as_picture(),
    forbidden=[effects.draw_shadowed],
    points=4,
    mistakes=[
        Mistake(
            partial(mark_volume, on="on_pass"),
            "You count the faces in front of the point, which goes wrong when the eye is in shadow."
            " Count those that fail the depth test.",
        ),
        Mistake(
            partial(mark_volume, cull="back"),
            "The back faces are culled, so only the way in is counted. Pass `cull=None`.",
        ),
        Mistake(
            partial(mark_volume, depth=rl.Depth()),
            "The volume writes its own depth, and so hides the scene. It needs"
            " `rl.Depth(write=False)`.",
        ),
        Mistake(
            partial(mark_volume, wrap=""),
            "A step down from 0 is lost when a front face happens to come first. Use the operations"
            " that wrap round.",
        ),
        Mistake(
            partial(mark_volume, depth=rl.Depth("less_equal", write=False)),
            "The casters shade their own lit faces. The near cap lies exactly on them, and has to"
            ' count as hidden, so keep the test at "less".',
        ),
    ],
    hints=[
        "Start from `count_in_front`. Only its two `rl.Stencil`s change.",
        "A face behind the point fails the depth test, so its operation is `on_depth_fail`.",
        'The pair is (front, back). Give the front "decrement_wrap" and the back "increment_wrap".',
    ],
    explanation=(
        "Follow the ray on from the point, past the end of every volume. It leaves each volume that"
        " the point is in once more than it enters it. Where the eye is never comes into it."
    ),
)
