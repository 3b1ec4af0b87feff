"""Forbidding new processes. This file also runs as text, in a sandbox that has no rasterlib."""

import ctypes
import platform
import struct

MAX_THREADS = 128

# For each machine: its audit code; the numbers of clone and clone3; and those of the calls refused:
# unshare, shmget, msgget, semget, io_uring_setup, keyctl, add_key and, where they exist, the forks.
SYSCALLS = {
    "x86_64": (0xC000003E, 56, 435, (272, 29, 68, 64, 425, 250, 248, 57, 58)),
    "aarch64": (0xC00000B7, 220, 435, (97, 194, 186, 190, 425, 219, 217)),
}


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
