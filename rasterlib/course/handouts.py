"""What an instructor may add to a chapter: exercises of their own, and no solutions on request."""

import ast
import inspect
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from rasterlib.course.exercises import registry
from rasterlib.course.exercises.definition import Exercise
from rasterlib.course.source import BEGIN, END, answer_id, nbgrader_marks
from rasterlib.saving import write_file

WITHHOLD = """from rasterlib.course.exercises.tutor import withhold_solutions

withhold_solutions()  # This chapter is graded. Checks and hints work as usual."""


class Handout(NamedTuple):
    withhold: bool = False
    exercises: Path | None = None  # a file that has been through `add_exercises`

    def cells(self, chapter: str, cells: list[NotebookNode]) -> list[NotebookNode]:
        """A solved chapter's cells, with the additions."""
        cells = list(cells)
        if self.withhold:
            cells.insert(1, new_code_cell(WITHHOLD, id="withhold"))
        own = [e for e in registry.added.values() if self.exercises and e.id[:2] == chapter]
        if self.exercises and own:
            cells.append(new_markdown_cell("## From your instructor", id="instructor"))
            if not self.withhold:
                adding = f"from {registry.__name__} import add_exercises\n\n"
                cells.append(
                    new_code_cell(f"{adding}add_exercises({self.exercises.name!r})", id="add")
                )
        for exercise in own:
            cells += exercise_cells(exercise, checked=not self.withhold)
        return cells

    def prepare(self, folder: Path) -> None:
        """Put the file of exercises in a folder, for their checks, unless it is to be withheld."""
        if self.exercises is None:
            return
        copy = folder / self.exercises.name
        if copy.exists() and self.withhold:
            raise ValueError(f"{copy} holds the solutions; take it out of the folder")
        if copy.exists() and copy.read_bytes() != self.exercises.read_bytes():
            raise ValueError(f"{copy} differs from {self.exercises}; remove it to replace it")
        if not (copy.exists() or self.withhold):
            folder.mkdir(parents=True, exist_ok=True)
            write_file(copy, self.exercises.read_bytes())


def exercise_cells(exercise: Exercise, checked: bool) -> list[NotebookNode]:
    """The task, from the reference's docstring; the answer, from its body; and the check."""
    function: Any = ast.parse(textwrap.dedent(inspect.getsource(exercise.reference))).body[0]
    body = "\n".join([BEGIN, *map(ast.unparse, function.body[1:]), END])
    answer = f"def {exercise.name}({ast.unparse(function.args)}):\n{textwrap.indent(body, '    ')}"
    task = f"**Exercise {exercise.id}.** {inspect.getdoc(exercise.reference)}"
    if not checked:
        hints = "".join(f"\n- {hint}" for hint in exercise.hints)
        task += f"\n\n<details><summary>Hints</summary>\n{hints}\n\n</details>" * bool(hints)
    id_ = answer_id(exercise.id)
    cells = [
        new_markdown_cell(task, id=id_.replace("answer", "task", 1)),
        marked(answer, id_, solution=True),
    ]
    check = f'check("{exercise.id}", {exercise.name})'
    check_id = id_.replace("answer", "check", 1)
    return (
        cells + [marked(check, check_id, grade=True, locked=True, points=exercise.points)] * checked
    )


def marked(source: str, grade_id: str, **flags: object) -> NotebookNode:
    """A code cell with nbgrader's marks."""
    marks = nbgrader_marks(grade_id, **flags)
    return new_code_cell(source, id=grade_id, metadata={"nbgrader": marks})
