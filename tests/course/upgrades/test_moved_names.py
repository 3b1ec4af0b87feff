"""Stored code finds what it imports, wherever that has moved."""

import ast
import json
import pkgutil

import pytest

from rasterlib.course.source import notebook_paths
from rasterlib.course.upgrades import moved_names
from rasterlib.course.upgrades.moved_names import MOVED, REMOVED, with_current_imports
from tests.course.upgrades.first_release import files, released


def released_imports():
    notebooks = [released(*name.split("/")[::-1]) for name in files() if name.endswith(".ipynb")]
    code = {c.source for notebook in notebooks for c in notebook.cells if c.cell_type == "code"}
    for source in code:
        for node in ast.walk(ast.parse(source)) if "import " in source else ():
            if isinstance(node, ast.ImportFrom) and node.module.startswith("rasterlib"):
                yield from ((node.module, alias.name) for alias in node.names)


def test_every_name_that_a_released_notebook_imports_is_found_or_is_listed_as_removed():
    lost = set()
    for module, name in set(released_imports()):
        try:
            exec(with_current_imports(f"from {module} import {name}") + f"\n{name}", {})
        except ImportError:
            lost.add(f"{module}.{name}".removeprefix("rasterlib."))
    assert lost == REMOVED, "add these names to MOVED or REMOVED in moved_names.py"


def test_every_new_name_exists():
    for new in MOVED.values():
        assert pkgutil.resolve_name(f"rasterlib.{new}") is not None


def test_todays_chapters_need_no_change():
    for path in notebook_paths():
        for cell in json.loads(path.read_bytes())["cells"]:
            source = "".join(cell["source"])
            assert with_current_imports(source) == source, path.name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from @.effects.glare import glow  # why", "from @.effects.post.bloom import glow  # why"),
        ("from @.effects.glare import *", "from @.effects.post.bloom import *"),
        ("import @.effects.glare as g", "import @.effects.post.bloom as g"),
        ("@.effects.glare.glow(x)", "@.effects.post.bloom.glow(x)"),
        ("from @.effects import glare", "from @.effects.post import bloom as glare"),
        (
            "%time 1\nif x:\n\tfrom @.sprites import (\n  plane as p,  # why\n  cut,\n)\nf(",
            "%time 1\nif x:\n\tfrom @.sprites.cutting import segments as p\n"
            "\tfrom @.sprites import cut\nf(",
        ),
        (
            "from @.effects.mirrors import Hall",
            "from @.effects.mirrors.planar_mirrors import Hall",
        ),
        ("from @.effects.mirrors import planar_mirrors", None),
        ("from @.effects import bloom, fxaa", None),
        ("from @.effects import (\n    bloom as bloom,\n)", None),
        ("from @.effects import a b", None),
        ("from my_@.effects.glare import glow", None),
    ],
)
def test_imports_are_rewritten_once(old, new):
    old, new = (text.replace("@", "rasterlib") for text in (old, new or old))
    assert with_current_imports(old) == new == with_current_imports(new)


def test_a_removed_name_does_not_take_its_neighbours_with_it(monkeypatch):
    monkeypatch.setattr(moved_names, "REMOVED", {"gone"})
    new = with_current_imports("from rasterlib import gone, draw")
    assert new == "from rasterlib import draw\nfrom rasterlib import gone"
    assert with_current_imports(new) == new
