"""Chapter 23: a learner's answers really draw the showcase, and the table says whose code ran."""

import inspect
import re
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch23
from rasterlib.course.chapters.ch23.exercises import shader_runs, speed_up
from rasterlib.course.chapters.ch23.parts import PARTS
from rasterlib.course.chapters.ch23.renderer import Answers
from rasterlib.course.editions import make_edition
from rasterlib.course.exercises.attempt import attempt
from rasterlib.course.exercises.registry import find
from rasterlib.course.scenes import showcase
from rasterlib.course.source import answer_id, chapter_cells, chapter_paths, solution_source
from tests.course.chapters import loop_answers

SIZE = {"width": 96, "height": 54}


def folder_with(folder, sources):
    """The learner's edition of these exercises' chapters, with these answers typed in."""
    for chapter in {id_[:2] for id_ in sources}:
        notebook = make_edition(chapter_paths()[chapter])
        typed = {answer_id(id_): source for id_, source in sources.items()}
        for cell in notebook.cells:
            cell.source = typed.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
        nbformat.write(notebook, folder / chapter_paths()[chapter].name)
    return folder


@cache
def by_the_library(samples):
    return showcase.render(**SIZE, samples=samples).image()


def apart(drawing, samples=1):
    """How far each pixel is from the library's."""
    return np.abs(drawing.picture.image().astype(int) - by_the_library(samples)).max(axis=2)


def whose(drawing):
    return {name[:4]: who for name, _, who, _, _ in drawing.rows()}


def only(id_, source):
    names = {"np": np, "rl": rl, "math": loop_answers.math}
    exec(source, names)
    return Answers({id_: names[find(id_).name]}, dict.fromkeys(PARTS, "no answer yet"))


@pytest.fixture(scope="module")
def solutions(tmp_path_factory):
    return ch23.answers_in(tmp_path_factory.mktemp("empty"))


@pytest.mark.parametrize("samples", [1, 4])
def test_with_no_notebooks_the_solutions_draw_the_librarys_picture(solutions, samples):
    drawing = ch23.draw_with(solutions, **SIZE, samples=samples)
    assert whose(drawing) == dict.fromkeys(PARTS, "the solution")
    assert apart(drawing, samples).max() <= 1
    assert drawing.ran["04.2"].calls == 1
    assert drawing.ran["05.3"].calls > 10_000


def test_answers_of_loops_and_lists_draw_it_too_and_print_nothing(tmp_path, capsys):
    sources = {id_: inspect.getsource(getattr(loop_answers, find(id_).name)) for id_ in PARTS}
    drawing = ch23.draw_with(ch23.answers_in(folder_with(tmp_path, sources)), **SIZE)
    assert whose(drawing) == dict.fromkeys(PARTS, "yours")
    assert apart(drawing).max() <= 2  # its clipper starts at another corner, so the fans differ
    assert capsys.readouterr().out == ""


SLIPS = {
    "01.5": ("math.sin(angle)", "angle"),
    "02.3": ("rl.rotate(axis, angle)", "rl.rotate(axis, 0.98 * angle)"),
    "02.5": ("np.linalg.inv(matrix[:3, :3]).T", "np.linalg.inv(matrix[:3, :3])"),
    "03.2": ("rl.cross(side, forward)", "up"),
    "04.2": ("np.tan(", "np.sin("),
    "05.2": ("< 0", "< -0.5"),
    "05.3": ("(xyz > w).all(axis=0)", "(xyz > w).any(axis=0)"),
    "05.5": ("da / (da - db)", "0.99 * da / (da - db)"),
    "07.3": ("* 256 + 128", "* 256 + 120"),
    "08.1": ("    areas =", "    p = p - 0.5\n    areas ="),
    "08.4": ("on_screen / w", "on_screen / w**0.99"),
    "09.2": ("z < depths[y, x]", "z < depths[y, x] + 1e-4"),
    "10.4": ("a1 * source[:, :3]", "a1 * a1 * source[:, :3]"),
    "12.4": ("* width - 0.5", "* width"),
    "14.1": ("np.maximum(cosine, 0)", "np.abs(cosine)"),
    "15.4": ("** shininess", "** (shininess / 2)"),
}  # fmt: skip


