"""Every kind of primitive, into and out of a geometry shader, with flat and smooth varyings."""

import numpy as np
import pytest

import rasterlib as rl
from tests.pipeline.drawing import soup, through

RNG = np.random.default_rng(3)
CORNERS, COLOURS = RNG.uniform(-0.9, 0.9, (5, 3, 3)), RNG.random((5, 3, 3))


def mesh_of(corners, colours):
    return soup(corners, colour=colours.reshape(-1, 3))


def picture(mesh, fragment=lambda f: f.colour, **state):
    fb = rl.Framebuffer(48, 36, hdr=True)
    rl.draw(fb, mesh, through(), fragment, None, size=3, **state)
    return fb.linear()


@pytest.mark.parametrize("flat", [[], ["colour"]], ids=["smooth", "flat"])
@pytest.mark.parametrize("made", [1, 2, 3])
@pytest.mark.parametrize("given", [1, 2, 3])
def test_a_geometry_shader_draws_what_a_mesh_of_its_output_would(given, made, flat):
    picks = np.arange(made) % given
    moves = np.array([(0, 0, 0, 0), (0.25, 0, 0, 0), (0, 0.25, 0, 0)])[:made]
    dims = np.array([[1], [0.5], [0.25]])[:made]

    def geometry(g):
        assert g.clip.shape == (5, given, 4)
        return g.clip[:, picks] + moves, {"colour": g.colour[:, picks] * dims}

    ours = picture(mesh_of(CORNERS[:, :given], COLOURS[:, :given]), geometry=geometry, flat=flat)
    by_hand = mesh_of(CORNERS[:, picks] + moves[:, :3], COLOURS[:, picks] * dims)
    assert ours.any()
    assert np.allclose(ours, picture(by_hand, flat=flat), atol=1e-6)


@pytest.mark.parametrize("corners", [1, 2, 3])
def test_a_flat_varying_is_the_last_corners(corners):
    mesh = mesh_of(CORNERS[:, :corners], COLOURS[:, :corners])
    expected = picture(mesh, lambda f: COLOURS[f.face, corners - 1])
    assert expected.any()
    assert np.allclose(picture(mesh, flat=["colour"]), expected)
