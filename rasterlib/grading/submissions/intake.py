"""Each student's notebooks and projects, and an account of what became of every file."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rasterlib.course.answers.notebooks import Notebook, read_notebook, unreadable
from rasterlib.grading.submissions.folders import DAMAGED, Entry, cause, read_tree
from rasterlib.grading.submissions.owners import Work, find_owners
from rasterlib.grading.submissions.projects import (
    Project,
    ProjectEntry,
    gather_projects,
    read_project,
)
from rasterlib.grading.submissions.roster import Roster, Student
from rasterlib.grading.submissions.services import original_name

MAX_NOTEBOOKS, MAX_PROJECTS = 100, 5  # from one student
MAX_LISTED = 50  # files in a folder with no work; a larger one is listed as a whole
NOT_WORK = "it is neither a notebook (.ipynb) nor part of a project"
NO_OWNER = "no student's name is in its path"


class File(NamedTuple):
    path: str
    name: str  # as its student knows it
    notebook: Notebook | None = None
    unused: str = ""  # why it was not read
    project: Project | None = None

    @property
    def work(self) -> Notebook | Project | None:
        return self.notebook or self.project


class Submission(NamedTuple):
    files: list[File]
    doubts: list[str]  # about whose it is

    @property
    def notebooks(self) -> list[Notebook]:
        return [file.notebook for file in self.files if file.notebook]

    @property
    def projects(self) -> list[Project]:
        return [file.project for file in self.files if file.project]


class Intake(NamedTuple):
    """All that was handed in."""

    submissions: dict[Student, Submission]
    unowned: list[File]
    absent: list[Student]  # on the roster, with nothing handed in


def read_submissions(
    source: Path, grades: Path, roster: Roster | None = None, depth: int | None = None
) -> Intake:
    """Everyone's files, in order of name. The folder `grades` is no student's."""
    roster = roster or Roster()
    with read_tree(source, grades) as root:
        gather_projects(root, is_work)
        entries, doubts = find_owners(root, Work(is_work, cache(parts_of)), roster, depth)
        skip_large_folders(root, {entry for own in entries.values() for entry in own})
        submissions = {s: Submission(files_of(own), doubts[s]) for s, own in entries.items()}
    owned = {file for own in entries.values() for entry in own for file in entry.files()}
    unowned = [
        File(str(e), e.path[-1], unused=e.skipped or (NO_OWNER if is_work(e) else NOT_WORK))
        for e in root.below()
        if (e.skipped or e.open) and e not in owned
    ]
    return Intake(submissions, unowned, roster.absent(submissions))


def is_work(file: Entry) -> bool:
    """A project; a notebook, under any ending that browsers give it; or a damaged zip."""
    is_notebook = file.path[-1].lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))
    return is_notebook or file.is_zip or isinstance(file, ProjectEntry)


def parts_of(file: Entry) -> tuple[str, ...]:
    if isinstance(file, ProjectEntry):
        return ("project",)
    return opened(file, original_name(file.path[-1])).chapters


def skip_large_folders(root: Entry, students: set[Entry]) -> None:
    for entry in root.below():
        files = entry.files()
        large = entry.path and len(files) > MAX_LISTED
        if large and not any(map(is_work, files)) and students.isdisjoint(entry.below()):
            entry.skip(f"none of its {len(files):,} files is a notebook or part of a project")


def opened(file: Entry, name: str) -> Notebook:
    assert file.open
    if file.damage:
        return unreadable(name, file.damage)
    try:
        with file.open() as stream:
            return read_notebook(name, stream)
    except DAMAGED as error:
        return unreadable(name, cause(error))


def named_files(entries: list[Entry]) -> dict[Entry, str]:
    """One student's files, each with a name of its own."""
    names, uses = {}, Counter[str]()
    for entry in entries:
        for file in entry.files():
            top, *rest = file.path[len(entry.path) - 1 :]
            name = "/".join(rest if entry.is_folder else [original_name(top), *rest])
            uses[name] += 1
            names[file] = name if uses[name] == 1 else f"{name} (copy {uses[name]})"
    return names


def files_of(entries: list[Entry]) -> list[File]:
    """One student's files. One that was sent in place of a notebook counts as unreadable."""
    names = named_files(entries)
    projects = [file for file in names if isinstance(file, ProjectEntry)]
    work = [file for file in names if is_work(file) and not isinstance(file, ProjectEntry)]
    notebooks = {file: opened(file, names[file]) for file in work[:MAX_NOTEBOOKS]}
    held = {chapter for notebook in notebooks.values() for chapter in notebook.chapters}
    too_many = f"the limit is {MAX_NOTEBOOKS} notebooks"
    files = []
    for index, (file, name) in enumerate(names.items()):
        if isinstance(file, ProjectEntry):
            if file in projects[:MAX_PROJECTS]:
                project = read_project(file, name)
            else:
                trouble = f"{name} could not be read: the limit is {MAX_PROJECTS} projects."
                project = Project(name, file.file_count, {}, {}, trouble)
            files.append(File(str(file), name, project=project))
            continue
        notebook, unused = notebooks.get(file), ""
        if not notebook:
            unused = too_many if is_work(file) else NOT_WORK
            stand_in = unreadable(name, unused)
            missing = set(filter(str.isdecimal, stand_in.chapters)) - held
            matters = missing if work or projects else index < 3
            if matters or file in work[MAX_NOTEBOOKS : MAX_NOTEBOOKS + 1]:
                notebook = stand_in
        files.append(File(str(file), name, notebook, unused))
    return files
