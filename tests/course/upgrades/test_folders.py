"""Keeping a folder up to date: which files are written, and that none is ever lost."""

import contextlib
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rasterlib.cli import main
from rasterlib.course import source
from rasterlib.course.handouts import Handout
from rasterlib.course.upgrades import backups
from rasterlib.course.upgrades.backups import BACKUPS
from rasterlib.course.upgrades.folders import write_edition
from rasterlib.course.upgrades.report import describe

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
        nbformat.write(
            new_notebook(cells=[new_markdown_cell(text, id="title"), answer]), sources / name
        )

    publish("00_a.ipynb")
    publish("01_b.ipynb")
    return publish


@pytest.fixture
def folder(tmp_path, publish):
    folder = tmp_path / "my course"
    write_edition(folder)
    return folder


@pytest.fixture
def outdated(folder, publish):
    """Both chapters are answered, and have a newer version. A third is new."""
    for name in "00_a.ipynb", "01_b.ipynb":
        change(folder / name, answer)
    for name in "00_a.ipynb", "01_b.ipynb", "02_c.ipynb":
        publish(name, "Second draft.")
    return folder


def outcomes(folder, edition="learner"):
    return {result.path.name: result.outcome for result in write_edition(folder, edition)}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*") if path.is_file()}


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


def test_an_appendix_is_chosen_by_its_letter(publish, tmp_path):
    publish("B_c.ipynb")
    results = write_edition(tmp_path / "some", chapters=["b,1"])
    assert [result.path.name for result in results] == ["01_b.ipynb", "B_c.ipynb"]
    assert source.chosen_chapters(["B", "1"]) == ["01"]
    with pytest.raises(ValueError, match="no exercises"):
        source.chosen_chapters(["B"])
    with pytest.raises(ValueError, match="no chapter Z; choose from 00 01 B"):
        write_edition(tmp_path / "some", chapters=["z"])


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


@pytest.mark.parametrize("edit", [answer, add_note, lambda notebook: notebook.cells.pop()])
def test_an_upgrade_adds_refreshes_and_backs_up_work(folder, publish, edit):
    change(folder / "00_a.ipynb", edit)
    change(folder / "01_b.ipynb", merely_run)
    work = (folder / "00_a.ipynb").read_bytes()
    for name in "00_a.ipynb", "01_b.ipynb", "02_c.ipynb":
        publish(name, "Second draft.")
    results = write_edition(folder)
    assert [result.outcome for result in results] == ["upgraded", "refreshed", "added"]
    ((name, data),) = contents(folder / BACKUPS).items()
    assert data == work and name in describe(folder, results)
    after = contents(folder)
    assert all(b"Second draft." in data for data in after.values())
    assert "up to date" in describe(folder, write_edition(folder))
    assert contents(folder) == after and contents(folder / BACKUPS) == {name: work}


def test_the_report_names_an_edit_that_is_only_in_the_backup(outdated):
    change(outdated / "01_b.ipynb", lambda notebook: notebook.cells[0].update(source="Mine\n2"))
    lines = describe(outdated, write_edition(outdated)).splitlines()
    assert lines[-3].startswith("    01_b.ipynb: 1 answer and 0 added cells. The old file is note")
    assert lines[-2] == "        Your edit is only in the old file, in cell 1: Mine"


def test_every_copy_of_a_chapter_is_upgraded_under_its_own_name(outdated):
    (outdated / "01_b.ipynb").rename(outdated / "Zoë's.ipynb")
    (outdated / "00_a (1).ipynb").write_bytes((outdated / "00_a.ipynb").read_bytes())
    assert outcomes(outdated) == {
        "00_a (1).ipynb": "upgraded", "00_a.ipynb": "upgraded", "Zoë's.ipynb": "upgraded",
        "02_c.ipynb": "added",
    }  # fmt: skip


def test_no_backup_is_overwritten_even_after_it_is_edited(outdated, publish):
    path = outdated / "00_a.ipynb"
    old = path.read_bytes()
    first = write_edition(outdated)[0].backup
    first.write_bytes(b"edited")
    path.write_bytes(old)  # as JupyterLab does, if the old notebook is open and is saved over ours
    second = write_edition(outdated)[0].backup
    middle = path.read_bytes()
    publish("00_a.ipynb", "Third draft.")
    third = write_edition(outdated)[0].backup
    assert [file.read_bytes() for file in (first, second, third)] == [b"edited", old, middle]
    assert b"2 * x" in path.read_bytes() and b"Third draft." in path.read_bytes()
    with pytest.raises(ValueError, match="holds backups"):
        write_edition(outdated / BACKUPS)


def test_a_notebook_from_a_newer_release_is_left_alone(outdated):
    change(
        outdated / "00_a.ipynb", lambda n: n.metadata.rasterlib.update(release="10.0", original=1)
    )
    before = (outdated / "00_a.ipynb").read_bytes()
    assert outcomes(outdated)["00_a.ipynb"] == "newer"
    assert (outdated / "00_a.ipynb").read_bytes() == before


