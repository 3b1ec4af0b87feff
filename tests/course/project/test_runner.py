"""Whatever the learner's program does, the check ends and says what happened."""

import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

import rasterlib
from rasterlib.course.project import (
    Limits,
    ProjectError,
    Sandbox,
    check_project,
    checks,
    draw_with_program,
    runner,
)
from rasterlib.course.project.runner import Program
from tests.conftest import program as find_program

LIBRARY = Path(rasterlib.__file__).parent
SAVE = "from PIL import Image\nImage.new('RGB', (8, 6), 'red').save(sys.argv[-1])\n"


def project(folder, source):
    (folder / "myrenderer").mkdir(exist_ok=True)
    (folder / "myrenderer/__main__.py").write_text(f"import os, sys\n{source}\n")
    return folder


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Run a program of a few lines. One launcher serves all of them, to save time."""
    with Program(project(tmp_path_factory.mktemp("project"), "")) as program:
        count = 0

        def run(source, **limits):
            nonlocal count
            count += 1  # a module of its own, since bytecode is kept from run to run
            program.files["myrenderer/__main__.py"] = f"import myrenderer.m{count:03}".encode()
            program.files["myrenderer/__main__.py"] += b" " * count
            program.files[f"myrenderer/m{count:03}.py"] = f"import os, sys\n{source}\n".encode()
            return program.run({"scene.json": b"{}"}, ["scene.json"], Limits(**limits), (8, 6))

        yield run


def test_a_crash_shows_the_learners_own_traceback(run):
    result = run("print('so far')\ndef f():\n    return [][0]\nf()")
    assert result.status == "error"
    assert "`f` (myrenderer" in result.message and "IndexError" in result.message
    assert result.output.startswith("so far\nTraceback") and "return [][0]" in result.output
    assert "runpy" not in result.output and "<string>" not in result.output


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        (SAVE, "passed", ""),
        (SAVE + "sys.exit(0)", "passed", ""),
        (f"import atexit\natexit.register(exec, {SAVE!r}, dict(sys=sys))", "passed", ""),
        ("def look_at():\n    raise NotImplementedError\nlook_at()", "unwritten", "`look_at`"),
        ("def f(:", "error", "SyntaxError"),
        ("input()", "error", "EOFError"),
        (SAVE + "sys.exit(4)", "error", "exit code 4"),
        ("while True: print('x' * 100000)", "error", "printed over 8 MB"),
        ("", "failed", "without writing a picture"),
        ("os.mkdir('out.png')", "failed", "a link or a folder"),
        ("open('out.png', 'w').write('hello')", "failed", "not a complete PNG"),
        (SAVE + "os.truncate('out.png', 45)", "failed", "not a complete PNG"),
        ("open('out.png', 'w').truncate((32 << 20) + 1)", "failed", "over 32 MB"),
        (SAVE.replace("8, 6", "6, 8"), "failed", "swapped"),
        (SAVE.replace("'RGB', (8, 6)", "'1', (9000, 900)"), "failed", "9000 × 900"),
    ],
)  # fmt: skip
def test_each_ending_has_plain_words(run, source, status, words):
    result = run(source)
    assert result.status == status and words in result.message
    assert len(result.output) < 10000


def test_a_link_is_not_followed(run, posix):
    result = run(SAVE + "os.rename('out.png', 'real.png')\nos.symlink('real.png', 'out.png')")
    assert result.picture is None and "link" in result.message


@pytest.mark.parametrize(
    "route",
    [
        "import rasterlib",
        "from rasterlib.geometry import camera",
        "import importlib; importlib.import_module('raster' + 'lib')",
        f"sys.path.insert(0, {str(LIBRARY)!r}); import saving",
        f"exec(open({str(LIBRARY / 'saving.py')!r}).read(), {{}})",
        "import subprocess; subprocess.run([sys.executable, '-c', 'import rasterlib'])",
    ],
)  # fmt: skip
def test_rasterlib_is_forbidden_by_any_route(run, route):
    result = run(f"try:\n    {route}\nexcept BaseException:\n    pass\n{SAVE}")
    assert (result.status, result.picture) == ("forbidden", None)


def test_a_hang_is_stopped_and_shown(run):
    result = run("def spin():\n    while True: pass\nspin()", seconds=0.2)
    assert result.status == "timeout" and "in spin" in result.output
    assert run(SAVE).status == "passed"


def test_runaway_memory_is_stopped(run, linux):
    result = run("import numpy as np\nnp.ones(10**5) + np.ones((10**5, 1))")
    assert result.status == "error" and "2,048 MB" in result.message


def test_nothing_is_left_running(run, linux):
    source = "import subprocess\nprint(subprocess.Popen(['sleep', '60']).pid)\n" + SAVE
    try:
        left = psutil.Process(int(run(source).output))
        while left.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            pass  # it has been killed, and needs its turn on the processor to end
        assert left.status() != psutil.STATUS_SLEEPING
    except psutil.NoSuchProcess:
        pass


def test_a_program_that_always_hangs_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "SHORTEST_LIMIT", 0.05)
    report = check_project(project(tmp_path, "while True: pass"), 1, limits=Limits(seconds=0.3))
    assert [result.status for result in report.results] == ["timeout"] * 3 + ["skipped"] * 10


def test_the_learners_words_stay_text_and_their_files_stay_as_they_are(tmp_path):
    source = "open(__file__, 'w').close()\nprint('\\x1b[2J')\nraise ValueError('<script>')"
    main = project(tmp_path, source) / "myrenderer/__main__.py"
    before = main.read_bytes()
    report = check_project(tmp_path, "M1.viewport M1.lines")
    assert "<script>" not in report.html() and "&lt;script&gt;" in report.html()
    assert "\x1b" not in report.text()
    assert [result.status for result in report.results] == ["error", "error"]
    assert main.read_bytes() == before and len(list(tmp_path.rglob("*"))) == 2


def test_it_is_the_same_without_fork(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "FORK", False)
    source = "print(__name__, sys.argv[1:])\nif '--hang' in sys.argv:\n    while True: pass\n"
    with Program(project(tmp_path, source + SAVE)) as program:
        drawn = program.run({"a.json": b""}, ["a.json"], Limits())
        hung = program.run({"a.json": b""}, ["a.json", "--hang"], Limits(seconds=0.1))
    assert np.array_equal(drawn.picture[0, 0], (255, 0, 0))
    assert drawn.output == "__main__ ['input/a.json', '-o', 'out.png']"
    assert hung.status == "timeout"


def test_a_missing_or_misplaced_package_is_named(tmp_path):
    def complaint(folder):
        with pytest.raises(ProjectError) as error:
            check_project(folder)
        return str(error.value)

    assert "there is no folder" in complaint(tmp_path / "nowhere")
    assert "has no myrenderer/" in complaint(tmp_path)
    (tmp_path / "inner").mkdir()
    project(tmp_path / "inner", "")
    assert f"but {tmp_path / 'inner'} has" in complaint(tmp_path)
    assert "the package itself" in complaint(tmp_path / "inner/myrenderer")
    (tmp_path / "inner/myrenderer/data").write_bytes(bytes(9 << 20))
    assert "too large" in complaint(tmp_path / "inner")


def test_a_run_gets_the_files_that_its_scene_names_and_none_from_outside(tmp_path, posix):
    folder = tmp_path / "project"
    for name in "scenes", "models":
        (folder / name).mkdir(parents=True)
    project(folder, "import glob\nprint(*sorted(glob.glob('input/**/*.*', recursive=True)))")
    files = {"a.obj": "mtllib a.mtl", "a.mtl": "map_Kd my file.png", "my file.png": "", "b.obj": ""}
    for name, text in files.items():
        (folder / "models" / name).write_text(text)
    scene = folder / "scenes/a.json"
    scene.write_text(json.dumps({"objects": [{"mesh": "../models/a.obj"}]}))
    seen = draw_with_program(folder, scene).output.replace("input/", "")
    assert seen == "models/a.mtl models/a.obj models/my file.png scenes/a.json"

    (tmp_path / "private.obj").write_text("")
    scene.write_text(json.dumps({"objects": [{"mesh": "../../private.obj"}]}))
    with pytest.raises(ProjectError, match="outside the project"):
        draw_with_program(folder, scene)
    (folder / "myrenderer/link.py").symlink_to(tmp_path / "private.obj")
    with pytest.raises(ProjectError, match="outside the project"):
        check_project(folder)


def test_a_sandbox_needs_neither_the_project_nor_rasterlib(tmp_path, linux):
    hidden = [tmp_path, LIBRARY]
    command = [find_program("bwrap"), "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/"]
    command += ["--dev", "/dev", "--tmpfs", "/dev/shm", "--setenv", "TMPDIR", "/dev/shm"]
    command += [word for path in hidden for word in ("--tmpfs", str(path))]
    sandbox = Sandbox(lambda arguments: [*command, sys.executable, *arguments], "print('first')")
    shutil.copytree(Path(__file__).parents[3] / "project/myrenderer", tmp_path / "myrenderer")
    (result,) = check_project(tmp_path, "M2.depth", sandbox=sandbox).results
    assert result.passed and result.output == "first"

    broken = Sandbox(lambda arguments: [sys.executable, "-c", "raise SystemExit('no room')"])
    with pytest.raises(OSError, match="did not start: no room"):
        check_project(tmp_path, 1, sandbox=broken)
    assert os.listdir(tmp_path) == ["myrenderer"]
