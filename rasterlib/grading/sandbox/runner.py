"""Starting workers, asking them to run answers, and replacing one that fails."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from typing import Any, NamedTuple, Self

from rasterlib.course.answers.notebooks import Draft
from rasterlib.course.exercises import registry
from rasterlib.course.exercises.attempt import Outcome, Stopped
from rasterlib.course.exercises.definition import Exercise
from rasterlib.grading.sandbox.bubblewrap import environment_for, sandboxed
from rasterlib.grading.sandbox.limits import Limits
from rasterlib.grading.sandbox.replies import MAX_REPLY, RELAY, TOO_MUCH, read_reply

STARTING = 120  # seconds
PREPARING = 60 if hasattr(os, "fork") else 0  # a worker that can fork keeps its own time


class Settings(NamedTuple):
    """How answers and projects are run."""

    limits: Limits = Limits()
    sandboxed: bool = True
    exercises: str | None = None  # the absolute path of an instructor's own
    scene_seconds: int = 20  # of processor time, for a project to draw the scene of one check


class Runner:
    """Runs one person's answers.

    The student's worker is never given an instructor's file. A second worker has it, and calls
    the answer through this process.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.student = Worker(settings._replace(exercises=None))
        self.instructor = Worker(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.student.stop()
        self.instructor.stop()

    def run(self, exercise: Exercise, seed: int, draft: Draft) -> list[Outcome]:
        """The outcomes of a draft on the cases of a seed, or else `Stopped`."""
        request, count = {"exercise": exercise.id, "seed": seed}, len(exercise.cases_for(seed))
        if exercise.id not in registry.added:
            return read_reply(self.student.ask(as_line(request | {"draft": draft})), count)
        forbidden = [f for f in exercise.forbidden if hasattr(f, "__qualname__")]
        names = [f"{function.__module__}:{function.__qualname__}" for function in forbidden]
        said = self.student.ask(as_line({"draft": draft, "forbidden": names, "count": count}))
        if not said.startswith(RELAY):  # the answer did not load
            return read_reply(said, count)
        try:
            return read_reply(self.relay(as_line(request)), count)
        except Stopped:
            self.stop()  # one of the two may be in the middle of the conversation
            raise

    def relay(self, line: bytes) -> bytes:
        """Pass lines between the two workers, until one of them gives its reply."""
        while (asked := self.instructor.ask(line)).startswith(RELAY):
            said = self.student.ask(asked.removeprefix(RELAY))
            if not said.startswith(RELAY):
                self.instructor.stop()
                return said
            line = said.removeprefix(RELAY)
        self.student.ask(b"\n")
        return asked


def as_line(message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


class Worker:
    """A process that runs `worker.py`. It starts when it is first needed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.process: Any = None
        self.resources = contextlib.ExitStack()

    def ask(self, line: bytes) -> bytes:
        """The worker's next line, or else `Stopped`."""
        self.start()
        limits = self.settings.limits
        reply, late = self.exchange(line, limits.with_reserve().patience + PREPARING)
        if reply.endswith(b"\n"):
            return reply
        self.stop()
        if late:
            raise limits.overrun()
        if len(reply) > MAX_REPLY:
            raise Stopped("error", TOO_MUCH)
        raise Stopped("error", "Your answer ended Python before it gave a result.")

    def start(self) -> None:
        """Start it, unless it runs. If it cannot start, that is an OSError, and nobody's zero."""
        if self.process is not None:
            return
        environment = environment_for(with_package=True)
        arguments = ["-m", "rasterlib.grading.sandbox.worker"]
        if self.settings.sandboxed:
            command = sandboxed(arguments, readable=filter(None, [self.settings.exercises]))
        else:
            command = [sys.executable, "-P", *arguments]
        keep = self.resources.enter_context
        folder = keep(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        log = keep(tempfile.TemporaryFile())  # noqa: SIM115
        self.process = keep(
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, cwd=folder,
                env=os.environ | environment, start_new_session=True,
            )
        )  # fmt: skip
        if self.exchange(as_line(self.settings._asdict()), STARTING)[0] != b"ready\n":
            log.seek(0)
            said = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            self.stop()
            raise OSError(
                f"the process that runs answers did not start: {said or 'no reason given'}"
            )

    def exchange(self, line: bytes, seconds: float) -> tuple[bytes, bool]:
        """The worker's next line, which may be cut short, and whether time ran out."""
        late, worker = threading.Event(), self.process

        def give_up() -> None:
            late.set()
            worker.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            worker.stdin.write(line)
            worker.stdin.flush()
            return worker.stdout.readline(MAX_REPLY + 1), late.is_set()
        except OSError:
            return b"", late.is_set()
        finally:
            timer.cancel()
            timer.join()

    def stop(self) -> None:
        if self.process is not None:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                self.process.stdin.close()
                self.process.wait(1)
            self.process.kill()
        self.process = None
        with contextlib.suppress(BrokenPipeError):
            self.resources.close()
