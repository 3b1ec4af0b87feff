"""The claims of chapter 10, Stencil and blending."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course import Camera
from rasterlib.course.chapters import ch10
from rasterlib.course.chapters.ch10.exercises.e4_over import over
from rasterlib.course.chapters.ch10.exercises.e5_far_to_near import far_to_near


def test_less_passes_where_the_reference_is_below_the_stored_value():
    assert rl.Stencil("less", 2).passes(np.array([1, 2, 3])).tolist() == [False, False, True]


def backs_minus_fronts(near, wrap="_wrap"):
    fb = ch10.blank(120, 90)
    sides = rl.Stencil(on_pass="decrement" + wrap), rl.Stencil(on_pass="increment" + wrap)
    ch10.paint(fb, ch10.CHAIN, ch10.cutting_camera(near), stencil=sides, cull=None, depth=None)
    return fb.stencil


@pytest.mark.parametrize("near", [3.3, 3.8, 4.4])
def test_the_count_is_one_where_the_near_plane_cuts_and_zero_elsewhere(near):
    assert np.unique(backs_minus_fronts(near)).tolist() == [0, 1]


def test_an_uncut_model_counts_to_zero_only_if_the_count_wraps():
    assert not backs_minus_fronts(1).any()
    assert backs_minus_fronts(1, wrap="").any()


def test_half_transparent_white_on_nothing_is_grey_without_the_straight_flag():
    factors, white = ("src_alpha", "one_minus_src_alpha", "one"), [(1, 1, 1, 0.5)] * 4
    for straight, light in (True, 1), (False, 0.5):
        fb, blend = rl.Framebuffer(10, 8, hdr=True), rl.Blend(*factors, straight=straight)
        ch10.paint(fb, ch10.BANNER.replace(colour=white), np.eye(4), blend=blend)
        assert fb.linear()[3, 5].tolist() == [light, light, light, 0.5]


def test_over_as_a_stage_draws_what_the_library_does():
    library, learner = ch10.blank(), ch10.blank()
    order = far_to_near(ch10.CENTRES, ch10.CAMERA.view)
    for fb, stages in (library, None), (learner, ch10.blending_with(over)):
        for i in order:
            ch10.paint(fb, ch10.PANES[i], ch10.CAMERA.matrix(), blend="alpha", stages=stages)
    assert order.tolist() == [2, 1, 0]
    assert (library.image() != ch10.blank().image()).any()
    assert np.abs(library.image().astype(int) - learner.image()).max() <= 1


def test_from_behind_the_hasty_order_draws_the_further_of_two_panes_second():
    matrix, depths = Camera(3.0, 0.25, 2.9, (0.05, 0.4, 1.7)).matrix(), []
    for i in np.argsort(ch10.CENTRES[:, 2]):
        fb = ch10.blank()
        ch10.paint(fb, ch10.PANES[i], matrix, cull=None)
        depths.append(fb.depth[127, 154])
    first, second = (depth for depth in depths if depth < 1)
    assert first < second
