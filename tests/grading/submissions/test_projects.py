"""Finding projects, and whose each is. Nothing here runs a student's code."""

import json
import shutil

import pytest

from rasterlib.course.source import notebook_paths
from rasterlib.grading.submissions.intake import read_submissions
from rasterlib.grading.submissions.roster import read_roster
from tests.grading.classroom import lay_out, tiny, zipped

PACKAGE = "myrenderer/__main__.py", "myrenderer/scene.py"
AROUND = "README.md", "scenes/a.json", "tests/test_a.py", "art/b.png", ".git/HEAD", ".venv/x.ipynb"
N = "07_triangles.ipynb"


def project(prefix="", files=PACKAGE + AROUND):
    return {prefix + name: b"" for name in files}


def read(tmp_path, files, **options):
    return read_submissions(zipped(files, tmp_path / "in.zip"), tmp_path / "out", **options)


def found(intake):
    """Each student's number of projects and of notebooks."""
    return {s.name: (len(w.projects), len(w.notebooks)) for s, w in intake.submissions.items()}


def only_project(intake):
    ((project,),) = (sent.projects for sent in intake.submissions.values())
    return project


@pytest.mark.parametrize("wrapper", ["", "spring/", "project1/", "my-renderer/", "cs/P1/"])
@pytest.mark.parametrize(
    ("ada", "bob"),
    [
        ("ada/", "bob/"),
        ("ada/my-renderer/", "bob/my-renderer/"),
        ("ada/myrenderer/", "bob/my-course/my-renderer/"),
        ("ada/repo-main/", "bob/softgpu-master/"),
        ("ada/tiny-main/", "bob/softgpu-main/"),
        ("ada/my-renderer-2/", "bob/my-renderer-3/"),
        ("ada/graphics/", "bob/"),
    ],
)
def test_layouts_as_folders_and_as_zips(tmp_path, wrapper, ada, bob):
    folder = lay_out(tmp_path / "in", project(wrapper + ada) | project(wrapper + bob))
    for source in folder, tmp_path / shutil.make_archive(folder, "zip", folder):
        intake = read_submissions(source, tmp_path / "out")
        assert found(intake) == {"ada": (1, 0), "bob": (1, 0)}
        for sent in intake.submissions.values():
            assert (len(sent.files), sent.projects[0].file_count, sent.doubts) == (1, 6, [])
            assert set(sent.projects[0].package) == set(PACKAGE)
        assert {file.path.rpartition("/")[2] for file in intake.unowned} == {".git", ".venv"}


@pytest.mark.parametrize(
    "name",
    ["ada.zip", "ada/myrenderer.zip", "ada_41_900_x.zip", "Ada L_7_assignsubmission_file/x.zip"],
)
@pytest.mark.parametrize(
    "files", [project(), project("repo-main/"), project("", ["__main__.py", "scene.py"])]
)
def test_a_students_own_zip(tmp_path, name, files):
    intake = read(tmp_path, {name: zipped(files)})
    assert [student.name[:3].lower() for student in intake.submissions] == ["ada"]
    assert set(only_project(intake).package) >= set(PACKAGE)


def test_downloads_of_a_whole_class_are_students(tmp_path):
    files = project("spring/gpu-ada-main/") | project("spring/gpu-bob-main/")
    assert list(found(read(tmp_path, files))) == ["gpu-ada-main", "gpu-bob-main"]
    (tmp_path / "roster.csv").write_text("login\nada\nbob")
    files = project("ada-renderer-main/") | project("bob-main/")
    assert list(found(read(tmp_path, files, roster=read_roster(tmp_path / "roster.csv")))) == [
        "ada", "bob",
    ]  # fmt: skip


@pytest.mark.parametrize("prefix", ["", "my-renderer/", "myrenderer/", "repo-main/"])
@pytest.mark.parametrize("depth", [None, 1])
def test_a_projects_own_folders_are_never_students(tmp_path, prefix, depth):
    files = project(prefix, [*PACKAGE, "scenes/a.json", "tests/a.py", "models/a.obj", ".git/HEAD"])
    assert not read(tmp_path, files, depth=depth).submissions
    intake = read(tmp_path, files | project("ada/") | {"bob/a.pdf": b""}, depth=depth)
    assert found(intake) == {"ada": (1, 0), "bob": (0, 1)}
    assert f"{prefix}myrenderer" in [file.path for file in intake.unowned]


def test_a_whole_course_folder_counts_once_and_is_listed_briefly(tmp_path):
    files = project("my-renderer/") | {N: tiny(), "P1_wireframe.ipynb": tiny("P1")}
    files |= {f"notebook-backups/2027/{N}": tiny(), "my-renderer/tests/try.ipynb": tiny("06")}
    files |= project("venv/lib/site-packages/rasterlib/_project/") | {"venv/pyvenv.cfg": b""}
    files |= {
        f"{folder}/{n}.png": b"" for n in range(300) for folder in ("my-renderer/art", "data")
    }
    intake = read(tmp_path, {"ada.zip": zipped(files)})
    (sent,) = intake.submissions.values()
    assert sorted(n.chapters for n in sent.notebooks) == [("06",), ("07",), ("P1",)]
    assert len(sent.files) == 4 and only_project(intake).file_count == 306 and not sent.doubts
    skipped = {file.path.rpartition("/")[2] for file in intake.unowned}
    assert skipped == {".git", ".venv", "venv", "notebook-backups", "data"}


@pytest.mark.parametrize("students", [["ada"], ["ada", "bob"]])
def test_no_notebook_of_the_course_is_taken_for_a_person(tmp_path, students):
    names = [f"{path.stem}{copy}.ipynb" for path in notebook_paths() for copy in ("", " (1)")]
    files = {f"{s}/{name}": tiny(name.partition("_")[0]) for s in students for name in names}
    intake = read(tmp_path, files)
    assert found(intake) == dict.fromkeys(students, (0, len(names)))
    for sent in intake.submissions.values():
        assert not sent.doubts and all(notebook.chapters for notebook in sent.notebooks)


def test_only_the_files_that_the_own_scene_names_are_read(tmp_path):
    def scene(mesh):
        return {"ada/scenes/my_scene.json": json.dumps({"objects": [{"mesh": mesh}]})}

    files = project("ada/") | {"ada/art/a.obj": b"v", "bob/a.obj": b"v"}
    own = read(tmp_path, files | scene("../art/a.obj"))
    assert set(next(iter(own.submissions.values())).projects[0].scene) == {
        "scenes/my_scene.json", "art/a.obj",
    }  # fmt: skip
    (ada, _) = read(tmp_path, files | scene("../../bob/a.obj")).submissions.values()
    assert "not in the project" in ada.projects[0].scene_trouble and not ada.projects[0].trouble


@pytest.mark.parametrize(
    ("extra", "words"),
    [({"big": bytes(9 << 20)}, "over 8 MB"), (dict.fromkeys(range(1001), b""), "limit is 1,000")],
)
def test_a_package_over_a_limit_is_not_read(tmp_path, extra, words):
    files = project("ada/") | {f"ada/myrenderer/{name}": data for name, data in extra.items()}
    assert words in only_project(read(tmp_path, files)).trouble


def test_a_link_to_a_friends_code_is_not_followed(tmp_path, posix):
    lay_out(tmp_path, project("ada/") | project("bob/"))
    (tmp_path / "bob/myrenderer/lines.py").symlink_to(tmp_path / "ada/myrenderer/scene.py")
    ada, bob = read_submissions(tmp_path, tmp_path / "out").submissions.values()
    assert not ada.projects[0].trouble and "own folder" in bob.projects[0].trouble
