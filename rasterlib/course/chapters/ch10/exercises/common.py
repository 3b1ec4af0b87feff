"""A reference stencil stage, and a view of the stencil buffer's values."""

from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import paint, pixel_grid
from rasterlib.course.exercises import Case
from rasterlib.course.figures.palette import ORANGE, PAPER, SKY


def as_marks(case: Case, yours: Any, expected: Any) -> dict[str, Any]:
    """For (drawn, stored) pairs: the stencil's values, on blue where a fragment was drawn."""
    a, b = np.asarray(yours), np.asarray(expected)
    panels = {
        title: pixel_grid(paint(drawn, PAPER, SKY), stored, size=190).legend({"drawn": SKY})
        for title, (drawn, stored) in {"yours": a, "expected": b}.items()
    }
    wrong = pixel_grid(paint((a != b).any(axis=0), PAPER, ORANGE), bytes_before(case), size=190)
    return panels | {"difference": wrong.legend({"differs (old values shown)": ORANGE})}


def stage(stored: Array, covered: Array, nearer: Array, state: rl.Stencil, fault: str = "") -> Any:
    passes = state.passes(stored)
    operations = [state.on_fail, state.on_depth_fail, state.on_pass]
    outcomes = [~passes, ~nearer, nearer]
    if fault == "depth first":
        outcomes[0] = ~passes & nearer
    if fault == "two outcomes":
        operations[1] = state.on_fail
    changed = np.select(outcomes, [state.apply(name, stored) for name in operations])
    drawn = covered & passes & (nearer | (fault == "hidden"))
    return drawn, np.where(covered | (fault == "everywhere"), changed, stored)


def bytes_before(case: Case) -> Array:
    """What the stencil holds at the start of a case: its first argument, or a mixture of flags."""
    if len(case) > 1:
        return np.asarray(case[0])
    (flag,) = case
    stored = np.random.default_rng(flag).integers(0, 8 if flag < 8 else 256, (4, 6))
    stored[:, :2] = (0, flag), (flag, 0), (flag ^ 3, 0), (flag ^ 5, flag | 1)
    return stored
