"""The obvious textured shader gives a solid object, and an alpha that was meant is kept."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rasterlib as rl
from tests.pipeline.drawing import SQUARE, drawn

PIXELS = np.uint8([[(200, 100, 50, 255), (20, 90, 250, 255)]])  # as `load_image` gives them
OPAQUE, RGB = rl.Texture(PIXELS), rl.Texture(PIXELS[..., :3])


def picture(body, texture=OPAQUE, **state):
    return drawn(SQUARE, lambda f: body(texture.sample(f.uv), f.uv[:, :1]), **state).linear()


def in_place(colour, light):
    colour *= light
    colour[light[:, 0] < 0.5] *= 0.5
    colour[:, :3] += 0.1
    return colour


@pytest.mark.parametrize(
    "lit",
    [
        lambda colour, light: colour * light,
        lambda colour, light: 0.1 * colour + light * colour + light**8,
        lambda colour, light: colour * (light * (1, 0.9, 0.8)),
        lambda colour, light: np.clip(colour.copy() * light, 0, 1) ** 0.5,
        lambda colour, light: np.where(light > 0.5, colour, colour * 0.2) * light,
        in_place,
    ],
)
def test_lighting_an_opaque_image_leaves_it_opaque(lit):
    assert_array_equal(picture(lit), picture(lit, RGB))
    assert picture(lit)[..., 3].min() == 1


def assigned(colour, light):
    colour[:, 3:] *= 0.5
    return colour


def scaled(colour, light):
    colour *= (1, 1, 1, 0.5)
    return colour


@pytest.mark.parametrize(
    "faded",
    [
        assigned,
        scaled,
        lambda colour, light: colour * (1, 1, 1, 0.5),
        lambda colour, light: np.column_stack([colour[:, :3], colour[:, 3] / 2]),
        lambda colour, light: np.full_like(colour, 0.5),
        lambda colour, light: np.where(light > 2, colour, (1, 1, 1, 0.5)),
    ],
)
def test_an_alpha_that_the_shader_sets_is_kept(faded):
    assert_allclose(picture(faded)[..., 3], 0.5, atol=0.003)


def test_blending_and_translucent_images_use_the_scaled_alpha():
    assert_allclose(picture(lambda c, _: c / 2, blend="premultiplied")[..., 3], 0.5, atol=0.003)
    glass = rl.Texture(np.full((1, 1, 4), 0.5))
    assert_allclose(picture(lambda c, _: c / 2, glass)[..., 3], 0.25, atol=0.003)


def test_samples_are_the_usual_numbers():
    colours = OPAQUE.sample([(0.25, 0.5), (0.75, 0.5), (0.25, 0.5)])
    assert (colours * 0.5)[:, 3].tolist() == [0.5] * 3
    assert colours.T[3].tolist() == [1] * 3
    assert_allclose(colours.T * (1, 2, 3), np.array(colours).T * (1, 2, 3))
    assert_allclose(colours @ np.eye(4) + colours.mean(), np.array(colours) + np.mean(colours))
    assert repr(colours).startswith("array(")
