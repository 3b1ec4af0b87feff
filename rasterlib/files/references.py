"""Finding the files that a model names, as other systems wrote those names."""

import os
import re
from contextlib import suppress
from functools import reduce
from pathlib import Path

from rasterlib.files.access import current_report
from rasterlib.files.text import normal_name


def find(folder: Path, name: str) -> Path:
    """The local file that a model in `folder` means by `name`."""
    for path in candidates(folder, name):
        if os.path.exists(path):
            return path
    raise ValueError("there is no such file")


def note_reference(folder: Path, name: str) -> None:
    """Record that the model names a file, whether or not it is used, or exists yet."""
    with suppress(OSError, ValueError):
        paths = candidates(folder, name)
        current_report().named += list(filter(os.path.exists, paths))[:1] or paths


def candidates(folder: Path, name: str) -> list[Path]:
    """Where to look for a file, in order.

    Names written on Windows work anywhere. A path from the author's machine will lead nowhere, so
    its last folder and then its last name are also tried in `folder`.
    """
    name = name.replace("\\", "/")
    if re.match(r"[a-zA-Z][\w+.-]+://|//", name):
        raise ValueError("it is a URL or a network path, and those are never opened")
    steps = Path(os.path.expanduser(name)).parts
    routes = dict.fromkeys([steps, steps[-2:], steps[-1:]])
    return [reduce(entry_of, route, folder) for route in routes if route]


def entry_of(folder: Path, name: str) -> Path:
    """The entry with this name, in any letter case, and with its accents stored in any way."""
    if not os.path.exists(folder / name) and os.path.isdir(folder):
        wanted = normal_name(name).casefold()
        for entry in sorted(os.listdir(folder)):
            if normal_name(entry).casefold() == wanted:
                return folder / entry
    return folder / name
