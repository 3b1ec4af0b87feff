"""Each student's notebooks, and an account of what became of every file."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rasterlib.course.answers.notebooks import Notebook, read_notebook, unreadable
from rasterlib.grading.submissions.folders import DAMAGED, Entry, cause, read_tree
from rasterlib.grading.submissions.owners import Work, find_owners
from rasterlib.grading.submissions.roster import Roster, Student
from rasterlib.grading.submissions.services import original_name

MAX_NOTEBOOKS = 100  # from one student
NOT_A_NOTEBOOK = "it is not a notebook (.ipynb)"
NO_OWNER = "no student's name is in its path"


class File(NamedTuple):
    path: str
    name: str  # as its student knows it
    notebook: Notebook | None = None
    unused: str = ""  # why it was not read


class Submission(NamedTuple):
    files: list[File]
    doubts: list[str]  # about whose it is

    @property
    def notebooks(self) -> list[Notebook]:
        return [file.notebook for file in self.files if file.notebook]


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
    chapters_in = cache(lambda file: opened(file, original_name(file.path[-1])).chapters)
    with read_tree(source, grades) as root:
        entries, doubts = find_owners(root, Work(is_work, chapters_in), roster, depth)
        submissions = {s: Submission(files_of(own), doubts[s]) for s, own in entries.items()}
    owned = {file for own in entries.values() for entry in own for file in entry.files()}
    unowned = [
        File(str(e), e.path[-1], unused=e.skipped or (NO_OWNER if is_work(e) else NOT_A_NOTEBOOK))
        for e in root.below()
        if (e.skipped or e.open) and e not in owned
    ]
    return Intake(submissions, unowned, roster.absent(submissions))


def is_work(file: Entry) -> bool:
    """A notebook, under any ending that browsers give it, or a zip that could not be opened."""
    return file.is_zip or file.path[-1].lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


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
    work = [file for file in names if is_work(file)]
    notebooks = {file: opened(file, names[file]) for file in work[:MAX_NOTEBOOKS]}
    held = {chapter for notebook in notebooks.values() for chapter in notebook.chapters}
    too_many = f"the limit is {MAX_NOTEBOOKS} notebooks"
    files = []
    for index, (file, name) in enumerate(names.items()):
        notebook, unused = notebooks.get(file), ""
        if not notebook:
            unused = too_many if is_work(file) else NOT_A_NOTEBOOK
            stand_in = unreadable(name, unused)
            matters = set(stand_in.chapters) - held if work else index < 3
            if matters or file in work[MAX_NOTEBOOKS : MAX_NOTEBOOKS + 1]:
                notebook = stand_in
        files.append(File(str(file), name, notebook, unused))
    return files
