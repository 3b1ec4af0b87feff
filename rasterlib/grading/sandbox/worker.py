"""The process that runs one person's answers. It imports once, and forks for each answer.

It reads its settings and then requests, and writes replies, each a line of JSON. Nothing that it
says is trusted, and it is told nothing about anyone else. There are three kinds of request:

- a draft and one of the course's exercises: run the one on the other;
- a draft alone: answer the calls of an instructor's exercise;
- an instructor's exercise alone, in the worker that has the file: make those calls.
"""

import contextlib
import json
import os
import pkgutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from rasterlib.course.answers.loading import load_for_marking, with_causes
from rasterlib.course.answers.notebooks import Draft
from rasterlib.course.exercises.attempt import Stopped, describe_error, outcomes
from rasterlib.course.exercises.limits.guard import Guard
from rasterlib.course.exercises.limits.supervision import (
    guard_for,
    guarded,
    input_refused,
    supervised,
)
from rasterlib.course.exercises.limits.watchdog import Watchdog
from rasterlib.course.exercises.registry import add_exercises, find
from rasterlib.grading.sandbox.limits import Limits, limited
from rasterlib.grading.sandbox.remote_calls import Borrowed, Student, remote_outcomes
from rasterlib.grading.sandbox.replies import RELAY, write_outcomes, write_stop
from rasterlib.grading.sandbox.seccomp import forbid_processes

Exchange = Callable[[bytes], bytes]


def prepared(request: dict[str, Any], limits: Limits, exchange: Exchange) -> Callable[[], bytes]:
    """The work that a request asks for. What can be done without the student's code is done now."""
    if "exercise" not in request:
        return partial(serve, request, limits, exchange)
    exercise = find(request["exercise"])
    cases = exercise.cases_for(request["seed"])
    outcomes(exercise, exercise.reference, cases[:1])  # load kernels and sympy on our own time
    if "draft" not in request:
        return lambda: write_outcomes(remote_outcomes(exercise, cases, exchange))

    def try_draft() -> bytes:
        guard, watchdog = guard_for(exercise), watchdog_for(limits, len(cases))
        answer, causes = load_for_marking(Draft(*request["draft"]), guard, limits.seconds)
        results = supervised(exercise, answer, cases, guard, watchdog)
        return write_outcomes(with_causes(results, causes))

    return try_draft


def serve(request: dict[str, Any], limits: Limits, exchange: Exchange) -> bytes:
    draft, watchdog = Draft(*request["draft"]), watchdog_for(limits, request["count"])
    guard = Guard(importable(request["forbidden"]), draft.name)
    answer, _ = load_for_marking(draft, guard, limits.seconds)

    def limit(work: Callable[[], Any]) -> Any:
        try:
            return watchdog.run(lambda: guard.run(work))
        finally:
            if guard.borrowed:
                raise Borrowed(guard.borrowed)

    with input_refused():
        Student(exchange, guarded(answer, guard), limit).serve()
    return write_outcomes([])


def importable(names: list[str]) -> Iterator[Any]:
    """The functions with these names, less those of the instructor's file, which is not here."""
    for name in names:
        with contextlib.suppress(ImportError, AttributeError, ValueError):
            yield pkgutil.resolve_name(name)


def watchdog_for(limits: Limits, cases: int) -> Watchdog:
    """Linux limits the memory of the process. Elsewhere the watchdog does."""
    megabytes = None if sys.platform == "linux" else limits.megabytes
    return Watchdog(limits.seconds, limits.seconds, cases, megabytes)


def reply_to(
    request: dict[str, Any],
    limits: Limits,
    sandboxed: bool,
    requests: IO[bytes],
    replies: IO[bytes],
) -> bytes:
    def exchange(line: bytes) -> bytes:
        replies.write(RELAY + line + b"\n")
        replies.flush()
        return requests.readline()

    def confined() -> bytes:
        if sandboxed:
            forbid_processes()
        try:
            return work()
        except Stopped as stopped:
            return write_stop(*stopped.args)
        except BaseException as error:
            return write_stop("error", f"Your answer stopped with {describe_error(error)}.")

    work = prepared(request, limits, exchange)
    talks = not {"exercise", "draft"} <= request.keys()
    home = Path.cwd()
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        try:
            streams = [requests.fileno(), replies.fileno()] * talks
            return limited(confined, limits.with_reserve(), streams)
        except Stopped as stopped:
            return write_stop(*(limits.overrun() if stopped.args[0] == "timeout" else stopped).args)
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
        limits = Limits(*settings["limits"])
        for line in requests:
            reply = reply_to(json.loads(line), limits, settings["sandboxed"], requests, replies)
            replies.write(reply.replace(b"\n", b" ") + b"\n")
            replies.flush()
    os._exit(0)  # tidying the libraries away would take as long as most answers


if __name__ == "__main__":
    main()
