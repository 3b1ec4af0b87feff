import json
import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rasterlib.course import editions, source
from rasterlib.course.editions import describe, without_solution, write_edition

ANSWER = '''def double(x):
    """Twice x."""
    ### BEGIN SOLUTION
    return x + x
    ### END SOLUTION'''


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Write, or rewrite, a chapter of a small course that stands in for the real one."""
    sources = tmp_path / "_notebooks"
    sources.mkdir()
    monkeypatch.setattr(source, "PACKAGE", tmp_path)

    def publish(name, text="First draft, by Zoë."):
        answer = new_code_cell(ANSWER, id="answer", metadata={"nbgrader": {"solution": True}})
        nbformat.write(new_notebook(cells=[new_markdown_cell(text), answer]), sources / name)

    publish("00_a.ipynb")
    publish("01_b.ipynb")
    return publish


@pytest.fixture
def folder(tmp_path, publish):
    folder = tmp_path / "my course"
    write_edition(folder)
    return folder


def outcomes(folder, edition="learner"):
    return {result.path.name: result.outcome for result in write_edition(folder, edition)}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def change(path, action):
    notebook = nbformat.read(path, 4)
    action(notebook)
    nbformat.write(notebook, path)


def answer(notebook):
    notebook.cells[1].source = "def double(x):\n    return 2 * x"


def add_note(notebook):
    notebook.cells.append(new_markdown_cell("A note to myself."))


def merely_run(notebook):
    notebook.cells[1].update(execution_count=1, outputs=[new_output("stream", text="hello")])
    notebook.cells.append(new_code_cell(""))
    notebook.metadata["language_info"] = {"name": "python", "version": "3.13.0"}
    notebook.cells[1].metadata.update(scrolled=True, tags=[], editable=True)


def test_a_blank_keeps_the_signature_and_raises():
    names = {}
    exec(without_solution(ANSWER), names)
    assert names["double"].__doc__ == "Twice x."
    with pytest.raises(NotImplementedError):
        names["double"](1)


def test_code_between_two_solutions_stays():
    blank = without_solution(f"{ANSWER}\n    kept = 1\n{ANSWER}")
    assert "kept = 1" in blank and "x + x" not in blank


@pytest.mark.parametrize("marker", ["### BEGIN SOLUTION", "### END SOLUTION"])
def test_a_solution_that_would_leak_is_refused(marker):
    for before in "", ANSWER + "\n":
        with pytest.raises(ValueError, match="def double"):
            without_solution(before + ANSWER.replace(marker, ""))


def test_only_the_solved_edition_has_solutions(folder, tmp_path):
    write_edition(tmp_path / "solved", "solved")
    assert sorted(contents(folder)) == ["00_a.ipynb", "01_b.ipynb"]
    assert all(b"x + x" not in data for data in contents(folder).values())
    assert all(b"x + x" in data for data in contents(tmp_path / "solved").values())


def test_with_no_upgrade_nothing_changes(folder):
    change(folder / "00_a.ipynb", answer)
    change(folder / "01_b.ipynb", merely_run)
    before = contents(folder)
    assert "up to date" in describe(folder, write_edition(folder))
    assert contents(folder) == before


@pytest.mark.parametrize("edit", [answer, add_note, lambda notebook: notebook.cells.pop()])
def test_an_upgrade_adds_refreshes_and_keeps_work(folder, publish, edit):
    change(folder / "00_a.ipynb", edit)
    change(folder / "01_b.ipynb", merely_run)
    work = (folder / "00_a.ipynb").read_bytes()
    for name in "00_a.ipynb", "01_b.ipynb", "02_c.ipynb":
        publish(name, "Second draft.")
    results = write_edition(folder)
    assert [result.outcome for result in results] == ["outdated", "refreshed", "added"]
    assert (folder / "00_a.ipynb").read_bytes() == work
    assert b"Second draft." in (folder / "01_b.ipynb").read_bytes()
    assert describe(folder, results).endswith("copy your answers across:\n    00_a.ipynb")


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        lambda notebook: notebook.cells[1].metadata.nbgrader.update(points=5),
        lambda notebook: notebook.cells[1].metadata.clear(),
        lambda notebook: notebook.cells[0].metadata.update(tags=["week-1"]),
        lambda notebook: notebook.cells[0].metadata.update(editable=False),
        lambda notebook: notebook.metadata.update(authors=[{"name": "Zoë"}]),
    ],
)
def test_an_upgrade_keeps_edits_to_metadata(folder, publish, edit, first_release):
    for name, action in ("00_a.ipynb", edit), ("01_b.ipynb", merely_run):
        change(folder / name, action)
        if first_release:
            change(folder / name, lambda notebook: notebook.metadata.rasterlib.pop("metadata"))
        publish(name, "Second draft.")
    work = (folder / "00_a.ipynb").read_bytes()
    assert outcomes(folder) == {"00_a.ipynb": "outdated", "01_b.ipynb": "refreshed"}
    assert (folder / "00_a.ipynb").read_bytes() == work


def test_an_appendix_is_chosen_by_its_letter(publish, tmp_path):
    publish("B_c.ipynb")
    results = write_edition(tmp_path / "some", chapters=["b,1"])
    assert [result.path.name for result in results] == ["01_b.ipynb", "B_c.ipynb"]
    assert source.chosen_chapters(["B", "1"]) == ["01"]
    with pytest.raises(ValueError, match="no exercises"):
        source.chosen_chapters(["B"])
    with pytest.raises(ValueError, match="no chapter Z; choose from 00 01 B"):
        write_edition(tmp_path / "some", chapters=["z"])


def test_renaming_an_outdated_chapter_brings_the_new_one(folder, publish):
    change(folder / "00_a.ipynb", answer)
    publish("00_a.ipynb", "Second draft.")
    work = (folder / "00_a.ipynb").rename(folder / "old.ipynb").read_bytes()
    assert outcomes(folder)["00_a.ipynb"] == "added"
    assert (folder / "old.ipynb").read_bytes() == work


def test_a_renamed_chapter_is_not_doubled(folder):
    (folder / "00_a.ipynb").rename(folder / "00_a (1).ipynb")
    assert outcomes(folder) == {"00_a (1).ipynb": "current", "01_b.ipynb": "current"}


@pytest.mark.parametrize("data", [b"", b'{"cells": [', b"[]", b"\xff\xfe\x00", b'{"metadata": {}}'])
def test_a_damaged_or_unknown_file_is_kept_and_named(folder, data):
    (folder / "00_a.ipynb").write_bytes(data)
    assert describe(folder, write_edition(folder)).endswith("again:\n    00_a.ipynb")
    assert (folder / "00_a.ipynb").read_bytes() == data


def test_a_notebook_saved_by_another_editor_is_still_untouched(folder, publish):
    path = folder / "00_a.ipynb"
    text = json.dumps(nbformat.read(path, 4), indent=4, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    publish("00_a.ipynb", "Second draft.")
    assert outcomes(folder)["00_a.ipynb"] == "refreshed"


def test_editions_do_not_share_a_folder(folder, tmp_path):
    before = contents(folder)
    with pytest.raises(ValueError, match="holds the learner's edition"):
        write_edition(folder, "solved")
    assert contents(folder) == before
    write_edition(tmp_path / "solved", "solved")
    with pytest.raises(ValueError, match="holds the solved edition"):
        write_edition(tmp_path / "solved")
    (tmp_path / "solved" / "00_a.ipynb").rename(folder / "for reference.ipynb")
    assert set(outcomes(folder).values()) == {"current"}


def test_the_sources_are_not_a_place_to_write(publish, tmp_path, posix):
    (tmp_path / "link").symlink_to(tmp_path / "_notebooks")
    with pytest.raises(ValueError, match="own sources"):
        write_edition(tmp_path / "link")


def test_a_full_disk_leaves_the_old_notebook_whole(folder, publish, monkeypatch):
    publish("00_a.ipynb", "Second draft.")
    before = contents(folder)

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_edition(folder)
    assert contents(folder) == before


def test_the_digest_in_learners_stamps_never_changes():
    cells = [new_markdown_cell("Zoë"), new_code_cell("1 + 1\n")]
    assert editions.digest(cells) == "b78f02a19ec0e491"
