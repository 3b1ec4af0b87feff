"""The bubblewrap command line: no network, and no files but those of Python and this package."""

import inspect
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from rasterlib.course.source import PACKAGE, notebook_folder, project_folder
from rasterlib.grading.sandbox import seccomp
from rasterlib.jit.cache import cache_folder

SCRATCH = "/.scratch"  # a name under which nobody keeps Python, as they may under /tmp
SCRATCH_BYTES = 64 << 20
SYSTEM = "/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"
FORBID_PROCESSES = f"{inspect.getsource(seccomp)}\nforbid_processes()\n"  # as Python source


def libraries() -> list[Path]:
    """The folders of installed packages."""
    sites = [Path(p) for p in sys.path if p.endswith(("site-packages", "dist-packages"))]
    return list(dict.fromkeys(path.absolute() for path in [*sites, Path(np.__file__).parents[1]]))


def visible(with_package: bool = True) -> list[Path]:
    """What can be read. A checkout's root is left out: it may hold submissions or grades."""
    prefixes = {Path(p) for p in (sys.prefix, sys.base_prefix, sys.base_exec_prefix)}
    paths = {prefix / part for prefix in prefixes for part in ("lib", "lib64", "pyvenv.cfg")}
    paths |= {*libraries(), Path(os.path.realpath(sys.executable))}
    paths |= {Path(p) for p in (*SYSTEM, sys.pycache_prefix) if p}
    paths |= {PACKAGE} if with_package else set()
    paths = {p for path in paths if path.exists() for p in (path.absolute(), path.resolve())}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def covered(shown: list[Path], with_package: bool) -> Iterator[Path]:
    """The folders inside those shown that must look empty, by every path that leads to them.

    They are the solved notebooks and the worked solution, or else the whole package, in any
    installed copy and in Python's cache of bytecode.
    """
    packages = [PACKAGE, *(folder / PACKAGE.name for folder in libraries())]
    solutions = [package / name for package in packages for name in ("_notebooks", "_project")]
    secrets = [notebook_folder(), project_folder(), *(solutions if with_package else packages)]
    if sys.pycache_prefix:
        secrets += [Path(sys.pycache_prefix, *path.parts[1:]) for path in secrets]
    real = {path.resolve() for path in secrets if path.is_dir()}
    for secret in sorted(path for path in real if real.isdisjoint(path.parents)):
        for folder in shown:
            if secret.is_relative_to(folder.resolve()):
                yield folder / secret.relative_to(folder.resolve())


def require_hidden(*paths: Path) -> None:
    for path in paths:
        for shown in *visible(), cache_folder().resolve():
            if path.resolve().is_relative_to(shown):
                raise ValueError(f"{path} is inside {shown}, which answers can read; move it")


def environment_for(with_package: bool) -> dict[str, str]:
    """The variables of a process that runs a student's code."""
    path = [PACKAGE.parent, *map(Path, sys.path)] if with_package else libraries()
    return {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, path)),
        "PYTHONPYCACHEPREFIX": sys.pycache_prefix or "",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        # Each thread and each arena would take address space, by the number of cores.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }


def sandboxed(
    arguments: Sequence[str], with_package: bool = True, readable: Iterable[str | Path] = ()
) -> list[str]:
    """The command that runs Python with these arguments, in a new sandbox.

    It can also read the `readable` files. A notebook's answer gets rasterlib; a project does not.
    """
    if not (bwrap := shutil.which("bwrap")):
        raise OSError("bubblewrap (bwrap) is not installed")
    if platform.machine() not in seccomp.SYSCALLS:
        known = " and ".join(seccomp.SYSCALLS)
        raise OSError(f"the sandbox knows {known}, not {platform.machine()}")
    command = [bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1"]
    command += ["--cap-drop", "ALL", "--clearenv", "--dev", "/dev", "--remount-ro", "/dev"]
    command += ["--size", str(SCRATCH_BYTES), "--tmpfs", SCRATCH, "--chdir", SCRATCH]
    for path in *(shown := visible(with_package)), "/proc/cpuinfo", *readable:
        command += ["--ro-bind", str(path), str(path)]
    for path in covered(shown, with_package):
        command += ["--tmpfs", str(path), "--remount-ro", str(path)]
    if with_package:
        command += ["--ro-bind-try", str(cache_folder().absolute()), "/kernels"]
    inherited = {k: v for k, v in os.environ.items() if k == "LD_LIBRARY_PATH"}
    own = {"HOME": SCRATCH, "TMPDIR": SCRATCH, "NUMBA_CACHE_DIR": "/kernels"}
    for name, value in {**inherited, **environment_for(with_package), **own}.items():
        command += ["--setenv", name, value]
    return [*command, "--remount-ro", "/", os.path.realpath(sys.executable), "-SP", *arguments]


def why_no_sandbox() -> str:
    """Why this machine cannot run Python in a sandbox; or nothing, if it can."""
    try:
        command = sandboxed(["-c", f"import numpy\n{FORBID_PROCESSES}"])
        trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        return str(error)
    said = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or "it did not start") if trial.returncode else ""