def test_a_handout_is_upgraded_with_its_additions_and_gains_no_chapters(publish, tmp_path):
    folder = tmp_path / "week"
    write_edition(folder, chapters=["0"], handout=Handout(withhold=True))
    for draft in "Second draft.", "Third draft.":
        publish("00_a.ipynb", draft)
        assert outcomes(folder) == {"00_a.ipynb": "upgraded"}
        cells = nbformat.read(folder / "00_a.ipynb", 4).cells
        assert [c.id for c in cells] == ["title", "withhold", "answer"] and cells[0].source == draft
    assert outcomes(folder) == {"00_a.ipynb": "current"}


def test_an_assignment_that_nbgrader_made_never_gains_solutions(publish, tmp_path):
    def generate_assignment(notebook):
        notebook.cells[1].source = "def double(x):\n    # YOUR CODE HERE"
        notebook.cells[1].metadata.nbgrader.checksum = "0"
        notebook.cells[1].id = "other"

    folder = tmp_path / "week"
    write_edition(folder, "solved", ["0"])
    change(folder / "00_a.ipynb", generate_assignment)
    assert outcomes(folder) == {"00_a.ipynb": "current"}
    publish("00_a.ipynb", "Second draft.")
    assert outcomes(folder) == {"00_a.ipynb": "upgraded"}
    assert b"x + x" not in (folder / "00_a.ipynb").read_bytes()


def test_what_is_saved_during_the_upgrade_is_not_replaced(outdated, monkeypatch):
    keep = backups.keep

    def keep_while_saving(path, data):
        change(path, add_note)
        return keep(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(backups, "keep", keep_while_saving)
        assert outcomes(outdated)["00_a.ipynb"] == "failed"
    assert outcomes(outdated)["00_a.ipynb"] == "upgraded"
    assert b"A note to myself." in (outdated / "00_a.ipynb").read_bytes()


def test_a_folder_that_cannot_be_written_is_unchanged_and_says_why(outdated, monkeypatch, capsys):
    def refuse(*_):
        raise OSError(30, "Read-only file system")

    before = contents(outdated)
    monkeypatch.setattr(os, "mkdir", refuse)
    assert main(["notebooks", str(outdated)]) == 1
    assert "00_a.ipynb: Read-only file system" in capsys.readouterr().out
    assert contents(outdated) == before


def restart(folder, files):
    """A new folder beside this one, with these files."""
    folder = next(p for n in itertools.count() if not (p := folder.with_name(str(n))).exists())
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def assert_it_recovers(folder, before, after):
    """Each notebook is old, or is new with its backup; and another run finishes the work."""
    saved = contents(folder / BACKUPS).values()
    for name, data in before.items():
        now = (folder / name).read_bytes()
        assert now == data or (now == after[name] and data in saved)
    assert "failed" not in outcomes(folder).values()
    assert contents(folder) == after
    assert sorted(contents(folder / BACKUPS).values()) == sorted(before.values())


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_it_survives_a_failure_at_every_write(outdated, monkeypatch, error):
    before, calls = contents(outdated), []
    write_edition(outdated)

    def failing(function, when):
        def call(*arguments, **keywords):
            calls.append(function)
            if len(calls) == when:
                raise error
            return function(*arguments, **keywords)

        return call

    for when in itertools.count(1):
        folder = restart(outdated, before)
        calls.clear()
        with monkeypatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
            for name in "mkdir", "fsync", "chmod", "replace":
                patch.setattr(os, name, failing(getattr(os, name), when))
            write_edition(folder)
        assert_it_recovers(folder, before, contents(outdated))
        if len(calls) < when:
            break
    assert when > 20


KILLED_RUNS = """
import os, signal, sys
from pathlib import Path
from rasterlib.course import source
from rasterlib.course.upgrades.folders import write_edition

def die_at_a_write(event, arguments):
    global left
    if event in ("os.mkdir", "os.rename", "os.rmdir") or (event == "open" and arguments[1] == "w"):
        if (left := left - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

source.PACKAGE = Path(sys.argv[1])
write_edition(source.PACKAGE / "first")  # so that each fork need not load the schema
for left, folder in enumerate(sys.argv[2:]):
    if not os.fork():
        sys.addaudithook(die_at_a_write)
        write_edition(Path(folder))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def test_it_survives_being_killed_at_every_write(outdated, tmp_path, posix):
    before = contents(outdated)
    write_edition(outdated)
    folders = [restart(outdated, before) for _ in range(32)]
    codes = subprocess.check_output([sys.executable, "-c", KILLED_RUNS, tmp_path, *folders]).split()
    assert int(codes[20]) == -signal.SIGKILL and int(codes[-1]) == 0
    for folder in folders:
        assert_it_recovers(folder, before, contents(outdated))


def test_two_runs_at_once_do_what_one_does(outdated, monkeypatch):
    before, both, keep = contents(outdated), threading.Barrier(2), backups.keep
    write_edition(outdated)
    folder = restart(outdated, before)

    def keep_together(path, data):
        both.wait(60)
        return keep(path, data)

    monkeypatch.setattr(backups, "keep", keep_together)
    with ThreadPoolExecutor(2) as pool:
        for run in pool.map(outcomes, [folder, folder]):
            assert run["00_a.ipynb"] == "upgraded" and not {"failed", "foreign"} & {*run.values()}
    assert_it_recovers(folder, before, contents(outdated))
