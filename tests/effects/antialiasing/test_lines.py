"""Coverage-weighted lines."""

import numpy as np
import pytest
import shapely

import rasterlib as rl
from rasterlib import effects


def shares(a, b, width=24, height=20, draw=effects.draw_smooth_lines):
    fb = rl.Framebuffer(width, height, hdr=True)
    draw(fb, a, b)
    return fb.linear()[..., 3]


def test_the_worked_example():
    expected = np.zeros((6, 6))
    expected[3:5, 1:5] = [(1, 2 / 3, 1 / 3, 0), (0, 1 / 3, 2 / 3, 1)]
    assert np.allclose(shares((1, 3), (4, 4), 6, 6), expected)


def test_each_step_has_one_pixel_of_ink_whichever_way_the_line_is_drawn():
    for a, b in np.random.default_rng(1).integers(0, 20, (200, 2, 2)):
        drawn = shares(a, b)
        assert drawn.sum() == pytest.approx(np.abs(b - a).max() + 1)
        assert drawn[a[1], a[0]] == drawn[b[1], b[0]] == 1
        assert np.allclose(drawn, shares(b, a), atol=1e-6)
        assert np.allclose(drawn.T, shares(a[::-1], b[::-1], 20, 24), atol=1e-6)


def test_a_line_that_leaves_the_picture_is_cut_and_not_moved():
    for a, b in np.random.default_rng(2).integers(-20, 44, (100, 2, 2)):
        assert np.allclose(shares(a, b), shares(a + 20, b + 20, 64, 64)[20:40, 20:44], atol=1e-6)


@pytest.mark.parametrize("b", [(22, 5), (21, 11), (6, 18), (14, 18)])
def test_it_is_nearer_than_bresenham_to_a_true_strip(b):
    strip = shapely.LineString(np.add([(1, 2), b], 0.5)).buffer(0.5, cap_style="square")
    y, x = np.indices((20, 24))
    areas = shapely.area(shapely.intersection(shapely.box(x, y, x + 1, y + 1), strip))
    hard, smooth = shares((1, 2), b, draw=rl.draw_lines), shares((1, 2), b)
    assert np.linalg.norm(smooth - areas) < 0.6 * np.linalg.norm(hard - areas)


@pytest.mark.parametrize("samples", [1, 4])
def test_it_blends_as_light_and_keeps_its_colour_on_a_transparent_ground(samples):
    fb = rl.Framebuffer(3, 2, samples)
    effects.draw_smooth_lines(fb, (0, 0), (2, 1))
    assert fb.image()[0, 1].tolist() == [255, 255, 255, 128]
    fb.clear((0, 0, 0))
    effects.draw_smooth_lines(fb, (0, 0), (2, 1))
    assert fb.image()[0, 1].tolist() == [188, 188, 188, 255]


def test_lines_are_laid_down_in_order_each_with_its_own_colour_and_alpha():
    fb = rl.Framebuffer(3, 3, hdr=True)
    effects.draw_smooth_lines(
        fb, [(0, 1), (1, 0)], [(2, 1), (1, 2)], [(4, 0, 0, 1), (0, 0, 1, 0.25)]
    )
    assert fb.linear()[1, 1].tolist() == [3, 0, 0.25, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((rl.Framebuffer(2, 2), (0.5, 0), (1, 1)), "whole pixel indices"),
        ((rl.Framebuffer(2, 2), (0, 0), (1, 1, 1)), "b has shape"),
        ((rl.Framebuffer(2, 2), (0, 0), (1, 1), (1, 1)), "colour has shape"),
        ((np.zeros((2, 2, 4)), (0, 0), (1, 1)), "needs a Framebuffer"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        effects.draw_smooth_lines(*arguments)
