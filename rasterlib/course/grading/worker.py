"""The process that runs one person's answers. It imports once, and forks for each answer.

It reads its settings and then requests, and writes replies, each a line of JSON. Nothing that it
says is trusted, and it is told nothing about anyone else.
"""

import json
import os
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from rasterlib.course.exercises.attempt import describe_error, outcomes
from rasterlib.course.exercises.definition import Case, Exercise
from rasterlib.course.exercises.guard import attempt
from rasterlib.course.exercises.registry import add_exercises, find
from rasterlib.course.grading.answers import load
from rasterlib.course.grading.limits import Limits, forbid_processes, limited
from rasterlib.course.grading.notebooks import Draft
from rasterlib.course.grading.wire import Stopped, write_outcomes, write_stop


def try_draft(exercise: Exercise, cases: list[Case], draft: Draft, sandboxed: bool) -> bytes:
    if sandboxed:
        forbid_processes()
    try:
        return write_outcomes(attempt(exercise, load(draft), cases))
    except NotImplementedError:
        return write_stop("blank", "")
    except SyntaxError as error:
        place = f"line {error.lineno}: {(error.text or '').strip()}"
        return write_stop("error", f"{type(error).__name__}: {error.msg}, at {place}")
    except BaseException as error:
        return write_stop("error", f"Your answer's cell stopped with {describe_error(error)}.")


def reply_to(request: dict[str, Any], limits: Limits, sandboxed: bool) -> bytes:
    exercise = find(request["exercise"])
    cases = exercise.cases_for(request["seed"])
    outcomes(exercise, exercise.reference, cases[:1])  # load kernels and sympy on our own time
    work = partial(try_draft, exercise, cases, Draft(*request["draft"]), sandboxed)
    home = Path.cwd()
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        try:
            return limited(work, limits)
        except Stopped as stopped:
            return write_stop(*stopped.args)
        finally:
            os.chdir(home)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        settings = json.loads(requests.readline())
        if settings["exercises"]:
            add_exercises(settings["exercises"])
        for stream in 0, 1, 2:
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        sys.stdout = sys.stderr = open(1, "w", errors="ignore", closefd=False)  # noqa: SIM115
        replies.write(b"ready\n")
        replies.flush()
        for line in requests:
            reply = reply_to(json.loads(line), Limits(*settings["limits"]), settings["sandboxed"])
            replies.write(reply.replace(b"\n", b" ") + b"\n")
            replies.flush()
    os._exit(0)  # tidying the libraries away would take as long as most answers


if __name__ == "__main__":
    main()
