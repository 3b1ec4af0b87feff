"""The one way to write a file: whole, or not at all.

The new content goes to a draft beside the file, and the draft is renamed when it is complete. So
an error, a full disk or a killed process leaves the old file as it was.
"""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

StrPath = str | os.PathLike[str]


def write_file(path: StrPath, content: str | bytes) -> None:
    """Write bytes, or text as UTF-8, to a file. `~` stands for the home folder."""
    write_files({Path(path): content})


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write files that belong together. None is replaced until all the drafts are complete."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            draft = drafts.enter_context(draft_of(path))
            with naming(path), open(draft, "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())


@contextmanager
def draft_of(path: StrPath) -> Iterator[Path]:
    """A path to write to. It replaces `path` if the `with` block ends without an error."""
    target = Path(os.path.realpath(os.path.expanduser(path)))  # a link stays a link
    with naming(path):
        require_replaceable(target)
        scratch = tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent)
    with scratch:
        draft = Path(scratch.name, target.name)
        yield draft
        with naming(path):
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def require_replaceable(target: Path) -> None:
    """Renaming would also replace a device or a read-only file, so refuse those first."""
    if target.is_dir():
        raise OSError(errno.EISDIR, "It is a folder")
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "It is a device or a pipe, not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "The folder for this file does not exist")


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Make an error name the user's file, and not its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
