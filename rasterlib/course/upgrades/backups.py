"""Replacing a notebook, and keeping the old file."""

import errno
import hashlib
import os
from datetime import date
from itertools import count
from pathlib import Path

from rasterlib.saving import draft_of, write_file

BACKUPS = "notebook-backups"  # not hidden, so that JupyterLab can open what is in it


def replace(path: Path, old: bytes, new: str, back_up: bool) -> Path | None:
    """Put `new` in a file that holds `old`, and return the backup, which is written first."""
    with draft_of(path) as draft:
        write_file(draft, new)
        backup = keep(path, old) if back_up else None
        if path.read_bytes() not in (old, new.encode()):  # a second run writes the same as this
            raise OSError(errno.EBUSY, "Another program saved it during the upgrade")
    return backup


def keep(path: Path, data: bytes) -> Path:
    """Write a backup, named by its content: no run, at any time, replaces it with another."""
    folder = path.parent / BACKUPS
    folder.mkdir(exist_ok=True)
    saved = date.fromtimestamp(path.stat().st_mtime)
    name = f"{path.stem[:50]}.{saved}.{hashlib.sha256(data).hexdigest()[:8]}"
    names = (folder / f"{name}{f'.{n}' * (n > 1)}.ipynb" for n in count(1))  # one may be edited
    backup = next(p for p in names if not os.path.lexists(p) or p.read_bytes() == data)
    if not backup.exists():
        write_file(backup, data)
    return backup
