"""A class that hands in projects, graded once; and what must not count."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from rasterlib.cli import main
from rasterlib.course.project import MILESTONES
from rasterlib.course.project.samples import sample_files
from rasterlib.course.project.starter import base_files
from rasterlib.course.source import PACKAGE, project_folder
from rasterlib.grading import projects
from rasterlib.grading.marks import Grade, needs_a_look
from rasterlib.grading.sandbox.runner import Settings
from rasterlib.grading.submissions.intake import File, Submission
from rasterlib.grading.submissions.projects import Project
from tests.grading.classroom import chapter, grade, rows, save, statuses, tiny, zipped

M1 = [feature.id for feature in MILESTONES[1].features]
SCENE = {
    "scenes/my_scene.json": json.dumps(
        {"width": 1280, "height": 320, "wireframe": True, "objects": [{"mesh": "../art/a.obj"}]}
    ),
    "art/a.obj": "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n",
}


def changed(base, file, old, new):
    files, name = base_files(base), f"myrenderer/{file}"
    assert old.encode() in files[name]
    return files | {name: files[name].replace(old.encode(), new.encode())}


def before_all(code):
    """The starter, with this code at the top of its program."""
    return base_files(1) | {"myrenderer/__init__.py": code.encode()}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(scope="module")
def root(tmp_path_factory, bubblewrap):
    root = tmp_path_factory.mktemp("projects")
    hidden = [str(root / "in"), str(project_folder()), str(PACKAGE / "__init__.py")]
    looks = f"""import os
try:
    os.fork() or os._exit(0)
