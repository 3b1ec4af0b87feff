"""Opening a file within limits, and saying what is wrong with it or was not read.

Each reader lists what it reads, and passes anything else that it finds to `not_read`.
"""

import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

MAX_FILE_BYTES = 1 << 30
MAX_FACES = 30_000_000  # in a whole model, with every instance of a mesh counted
MAX_LIST = 600  # characters in one warning's list; the rest of the list is counted


class ModelWarning(UserWarning):
    """Something in a model or an image was left out, and the rest was read."""


@dataclass
class Report:
    """What is learnt about one file while it is loaded."""

    opened: list[Path] = field(default_factory=list)
    named: list[Path] = field(default_factory=list)
    problems: dict[str, dict[str, None]] = field(default_factory=dict)  # what has each, in order
    part: str = ""


REPORT: ContextVar[Report] = ContextVar("REPORT")


def current_report() -> Report:
    """The report on the file that is being loaded."""
    return REPORT.get(Report())


@contextmanager
def reporting_on(path: object) -> Iterator[Report]:
    """Name this file in errors. If it loads, give one warning for each kind of problem."""
    token = REPORT.set(report := Report())
    try:
        with within(path):
            yield report
    finally:
        REPORT.reset(token)
    for problem, things in report.problems.items():
        shown = sum(end <= MAX_LIST for end in accumulate(map(len, things))) or 1
        more = f" and {len(things) - shown:,} more" if shown < len(things) else ""
        line = f"{path}: {', '.join(list(things)[:shown])}{more}: {problem}"
        warnings.warn(printable(line), ModelWarning, stacklevel=4)


def warn(thing: str, problem: str) -> None:
    """Note a problem with one thing in the file. Things with the same problem share a warning."""
    report = current_report()
    report.problems.setdefault(problem, {})[thing[:200] + report.part] = None


def not_read(*things: str) -> None:
    """Note content that is in the file, and that the picture will not show."""
    for thing in things:
        warn(thing, "not read, so the picture may differ")


def leave_out(thing: str, error: Exception) -> None:
    """Note that a texture or a material file cannot be read. The error ends with the cause."""
    place, _, cause = (getattr(error, "strerror", None) or str(error)).rpartition(": ")
    warn(f"{thing} ({place})" if place else thing, f"left out: {cause}")


@contextmanager
def part_of_file(name: str) -> Iterator[None]:
    """Say of each problem noted inside that it is in this part, such as a texture."""
    report = current_report()
    outer, report.part = report.part, f" in {name}"
    try:
        yield
    finally:
        report.part = outer


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@contextmanager
def within(place: object) -> Iterator[None]:
    """Start the message of any ValueError raised inside with where it happened."""
    try:
        yield
    except ValueError as error:
        raise ValueError(printable(f"{place}: {error}")) from None


def check_count(count: int, things: str) -> None:
    """Refuse a model with too many faces or vertices, before room is made for them."""
    limit = MAX_FACES * (3 if things == "vertices" else 1)
    if count > limit:
        raise ValueError(f"it has {count:,} {things}; the limit is {limit:,}")


def read_bytes(path: Path) -> bytes:
    """The contents of an ordinary file. A device or a pipe, which may never end, is not opened."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is a folder, a device or a pipe; it needs to be an ordinary file")
    if status.st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is {status.st_size:,} bytes; the limit is {MAX_FILE_BYTES:,}")
    current_report().opened.append(path)
    with path.open("rb") as file:
        return file.read(status.st_size)
