"""The editions of the course, and how a folder of them is kept up to date.

Each notebook that we write carries a stamp in its metadata: its chapter, its edition, and digests
of its text and its metadata as we wrote them. They tell both whether someone has changed the
notebook and whether we have, and they go wherever the file goes.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

import nbformat
from nbformat import NotebookNode

from rasterlib.course.handouts import Handout
from rasterlib.course.source import chosen_notebooks, notebook_folder, without_solution
from rasterlib.saving import write_file

Edition = Literal["learner", "solved"]
Outcome = Literal["added", "refreshed", "current", "outdated", "foreign"]
# Metadata that is written without anyone asking: by running a notebook, by its editor, or by us.
AUTOMATIC = {
    "collapsed", "scrolled", "trusted", "execution", "ExecuteTime", "kernelspec", "language_info",
    "widgets", "vscode", "rasterlib",
}  # fmt: skip
BLANKS = {"tags": [], "editable": True, "slideshow": {"slide_type": ""}}  # JupyterLab adds these


class Copy(NamedTuple):
    """A notebook that we once wrote, as it stands in someone's folder."""

    path: Path
    chapter: str
    edition: Edition
    version: str
    text_edited: bool
    metadata: str  # its digest now
    stamped_metadata: str | None  # its digest as we wrote it; the first release did not record one
    handed_out: bool  # an instructor has added to it


class Result(NamedTuple):
    """What became of one chapter, and the file that holds it."""

    path: Path
    outcome: Outcome


def is_answer(cell: NotebookNode) -> bool:
    """Whether this is a cell that the learner fills in."""
    return cell.cell_type == "code" and bool(cell.metadata.get("nbgrader", {}).get("solution"))


def make_edition(
    source: Path, edition: Edition = "learner", handout: Handout | None = None
) -> NotebookNode:
    """One chapter, stamped and with no outputs, and blanked if it is for a learner."""
    notebook = nbformat.read(source, as_version=4)
    if handout:
        notebook.cells = handout.cells(source.name[:2], notebook.cells)
        notebook.metadata.setdefault("rasterlib", {})["handout"] = True
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if edition == "learner" and is_answer(cell):
            cell.source = without_solution(cell.source)
    notebook.metadata.setdefault("rasterlib", {}).update(
        chapter=source.name.partition("_")[0],
        edition=edition,
        version=digest(notebook.cells),
        metadata=metadata_digest(notebook),
    )
    return notebook


def digest(cells: list[NotebookNode]) -> str:
    """A digest of the cells' text. Running them, which may add an empty cell, keeps it."""
    typed = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return hashlib.sha256(json.dumps([cell for cell in typed if cell[1]]).encode()).hexdigest()[:16]


def metadata_digest(notebook: dict[str, Any]) -> str:
    """A digest of the metadata that a person sets, such as points and tags."""
    entries = [
        (part.get("id"), key, value)
        for part in [notebook, *notebook["cells"]]
        for key, value in sorted(dict(part.get("metadata", {})).items())
        if key not in AUTOMATIC and (key, value) not in BLANKS.items()
    ]
    return hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()[:16]


def read_copy(path: Path) -> Copy | None:
    """What a file's stamp says, or None if it cannot be read or is not one of ours."""
    try:
        notebook = json.loads(path.read_bytes())
        stamp = notebook["metadata"]["rasterlib"]
        edited = digest(notebook["cells"]) != stamp["version"]
        return Copy(
            path, stamp["chapter"], stamp["edition"], stamp["version"], edited,
            metadata_digest(notebook), stamp.get("metadata"), "handout" in stamp,
        )  # fmt: skip
    except (OSError, ValueError, KeyError, TypeError):
        return None


def copies_in(folder: Path) -> list[Copy]:
    """Our notebooks in a folder, whatever they are now called."""
    return [found for path in sorted(folder.glob("*.ipynb")) if (found := read_copy(path))]


def edition_in(folder: Path) -> Edition | None:
    """The edition that a folder holds. A solved chapter put beside a learner's does not count."""
    editions = {found.edition for found in copies_in(folder)}
    return "learner" if "learner" in editions else "solved" if "solved" in editions else None


def write_edition(
    folder: Path,
    edition: Edition = "learner",
    chapters: list[str] | None = None,
    handout: Handout | None = None,
) -> list[Result]:
    """Add the chapters that a folder lacks, and refresh those that nobody has edited.

    What an instructor handed out stays as it is, and a folder of nothing else gains no chapters,
    unless chapters or a handout are asked for.
    """
    sources = chosen_notebooks(chapters or None)
    if not sources:
        raise FileNotFoundError(f"there are no chapters in {notebook_folder()}")
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; the notebooks need a folder")
    if folder.exists() and folder.samefile(notebook_folder()):
        raise ValueError(f"{folder} holds the course's own sources; choose another folder")
    if (held := edition_in(folder)) not in (None, edition):
        name = "learner's" if held == "learner" else held
        raise ValueError(f"{folder} holds the {name} edition; choose another folder for this one")
    copies = [found for found in copies_in(folder) if found.edition == edition]
    given = [] if chapters or handout else [found for found in copies if found.handed_out]
    kept = [Result(found.path, "current") for found in given]
    if given and given == copies:
        return kept
    sources = [s for s in sources if s.name.partition("_")[0] not in {g.chapter for g in given}]
    notebooks = {folder / s.name: make_edition(s, edition, handout) for s in sources}
    if handout:
        handout.prepare(folder)
    folder.mkdir(parents=True, exist_ok=True)
    return [update(path, notebook, copies) for path, notebook in notebooks.items()] + kept


def update(path: Path, notebook: NotebookNode, copies: list[Copy]) -> Result:
    """Put one chapter at `path`, unless that would lose work or double a renamed copy."""
    stamp = notebook.metadata["rasterlib"]
    mine = {found.path: found for found in copies if found.chapter == stamp["chapter"]}
    if not os.path.lexists(path):
        for renamed in mine.values():
            if renamed.version == stamp["version"]:
                return Result(renamed.path, "current")
        save(notebook, path)
        return Result(path, "added")
    if path not in mine:
        return Result(path, "foreign")
    copy = mine[path]
    if copy.version == stamp["version"]:
        return Result(path, "current")
    if copy.text_edited or copy.metadata != (copy.stamped_metadata or stamp["metadata"]):
        return Result(path, "outdated")
    save(notebook, path)
    return Result(path, "refreshed")


def save(notebook: NotebookNode, path: Path) -> None:
    write_file(path, nbformat.writes(notebook) + "\n")


def describe(folder: Path, results: list[Result]) -> str:
    """What `write_edition` did, and what it left for the learner to decide."""

    def names(outcome: Outcome) -> list[str]:
        return [result.path.name for result in results if result.outcome == outcome]

    if len(names("added")) == len(results):
        return f"Wrote {len(results)} notebook{'s' * (len(results) != 1)} to {folder}."
    notes: dict[Outcome, str] = {
        "added": "Added:",
        "refreshed": "Replaced by a newer version, since you had not edited them:",
        "outdated": (
            "These have a newer version, but you have edited yours, so they are unchanged. "
            "To get it,\nrename your file, run this command again, and copy your answers across:"
        ),
        "foreign": (
            "These are damaged, or are not from this edition, so they are unchanged. "
            "For a fresh copy,\nrename the file and run this command again:"
        ),
    }
    lines = [
        "\n    ".join([note, *names(outcome)]) for outcome, note in notes.items() if names(outcome)
    ]
    return "\n".join(
        [f"The course is in {folder}{'.' if lines else ', and is up to date.'}", *lines]
    )
