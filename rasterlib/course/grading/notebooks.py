"""Reading someone's notebooks, and finding the cells that may hold an answer. Nothing is run.

This reads JSON itself, since nbformat refuses notebooks whose answers are perfectly legible.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, zip_longest
from typing import IO, Any, NamedTuple

from rasterlib.course.exercises.definition import Exercise
from rasterlib.course.source import BEGIN, answer_id, chapter_cells, without_solution

MAX_FILE = 64 << 20  # bytes; a chapter with all its pictures takes a few million
MAX_CODE = 1 << 20  # characters; a chapter has about ten thousand
MAX_DRAFTS, MAX_TRIES = 4, 12  # versions of an answer that are run: from one file, and in all


class Notebook(NamedTuple):
    """The code cells of a file, or the reason why it could not be read."""

    name: str
    chapters: tuple[str, ...] = ()  # as far as can be told
    cells: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # each cell's nbgrader id, or ""
    solved: bool = False
    trouble: str = ""


class Draft(NamedTuple):
    """One version of an answer: the function `name`, as cell number `place` leaves it."""

    cells: Sequence[str]
    place: int
    name: str
    checked_at: int  # the cell that checks it, or else its own


def read_notebook(name: str, file: IO[bytes]) -> Notebook:
    """A notebook's code. Its chapter is told from its cells, whatever the file is called."""
    data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        return unreadable(name, f"it is over {MAX_FILE >> 20} MB; clear its outputs")
    try:
        document = json.loads(data)
        code = [cell for cell in document["cells"] if cell["cell_type"] not in ("markdown", "raw")]
        cells = tuple("".join(cell["source"]) for cell in code)
    except (ValueError, RecursionError) as error:
        return unreadable(name, f"it is not valid JSON ({error})" if data else "it is empty")
    except (KeyError, TypeError):
        return unreadable(name, "it is JSON, but not a notebook")
    if sum(len(cell) + 1 for cell in cells) > MAX_CODE:
        return unreadable(name, f"it has over {MAX_CODE >> 20} MB of code")
    ids = tuple(field(cell, "metadata", "nbgrader", "grade_id") for cell in code)
    chapters = (
        re.findall(r"\banswer-(\d\d)-", " ".join(ids))
        or re.findall(r"^\d\d$", field(document, "metadata", "rasterlib", "chapter"))
        or re.findall(r"\bcheck\(\s*[\"'](\d\d)\.", "\n".join(cells))
        or chapters_named(name)
    )
    solved = field(document, "metadata", "rasterlib", "edition") == "solved"
    return Notebook(name, tuple(sorted(set(chapters))), cells, ids, solved)


def unreadable(name: str, why: str) -> Notebook:
    return Notebook(name, chapters_named(name), trouble=f"{name} could not be read: {why}.")


def chapters_named(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"^(\d\d)_", name.rpartition("/")[2]))


def field(value: Any, *keys: str) -> str:
    """The text found by following these keys, or "" if there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def for_chapter(notebooks: Sequence[Notebook], chapter: str) -> list[Notebook]:
    """A chapter's readable copies, or else any notebook of no chapter.

    A solved one kept beside a learner's does not count.
    """
    readable = [n for n in notebooks if not n.trouble]
    copies = [n for n in readable if chapter in n.chapters]
    return [n for n in copies if not n.solved] or copies or [n for n in readable if not n.chapters]


def unknown_exercises(notebooks: Sequence[Notebook], exercises: Sequence[Exercise]) -> set[str]:
    """The ids of answer cells that are in these exercises' chapters, but are none of them."""
    marks = (re.fullmatch(r"answer-(\d\d)-(\w+)", id_) for n in notebooks for id_ in n.ids)
    chapters = {exercise.id[:2] for exercise in exercises}
    return {f"{m[1]}.{m[2]}" for m in marks if m and m[1] in chapters} - {e.id for e in exercises}


def copied_solution(exercise: Exercise, notebooks: Sequence[Notebook]) -> bool:
    """Whether an answer's cell comes from the solved edition: no other has the solution's marks."""
    return any(
        BEGIN in draft.cells[draft.place] or notebook.solved
        for notebook in for_chapter(notebooks, exercise.id[:2])
        for draft in islice(drafts_in(notebook, exercise), MAX_DRAFTS)
    )


def drafts(notebooks: Sequence[Notebook], exercise: Exercise) -> list[Draft]:
    """The versions of an answer that are worth running, the last in each notebook first."""
    each = [islice(distinct(drafts_in(notebook, exercise)), MAX_DRAFTS) for notebook in notebooks]
    in_turn = filter(None, chain.from_iterable(zip_longest(*each)))
    return list(islice(distinct(in_turn), MAX_TRIES))


def distinct(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """The drafts, less any that repeats another among the same cells."""
    seen = set()
    for draft in drafts:
        if (key := (draft.cells, draft.cells[draft.place], draft.name)) not in seen:
            seen.add(key)
            yield draft


def drafts_in(notebook: Notebook, exercise: Exercise) -> Iterator[Draft]:
    """Each changed cell that is marked as the answer, or that defines the function checked."""
    call = re.compile(rf"\bcheck\(\s*[\"']{re.escape(exercise.id)}[\"']\s*,\s*(\w+)\s*\)")
    names, checked_at = [exercise.name], None
    for index, cell in reversed(list(enumerate(notebook.cells))):
        if called := call.search(cell):
            names, checked_at = [called[1], exercise.name], index
        if cell.strip() in given(exercise.id[:2]):
            continue
        defined = [n for n in names if re.search(rf"^(def +{n}\b|{n} *=(?!=))", cell, re.M)]
        if defined or notebook.ids[index] == answer_id(exercise.id):
            name = (defined or names)[0]
            yield Draft(notebook.cells, index, name, index if checked_at is None else checked_at)


@cache
def given(chapter: str) -> frozenset[str]:
    """The cells of the learner's edition, as they are handed out."""
    code = [cell["source"] for cell in chapter_cells(chapter) if cell["cell_type"] == "code"]
    return frozenset((without_solution(c) if BEGIN in c else c).strip() for c in code)
