"""Chapter 20's worked examples, and what it says about its pictures."""

import numpy as np
import pytest

from rasterlib import effects
from rasterlib.course.chapters import ch20
from rasterlib.course.chapters.ch20.exercises.e2_smear import smear
from rasterlib.course.chapters.ch20.exercises.e3_too_bright import glow


@pytest.fixture(scope="module")
def scene():
    return ch20.avenue()


def test_the_bright_pass_of_the_text():
    assert glow(np.array([[[4, 2, 0]]]), 1).tolist() == [[[3, 1.5, 0]]]


def test_the_exercises_put_together_are_the_librarys_blur(scene):
    light, bell = scene.linear()[180:230, 100:170, :3], np.exp(-(np.arange(-6, 7) ** 2) / 8)
    along = smear(light, bell / bell.sum())
    both = smear(along.swapaxes(0, 1), bell / bell.sum()).swapaxes(0, 1)
    assert np.allclose(both, effects.blur(light, 2).linear()[..., :3], atol=1e-4)


def test_without_hdr_nothing_blooms():
    plain = ch20.avenue(hdr=False)
    assert (effects.bloom(plain).image() == plain.image()).all()


def test_the_slider_takes_the_sun_behind_stone_and_out_of_the_picture(scene):
    bearings = np.arange(8, 33.5, 0.5)
    seen = np.array([
        effects.draw_lens_flare(scene, ch20.matrix(), ch20.to_sun(b), (0, 0, 0)) for b in bearings
    ])  # fmt: skip
    assert seen[bearings == 25] == 1
    assert seen[bearings < 25].min() < 0.05
    assert seen[-1] == 0
