import nbformat
import pytest
from nbclient import NotebookClient

from rasterlib.cli import main
from rasterlib.course.editions import is_answer, make_edition
from rasterlib.course.source import notebook_folder, notebook_paths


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


# xdist sends tests that agree up to the last "::" to one worker; these ids spread the chapters.
@pytest.mark.parametrize("source", notebook_paths(), ids=lambda path: f"{path.stem}::untouched")
def test_the_learners_edition_runs_from_top_to_bottom(source, tmp_path):
    notebook = make_edition(source)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs
    assert not [output for output in outputs if output.output_type == "error"]
    assert "Traceback (most recent call last)" not in str(outputs)