except PermissionError:
    raise KeyError('<b>sees</b>', [path for path in {hidden} if os.path.exists(path)])"""
    upside_down = changed(2, "__main__.py", "render(scene))", "render(scene)[::-1])")
    write(root / "in/base/my-renderer", base_files(2) | SCENE)
    write(root / "in/base", {"P1_wireframe.ipynb": tiny("P1")})
    zipped({f"repo-main/{name}": code for name, code in upside_down.items()}, root / "in/flip.zip")
    write(root / "in/looks", before_all(looks) | SCENE)
    write(root / "in/starter", base_files(1) | sample_files())
    write(root / "in/none", {"P1_wireframe.ipynb": tiny("P1")})
    grade(root / "in", root / "out", "--chapters", "p1", "--seed", "ours")
    return root


def own(root, student):
    return {r["exercise"]: r for r in rows(root / "out/grades.csv") if r["student"] == student}


def page(root, name):
    return BeautifulSoup((root / "out" / f"{name}.html").read_bytes(), "html.parser")


def test_each_feature_is_a_row(root):
    assert list(own(root, "base")) == M1 and set(statuses(own(root, "base"))) == {"passed"}
    assert sum(float(row["points"]) for row in own(root, "base").values()) == 25
    assert own(root, "flip")["M1.viewport"] | {"max_points": ""} == {
        "student": "flip", "exercise": "M1.viewport", "points": "0", "max_points": "",
        "status": "wrong",
    }  # fmt: skip
    assert set(statuses(own(root, "starter")) + statuses(own(root, "none"))) == {"blank"}


def test_a_wrong_picture_is_shown_with_its_cause(root):
    section = page(root, "feedback/flip")("section")[M1.index("M1.viewport")]
    assert len(section("img")) == 3 and "upside down" in section.text


def test_a_program_sees_no_solution_and_no_student_and_its_traceback_is_text(root):
    section = page(root, "feedback/looks").section
    assert "KeyError: ('<b>sees</b>', [])" in section.pre.text and not section.pre("b")
    assert 'File "myrenderer/__init__.py", line 5' in section.pre.text


def test_copies_and_missing_projects_are_pointed_out(root):
    listed = {row.a.text: row.text for row in page(root, "summary").table("tr")[1:]}
    assert {student for student, why in listed.items() if "a base: P1" in why} == {"base", "flip"}
    assert "no project" in listed["none"] and "starter, unchanged" in listed["starter"]
    uses = {row["file"]: row["use"] for row in rows(root / "out/files.csv")}
    assert uses["base/my-renderer/myrenderer"].endswith("files. Marked for P1.")
    assert "graded from the project" in uses["base/P1_wireframe.ipynb"]


def test_the_gallery_has_the_scenes_that_are_own_and_drawn(root):
    assert [caption.text for caption in page(root, "gallery")("figcaption")] == ["base"]
    assert "my_scene.json could not be drawn" in page(root, "feedback/looks").text
    assert "Your scene" not in page(root, "feedback/starter").text


def test_the_pages_fit_a_phone(root, chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 390, "height": 800})
        for name in "summary", "feedback/flip", "feedback/looks", "gallery":
            tab.goto((root / f"out/{name}.html").as_uri())
            assert tab.evaluate("document.documentElement.scrollWidth") == 390
        assert tab.locator("img").evaluate("i => [i.naturalWidth, i.naturalHeight]") == [640, 160]


def test_regrading_applies_overrides_and_runs_only_what_changed(root, tmp_path):
    shutil.copytree(root, tmp_path, dirs_exist_ok=True)
    out = tmp_path / "out"
    (out / "overrides.csv").write_text("student,exercise,points,comment\nnone,m1.lines,1,Seen.")
    write(tmp_path / "in/looks", base_files(1) | sample_files())
    table = grade(tmp_path / "in", out, "--chapters", "P1")
    assert len(list(out.glob(".marks/*.json"))) == len(table) + 1
    assert set(statuses(table["looks"])) == {"blank"} and table["none"]["M1.lines"]["points"] == "1"
    assert "Seen." in page(tmp_path, "feedback/none").text
    assert {r["Student"]: r["rasterlib P1"] for r in rows(out / "canvas.csv")}["none"] == "4%"
    assert json.loads((out / "gradescope/base/results.json").read_bytes())["score"] == 25


def test_with_no_option_only_the_milestones_that_are_begun_count(tmp_path, monkeypatch, capsys):
    def checked(project, features, *_):
        marks = projects.not_run(features, "blank", "")
        passes = ["M3.texture"] * ("myrenderer/all.py" in project.package)
        return [m._replace(status="passed") if m.exercise in passes else m for m in marks]

    def counted():
        return {id_[:2] for id_ in grade(tmp_path / "in", tmp_path / "out", "--no-sandbox")["ada"]}

    monkeypatch.setattr(projects, "checked", checked)
    write(tmp_path / "in/ada/my-renderer", base_files(1))
    assert counted() == {"M1"}
    save(tmp_path / "in/ada", chapter())
    assert counted() == {"07"}
    write(tmp_path / "in/bob", changed(1, "lines.py", "raise NotImplementedError", "return 0"))
    assert counted() == {"07", "M1"}
    assert "Milestone P1: handed in by 1 of 2." in capsys.readouterr().out
    write(tmp_path / "in/cy", base_files(1) | {"myrenderer/all.py": "# another design"})
    assert counted() == {"07", "M1", "M3"}


def marked(milestones, **packages):
    files = [File(n, n, project=Project(n, 1, package, {})) for n, package in packages.items()]
    sent = Submission(files, [])
    return Grade(projects.mark_projects(sent, milestones, "", Settings(sandboxed=False)), sent)


def test_own_work_counts_before_a_base_beside_it(monkeypatch):
    def checked(project, features, *_):
        return projects.not_run(features, "passed" if project.name == "base" else "blank", "")

    monkeypatch.setattr(projects, "checked", checked)
    own = changed(1, "lines.py", "raise NotImplementedError", "return 0")
    found = marked([1, 2], base=base_files(3), own=own)
    assert {(m.exercise[:2], m.file) for m in found.marks} == {("M1", "own"), ("M2", "base")}
    assert needs_a_look(found).endswith("a base: P2.")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"myrenderer/a.py": b""}, "run: myrenderer has no __main__.py"),
        ({"myrenderer/a": b"", "myrenderer/a/b.py": b""}, "no file can be called"),
    ],
)
def test_a_project_that_cannot_run_is_explained(files, words):
    found = marked([1], mine=files)
    assert {mark.status for mark in found.marks} == {"unreadable"} and words in needs_a_look(found)


def test_progress_shows_the_milestones(tmp_path, capsys):
    save(tmp_path, chapter())
    write(tmp_path / "my-renderer", base_files(1))
    assert main(["progress", str(tmp_path)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert f"P1 Wireframe {'.' * len(M1)} 0 of {len(M1)} P2" in said and "not started" in said
    write(tmp_path / "my-renderer", before_all("1 / 0"))
    assert main(["progress", str(tmp_path / "my-renderer")]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert said.count("ZeroDivisionError") == 1 and f"Next: {M1[0]}" in said