@pytest.mark.parametrize("id_", PARTS)
def test_a_small_slip_in_any_answer_changes_the_picture(id_):
    right, wrong = SLIPS[id_]
    assert right in solution_source(id_)
    drawing = ch23.draw_with(only(id_, solution_source(id_).replace(right, wrong)), **SIZE)
    assert [part for part, who in whose(drawing).items() if who == "yours"] == [id_]
    assert (apart(drawing) > 2).sum() >= 5


def test_the_library_stands_in_for_what_is_missing_or_failing_and_the_table_says_why(tmp_path):
    sources = {
        "03.2": "def look_at(eye, target, up):\n    return 1 / 0",
        "04.2": solution_source("04.2").replace(*SLIPS["04.2"]),
        "05.5": solution_source("05.5"),
        "08.4": solution_source("08.4"),
    }
    (folder_with(tmp_path, sources) / "12_textures.ipynb").write_text("{")
    answers = ch23.answers_in(tmp_path)
    drawing = ch23.draw_with(answers, **SIZE)
    told = {
        "01.5": "library: no notebook for chapter 01",
        "03.2": "library: stops with an error",
        "04.2": "library: fails its check",
        "05.3": "library: no answer yet",
        "05.5": "yours",
        "08.1": "library: no answer yet",
        "08.4": "yours",
        "12.4": "library: its notebook cannot be read",
    }
    assert told.items() <= whose(drawing).items()
    assert [name[:4] for name, _, _, calls, _ in drawing.rows() if calls] == ["05.5", "08.4"]
    assert str(answers).startswith("Your answers pass for 2 of the 16 parts.")
    assert apart(drawing).max() <= 1


@pytest.mark.parametrize(
    ("breakdown", "words"),
    [("return 1 / 0", "ZeroDivisionError"), ("return uv[:3]", "it gave shape (3, 2)")],
)
def test_an_answer_that_breaks_down_in_the_scene_is_stood_in_for(breakdown, words):
    source = solution_source("12.4").replace(
        "    rows =", f"    if len(uv) > 1000:\n        {breakdown}\n    rows ="
    )
    drawing = ch23.draw_with(only("12.4", source), **SIZE)
    assert whose(drawing)["12.4"].startswith("library: yours passes, but stopped here")
    assert words in whose(drawing)["12.4"]
    assert apart(drawing).max() == 0


def test_only_the_texture_of_the_mystery_renderer_is_at_fault():
    right = showcase.render(width=368, height=207, samples=1).image()
    guilty = [part for part in ch23.SUSPECTS if (ch23.mystery([part]).image() != right).any()]
    assert guilty == ["texture"]


def test_the_nearest_depths_may_be_sorted_but_not_looped_over():
    def looped(depths, x, y, z):
        for column, row, depth in zip(x, y, z, strict=True):
            depths[row, column] = min(depths[row, column], depth)
        return depths

    def far_to_near(depths, x, y, z):
        print(x, y, z)
        x, y, z = (column[np.argsort(-z)] for column in (x, y, z))
        depths[y, x] = np.minimum(depths[y, x], z)
        return depths

    exercise = find("23.2")
    cases = exercise.cases_for(0)
    assert all("loops over" in outcome.value for outcome in attempt(exercise, looped, cases))
    for outcome, case in zip(attempt(exercise, far_to_near, cases), cases, strict=True):
        assert np.array_equal(outcome.value, looped(*case))


def test_worked_examples():
    assert speed_up(0.5, 2) == pytest.approx((4 / 3, 2))
    covered = np.zeros((4, 4), bool)
    covered[1, 1] = True
    assert shader_runs(covered) == 4
    covered[1:3, 1:3] = True
    assert shader_runs(covered) == 16


def test_the_rubric_is_the_instructors():
    row = re.compile(r"^\| ([^|]+) \| (\d\d) \| ([^|]+) \|", re.MULTILINE)
    guide = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text(encoding="utf-8")
    rubric = row.findall("\n".join(cell["source"] for cell in chapter_cells("23")))
    assert rubric == row.findall(guide.partition("## The capstone's rubric")[2])
    assert sum(int(points) for _, points, _ in rubric) == 100
