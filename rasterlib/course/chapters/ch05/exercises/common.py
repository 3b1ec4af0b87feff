"""A label that shows a True or False answer on a diagram."""

from typing import Any

from rasterlib.course import Sketch
from rasterlib.course.exercises import Case


def verdict(sketch: Sketch, case: Case, answer: Any, colour: str) -> None:
    """True to the left and False to the right, so that two verdicts do not overlap."""
    (x0, x1), (y0, y1) = sketch.limits
    at = x0 + (x1 - x0) * (0.2 if answer else 0.8), y0 + (y1 - y0) * 0.07
    if answer in (0, 1):
        sketch.text(at, str(bool(answer)), colour, size=15)
    else:
        sketch.text(((x0 + x1) / 2, at[1]), f"{answer:.3g}", colour, size=15)
