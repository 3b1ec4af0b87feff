"""How long each chapter runs, each interactive frame takes kernel side, and each check.

Give chapter numbers to run only those.
"""

import json
import os
import statistics
import sys
import tempfile
import time

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import machine
from rasterlib.course.source import chapter_paths

BEFORE = """
import rasterlib.course.interactive.widgets as _widgets
_figures = []
_widgets.Explorer._repr_mimebundle_ = lambda self, **_: _figures.append(self) or {"text/plain": ""}
"""
AFTER = """
import json as _json, time as _time
from rasterlib.course.exercises import chapter_exercises as _exercises
from rasterlib.course.exercises.tutor import assess as _assess
_checks = [0]
for _exercise in _exercises({chapter!r}):
    for _mistake in _exercise.mistakes[:1]:
        _start = _time.perf_counter()
        _assess(_exercise, _mistake.answer)
        _checks.append(_time.perf_counter() - _start)
for _figure in _figures:
    _figure.sweep()
print(_json.dumps([max(_checks), [(f.caption, f.seconds) for f in _figures]]))
"""


def measure(chapter):
    """The seconds for the whole chapter and its slowest check, and each figure's frame times."""
    notebook = nbformat.read(chapter_paths()[chapter], 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(BEFORE))
    notebook.cells.append(nbformat.v4.new_code_cell(AFTER.format(chapter=chapter)))
    client = NotebookClient(notebook, timeout=600, extra_arguments=["--log-level=ERROR"])
    marks, start = [], time.perf_counter()
    client.on_cell_start = lambda **_: marks.append(time.perf_counter())
    with tempfile.TemporaryDirectory() as folder:
        client.execute(cwd=folder, env=os.environ | {"RASTERLIB_FIGURES": ""})
    return marks[-1] - start, *json.loads(notebook.cells[-1].outputs[-1].text)


def main(chapters):
    print(f"{machine()}\n")
    print("| Chapter | Run, s | Slowest check, s | Each figure's median frame (slowest), ms |")
    print("|---|---|---|---|")
    medians = []
    for chapter in chapters or chapter_paths():
        seconds, check, figures = measure(chapter)
        frames = [(1000 * statistics.median(s), 1000 * max(s)) for _, s in figures]
        medians += [median for median, _ in frames]
        words = ", ".join(f"{median:.0f} ({slowest:.0f})" for median, slowest in frames)
        print(f"| {chapter} | {seconds:.1f} | {check:.2f} | {words} |", flush=True)
    over = sum(median > 50 for median in medians)
    print(
        f"\n{len(medians)} figures; median {statistics.median(medians):.0f} ms; {over} over 50 ms"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
