"""A student's marks, and how they are kept on disk so that an interrupted run can resume."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from rasterlib.course.answers.marking import ABSENT
from rasterlib.grading.assignment import milestone_of
from rasterlib.grading.submissions.intake import Submission
from rasterlib.grading.submissions.roster import Student
from rasterlib.saving import write_file

OUR_FAULT = "The grader could not judge this answer"
NO_PROJECT = "There is no project: no folder `myrenderer` with Python files was handed in."


class Mark(NamedTuple):
    """What one student earned for one exercise, or one feature of the project, and why."""

    exercise: str
    name: str
    status: str
    points: float
    max_points: int
    mistake: int | None  # which of the exercise's known mistakes this is
    words: str
    markup: str
    file: str = ""  # the notebook or project that was marked
    copied: bool = False  # from the edition that has the solutions, or from the worked solution
    overran: bool = False  # a case went over a limit, though others may have earned points
    begun: bool = False  # the project has some of this feature's milestone written
    automatic: float | None = None  # the grader's points, if the instructor has replaced them
    comment: str = ""  # the instructor's


class OwnScene(NamedTuple):
    """A student's own scene, as their program drew it. It is empty if they made none."""

    picture: str = ""  # a JPEG file, in base 64
    trouble: str = ""  # why there is no picture
    output: str = ""  # what the program printed then


class Grade(NamedTuple):
    """One student's marks, with the instructor's change to their sum and comment on the whole."""

    marks: list[Mark]
    submission: Submission
    scene: OwnScene = OwnScene()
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
    late = [mark.exercise for mark in marks if mark.status == "timeout" or mark.overran]
    reasons = [f.work.trouble for f in grade.submission.files if f.work and f.work.trouble]
    reasons += [mark.words for mark in marks if mark.status == "unreadable"]
    reasons += [m.words for m in marks if m.words.startswith((OUR_FAULT, ABSENT, NO_PROJECT))]
    copies = {mark.exercise: milestone_of(mark.exercise) for mark in marks if mark.copied}
    if given := sorted({f"P{number}" for number in copies.values() if number}):
        reasons.append(f"Mostly the code of the worked solution or a base: {', '.join(given)}.")
    copied = [id_ for id_, number in copies.items() if not number]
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
    def of_bytes(data: bytes) -> str:
        return hashlib.sha256(data).hexdigest()

    return hashlib.sha256(json.dumps(value, default=of_bytes).encode()).hexdigest()[:32]


def remember(path: Path, grade: Grade) -> None:
    write_file(path, json.dumps({"marks": grade.marks, "scene": grade.scene}))


def recall(path: Path, submission: Submission) -> Grade | None:
    """The grade kept in a file, if it is there and whole."""
    try:
        kept = json.loads(path.read_bytes())
        return Grade([Mark(*m) for m in kept["marks"]], submission, OwnScene(*kept["scene"]))
    except (OSError, ValueError, TypeError, KeyError):
        return None
