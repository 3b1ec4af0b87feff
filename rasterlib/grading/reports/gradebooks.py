"""Grades as files: grades.csv, files.csv, and what Canvas, Moodle and Gradescope each import."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from html import escape

from rasterlib.grading.marks import Grade, Grades
from rasterlib.grading.overrides import ADJUSTMENT
from rasterlib.grading.reports.notes import exercise_note, overall_note, use_of
from rasterlib.grading.submissions.intake import File

Rows = Iterator[Sequence[object]]


def grade_rows(grades: Grades) -> Rows:
    yield "student", "exercise", "points", "max_points", "status"
    for student, grade in grades.items():
        for mark in grade.marks:
            yield student.label, mark.exercise, mark.points, mark.max_points, mark.status
        if grade.adjustment:
            yield student.label, ADJUSTMENT, grade.adjustment, 0, "override"


def file_rows(grades: Grades, unowned: list[File]) -> Rows:
    yield "file", "student", "use"
    for student, grade in grades.items():
        yield from ((f.path, student.label, use_of(f, grade)) for f in grade.submission.files)
    yield from ((file.path, "", f"Not used: {file.unused}.") for file in unowned)


def canvas_rows(grades: Grades, title: str) -> Rows:
    """For the gradebook's Import. Canvas finds a student by ID, then by login, then by name.

    It keeps the points possible of an assignment that exists, so each grade is a percentage.
    """
    yield "Student", "ID", "SIS User ID", "SIS Login ID", "Section", title
    yield "Points Possible", "", "", "", "", next(iter(grades.values())).max_points
    for student, grade in grades.items():
        if student.system == "canvas":
            id_, login = student.id, student.login
        else:
            id_, login = "", student.login or student.name
        percent = round(100 * grade.points / max(grade.max_points, 1), 4)
        yield student.name, id_, "", login, "", f"{percent:g}%"


def moodle_rows(grades: Grades, title: str, maximum: float | None, now: datetime) -> Rows:
    """A grading worksheet if the ids came from Moodle, or else a table for its gradebook.

    `maximum` is the assignment's maximum grade in Moodle, if it is known.
    """
    if not any(student.system.startswith("moodle") for student in grades):
        by_email = all("@" in student.login for student in grades if student.login)
        yield "Email address" if by_email and any(s.login for s in grades) else "Username", title
        yield from ((s.login or s.name, grade.points) for s, grade in grades.items())
        return
    yield (
        "Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)",
        "Feedback comments",
    )  # fmt: skip
    # Moodle skips a row that is older than its own record, which opening a submission creates.
    modified = now.strftime("%Y-%m-%d %H:%M:%S %z")
    for student, grade in grades.items():
        if student.system == "moodle":
            most = maximum or grade.max_points
            points = round(grade.points * most / max(grade.max_points, 1), 2)
            comment = moodle_comment(grade)
            yield f"Participant {student.id}", student.name, points, most, modified, comment


def moodle_comment(grade: Grade) -> str:
    """Moodle shows this as HTML, so it holds none of the student's own text."""
    results = "; ".join(
        f"{m.exercise} {m.status}, {m.points:g}/{m.max_points}" for m in grade.marks
    )
    comments = [f"{m.exercise}: {m.comment}" for m in grade.marks if m.comment]
    lines = "\n".join([results, *comments, *overall_note(grade)])
    return escape(lines, quote=False).replace("\n", "<br>")


def gradescope_results(grade: Grade) -> str:
    tests = [
        {
            "number": mark.exercise,
            "name": mark.name,
            "score": mark.points,
            "max_score": mark.max_points,
            "output": "\n".join(
                [f"{mark.status.capitalize()}. {mark.words}".strip(), *exercise_note(mark)]
            ),
        }
        for mark in grade.marks
    ]
    files = [f"{file.name}: {use_of(file, grade)}" for file in grade.submission.files]
    output = "\n".join(overall_note(grade) + files)
    return json.dumps({"score": grade.points, "output": output, "tests": tests}, indent=2) + "\n"
