"""The feedback page for each student, and the summary of the class. Each is one whole file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from statistics import mean, median
from urllib.parse import quote

from rasterlib.course.exercises.judge import counted
from rasterlib.course.exercises.registry import find
from rasterlib.course.figures import palette
from rasterlib.course.figures.text import prose
from rasterlib.grading.marks import Grade, Grades, Mark, file_names, needs_a_look
from rasterlib.grading.reports.gradebooks import exercise_note, overall_note, use_of
from rasterlib.grading.submissions.folders import HIDDEN
from rasterlib.grading.submissions.intake import Intake
from rasterlib.grading.submissions.roster import Student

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
STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: {palette.INK}; background: {palette.PAPER};
       max-width: 900px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }}
h1 {{ margin-bottom: 0; line-height: 1.2 }}  h2 {{ margin: 1.6em 0 .4em; font-size: 1.25em }}
code {{ background: #f1f3f5; border-radius: 3px; padding: 0 3px; font-size: .9em }}
a {{ color: {palette.BLUE} }}  section {{ margin: 1.2em 0 }}
.rows {{ border-collapse: collapse; width: 100% }}
.rows td:first-child {{ max-width: 14em }}
.rows td:last-child {{ overflow-wrap: anywhere; min-width: 14em }}
.note {{ white-space: pre-line; margin: .5em 0; padding: .4em .8em; background: #f1f3f5;
        border-left: 4px solid {palette.BLUE} }}
.rows th, .rows td {{ text-align: left; vertical-align: top; padding: 4px 14px 4px 0;
         border-bottom: 1px solid {palette.FAINT} }}
.whole {{ white-space: nowrap }}  .points {{ float: right; margin: 4px 0 0 1em; font-weight: 600 }}
.bar {{ display: flex; width: min(300px, 100%); height: 16px; margin-top: 4px; gap: 1px }}
.key {{ display: inline-block; width: .8em; height: .8em; margin-right: .35em }}
@media (max-width: 700px) {{
  body {{ margin: 1em auto }}  .rows, .rows tbody, .rows tr, .rows td {{ display: block }}
  .rows tr {{ padding: 8px 0; border-bottom: 1px solid {palette.FAINT} }}
  .rows td {{ padding: 0; border: 0; max-width: none !important; overflow-wrap: anywhere }}
  .rows td:first-child {{ font-weight: 600 }}  .rows .head, .rows td:empty {{ display: none }}
  .rows td + td::before {{ content: attr(data-label) ": "; opacity: .7 }}
  .rows td:has(.bar)::before {{ content: none }}  .bar {{ width: 100% }}
}}
"""


def page(title: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
        f"<title>{escape(title)}</title><style>{STYLE}</style><h1>{escape(title)}</h1>{body}</html>\n"
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose cells are already markup. On a narrow screen, each row becomes a block."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = ""
    for row in rows:
        cells = (f'<td data-label="{h}">{cell}</td>' for h, cell in zip(headings, row, strict=True))
        body += f"<tr>{''.join(cells)}</tr>"
    return f'<table class="rows"><tr class="head">{head}</tr>{body}</table>'


def section(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return f"<h2>{title}</h2>{table(headings, rows)}" if rows else ""


def note(lines: list[str]) -> str:
    """What the instructor changed or wrote."""
    return "".join(f'<p class="note">{prose(line)}</p>' for line in lines)


def feedback_page(student: Student, grade: Grade, title: str) -> str:
    score = f"{grade.points:g} of {counted(grade.max_points, 'point')}"
    body = (
        f"<p>{escape(title)}: <strong>{score}</strong>. Each answer"
        " was run on fresh cases, and earns its share of the points for each case that passes.</p>"
    ) + note(overall_note(grade))
    files = [(escape(file.name), escape(use_of(file, grade))) for file in grade.submission.files]
    for mark in grade.marks:
        points = f'<span class="points">{mark.points:g} / {mark.max_points}</span>'
        body += f"<section>{points}{mark.markup}{note(exercise_note(mark))}</section>"
    return page(student.name, body + section("Your files", ("File", "Result"), files))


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
    doubts = [(links[s], prose(why)) for s, g in grades.items() if (why := needs_a_look(g))]
    body += section("Look at these before you publish", ("Student", "Why"), doubts)
    if intake.absent:
        names = "".join(f"<li>{escape(student.label)}</li>" for student in intake.absent)
        body += f"<h2>On the roster, and handed in nothing</h2><ul>{names}</ul>"
    unused = [(escape(f.path), escape(f.unused)) for f in intake.unowned if f.unused != HIDDEN]
    body += section("Files that belong to no student", ("File", "Why"), unused)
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
    body += section("By student", ("Student", "Points", "Not passed", "Notebooks"), students)
    return page(title, body + '<p><a href="files.csv">files.csv</a> lists every file.</p>')


def student_row(grade: Grade) -> tuple[str, str, str]:
    changed = grade.adjustment or any(mark.automatic is not None for mark in grade.marks)
    files = "<br>".join(escape(file.path) for file in grade.submission.files if file.notebook)
    return f"{grade.points:g}" + " (override)" * bool(changed), not_passed(grade.marks), files


def heading(mark: Mark) -> str:
    return f'<span class="whole">{escape(mark.exercise)} {escape(mark.name)}</span>'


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
    groups = {s: [m.exercise for m in marks if m.status == s] for s in COLOURS if s != "passed"}
    return escape("; ".join(f"{s}: {', '.join(ids)}" for s, ids in groups.items() if ids))
