"""`rasterlib project`, and the folder that it writes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from rasterlib.cli import main
from rasterlib.course.project import starter
from rasterlib.course.project.starter import SOLVED, base_files, project_files


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def python(folder, *arguments):
    """Run Python in a project's folder, where importing rasterlib fails."""
    (folder / "rasterlib.py").write_text("raise ImportError('it is not installed')")
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture
def new(tmp_path):
    def new(*options):
        assert main(["project", "new", str(tmp_path / "a b" / "é"), *options]) == 0
        return tmp_path / "a b" / "é"

    return new


def test_the_untouched_starter_says_what_to_write_first(new):
    folder = new()
    for file in "models/teapot.obj", "scenes/milestone_1.json":
        run = python(folder, "-m", "myrenderer", file)
        assert run.returncode == 1
        assert re.fullmatch(r"Next, write `render` in myrenderer/render.py, .*\n", run.stderr)
    assert "OK (skipped=8)" in python(folder, "-m", "unittest").stderr


def test_the_solution_passes_its_tests_and_draws_the_readmes_pictures(new):
    folder = new("--solutions")
    assert python(folder, "-m", "unittest").stderr.endswith("\nOK\n")
    for slow in "milestone_2", "milestone_3", "milestone_4", "my_scene":
        assert f"(pictures/{slow}.png)" in (folder / "README.md").read_text()
        (folder / f"scenes/{slow}.json").unlink()
    assert python(folder, "make_pictures.py").returncode == 0
    with Image.open(folder / "pictures/milestone_1.png") as picture:
        assert picture.size == (720, 420) and len(picture.getcolors()) == 7


@pytest.mark.parametrize("options", [[], ["--solutions"], ["--milestone", "3"]])
def test_a_second_run_changes_nothing_and_says_so(new, options, capsys):
    folder = new()
    (folder / "myrenderer/render.py").write_text("mine")
    (folder / "README.md").unlink()
    before = contents(folder)
    assert main(["project", "new", str(folder), *options]) == 1
    assert "already holds a project, and nothing was changed" in capsys.readouterr().err
    assert contents(folder) == before


def test_it_refuses_a_file_and_a_folder_that_is_in_use(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert main(["project", "new", str(tmp_path / "notes")]) == 1
    assert main(["project", "new", str(tmp_path)]) == 1
    assert contents(tmp_path) == {"notes": b"mine"}


def test_it_fills_the_current_folder_if_that_is_a_new_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    assert main(["project", "new", ".", "--milestone", "2"]) == 0
    assert contents(Path()) == project_files(2)


@pytest.mark.parametrize("name", ["new", "."])
def test_a_full_disk_leaves_nothing_behind(name, tmp_path, monkeypatch, capsys):
    write = Path.write_bytes

    def failing(path, content):
        if path.name == "tiles.png":
            raise OSError(28, "No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", failing)
    assert main(["project", "new", str(tmp_path / name)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert os.listdir(tmp_path) == []


def test_of_two_runs_at_once_the_slower_leaves_the_others_folder(tmp_path, monkeypatch):
    def overtaken(milestone):
        (tmp_path / "my-renderer/myrenderer").mkdir(parents=True)
        return project_files(milestone)

    monkeypatch.setattr(starter, "project_files", overtaken)
    assert starter.add_project([tmp_path / "P1_wireframe.ipynb"], solved=False) is None
    assert contents(tmp_path) == {}


def test_check_exits_with_0_only_if_all_that_it_ran_passed(new, tmp_path, capsys):
    check = ["project", "check", str(new("--milestone", "2")), "--seed", "5", "--milestone"]
    assert main([*check, "M1.lines"]) == 0
    assert main([*check, "M1.lines", "M2.depth", "--report", str(tmp_path / "out")]) == 1
    assert str(tmp_path / "out" / "report.html") in capsys.readouterr().out
    assert "<img" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert main([*check, "9"]) == 1
    assert main(["project", "check", str(tmp_path / "out")]) == 1


def test_an_edition_gets_a_project_only_with_a_milestone_and_never_replaces_it(tmp_path):
    def write(*options):
        assert main(["notebooks", str(tmp_path / "course"), *options]) == 0
        return contents(tmp_path / "course" / "my-renderer")

    assert write("--chapters", "6", "B") == {}
    assert write("--chapters", "p2") == project_files(1)
    (tmp_path / "course/my-renderer/myrenderer/mesh.py").write_text("mine")
    assert write("--chapters", "P1")["myrenderer/mesh.py"] == b"mine"
    shutil.rmtree(tmp_path / "course")
    assert write("--chapters", "P1", "--solutions").items() >= base_files(SOLVED).items()
