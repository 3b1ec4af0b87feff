"""Making submissions, and grading them as an instructor does."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from rasterlib.cli import main
from rasterlib.course.editions import make_edition
from rasterlib.course.source import answer_id, chapter_paths, solution_source

GUIDE = (Path(__file__).parents[2] / "docs" / "grading.md").read_text(encoding="utf-8")
EXTRA = re.search(r"```python\n(# extra.py.*?)```", GUIDE, re.S)[1]
TIES = solution_source("07.2")
NO_LEVEL_EDGES = "def keeps_ties(a, b):\n    return b[1] < a[1]"  # a known mistake


def place_of(notebook, exercise):
    return [cell.id for cell in notebook.cells].index(answer_id(exercise))


def chapter(answers=(), edition="learner", number="07", before=(), after=()):
    """A notebook with these answers, and further cells near its top and at its end."""
    notebook = make_edition(chapter_paths()[number], edition)
    for exercise, source in dict(answers).items():
        notebook.cells[place_of(notebook, exercise)].source = source
    notebook.cells[3:3] = map(new_code_cell, before)
    notebook.cells += map(new_code_cell, after)
    return notebook


def solved_after(exercise, lines):
    """The solution, with these lines at the top of its body."""
    first, _, body = solution_source(exercise).partition("\n")
    return "\n".join([first, *(f"    {line}" for line in lines.splitlines()), body])


def save(folder, notebook, name="07_triangles.ipynb"):
    folder.mkdir(parents=True, exist_ok=True)
    data = notebook if isinstance(notebook, bytes) else nbformat.writes(notebook).encode()
    (folder / name).write_bytes(data)


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def grade(source, output, *options):
    """Each student's rows of grades.csv, by exercise."""
    assert main(["grade", str(source), "-o", str(output), "--jobs", "1", *map(str, options)]) == 0
    table = defaultdict(dict)
    for row in rows(output / "grades.csv"):
        table[row["student"]][row["exercise"]] = row
    return dict(table)


def statuses(own):
    return [row["status"] for row in own.values()]


def zipped(files, path=None):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if path:
        path.write_bytes(data.getvalue())
    return path or data.getvalue()


def tiny(number="07"):
    """The least that is a notebook of a chapter."""
    return json.dumps({"cells": [], "metadata": {"rasterlib": {"chapter": number}}}).encode()


def lay_out(folder, paths):
    """Write a notebook at each path. It is of chapter 06 if its name has that number."""
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        if path.endswith("/"):
            (folder / path).mkdir(exist_ok=True)
        else:
            (folder / path).write_bytes(tiny("06" if "06" in Path(path).name else "07"))
    return folder
