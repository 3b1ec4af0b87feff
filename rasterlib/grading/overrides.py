"""The instructor's points and comments, from a file that the grader reads and never rewrites."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from rasterlib.files.access import within
from rasterlib.grading.marks import Grade
from rasterlib.grading.submissions.roster import Person, Roster, Student
from rasterlib.grading.tables import number_in, read_table

HEADINGS = {
    "student": ("student",),
    "exercise": ("exercise",),
    "points": ("points",),
    "comment": ("comment", "comments"),
}
TEMPLATE = ",".join(HEADINGS) + "\r\n"
TOTAL, ADJUSTMENT = "total", "adjustment"


class Override(NamedTuple):
    target: str  # the id of an exercise or a feature, TOTAL or ADJUSTMENT
    points: float | None
    comment: str


def read_overrides(
    path: Path, students: Collection[Student], roster: Roster, most: dict[str, int]
) -> dict[Student, list[Override]]:
    """Each student's rows; `most` is each id's points. A mistake is an error with its line."""
    if not path.exists():
        return {}
    known = Roster([Person(student, aliases(student, roster)) for student in students])
    overrides: dict[Student, list[Override]] = {}
    set_on: dict[tuple[Student, str], int] = {}
    for line, row in read_table(path, HEADINGS, f"the line {TEMPLATE.strip()}"):
        with within(f"{path}, line {line}"):
            if missing := [heading for heading in HEADINGS if heading not in row]:
                raise ValueError(f"the headings above it lack {missing[0]!r}")
            student, override = student_called(row["student"], known), override_in(row, most)
            if override.points is not None and override.target != ADJUSTMENT:
                first = set_on.setdefault((student, override.target), line)
                if first != line:
                    raise ValueError(f"line {first} also sets {override.target} for this student")
            overrides.setdefault(student, []).append(override)
    return overrides


def aliases(student: Student, roster: Roster) -> tuple[str, ...]:
    listed = [alias for person in roster.matches(student) for alias in person.aliases]
    return student.label, student.name, student.id, student.login, *listed


def student_called(name: str, known: Roster) -> Student:
    people = known.called(name) if name else []
    people = [person for person in people if person.student.label == name] or people
    if not people:
        raise ValueError(f"there is no student {name!r}; write the name as grades.csv has it")
    if len(people) > 1:
        labels = " or ".join(repr(person.student.label) for person in people)
        raise ValueError(f"{name!r} may be {labels}; write one of those")
    return people[0].student


def override_in(row: dict[str, str], most: dict[str, int]) -> Override:
    # A spreadsheet takes 07.2 for a number, and saves it as 7.2, 7,2 or 7.20.
    as_typed = re.sub(r"^(\d)(?=\.)", r"0\1", row["exercise"].replace(",", "."))
    target = re.sub(r"(?<=\.\d)0+$", "", as_typed) if as_typed not in most else as_typed
    target = target if target in most else target.lower() or TOTAL
    target = next((id_ for id_ in most if id_.lower() == target), target)
    if target not in (*most, TOTAL, ADJUSTMENT):
        raise ValueError(
            f"{row['exercise']!r} is not graded here; write {TOTAL}, {ADJUSTMENT}"
            f" or one of {', '.join(most)}"
        )
    if not row["points"]:
        return Override(target, None, row["comment"])
    if (points := number_in(row["points"])) is None:
        raise ValueError(f"the points must be a number such as 1.5, not {row['points']!r}")
    highest = most.get(target, sum(most.values()))
    lowest = -highest if target == ADJUSTMENT else 0
    if not lowest <= points <= highest:
        raise ValueError(f"the points for {target} must be {lowest} to {highest}, not {points:g}")
    return Override(target, round(points, 2), row["comment"])


def overridden(grade: Grade, overrides: Sequence[Override]) -> Grade:
    """The grade with these rows applied: exercises, then the total, then adjustments."""

    def points(target: str) -> list[float]:
        return [o.points for o in overrides if o.target == target and o.points is not None]

    def comment(*targets: str) -> str:
        return "\n".join(o.comment for o in overrides if o.target in targets and o.comment)

    marks = []
    for mark in grade.marks:
        if given := points(mark.exercise):
            mark = mark._replace(points=given[0], automatic=mark.points)
        marks.append(mark._replace(comment=comment(mark.exercise)))
    earned = sum(mark.points for mark in marks)
    total = (points(TOTAL) or [earned])[0] + sum(points(ADJUSTMENT))
    adjustment = round(min(max(total, 0), grade.max_points) - earned, 2)
    return grade._replace(marks=marks, adjustment=adjustment, comment=comment(TOTAL, ADJUSTMENT))
