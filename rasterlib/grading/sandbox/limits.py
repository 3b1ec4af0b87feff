"""Calling a function in a forked process, with limits on its time, memory, processes and output."""

import contextlib
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from rasterlib.course.exercises.attempt import Stopped
from rasterlib.grading.sandbox.replies import MAX_REPLY, TOO_MUCH

MAX_FILES = 64
MAX_WRITTEN = 16 << 20  # bytes in one file


class Limits(NamedTuple):
    """What one answer may use, over all its cases."""

    seconds: int = 10  # of processor time, so that a busy machine costs nobody a mark
    megabytes: int = 2048  # of address space; Python and the libraries take about 500

    @property
    def patience(self) -> int:
        """Seconds by the clock, for an answer that waits without working."""
        return 3 * self.seconds + 10

    def with_reserve(self) -> "Limits":
        """The limits of an answer's process, which hold when its watchdog cannot stop it."""
        return self._replace(seconds=2 * self.seconds + 2)

    def overrun(self) -> Stopped:
        return Stopped(
            "timeout",
            f"Your answer ran for over {self.seconds} s. Is there a loop that never ends?",
        )


def limited(work: Callable[[], bytes], limits: Limits, keep: Iterable[int] = ()) -> bytes:
    """What `work` returns, or else `Stopped`. Where there is no fork, it is simply called.

    The new process has no open files but those in `keep`.
    """
    if not hasattr(os, "fork"):
        return work()
    source, sink = os.pipe()
    if (child := os.fork()) == 0:
        try:
            for low, high in pairwise([2, *sorted([sink, *keep]), 1024]):
                os.closerange(low + 1, high)
            restrict(limits)
            with open(sink, "wb") as pipe:
                pipe.write(work())
        finally:
            os._exit(0)
    os.close(sink)
    try:
        reply = drain(source, limits)
    finally:
        os.close(source)
        with contextlib.suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)
        _, status, used = os.wait4(child, 0)
    if reply:
        return reply
    code = os.waitstatus_to_exitcode(status)
    if code in (-signal.SIGXCPU, -signal.SIGALRM) or used.ru_utime + used.ru_stime > limits.seconds:
        raise limits.overrun()
    how = f" ({signal.strsignal(-code)})" if code < 0 and code != -signal.SIGKILL else ""
    raise Stopped("error", f"Your answer ended Python{how} before it gave a result.")


def drain(source: int, limits: Limits) -> bytes:
    """All that comes down a pipe, if it is neither too late nor too much."""
    deadline, reply = time.monotonic() + limits.patience, bytearray()
    while select.select([source], [], [], max(deadline - time.monotonic(), 0))[0]:
        if not (chunk := os.read(source, 1 << 20)):
            return bytes(reply)
        reply += chunk
        if len(reply) > MAX_REPLY:
            raise Stopped("error", TOO_MUCH)
    raise limits.overrun()


def restrict(limits: Limits) -> None:
    """Limit this process, for good."""
    import resource

    def cap(kind: int, most: int, grace: int = 0) -> None:
        hard = resource.getrlimit(kind)[1]
        if hard == resource.RLIM_INFINITY or hard >= most + grace:
            resource.setrlimit(kind, (most, most + grace))

    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(limits.patience + 1)  # in case nobody is left to end it
    cap(resource.RLIMIT_CPU, limits.seconds, grace=1)
    cap(resource.RLIMIT_CORE, 0)
    cap(resource.RLIMIT_FSIZE, MAX_WRITTEN)
    cap(resource.RLIMIT_NOFILE, MAX_FILES)
    if sys.platform == "linux":
        cap(resource.RLIMIT_AS, limits.megabytes << 20)
