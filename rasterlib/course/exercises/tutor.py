"""What a learner calls: check, hint, solution and yours."""

import inspect
import os
import secrets
from collections import Counter

from IPython.display import display

from rasterlib.course.exercises.definition import Answer, Exercise
from rasterlib.course.exercises.guard import attempt
from rasterlib.course.exercises.handover import in_reference_form
from rasterlib.course.exercises.judge import Verdict, judge
from rasterlib.course.exercises.registry import added, find
from rasterlib.course.exercises.report import box, report
from rasterlib.course.figures.palette import BLUE
from rasterlib.course.figures.panels import Html
from rasterlib.course.figures.text import code_block, prose
from rasterlib.course.source import solution_source

# New for each kernel, but steady within one, so that a failing case stays put while it is mended.
SEED = secrets.randbits(32)

passing: dict[str, Answer] = {}
hints_given: Counter[str] = Counter()
withheld = False


def assess(exercise: Exercise, answer: Answer, seed: int = SEED) -> Verdict:
    """Run an answer and judge it, in this process."""
    cases = exercise.cases_for(seed)
    return judge(exercise, cases, attempt(exercise, answer, cases))


def check(exercise_id: str, answer: Answer) -> None:
    """Try an answer on edge cases and random ones, and say how it did."""
    exercise = find(exercise_id)
    if not callable(answer):
        raise TypeError(f'check needs the function itself: check("{exercise.id}", {exercise.name})')
    passing.pop(exercise.id, None)
    verdict = assess(exercise, answer)
    display(report(exercise, verdict))
    if verdict.status == "passed":
        passing[exercise.id] = answer
    elif os.environ.get(
        "NBGRADER_EXECUTION"
    ):  # nbgrader gives points to a cell that does not raise
        raise AssertionError(f"exercise {exercise.id} does not pass")


def hint(exercise_id: str) -> None:
    """Show one more hint each time."""
    exercise = find(exercise_id)
    hints_given[exercise.id] += 1
    shown = exercise.hints[: hints_given[exercise.id]]
    last = len(shown) == len(exercise.hints)
    stuck = "Ask your instructor." if withheld else f'`solution("{exercise.id}")`.'
    onward = (
        f"That is the last hint. Still stuck? {stuck}" if last else "Run this again for another."
    )
    body = "<ol>" + "".join(f"<li>{prose(words)}</li>" for words in shown) + f"</ol>{prose(onward)}"
    headline = f"{exercise.id} {exercise.name}: hint {len(shown)} of {len(exercise.hints)}"
    display(Html(box(headline, body, BLUE, "rl-hint"), "\n".join([headline, *shown, onward])))


def solution(exercise_id: str) -> None:
    """Show a solution, and why it works."""
    exercise = find(exercise_id)
    if withheld:
        words = f'Your instructor has withheld the solutions. Try `hint("{exercise.id}")`.'
        display(
            Html(
                box(
                    f"{exercise.id} {exercise.name}", f"<div>{prose(words)}</div>", BLUE, "rl-hint"
                ),
                words,
            )
        )
        return
    own = exercise.id in added
    code = inspect.getsource(exercise.reference) if own else solution_source(exercise.id)
    body = f"<p>{prose(exercise.explanation)}</p>{code_block(code, 'One way to write it')}"
    markup = box(f"{exercise.id} {exercise.name}: a solution", body, BLUE, "rl-solution")
    display(Html(markup, f"{exercise.explanation}\n\n{code}"))


def withhold_solutions() -> None:
    """Stop `solution` from showing any in this notebook. It is a courtesy, not a lock."""
    global withheld
    withheld = True


def yours(exercise_id: str) -> Answer:
    """Your answer if its last check passed, and otherwise the library's. It says which."""
    exercise = find(exercise_id)
    if exercise.id in passing:
        print(f"Using your {exercise.name} ({exercise.id}).")
        return in_reference_form(exercise, passing[exercise.id])
    print(f"The library stands in for {exercise.name} until {exercise.id} passes.")
    return exercise.reference
