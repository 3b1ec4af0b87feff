"""The summary of the class, for the instructor."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import groupby
from statistics import mean, median
from urllib.parse import quote

from rasterlib.course.exercises.judge import counted
from rasterlib.course.exercises.registry import find
from rasterlib.course.figures import palette
from rasterlib.course.figures.text import prose
from rasterlib.grading.assignment import milestone_of
from rasterlib.grading.marks import Grade, Grades, Mark, file_names, needs_a_look
from rasterlib.grading.reports.pages import page, section, table
from rasterlib.grading.submissions.folders import ROUTINE
from rasterlib.grading.submissions.intake import Intake

COMMONEST = 10
COLOURS = {
    "passed": palette.GREEN,
    "partial": palette.SKY,
    "wrong": palette.RED,
    "error": palette.ORANGE,
    "timeout": palette.PURPLE,
    "unreadable": palette.INK,
    "blank": palette.FAINT,
}


def summary_page(grades: Grades, intake: Intake, title: str) -> str:
    scores = [grade.points for grade in grades.values()]
    links = {
        student: f'<a href="feedback/{quote(name)}.html">{escape(student.label)}</a>'
        for student, name in file_names(grades).items()
    }
    body = (
        f"<p>{counted(len(grades), 'student')}. Out of {next(iter(grades.values())).max_points}:"
        f" median {median(scores):.1f}, mean {mean(scores):.1f},"
        f" from {min(scores):g} to {max(scores):g}.</p>"
    )
    if drawn := sum(bool(grade.scene.picture) for grade in grades.values()):
        body += f'<p><a href="gallery.html">The gallery</a> has {counted(drawn, "scene")}.</p>'
    doubts = [(links[s], prose(why)) for s, g in grades.items() if (why := needs_a_look(g))]
    body += section("Look at these before you publish", ("Student", "Why"), doubts)
    if intake.absent:
        names = "".join(f"<li>{escape(student.label)}</li>" for student in intake.absent)
        body += f"<h2>On the roster, and handed in nothing</h2><ul>{names}</ul>"
    unused = [(escape(f.path), escape(f.unused)) for f in intake.unowned if f.unused not in ROUTINE]
    body += section("Files that belong to no student", ("File", "Why"), unused)
    undrawn = [(links[s], prose(g.scene.trouble)) for s, g in grades.items() if g.scene.trouble]
    body += section("Scenes that could not be drawn", ("Student", "Why"), undrawn)
    headings = "Exercise", "Students", "What they were told"
    body += section("The commonest mistakes", headings, commonest(grades))
    key = " &ensp; ".join(
        f'<span class="whole"><span class="key" style="background:{colour}"></span>{status}</span>'
        for status, colour in COLOURS.items()
    )
    by_exercise = zip(*(grade.marks for grade in grades.values()), strict=True)
    columns = "Exercise", "Passed", "Mean points", "The class"
    body += f"<h2>By exercise</h2><p>{key}</p>" + table(columns, map(exercise_row, by_exercise))
    students = [(links[student], *student_row(grade)) for student, grade in grades.items()]
    body += section("By student", ("Student", "Points", "Not passed", "Work"), students)
    return page(title, body + '<p><a href="files.csv">files.csv</a> lists every file.</p>')


def student_row(grade: Grade) -> tuple[str, str, str]:
    changed = grade.adjustment or any(mark.automatic is not None for mark in grade.marks)
    files = "<br>".join(escape(file.path) for file in grade.submission.files if file.work)
    return f"{grade.points:g}" + " (override)" * bool(changed), not_passed(grade.marks), files


def heading(mark: Mark) -> str:
    name = "" if milestone_of(mark.exercise) else f" {mark.name}"  # a feature's id has its name
    return f'<span class="whole">{escape(mark.exercise + name)}</span>'


def commonest(grades: Grades) -> list[tuple[str, int, str]]:
    """The known mistakes by their diagnoses, and any other message that several students got."""
    known: Counter[tuple[str, str]] = Counter()
    other: Counter[tuple[str, str]] = Counter()
    for mark in (mark for grade in grades.values() for mark in grade.marks):
        if mark.mistake is not None:
            known[heading(mark), find(mark.exercise).mistakes[mark.mistake].diagnosis] += 1
        elif mark.status in ("partial", "wrong", "error", "timeout"):
            other[heading(mark), mark.words] += 1
    known.update({told: n for told, n in other.items() if n > 1})
    return [(name, n, prose(words)) for (name, words), n in known.most_common(COMMONEST)]


def exercise_row(marks: Sequence[Mark]) -> tuple[object, ...]:
    counts = Counter(mark.status for mark in marks)
    shares = {f"{counts[s]} {s}": (counts[s], colour) for s, colour in COLOURS.items() if counts[s]}
    bar = "".join(
        f'<span title="{words}" style="flex:{n};background:{colour}"></span>'
        for words, (n, colour) in shares.items()
    )
    average = f"{mean(mark.points for mark in marks):.1f} of {marks[0].max_points}"
    drawn = f'<div class="bar" role="img" aria-label="{", ".join(shares)}">{bar}</div>'
    return heading(marks[0]), counts["passed"], average, drawn


def not_passed(marks: list[Mark]) -> str:
    """The exercises, by status. A milestone has many features, so they are counted."""
    lines = []
    for milestone, part in groupby(marks, lambda mark: milestone_of(mark.exercise)):
        own = list(part)
        if not milestone:
            ids = {s: [m.exercise for m in own if m.status == s] for s in COLOURS if s != "passed"}
            lines += [f"{status}: {', '.join(ids[status])}" for status in ids if ids[status]]
        elif left := sum(mark.status != "passed" for mark in own):
            lines.append(f"P{milestone}: {left} of {counted(len(own), 'check')}")
    return escape("; ".join(lines))
