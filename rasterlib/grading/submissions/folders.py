"""A folder or a zip file as a tree of entries. A zip inside it is one more folder.

Nothing is unpacked to disk here, so the names inside a zip are only ever text.
"""

import contextlib
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from rasterlib.course.upgrades.backups import BACKUPS

MAX_ZIP = 256 << 20  # bytes of the zips inside one zip entry or file, however they are nested
MAX_NESTING = 3  # zips inside zips
MAX_DEPTH = 100  # folders inside folders
SYSTEM = re.compile(r"\.[^.].*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.S)
HIDDEN = "a hidden or system file"
LIBRARIES = "a folder of installed libraries"
BACKED_UP = "a folder of backups from upgrades"
SKIPPED = {"site-packages": LIBRARIES, "node_modules": LIBRARIES, BACKUPS: BACKED_UP}
ROUTINE = HIDDEN, LIBRARIES, BACKED_UP  # reasons for skipping that only files.csv gives
DAMAGED = OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error
UTF8_FLAG = 0x800

Opener = Callable[[], IO[bytes]]


@dataclass(eq=False)
class Entry:
    """A file, which can be opened, or else a folder."""

    path: tuple[str, ...]
    open: Opener | None = None
    children: list["Entry"] = field(default_factory=list)
    skipped: str = ""  # why it is nobody's work
    damage: str = ""  # why this zip cannot be read

    def __str__(self) -> str:
        return "/".join(self.path)

    @property
    def is_zip(self) -> bool:
        return self.path[-1].lower().endswith(".zip")

    @property
    def is_folder(self) -> bool:
        return not (self.open or self.is_zip)

    @property
    def name(self) -> str:
        """Its own name, less a file's ending, and less any that a browser added to that."""
        ending = r"(?i)(?<=.)(\.ipynb)?\.\w+$"
        return self.path[-1] if self.is_folder else re.sub(ending, "", self.path[-1])

    def below(self) -> Iterator["Entry"]:
        """Itself, and everything inside it."""
        yield self
        for child in self.children:
            yield from child.below()

    def files(self) -> list["Entry"]:
        return [entry for entry in self.below() if entry.open and not entry.skipped]

    def names(self) -> set[str]:
        return {child.path[-1] for child in self.children}

    def skip(self, why: str) -> None:
        """Leave out a folder, which is then listed once and not file by file."""
        self.skipped, self.children = why, []


@contextlib.contextmanager
def read_tree(source: Path, grades: Path) -> Iterator[Entry]:
    """All that a folder or zip holds. The folder `grades` may be inside it, and is skipped."""
    if not source.exists():
        raise FileNotFoundError(f"there is no folder or file {source}")
    root = Entry(())
    with contextlib.ExitStack() as archives:
        if source.is_dir():
            add_folder(root, source, grades.resolve())
        else:
            try:
                add_members(root, archives.enter_context(zipfile.ZipFile(source)))
            except zipfile.BadZipFile as error:
                raise ValueError(f"{source} is neither a folder nor a whole zip file") from error
        for entry in root.files():
            if entry.is_zip:
                expand(entry, MAX_ZIP, MAX_NESTING)
        for entry in root.below():
            if entry.path and {"pyvenv.cfg", "conda-meta"} & entry.names():
                entry.skip(LIBRARIES)
        yield root


def add_child(parent: Entry, name: str, opener: Opener | None = None) -> Entry:
    child = Entry((*parent.path, unicodedata.normalize("NFC", name)), opener)
    if SYSTEM.fullmatch(name):
        child.skipped = HIDDEN
    elif name in SKIPPED:
        child.skipped = SKIPPED[name]
    elif len(child.path) > MAX_DEPTH:
        child.skipped = f"it is over {MAX_DEPTH} folders deep"
    parent.children.append(child)
    return child


def add_folder(parent: Entry, folder: Path, grades: Path) -> None:
    for path in sorted(folder.iterdir()):
        # A link at the top is the instructor's. One further down may lead to a friend's work.
        foreign = bool(parent.path) and path.is_symlink()
        if not path.is_dir():
            add_child(parent, path.name, partial(open_file, path, foreign))
        elif (child := add_child(parent, path.name)).skipped:
            continue
        elif path.resolve() == grades or os.path.isdir(path / ".marks"):
            child.skipped = "a folder of grades"
        elif foreign:
            child.skipped = "a link to another folder"
        else:
            try:
                add_folder(child, path, grades)
            except PermissionError:
                child.skipped = "you have no permission to read it"


def open_file(path: Path, is_link: bool) -> IO[bytes]:
    if not path.is_file() or (is_link and not path.resolve().is_relative_to(path.parent.resolve())):
        raise OSError("it is not an ordinary file in the student's own folder")
    return path.open("rb")


def add_members(root: Entry, archive: zipfile.ZipFile) -> None:
    folders: dict[tuple[Entry, str], Entry] = {}
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        *names, file = member_name(info).replace("\\", "/").split("/")
        parent = root
        for name in (name for name in names if name not in ("", ".", "..")):
            if not parent.skipped:
                if (parent, name) not in folders:
                    folders[parent, name] = add_child(parent, name)
                parent = folders[parent, name]
        if file and not parent.skipped:
            add_child(parent, file, partial(open_member, archive, info))


def member_name(info: zipfile.ZipInfo) -> str:
    """Finder and Info-ZIP write UTF-8 without setting its flag, so zipfile reads code page 437."""
    if not info.flag_bits & UTF8_FLAG:
        with contextlib.suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("its zip uses an unusual compression")  # whose size cannot be bounded
    return archive.open(info)


def expand(entry: Entry, room: int, nesting: int) -> int:
    """Make a zip file into a folder, within `room` bytes. Return the room that is left."""
    assert entry.open
    try:
        if not nesting:
            raise ValueError(f"zips are nested over {MAX_NESTING} deep")
        with entry.open() as file:
            data = file.read(room + 1)
        if (room := room - len(data)) < 0:
            raise ValueError(f"it is over {MAX_ZIP >> 20} MB; unzip it")
        add_members(entry, zipfile.ZipFile(io.BytesIO(data)))
    except DAMAGED as error:
        entry.damage = cause(error)
        return max(room, 0)
    entry.open = None
    for inner in entry.files():
        if inner.is_zip:
            room = expand(inner, room, nesting - 1)
    return room


def cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
