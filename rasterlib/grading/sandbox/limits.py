"""Calling a function in a forked process, with limits on its time, memory, processes and output."""

import contextlib
import ctypes
import os
import platform
import select
import signal
import struct
import sys
import time
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from rasterlib.course.exercises.attempt import Stopped
from rasterlib.grading.sandbox.replies import MAX_REPLY

MAX_THREADS = 128
MAX_FILES = 64
MAX_WRITTEN = 16 << 20  # bytes in one file

# For each machine: its audit code; the numbers of clone and clone3; and those of the calls refused:
# unshare, shmget, msgget, semget, io_uring_setup, keyctl, add_key and, where they exist, the forks.
SYSCALLS = {
    "x86_64": (0xC000003E, 56, 435, (272, 29, 68, 64, 425, 250, 248, 57, 58)),
    "aarch64": (0xC00000B7, 220, 435, (97, 194, 186, 190, 425, 219, 217)),
}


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
            raise Stopped("error", f"Your answer's results take over {MAX_REPLY >> 20} MB.")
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


def forbid_processes() -> None:
    """Let this process start a few threads, and no other process, so that its limits are totals.

    This takes a seccomp filter, since Linux does not hold root to RLIMIT_NPROC.
    """
    import resource

    machine, clone, clone3, refused = SYSCALLS[platform.machine()]
    load, equal, at_least, has_bits, give = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, not_permitted, no_such_call = 0x7FFF0000, 0x50001, 0x50026
    number, architecture, flags, clone_thread, x32 = 0, 4, 16, 0x10000, 0x40000000
    # Each is (operation, steps to skip if true, steps to skip if false, operand).
    steps = [(load, 0, 0, architecture), (equal, 1, 0, machine), (give, 0, 0, not_permitted)]
    steps += [(load, 0, 0, number), (at_least, 0, 1, x32), (give, 0, 0, not_permitted)]
    for call in refused:
        steps += [(equal, 0, 1, call), (give, 0, 0, not_permitted)]
    steps += [(equal, 0, 1, clone3), (give, 0, 0, no_such_call)]  # libc then falls back on clone
    steps += [(equal, 0, 3, clone), (load, 0, 0, flags), (has_bits, 1, 0, clone_thread)]
    steps += [(give, 0, 0, not_permitted), (give, 0, 0, allow)]

    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    set_seccomp, as_filter = 22, ctypes.c_ulong(2)
    if ctypes.CDLL(None, use_errno=True).prctl(set_seccomp, as_filter, program):
        raise OSError(ctypes.get_errno(), "the kernel refused a seccomp filter")
    most = min(MAX_THREADS, resource.getrlimit(resource.RLIMIT_NPROC)[1] % (1 << 63))
    resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
