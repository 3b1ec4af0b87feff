import base64
import inspect
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy as sp
from PIL import Image

import rasterlib as rl
from rasterlib.course import Sketch, Space, Zoom, difference, pixel_grid, scenes, table
from rasterlib.course.figures import text
from rasterlib.course.figures.images import as_rgba
from rasterlib.course.figures.panels import panels


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(text, "display", outputs.append)
    return outputs


def test_a_listing_is_the_running_source(shown):
    text.listing(rl.edge)
    assert repr(shown[0]) == inspect.getsource(rl.edge)
    assert "rasterlib/pipeline/screen.py" in shown[0].markup


def test_an_equation_leads_with_a_positive_term(shown):
    a, b = sp.symbols("a b")
    text.equation("d", b - a)
    assert shown[0].data == "d = b - a"


def test_an_equation_is_set_as_the_text_sets_it(shown):
    theta, width = sp.symbols("theta width")
    text.equation(sp.Matrix([sp.cos(theta), 1 / width]))
    assert r"\cos {\theta}\\[4pt]\frac{1}{\mathrm{width}}" in shown[0].data


def test_a_pixel_grid_has_row_0_on_top_and_a_sketch_has_y_up():
    assert pixel_grid((10, 5), size=100).place([(0, 0), (10, 5)]).tolist() == [[0, 0], [100, 50]]
    assert Sketch((0, 10), (0, 5), size=100).place((0, 0)).tolist() == [0, 50]
    assert Space(1, 0, 0, size=100).place((1, 1, 7)) == pytest.approx((100, 0))


def test_words_stay_text():
    sketch = Sketch().text((0, 0), "a < b & c").legend({"<i>": "red"}).arrow((0, 0), (0, 0))
    words = "".join(ElementTree.fromstring(sketch.svg()[0]).itertext())
    assert "a < b & c" in words
    assert "<i>" not in panels(({"<i>": sketch}, "<i>"), '"><i>')


def test_a_zoomed_picture_is_lossless_even_in_a_live_figure():
    pixels = np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8)
    stored = re.search('base64,(.*?)"', panels(Zoom(pixels), "", "jpeg"))[1]
    assert (np.asarray(Image.open(io.BytesIO(base64.b64decode(stored)))) == pixels).all()


def test_floats_with_channels_are_light_and_without_are_grey():
    assert as_rgba(np.full((1, 1, 4), 0.5)).tolist() == [[[188, 188, 188, 128]]]
    assert as_rgba(np.full((1, 1), 0.5)).tolist() == [[[128, 128, 128, 255]]]


def test_a_difference_marks_only_what_differs():
    a = np.zeros((2, 2, 3), np.uint8)
    b = a.copy()
    b[1, 0, 2] = 9
    assert (difference(a, b) < 255).any(axis=2).tolist() == [[False, False], [True, False]]


@pytest.mark.parametrize("mesh", [scenes.house(), scenes.teapot(3), scenes.teapot()], ids=repr)
def test_the_models_face_outwards(mesh):
    a, b, c = mesh.position[mesh.faces.T]
    assert (a * np.cross(b, c)).sum() > 0
    agreement = (mesh.face_normals() * mesh.normal[mesh.faces].mean(axis=1)).sum(axis=1)
    assert np.average(agreement, weights=np.linalg.norm(mesh.face_vectors(), axis=1)) > 0.85


def test_a_table_sets_code_apart_and_keeps_text_as_text(monkeypatch):
    shown = []
    monkeypatch.setattr("rasterlib.course.figures.text.display", shown.append)
    table(["name"], [["a sun in the direction `to_sun`"], ["`<b>`"]])
    assert "direction <code>to_sun</code>" in shown[0].markup
    assert "<code>&lt;b&gt;</code>" in shown[0].markup
