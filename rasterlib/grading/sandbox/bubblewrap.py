"""The bubblewrap command line: no network, and no files but those of Python and this package."""

import os
import platform
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from rasterlib.course.source import PACKAGE, notebook_folder
from rasterlib.grading.sandbox.limits import SYSCALLS
from rasterlib.jit.cache import cache_folder

SCRATCH = "/.scratch"  # a name under which nobody keeps Python, as they may under /tmp
SCRATCH_BYTES = 64 << 20
SYSTEM = "/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"


def visible() -> list[Path]:
    """What an answer can read. A checkout's root is left out: it may hold submissions or grades."""
    prefixes = {Path(p) for p in (sys.prefix, sys.base_prefix, sys.base_exec_prefix)}
    paths = {prefix / part for prefix in prefixes for part in ("lib", "lib64", "pyvenv.cfg")}
    paths |= {Path(p) for p in sys.path if p.endswith(("site-packages", "dist-packages"))}
    paths |= {Path(np.__file__).parents[1], PACKAGE, Path(os.path.realpath(sys.executable))}
    paths |= {Path(p) for p in (*SYSTEM, sys.pycache_prefix) if p}
    paths = {p for path in paths if path.exists() for p in (path.absolute(), path.resolve())}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def require_hidden(*paths: Path) -> None:
    for path in paths:
        for shown in *visible(), cache_folder().resolve():
            if path.resolve().is_relative_to(shown):
                raise ValueError(f"{path} is inside {shown}, which answers can read; move it")


def sandboxed(
    arguments: Sequence[str], environment: Mapping[str, str], readable: Iterable[str | Path] = ()
) -> list[str]:
    """The command that runs Python with these arguments, in a new sandbox.

    It gets this environment alone, and can also read the `readable` files and folders.
    """
    if not (bwrap := shutil.which("bwrap")):
        raise OSError("bubblewrap (bwrap) is not installed")
    if platform.machine() not in SYSCALLS:
        raise OSError(f"the sandbox knows {' and '.join(SYSCALLS)}, not {platform.machine()}")
    command = [bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1"]
    command += ["--cap-drop", "ALL", "--clearenv", "--dev", "/dev", "--remount-ro", "/dev"]
    command += ["--size", str(SCRATCH_BYTES), "--tmpfs", SCRATCH, "--chdir", SCRATCH]
    for path in *visible(), "/proc/cpuinfo", *readable:
        command += ["--ro-bind", str(path), str(path)]
    command += ["--ro-bind-try", str(cache_folder().absolute()), "/kernels"]
    if (solved := notebook_folder()).is_relative_to(PACKAGE):
        command += ["--tmpfs", str(solved), "--remount-ro", str(solved)]
    inherited = {k: v for k, v in os.environ.items() if k == "LD_LIBRARY_PATH"}
    own = {"HOME": SCRATCH, "TMPDIR": SCRATCH, "NUMBA_CACHE_DIR": "/kernels"}
    for name, value in {**inherited, **environment, **own}.items():
        command += ["--setenv", name, value]
    return [*command, "--remount-ro", "/", os.path.realpath(sys.executable), "-SP", *arguments]
