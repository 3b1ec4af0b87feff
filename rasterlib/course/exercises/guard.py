"""Running a learner's answer, which may not call the functions that it is meant to replace."""

import sys
from types import FrameType
from typing import Any

from rasterlib.course.exercises.attempt import Outcome, eager, outcome
from rasterlib.course.exercises.definition import Answer, Case, Exercise


class Borrowed(BaseException):
    """The answer called the function that it is meant to replace."""


def attempt(exercise: Exercise, answer: Answer, cases: list[Case]) -> list[Outcome]:
    """Run a learner's answer on each case."""
    guarded = watched(answer, [exercise.reference, *exercise.forbidden])
    try:
        return [outcome(exercise, guarded, case) for case in cases]
    except Borrowed as borrowed:
        return [Outcome("borrowed", str(borrowed))] * len(cases)


def watched(answer: Answer, forbidden: list[Any]) -> Answer:
    """The answer, stopped if it calls one of these functions under any name."""
    functions = [getattr(function, "py_func", function) for function in forbidden]
    banned = {f.__code__: f.__name__ for f in functions if hasattr(f, "__code__")}

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code in banned:
            raise Borrowed(banned[frame.f_code])

    def run(*args: Any, **keywords: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            return eager(answer)(*args, **keywords)
        finally:
            sys.setprofile(before)

    return run
