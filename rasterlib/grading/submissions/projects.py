"""Finding the projects in a tree of files, and reading one. Nothing is run.

A project's many files become one entry, so the rule for whose it is treats it like a notebook.
"""

import io
import json
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rasterlib.course.project.program_files import MAX_FILES, MAX_PROGRAM_BYTES
from rasterlib.course.project.scene_files import Files, named_files
from rasterlib.grading.submissions.folders import DAMAGED, Entry, cause

PACKAGE = "myrenderer"
FOLDERS = "scenes", "models", "textures", "pictures", "tests"  # beside it in the starter
PROGRAM = re.compile(rf"{PACKAGE}/.*|[^/]*\.py", re.S)  # the files that a check runs
OWN_SCENE = "scenes/my_scene.json"
MAX_SCENE_BYTES = 24 << 20  # with the files that it names; they must fit the sandbox's scratch
MAX_JSON_BYTES = 1 << 20


@dataclass(eq=False)
class ProjectEntry(Entry):
    """Stands for the package and the files around it."""

    members: dict[str, Entry] = field(default_factory=dict)  # by their paths in the project
    file_count: int = 0


class Project(NamedTuple):
    """The files of a project that are used, or the reason why it could not be read."""

    name: str
    file_count: int
    package: Files  # and the Python files beside it
    scene: Files  # the student's own scene, and the files that it names
    trouble: str = ""
    scene_trouble: str = ""


def gather_projects(folder: Entry, is_work: Callable[[Entry], bool]) -> None:
    """Replace the files of each project by one entry. Other work among them stays."""
    package = next(filter(is_package, folder.children), None)
    for child in folder.children:
        if child is not package:
            gather_projects(child, is_work)
    if package:
        members = paths_within(folder)
        members |= {f"{PACKAGE}/{path}": file for path, file in paths_within(package).items()}
    elif {"__main__.py", "scene.py"} <= folder.names():  # its files, without their folder
        members = {f"{PACKAGE}/{path}": file for path, file in paths_within(folder).items()}
    else:
        return
    # A folder beside other folders of work may be a student's, so it is not taken for a part.
    usual = [child for child in folder.children if child is package or child.path[-1] in FOLDERS]
    others = [child for child in folder.children if child not in usual and not child.open]
    alone = folder.path and not any(is_work(file) for child in others for file in child.files())
    parts = set(folder.children if alone else usual)
    taken = {file for part in parts for file in part.files() if not is_work(file)}
    for part in parts:
        remove(part, taken)
    folder.children = [c for c in folder.children if c not in parts or keeps(c, taken)]
    members = {path: file for path, file in members.items() if not is_work(file)}
    entry = ProjectEntry(
        (*folder.path, PACKAGE), io.BytesIO, members=members, file_count=len(taken)
    )
    folder.children.append(entry)


def is_package(entry: Entry) -> bool:
    """Whether this is `myrenderer/` itself, and not a project's folder of the same name."""
    named = entry.path[-1].lower() == PACKAGE and not entry.open
    has_code = any(name.endswith(".py") for name in entry.names())
    return named and has_code and not any(map(is_package, entry.children))


def paths_within(folder: Entry) -> dict[str, Entry]:
    return {"/".join(file.path[len(folder.path) :]): file for file in folder.files()}


def remove(folder: Entry, files: set[Entry]) -> None:
    """Take these files out of a folder, with each folder that then holds no file."""
    for child in folder.children:
        remove(child, files)
    folder.children = [child for child in folder.children if keeps(child, files)]


def keeps(entry: Entry, files: set[Entry]) -> bool:
    return entry not in files and bool(entry.open or entry.skipped or entry.files())


def read_project(entry: ProjectEntry, name: str) -> Project:
    paths = [path for path in entry.members if PROGRAM.fullmatch(path)]
    try:
        package = contents(entry.members, paths, MAX_PROGRAM_BYTES)
    except DAMAGED as error:
        return Project(name, entry.file_count, {}, {}, f"{name} could not be read: {cause(error)}.")
    try:
        return Project(name, entry.file_count, package, own_scene(entry.members))
    except DAMAGED as error:
        return Project(name, entry.file_count, package, {}, scene_trouble=cause(error))


def own_scene(members: Mapping[str, Entry]) -> Files:
    if OWN_SCENE not in members:
        return {}
    names = named_files(json.loads(contents(members, [OWN_SCENE], MAX_JSON_BYTES)[OWN_SCENE]))
    paths = {posixpath.normpath(posixpath.join("scenes", name)): name for name in names}
    if missing := [name for path, name in paths.items() if path not in members]:
        raise ValueError(f"it names {missing[0]!r:.200}, which is not in the project")
    return contents(members, [OWN_SCENE, *paths], MAX_SCENE_BYTES)


def contents(members: Mapping[str, Entry], paths: Iterable[str], most: int) -> Files:
    """The bytes of these files. No more is read once they are over the limit."""
    if len(paths := list(paths)) > MAX_FILES:
        raise ValueError(f"it has {len(paths):,} files, and the limit is {MAX_FILES:,}")
    files, room = {}, most
    for path in paths:
        opener = members[path].open
        assert opener
        with opener() as file:
            files[path] = file.read(room + 1)
        if (room := room - len(files[path])) < 0:
            raise ValueError(f"it is over {most >> 20} MB")
    return files
