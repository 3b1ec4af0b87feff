"""The claims of chapter 11, Anti-aliasing."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects
from rasterlib.course.chapters import ch11
from rasterlib.course.chapters.ch11.exercises.e1_line_shares import line_shares
from rasterlib.course.exercises import find


def test_the_worked_line_fills_its_ends_and_partly_fills_four_pixels():
    shares = line_shares((1, 3), (4, 4), 6, 6).T
    assert np.argwhere(shares == 1).tolist() == [[1, 3], [4, 4]]
    assert np.argwhere((shares > 0) & (shares < 1)).tolist() == [[2, 3], [2, 4], [3, 3], [3, 4]]


def test_half_of_white_is_188_and_128_is_about_a_fifth():
    assert np.rint(255 * rl.linear_to_srgb(0.5)) == 188
    assert rl.srgb_to_linear(128 / 255) == pytest.approx(0.216, abs=1e-3)


def test_a_ramp_holds_an_eighth_of_its_stair():
    assert find("11.4").reference(4) == [0.375, 0.125, 0, 0]
    assert [sum(find("11.4").reference(n)) for n in range(1, 12)] == pytest.approx(
        np.arange(1, 12) / 8
    )


def test_msaa_matches_supersampling_on_the_wheel_but_not_on_the_stripes():
    truth = effects.downsample(ch11.drawn(16), 8).linear()
    msaa, doubled = ch11.drawn(2, samples=4), effects.downsample(ch11.drawn(4))

    def ratio(part):
        a, b = (np.linalg.norm((fb.linear() - truth)[part]) for fb in (msaa, doubled))
        return a / b

    assert ratio(np.s_[:, :140]) < 1.05
    assert ratio(np.s_[:, 160:]) > 1.5
