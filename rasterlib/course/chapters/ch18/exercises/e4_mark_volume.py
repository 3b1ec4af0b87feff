"""Exercise 18.4: the depth-fail pass of stencil shadow volumes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.chapters.ch18.exercises.common import begin, relight, views
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.exercises.views import as_picture
from rasterlib.effects.planes import through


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


EXERCISE = Exercise(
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
