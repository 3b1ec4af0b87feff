"""The sentences that the pages and the import files share."""

from rasterlib.course.exercises.judge import counted
from rasterlib.grading.assignment import MILESTONE_IDS, milestone_of
from rasterlib.grading.marks import Grade, Mark
from rasterlib.grading.submissions.intake import File
from rasterlib.grading.submissions.projects import Project


def use_of(file: File, grade: Grade) -> str:
    """What became of one of a student's files."""
    if file.work and file.work.trouble:
        return "Not used: it" + file.work.trouble.removeprefix(file.name)
    if file.project:
        return use_of_project(file.project, grade)
    if not file.notebook:
        return f"Not used: {file.unused}."
    if marked := [mark.exercise for mark in grade.marks if mark.file == file.name]:
        return f"Marked for {', '.join(marked)}."
    chapters = set(file.notebook.chapters)
    own = [mark for mark in grade.marks if mark.exercise[:2] in chapters]
    if not own and chapters & MILESTONE_IDS.keys():
        return "Not used: a milestone is graded from the project, and its notebook is not needed."
    if not own:
        return "Not used: it is not one of the chapters that were graded."
    if any(mark.file for mark in own):
        return "Not used: another copy was marked."
    return "Read, but no answer was found in it."


def use_of_project(project: Project, grade: Grade) -> str:
    size = f"A project of {counted(project.file_count, 'file')}."
    if numbers := sorted({milestone_of(m.exercise) for m in grade.marks if m.file == project.name}):
        return f"{size} Marked for {', '.join(f'P{number}' for number in numbers)}."
    if any(milestone_of(mark.exercise) for mark in grade.marks):
        return f"{size} Not used: another copy was marked."
    return f"{size} Not used: no milestone was graded."


def overall_note(grade: Grade) -> list[str]:
    changed = f"Your instructor changed the total by {grade.adjustment:+g}."
    return [changed] * bool(grade.adjustment) + [grade.comment] * bool(grade.comment)


def exercise_note(mark: Mark) -> list[str]:
    if mark.automatic is None:
        return [mark.comment] * bool(mark.comment)
    changed = f"Your instructor changed the points from {mark.automatic:g} to {mark.points:g}."
    return [changed] + [mark.comment] * bool(mark.comment)
