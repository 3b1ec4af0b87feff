"""From a slider to a new 512² picture in real JupyterLab, beside matplotlib in `interact`.

Both show the same ready-made pictures, so no rendering is counted. It needs Chromium.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

import nbformat

from benchmarks.timing import machine
from drivers.chromium import launched
from drivers.jupyterlab import browser_lab, notebook_address, run_through

MOVES = 30
CELLS = [
    f"""
import ipywidgets, matplotlib.pyplot as plt, rasterlib as rl
from rasterlib.course import Camera, explore, scenes
teapot, glaze = scenes.teapot(), rl.Texture(scenes.porcelain())
pictures = [
    scenes.picture(teapot, Camera(i / 10, distance=4).matrix(1), 512, 512, glaze).image()
    for i in range({MOVES + 1})
]
explore(lambda i=0: pictures[i], "A teapot.", i=(0, {MOVES}))
""",
    f"""
@ipywidgets.interact(i=(0, {MOVES}))
def with_matplotlib(i=0):
    plt.figure(figsize=(5.12, 5.12), dpi=100).add_axes((0, 0, 1, 1)).imshow(pictures[i])
    plt.axis("off")
    plt.show()
""",
]
# The clock runs in the page, from the key's event until the new picture is decoded and in place.
WATCH = """cell => {
    const source = () => cell.querySelector(".jp-OutputArea img")?.src;
    const before = source();
    window.taken = new Promise(resolve => cell.addEventListener("keydown", event => {
        const observer = new MutationObserver(async () => {
            if (!source() || source() === before) return;
            observer.disconnect();
            await cell.querySelector(".jp-OutputArea img").decode();
            resolve(performance.now() - event.timeStamp);
        });
        observer.observe(cell, {childList: true, subtree: true, attributes: true});
    }, {once: true, capture: true}));
}"""


def one_move(cell):
    handle = cell.locator(".noUi-handle")
    cell.locator(".jp-OutputArea img").wait_for()
    handle.focus()
    cell.page.wait_for_timeout(300)
    cell.evaluate(WATCH)
    handle.press("ArrowRight")
    return cell.page.evaluate("window.taken")


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        launched(shutil.which("chromium")) as browser,
        browser_lab(Path(home)) as lab,
    ):
        address = notebook_address(lab, "race.ipynb")
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(home, "my-course/race.ipynb"))
        with run_through(browser, address, "race.ipynb") as page:
            cells = page.locator(".jp-Notebook:visible .jp-Cell").all()[:2]
            times = [[one_move(cell) for cell in cells] for _ in range(MOVES)]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    print(f"{machine()}\n\n| explore, ms | matplotlib in interact, ms | Ratio |\n|---|---|---|")
    print(f"| {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
