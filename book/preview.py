"""Run a chapter and photograph it: python -m book.preview notebooks/07_triangles.ipynb FOLDER

FOLDER gets page-NN.png, the outputs in order (with --text, the prose and code too), and
mistakes-NN.png, what each known wrong answer would be shown. It needs Chromium.
"""

import argparse
import os
import shutil
import time
from html import escape
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from rasterlib.course.exercises import chapter_exercises
from rasterlib.course.exercises.judge import rehearse
from rasterlib.course.exercises.report import report

STYLE = """<meta charset="utf-8"><style>
body { font: 15px/1.5 system-ui, sans-serif; margin: 0; color: #222 }
section { padding: 6px 10px; border-top: 1px solid #ccd; break-inside: avoid }
main { width: 1720px; height: 1500px; columns: 2; column-gap: 0; column-fill: auto }
pre { font-size: 12px; white-space: pre-wrap; margin: 0 } small { color: #889 }
</style>"""

# Each figure is shown at its start and with its controls moved, which also sweeps them.
SHOW_BOTH = """
import rasterlib.course.interactive.widgets as _widgets
def _both(self, **_):
    start = self.frame_view.frame
    dials = [self.dial(control) for control in self.controls.values()]
    for owner, trait, values in dials:
        others = [value for value in values if value != getattr(owner, trait)]
        self.move(owner, trait, others[len(others) // 2])
    moved = {name: control.value for name, control in self.controls.items()}
    median = sorted(self.seconds)[len(self.seconds) // 2]
    note = f"<small>{median * 1000:.0f} ms a frame; moved to {moved}</small>"
    return {"text/html": start + _widgets.captioned(self.caption) + note + self.frame_view.frame}
_widgets.Explorer._repr_mimebundle_ = _both
_widgets.Snapshot.show = lambda *_: None
"""


def output_markup(output):
    data = output.get("data", {})
    if "text/html" in data:
        return data["text/html"]
    if "image/png" in data:
        return f'<img src="data:image/png;base64,{data["image/png"]}">'
    words = output.get("text") or data.get("text/latex") or data.get("text/plain", "")
    return f"<pre>{escape(words)}</pre>"


def sections(path, with_text):
    notebook = nbformat.read(path, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SHOW_BOTH))
    os.environ["RASTERLIB_FIGURES"] = "sweep"
    NotebookClient(notebook, timeout=600).execute()
    for number, cell in enumerate(notebook.cells[1:]):
        if with_text:
            prose = cell.cell_type == "markdown"
            yield (
                MarkdownIt().enable("table").render(cell.source)
                if prose
                else f"<pre>{escape(cell.source)}</pre>"
            )
        for output in cell.get("outputs", []):
            yield f"<small>cell {number}</small>{output_markup(output)}"


def photograph(browser, parts, stem):
    page = browser.new_page(viewport={"width": 1720, "height": 1500})
    page.set_content(f"{STYLE}<main>{''.join(f'<section>{p}</section>' for p in parts)}</main>")
    for i in range(-(-page.evaluate("document.documentElement.scrollWidth") // 1720)):
        page.evaluate(f"document.querySelector('main').style.marginLeft = '{-1720 * i}px'")
        page.screenshot(path=f"{stem}-{i + 1:02}.png")
        print(f"{stem}-{i + 1:02}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--text", action="store_true")
    args = parser.parse_args()
    start = time.perf_counter()
    parts = list(sections(args.notebook, args.text))
    print(f"ran in {time.perf_counter() - start:.1f} s")
    exercises = chapter_exercises(args.notebook.name[:2])
    reports = [report(e, rehearse(e, m)).markup for e in exercises for m in e.mistakes]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        photograph(browser, parts, args.folder / "page")
        photograph(browser, reports, args.folder / "mistakes")


if __name__ == "__main__":
    main()
