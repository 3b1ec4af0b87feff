"""The map of the pipeline and the worked example in docs/architecture.md are true of the code."""

import re
from importlib import import_module
from pathlib import Path

import rasterlib as rl
from rasterlib import pipeline
from rasterlib.pipeline import runtime

PACKAGE = Path(rl.__file__).parent
PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")


def test_each_stage_in_the_map_has_its_function_and_its_contract():
    stages = re.findall(r"(?m)^    \S.*?  (\w+)\.py +(?:(\w+)|\()", pipeline.__doc__)
    assert len(stages) == 12
    for file, function in stages:
        module = import_module(f"rasterlib.pipeline.{file}")
        assert not function or getattr(module, function).__module__ == module.__name__
        parts = re.findall(r"(?m)^(Takes|Gives|Guarantees)  ", module.__doc__)
        assert parts == ["Takes", "Gives", "Guarantees"], file


def test_the_runtime_lists_its_files():
    files = {path.name for path in (PACKAGE / "pipeline/runtime").glob("[a-z]*.py")}
    assert set(re.findall(r"\w+\.py", runtime.__doc__)) == files


def test_the_page_has_the_numbers_of_its_triangle():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    mesh, fb = names["mesh"], names["fb"]
    triangles = rl.to_screen(mesh.position, mesh.faces, fb.width, fb.height)
    (f,) = rl.rasterize(triangles)
    (i,) = ((f.x == 3) & (f.y == 4)).nonzero()[0]
    (span,) = (span for span in f.spans.tolist() if span[1] == 4)
    on_screen, weights = (
        weigh(f)[i].astype(float).round(6).tolist()
        for weigh in (rl.screen_weights, rl.perspective_weights)
    )
    corners, pixel = triangles.xy.tolist(), fb.image()[4, 3].tolist()
    numbers = corners, rl.signed_area(*corners), len(f), span, fb.depth[4, 3], weights, pixel
    numbers += triangles.depth.tolist(), on_screen
    assert [number for number in numbers if f"`{number}`" not in PAGE] == []
