"""The claims of chapter 11, Anti-aliasing."""

import numpy as np
import pytest

from rasterlib import effects
from rasterlib.course.chapters import ch11
from rasterlib.course.exercises import find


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
