import json
import re
from html import unescape

import ipywidgets
import numpy as np
import pytest

from rasterlib.course import Orbit, Sketch
from rasterlib.course.interactive import Explorer
from rasterlib.course.interactive.controls import make_controls, spread
from rasterlib.course.interactive.static_html import MOST_FRAMES, plan, static_figure


def explorer(draw, **controls):
    return Explorer(draw, make_controls(draw, controls), "caption", "alt")


def readout(*values):
    return Sketch(), repr(values)


def test_controls_start_at_the_functions_defaults():
    def draw(size=7, mode="b", lit=True, angle=0.25):
        return readout(size, mode, lit, angle)

    figure = explorer(draw, size=(1, 9), mode=["a", "b"], lit=False, angle=(0.0, 1.0))
    assert "(7, 'b', True, 0.25)" in unescape(figure.frame_view.frame)
    figure.controls["size"].value = 2
    assert "(2, 'b', True, 0.25)" in unescape(figure.frame_view.frame)


def test_a_sweep_finds_a_dead_control_and_an_error_at_one_end():
    with pytest.raises(AssertionError, match="figure: b from 0 to 1; b from 1 to 2"):
        explorer(lambda a, b: readout(a), a=(0, 9), b=(0, 9)).sweep()
    with pytest.raises(ZeroDivisionError):
        explorer(lambda a: readout(1 / (9 - a)), a=(0, 9)).sweep()


def test_a_sweep_finds_a_single_step_that_changes_nothing():
    with pytest.raises(AssertionError, match=r"figure: a from 33 to 34$"):
        explorer(lambda a: readout(a - (a == 34)), a=(0, 90)).sweep()


def test_a_control_that_matters_only_with_another_is_alive_and_all_return_to_the_start():
    figure = explorer(lambda a, on: readout(a * on), a=(0, 9), on=False)
    before = figure.frame_view.frame
    figure.sweep()
    assert figure.frame_view.frame == before


def test_an_error_is_shown_in_place_and_the_figure_recovers():
    figure = explorer(lambda a=1: readout(1 / a), a=(0, 9))
    figure.controls["a"].value = 0
    assert "ZeroDivisionError" in figure.frame_view.frame
    figure.controls["a"].value = 2
    assert "(0.5,)" in figure.frame_view.frame


@pytest.mark.parametrize("pitch", [-9, -np.pi / 2, np.pi / 2, 9])
def test_an_orbit_never_reaches_an_impossible_camera(pitch):
    figure = explorer(lambda camera: readout(camera.matrix()), camera=Orbit(pitches=(-9, 9)))
    figure.frame_view.pose = [1.0, pitch, 1.0]
    assert figure.error is None
    assert "nan" not in figure.frame_view.frame.split("</div>")[-2]


def test_a_static_figure_stores_the_frame_for_each_position_of_its_controls(tmp_path, monkeypatch):
    monkeypatch.setenv("RASTERLIB_FRAMES", str(tmp_path))

    def draw(n, mode, lit):
        return readout(n, mode, lit)

    given = {"n": ipywidgets.IntSlider(37, min=0, max=500), "mode": ["a", "b"], "lit": True}
    markup = static_figure(draw, make_controls(draw, given), "caption", "alt").markup
    axes = json.loads(unescape(re.search('data-figure="(.*?)"', markup)[1]))["axes"]
    (stored,) = tmp_path.iterdir()
    pool = json.loads(stored.read_text().split(" = ", 1)[1].rstrip(";"))
    frames = ["".join(pool["pieces"][i] for i in pieces) for pieces in pool["lists"]]
    frames = np.reshape(frames, [len(axis["labels"]) for axis in axes])
    assert frames.size <= MOST_FRAMES
    assert "(37, 'a', True)" in unescape(frames[tuple(axis["start"] for axis in axes)])
    assert "(0, 'a', False)" in unescape(frames[0, 0, 0])
    assert "(500, 'b', True)" in unescape(frames[-1, -1, -1])


def test_a_thinned_slider_keeps_even_steps_and_its_start():
    options, start = spread(ipywidgets.IntSlider(45, min=0, max=360, step=5), 41)
    assert [value for _, value in options] == sorted([*range(0, 361, 10), 45])
    assert options[start][1] == 45


def test_a_static_orbit_reaches_the_tilts_that_it_names():
    given = {"camera": Orbit(pitch=0.6, tilts=(1.1, 1.5)), "mode": list("abcd")}
    yaw, pitch, _ = plan(make_controls(readout, given), 150)
    assert len(yaw.options) == 12 and [value for _, value in pitch.options] == [0.6, 1.1, 1.5]


def test_a_short_list_of_stops_is_never_thinned():
    axes = plan(make_controls(readout, {"bias": [0, 1, 2, 3, 5, 12, 30], "n": (0, 100)}), 42)
    assert [len(axis.options) for axis in axes] == [7, 6]
