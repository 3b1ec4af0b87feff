import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.util import run_sync
from nbformat.v4 import new_code_cell

from rasterlib.cli import main
from rasterlib.course.editions import is_answer, make_edition
from rasterlib.course.exercises.registry import chapter_exercises
from rasterlib.course.source import chapter_paths, notebook_folder, notebook_paths
from rasterlib.course.upgrades.dependencies import steps_of


def answers(folder):
    notebooks = [nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))]
    return [cell.source for notebook in notebooks for cell in notebook.cells if is_answer(cell)]


def test_it_writes_every_chapter_with_blank_answers(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path / "a" / "b")]) == 0
    assert f"Wrote {len(notebook_paths())} notebook" in capsys.readouterr().out
    blanks = answers(tmp_path / "a" / "b")
    assert blanks and all("raise NotImplementedError" in source for source in blanks)
    for path in (tmp_path / "a" / "b").glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        assert not any("### BEGIN SOLUTION" in source for source in code), path.name


def test_it_writes_solutions_when_asked(tmp_path):
    assert main(["notebooks", str(tmp_path), "--solutions"]) == 0
    assert answers(tmp_path) == answers(notebook_folder())


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["notebooks", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


def cells_that_the_answers_reach(notebook):
    """The code that can tell a blank answer from a solution, and the code that it needs.

    All other code is the same in the solved chapters, which run whole as tests of their own.
    """
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    steps = [(cell, step) for cell in code for step in steps_of(cell.source)]
    modules = {name for _, step in steps if step.imports for name in step.binds}
    reached, chosen = {"check", "hint", "solution", "yours"}, set()
    for number, (cell, step) in enumerate(steps):
        if is_answer(cell) or step.uses & reached:
            chosen.add(number)
            reached |= step.binds | (step.changes - modules)
    needed = set()
    for number, (_, step) in reversed(list(enumerate(steps))):
        if number in chosen or step.imports or (step.binds | (step.changes - modules)) & needed:
            chosen.add(number)
            needed |= step.uses
    return [new_code_cell(steps[number][1].code) for number in sorted(chosen)]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the chapters: starting it and importing take longer than most of them."""
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(cwd=tmp_path_factory.mktemp("course"))
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("chapter", chapter_paths())
def test_the_learners_edition_runs_with_blank_answers(chapter, kernel):
    notebook = make_edition(chapter_paths()[chapter])
    notebook.cells = [new_code_cell("%reset -f"), *cells_that_the_answers_reach(notebook)]
    client = NotebookClient(notebook, kernel, timeout=300)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    checks = [cell for cell in notebook.cells if cell.source.startswith("check(")]
    assert len(checks) == len(chapter_exercises(chapter)) and all(cell.outputs for cell in checks)
    assert not [output for output in outputs if output.output_type == "error"]
    assert "Traceback (most recent call last)" not in str(outputs)
