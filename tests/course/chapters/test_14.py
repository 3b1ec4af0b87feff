"""Chapter 14's worked examples."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects
from rasterlib.course.chapters.ch14.exercises.e5_grow import grow


@pytest.mark.parametrize("shading", ["flat", "gouraud", "pixel"])
def test_perpendicular_is_black(shading):
    fb, sun = rl.Framebuffer(4, 4), rl.DirectionalLight((1, 0, 0), 1000)
    effects.draw_lit(fb, rl.shapes.quad(), np.eye(4), [sun], shading)
    assert (fb.image() == (0, 0, 0, 255)).all()


def test_padding_takes_the_mean_of_covered_neighbours():
    image = np.array([[2.0, 0, 4, 0, 0]])[..., None].repeat(3, axis=2)
    assert grow(image, image[..., 0] > 0)[0, :, 0].tolist() == [2, 3, 4, 4, 0]
