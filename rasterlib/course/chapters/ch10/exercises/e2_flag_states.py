"""Exercise 10.2: stencil states that draw an outline with only one bit of the stencil buffer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.course.chapters.ch10.exercises.common import as_marks, bytes_before, stage
from rasterlib.course.exercises import Case, Exercise, Mistake


def flag_states(flag: int, **changes: dict[str, Any]) -> tuple[rl.Stencil, rl.Stencil]:
    mark: dict[str, Any] = {"ref": flag, "on_pass": "replace", "write_mask": flag}
    outside: dict[str, Any] = {"test": "equal", "ref": 0, "mask": flag}
    mark, outside = mark | changes.get("mark", {}), outside | changes.get("outside", {})
    return rl.Stencil(**mark), rl.Stencil(**outside)


def mark_then_draw(answer: Callable[..., Any], case: Case) -> Any:
    """Mark the left half, of which the bottom row is hidden; then draw everywhere."""
    stored, flag = bytes_before(case), case[0]
    (mark, outside), (y, x) = answer(flag), np.mgrid[:4, :6]
    return stage(stage(stored, x < 3, y < 3, mark)[1], x >= 0, x >= 0, outside)


EXERCISE = Exercise(
    "10.2",
    "flag_states",
    cases=lambda rng: [(1 << bit,) for bit in (1, *rng.permutation([0, *range(2, 8)]).tolist())],
    reference=flag_states,
    run=mark_then_draw,
    view=as_marks,
    mistakes=[
        Mistake(
            partial(flag_states, mark={"write_mask": 255}),
            "Marking wipes out the other bits. Which mask limits what an operation may change?",
        ),
        Mistake(
            partial(flag_states, outside={"mask": 255}),
            "Your second state refuses pixels that hold some other flag. Which mask limits what the"
            " test sees?",
        ),
        Mistake(
            partial(flag_states, mark={"on_pass": "invert"}),
            "Where the flag was already on, you turn it off. Set it, whatever it was.",
        ),
        Mistake(
            partial(flag_states, outside={"test": "not_equal"}),
            "Your second state draws where the flag is on. It should draw where it is off.",
        ),
    ],
    hints=[
        (
            "Start from the outline's two states, with `flag` in place of 1. Each needs one more"
            " argument."
        ),
        (
            "`write_mask=flag` protects the other bits from an operation. `mask=flag` hides them"
            " from a test."
        ),
    ],
    explanation=(
        "The write mask lets replace touch one bit, and the read mask lets the test see one bit."
        " Eight effects can then share a byte without knowing about each other."
    ),
)
