"""The guards, tried only on files and a loopback server made here, and with harmless amounts."""

import json
import os
import shutil
import socket
import subprocess
import sys
import textwrap
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from rasterlib.cli import main
from rasterlib.course.answers.notebooks import Draft, Notebook
from rasterlib.course.exercises import find
from rasterlib.course.exercises.attempt import Outcome, Stopped, outcomes
from rasterlib.course.exercises.judge import rehearse
from rasterlib.course.source import PACKAGE, chapter_paths, project_folder
from rasterlib.grading import batch
from rasterlib.grading.marks import Grade, needs_a_look
from rasterlib.grading.sandbox.bubblewrap import covered, require_hidden, visible
from rasterlib.grading.sandbox.limits import Limits, limited
from rasterlib.grading.sandbox.replies import read_reply, write_outcomes
from rasterlib.grading.sandbox.runner import Runner, Settings
from rasterlib.grading.submissions.intake import Submission
from tests.grading.classroom import TIES, chapter, rows, save


@pytest.fixture(scope="module")
def runner(bubblewrap):
    with Runner(Settings(Limits(seconds=5, megabytes=1024))) as runner:
        yield runner


def result(runner, code):
    """What `code` leaves in `said` inside the runner, or the error that it raises."""
    body = textwrap.indent(f"import os\n{code}", "    ")
    cell = (
        f"said = 'done'\ntry:\n{body}\nexcept Exception as e:\n    said = repr(e)\nf = lambda *a:"
        " said"
    )
    return runner.run(find("07.2"), 0, Draft([cell], 0, "f", 0))[0].value


def test_there_is_no_network(runner):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket\nsocket.create_connection({server.getsockname()}, 2).close()"
        assert "ConnectionRefusedError" in result(runner, code)
        with Runner(Settings(sandboxed=False)) as unguarded:
            assert result(unguarded, code) == "done"


def test_other_files_cannot_be_read_or_written(runner, tmp_path):
    (tmp_path / "grades.csv").write_text("secret")
    for path in tmp_path / "grades.csv", chapter_paths()["07"], project_folder() / "README.md":
        assert "FileNotFoundError" in result(runner, f"open({str(path)!r})")
    assert "Error" in result(runner, f"open({str(tmp_path / 'grades.csv')!r}, 'w')")
    assert (tmp_path / "grades.csv").read_text() == "secret"
    places = ["/", "/dev", "/dev/shm", "/kernels", *map(str, visible())]
    assert result(runner, f"said = str([p for p in {places} if os.access(p, os.W_OK)])") == "[]"


def test_the_environment_and_another_students_scratch_are_hidden(runner, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_WORD", "secret")
    assert result(runner, "open(os.environ['HOME'] + '/note', 'w')") == "done"
    with Runner(Settings()) as other:
        seen = result(other, "said = str([os.environ, os.listdir(os.environ['HOME'])])")
    assert "GRADEBOOK_WORD" not in seen and "'note'" not in seen


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("np.empty(1 << 30, np.uint8)", "MemoryError"),
        ("os.fork() or os._exit(0)", "PermissionError"),
        ("import subprocess, sys\nsubprocess.run([sys.executable, '-V'])", "PermissionError"),
        ("with open('big', 'wb') as file: file.write(bytes(17 << 20))", "too large"),
        (
            "for n in range(9):\n    with open(str(n), 'wb') as file: file.write(bytes(8 << 20))",
            "No space",
        ),
        ("with open('small', 'wb') as file: file.write(bytes(8 << 20))", "done"),
        ("print('x' * (20 << 20))", "done"),
        ("import threading\nt = threading.Thread(target=int)\nt.start()\nt.join()", "done"),
    ],
)
def test_limits(runner, code, words):
    assert words in result(runner, code)


def test_results_have_a_size_limit(runner):
    with pytest.raises(Stopped, match="over 16 MB"):
        result(runner, "said = 'x' * (2 << 20)")


def test_an_answer_that_only_waits_is_stopped(monkeypatch, posix):
    monkeypatch.setattr(Limits, "patience", 1)
    with pytest.raises(Stopped, match="timeout"):
        limited(lambda: time.sleep(20), Limits())


def test_a_worker_that_dies_is_replaced(runner):
    result(runner, "pass")
    runner.student.process.kill()
    runner.student.process.wait()
    time.sleep(0.5)
    with pytest.raises(Stopped, match="ended Python"):
        result(runner, "pass")
    assert result(runner, "pass") == "done"


def test_kernels_come_from_the_cache_outside(bubblewrap):
    import rasterlib as rl
    from rasterlib.pipeline import rasterization

    call = "rl.coverage([(0, 0), (4, 0), (0, 4)], 4, 4)"
    eval(call, {"rl": rl})
    count = f"""{call}
from {rasterization.__name__} import __dict__ as names
stats = [k.stats for k in names.values() if hasattr(k, 'py_func')]
said = str([sum(len(s.cache_hits) for s in stats) > 0, sum(len(s.cache_misses) for s in stats)])"""
    with Runner(Settings()) as fresh:
        assert result(fresh, count) == "[True, 0]"


