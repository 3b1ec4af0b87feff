"""A student's marks, and how they are kept on disk so that an interrupted run can resume."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from rasterlib.course.answers.marking import ABSENT
from rasterlib.grading.submissions.intake import Submission
from rasterlib.grading.submissions.roster import Student

OUR_FAULT = "The grader could not judge this answer"


class Mark(NamedTuple):
    """What one student earned for one exercise, and why."""

    exercise: str
    name: str
    status: str
    points: float
    max_points: int
    mistake: int | None  # which of the exercise's known mistakes this is
    words: str
    markup: str
    file: str = ""  # the notebook whose answer this is
    copied: bool = False  # from the edition that has the solutions
    automatic: float | None = None  # the grader's points, if the instructor has replaced them
    comment: str = ""  # the instructor's


class Grade(NamedTuple):
    """One student's marks, with the instructor's change to their sum and comment on the whole."""

    marks: list[Mark]
    submission: Submission
    adjustment: float = 0
    comment: str = ""

    @property
    def points(self) -> float:
        return round(sum(mark.points for mark in self.marks) + self.adjustment, 2)

    @property
    def max_points(self) -> int:
        return sum(mark.max_points for mark in self.marks)


Grades = dict[Student, Grade]


def needs_a_look(grade: Grade) -> str:
    """Why a person should see this submission before its grade goes out; or nothing."""
    marks = [mark for mark in grade.marks if mark.automatic is None]
    late = [mark.exercise for mark in marks if mark.status == "timeout"]
    reasons = [notebook.trouble for notebook in grade.submission.notebooks if notebook.trouble]
    reasons += [mark.words for mark in marks if mark.words.startswith((OUR_FAULT, ABSENT))]
    copied = [mark.exercise for mark in marks if mark.copied]
    reasons += [f"From a notebook made with `--solutions`: {', '.join(copied)}."] * bool(copied)
    reasons += [f"Out of time: {', '.join(late)}."] * bool(late)
    if marks and not reasons and not grade.points:
        blank = all(mark.status == "blank" for mark in marks)
        reasons = [marks[0].words if blank else "No answer earned a point."]
    return " ".join(dict.fromkeys(grade.submission.doubts + reasons))


def file_names(students: Collection[Student]) -> dict[Student, str]:
    """Names that are safe on any disk, and that no two share even where case is ignored."""
    wanted = {s: f"{s.name}_{s.code}" if s.code else s.name for s in students}
    uses = Counter(name.casefold() for name in wanted.values())
    names = {}
    for student, name in wanted.items():
        safe = re.sub(r"[^\w-]+", "_", name).strip("_-")[:50]
        if safe != name or not safe or uses[name.casefold()] > 1:
            safe = f"{safe}-{digest([student.name, student.system, student.code])[:6]}".lstrip("-")
        names[student] = safe
    return names


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def recall(path: Path) -> list[Mark] | None:
    """The marks kept in a file, if it is there and whole."""
    try:
        return [Mark(*fields) for fields in json.loads(path.read_bytes())]
    except (OSError, ValueError, TypeError):
        return None
