"""A setting of the C library's allocator, which lets a draw reuse the last frame's memory."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def keep_freed_memory() -> None:
    """Have glibc keep freed blocks of up to 32 MB for reuse, and 256 MB in all.

    By default it hands a draw's temporary arrays back to the system, and the next batch or frame
    pays to map them again.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 << 20)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 256 << 20)
