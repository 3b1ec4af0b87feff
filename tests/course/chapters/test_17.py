"""Chapter 17's worked examples, and what it says of its pictures."""

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.course.chapters import ch17
from rasterlib.course.chapters.ch17.exercises.e1_sky_clip import sky_clip
from rasterlib.course.chapters.ch17.exercises.e3_corners_of import corners_of


def test_a_carried_box_is_the_librarys_sky_but_only_under_less_equal():
    view = ch17.CAMERA.view

    def vertex(v):
        return sky_clip(v.position, view, ch17.LENS), {"d": v.position}

    less, less_equal, library = (rl.Framebuffer(60, 40, hdr=True) for _ in range(3))
    for fb, test in (less, "less"), (less_equal, "less_equal"):
        rl.draw(fb, rl.shapes.cube(), vertex, lambda f: rl.normalize(f.d), "front", depth=test)
    effects.draw_sky(library, lambda direction: direction, view, ch17.LENS)
    assert not less.linear().any()
    assert np.allclose(less_equal.linear(), library.linear(), atol=1e-3)


def test_the_panorama_holds_the_skyboxs_scenery():
    directions = rl.normalize(np.random.default_rng(0).normal(size=(2000, 3)))
    gap = effects.sky_dome(ch17.panorama())(directions) - ch17.skybox()(directions)
    assert np.abs(gap).mean() < 0.005


def test_fixed_boards_thin_to_nothing_from_the_side():
    front, side = (rl.look_at(eye, (0, 0, 0)) for eye in [(0, 0, 5), (5, 0, 0)])

    def width_from_the_side(faced):
        corners = corners_of(np.zeros((1, 3)), np.array([(1.0, 2)]), faced)
        return np.ptp(rl.transform(side, corners[0])[:, 0])

    assert (width_from_the_side(front), width_from_the_side(side)) == (0, 1)


def test_only_the_additive_fire_has_a_yellow_heart():
    def most_green(blend):
        fb = rl.Framebuffer(120, 80)
        fb.clear((0, 0, 0))
        effects.draw_fire(fb, ch17.HEARTH, 1, 0.3, ch17.CAMERA.view, ch17.LENS, blend=blend)
        return fb.linear()[..., 1].max()

    assert most_green("alpha") < 0.5 < 0.9 < most_green("additive")