def test_the_package_may_live_anywhere_even_beside_the_submissions(tmp_path, bubblewrap):
    home = tmp_path / "a place"
    shutil.copytree(PACKAGE, home / "rasterlib", ignore=shutil.ignore_patterns("_notebooks"))
    shutil.copytree(chapter_paths()["07"].parent, home / "rasterlib" / "_notebooks")
    shutil.copytree(project_folder(), home / "rasterlib" / "_project")
    looks = f"""import os
assert rl.__file__.startswith({str(home)!r}) and os.listdir({str(home)!r}) == ['rasterlib']
assert not os.listdir({str(home / "rasterlib" / "_notebooks")!r})
assert not os.listdir({str(home / "rasterlib" / "_project")!r})"""
    answer = TIES.replace("\n", "\n" + textwrap.indent(looks, "    ") + "\n", 1)
    save(home / "in" / "a", chapter({"07.2": answer}))
    script = """import sys
from rasterlib.grading import batch
batch.rehearse = lambda *a: None  # a copy would compile every kernel again
from rasterlib.cli import main
sys.exit(main(['grade', 'in', '-o', 'out']))"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kernels")}
    subprocess.run([sys.executable, "-c", script], cwd=home, env=environment, check=True)
    assert rows(home / "out" / "grades.csv")[1]["status"] == "passed"


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1"])
def test_with_no_sandbox_it_refuses_unless_told(tmp_path, monkeypatch, capsys, bwrap, linux):
    save(tmp_path / "in" / "a", chapter({"07.2": TIES}))
    if bwrap:
        (tmp_path / "bwrap").write_text(bwrap)
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    command = ["grade", str(tmp_path / "in"), "-o", str(tmp_path / "out")]
    assert main(command) == 1
    said = capsys.readouterr().err
    assert "--no-sandbox" in said and ("no namespaces" if bwrap else "not installed") in said
    assert not (tmp_path / "out").exists()
    if bwrap:
        assert main([*command, "--no-sandbox"]) == 0
        assert rows(tmp_path / "out" / "grades.csv")[1]["status"] == "passed"


def test_grades_cannot_go_where_answers_can_read():
    with pytest.raises(ValueError, match="answers can read"):
        require_hidden(PACKAGE / "grades")


def test_results_cross_unchanged():
    value = {
        "a": [np.array([[np.nan, -np.inf, 0.1]]).T, None, "é", np.empty((0, 2)), np.array(1.0)]
    }
    (back,) = read_reply(write_outcomes([Outcome("value", value)]), 1)
    assert repr(back.value) == repr(value)


@pytest.mark.parametrize(
    "reply",
    [
        None, 3, [], {"status": "passed", "reason": ""}, {"outcomes": []},
        {"outcomes": [["passed", None]]}, {"outcomes": [["error", None]]},
        {"outcomes": [["value", 1]]}, {"outcomes": [["value", {"items": 1}]]},
        {"outcomes": [["value", {"shape": [0, 10**15], "data": ""}]]},
        {"outcomes": [["value", {"shape": [2], "data": ""}]]},
        {"outcomes": [["value", json.loads("[" * 40 + "]" * 40)]]},
    ],
)  # fmt: skip
def test_any_other_reply_is_an_error(reply):
    with pytest.raises(Stopped, match="could not be read"):
        read_reply(json.dumps(reply).encode(), 1)


def test_a_picture_that_cannot_be_drawn_costs_only_the_picture(linux):
    exercise = replace(find("07.2"), view=lambda *args: np.empty(1 << 40))
    mark = batch.explained(exercise, rehearse(exercise, exercise.mistakes[0]))
    assert mark.points > 0 and "cases pass" in mark.markup and "<img" not in mark.markup


def test_a_fault_in_the_grader_costs_one_answer_and_is_pointed_out(monkeypatch):
    monkeypatch.setattr(batch, "mark", lambda *args: 1 / 0)
    mark = batch.mark_answer(find("07.2"), [], Runner(Settings()), "seed")
    assert mark.status == "error" and "ZeroDivisionError" in needs_a_look(
        Grade([mark], Submission([], []))
    )


def test_a_case_out_of_time_is_pointed_out_though_others_earn_points():
    exercise = find("07.2")

    def run(exercise, seed, draft):
        right = outcomes(exercise, exercise.reference, exercise.cases_for(seed))
        return [Outcome("timeout", "was stopped"), *right[1:]]

    notebook = Notebook("a.ipynb", ("07",), (TIES,), ("",))
    mark = batch.mark_answer(exercise, [notebook], SimpleNamespace(run=run), "seed")
    assert mark.status == "partial"
    assert needs_a_look(Grade([mark], Submission([], []))) == "Out of time: 07.2."


def test_solutions_are_covered_by_every_path_that_leads_to_them(tmp_path, monkeypatch, posix):
    package = tmp_path / "lib/site-packages/rasterlib"
    for name in "_notebooks", "_project":
        (package / name).mkdir(parents=True)
    (tmp_path / "lib64").symlink_to("lib")  # as in a virtual environment
    monkeypatch.syspath_prepend(package.parent)
    shown = [tmp_path / "lib", tmp_path / "lib64"]
    packages = {folder / "site-packages/rasterlib" for folder in shown}
    assert set(covered(shown, with_package=False)) == packages
    solutions = {package / name for package in packages for name in ("_notebooks", "_project")}
    assert set(covered(shown, with_package=True)) == solutions
