"""Exercises on the stencil."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import paint, pixel_grid
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.course.figures.palette import ORANGE, PAPER, SKY
from rasterlib.pipeline.comparisons import COMPARISONS
from rasterlib.pipeline.stencil import OPERATIONS


def as_marks(case: Case, yours: Any, expected: Any) -> dict[str, Any]:
    """For (drawn, stored) pairs: the stencil's values, on blue where a fragment was drawn."""
    a, b = np.asarray(yours), np.asarray(expected)
    panels = {
        title: pixel_grid(paint(drawn, PAPER, SKY), stored, size=190).legend({"drawn": SKY})
        for title, (drawn, stored) in {"yours": a, "expected": b}.items()
    }
    wrong = pixel_grid(paint((a != b).any(axis=0), PAPER, ORANGE), bytes_before(case), size=190)
    return panels | {"difference": wrong.legend({"differs (old values shown)": ORANGE})}


# 10.1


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


def stage_cases(rng: Generator) -> Iterator[Case]:
    y, x = np.indices((4, 6))
    yield y % 2 + 1, x > 0, x < 4, ("equal", 1, "increment", "invert", "zero")
    for test in COMPARISONS:
        state = test, 2, *rng.choice(list(OPERATIONS), 3, replace=False).tolist()
        yield rng.integers(0, 4, (4, 6)), rng.random((4, 6)) < 0.8, rng.random((4, 6)) < 0.6, state


STENCIL_STAGE = Exercise(
    "10.1",
    "stencil_stage",
    cases=stage_cases,
    reference=stage,
    run=lambda answer, case: answer(*case[:3], rl.Stencil(*case[3])),
    view=as_marks,
    forbidden=[rl.depth_test],
    points=3,
    mistakes=[
        Mistake(
            partial(stage, fault="everywhere"),
            "You change the stencil where the triangle has no fragment. Outside `covered`, even"
            " `on_fail` does not run.",
        ),
        Mistake(
            partial(stage, fault="depth first"),
            "A fragment that would fail both tests gets `on_fail`: it never reaches the depth"
            " test.",
        ),
        Mistake(
            partial(stage, fault="two outcomes"),
            "There are three outcomes. Passing the stencil test and then failing on depth runs"
            " `on_depth_fail`.",
        ),
        Mistake(
            partial(stage, fault="hidden"),
            "Hidden fragments are drawn. Being drawn takes both tests.",
        ),
    ],
    hints=[
        (
            "Make three masks, one for each orange box of the diagram. All three start with"
            " `covered &`."
        ),
        "With `ok = state.passes(stored)`, they go on `~ok`, `ok & ~nearer` and `ok & nearer`.",
        (
            "For each, `new = np.where(mask, state.apply(operation, stored), new)`, starting from"
            " `new = stored`."
        ),
    ],
    explanation=(
        "The three masks never overlap, so each fragment runs exactly one operation, and always on"
        " the old value. The last mask is also the set of fragments that are drawn."
    ),
)


# 10.2


def flag_states(flag: int, **changes: dict[str, Any]) -> tuple[rl.Stencil, rl.Stencil]:
    mark: dict[str, Any] = {"ref": flag, "on_pass": "replace", "write_mask": flag}
    outside: dict[str, Any] = {"test": "equal", "ref": 0, "mask": flag}
    mark, outside = mark | changes.get("mark", {}), outside | changes.get("outside", {})
    return rl.Stencil(**mark), rl.Stencil(**outside)


def bytes_before(case: Case) -> Array:
    """What the stencil holds at the start of a case: its first argument, or a mixture of flags."""
    if len(case) > 1:
        return np.asarray(case[0])
    (flag,) = case
    stored = np.random.default_rng(flag).integers(0, 8 if flag < 8 else 256, (4, 6))
    stored[:, :2] = (0, flag), (flag, 0), (flag ^ 3, 0), (flag ^ 5, flag | 1)
    return stored


def mark_then_draw(answer: Callable[..., Any], case: Case) -> Any:
    """Mark the left half, of which the bottom row is hidden; then draw everywhere."""
    stored, flag = bytes_before(case), case[0]
    (mark, outside), (y, x) = answer(flag), np.mgrid[:4, :6]
    return stage(stage(stored, x < 3, y < 3, mark)[1], x >= 0, x >= 0, outside)


FLAG_STATES = Exercise(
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
