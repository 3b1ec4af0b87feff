"""Billboards and particles, by what must be true of them."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects

LENS = rl.perspective(0.8, 1, 0.1, 20)
VIEW = rl.look_at((0, 0, 4), (0, 0, 0))
WHITE = rl.Texture(np.ones((1, 1, 3)))
FLAG = rl.Texture(
    np.array([[(1.0, 0, 0, 1), (0, 1, 0, 1)], [(0, 0, 1, 1), (1, 1, 1, 0)]]), "nearest"
)


def drawn(centres=((0, 0, 0),), size=2, picture=FLAG, view=VIEW, **options):
    fb = rl.Framebuffer(64, 64, hdr=True)
    effects.draw_billboards(fb, centres, size, picture, view, LENS, **options)
    return fb


@pytest.mark.parametrize(("yaw", "pitch"), [(1, 0), (3, 0.9), (-2, -1.5)])
def test_a_billboard_looks_the_same_from_everywhere(yaw, pitch):
    view = rl.look_at(rl.orbit_eye(yaw, pitch, 4), (0, 0, 0))
    picture = drawn(view=view).linear()
    assert (picture == drawn().linear()).all()
    assert picture[20, 20].tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize("eye", [(3, 2, 1), (0, 5, 0)])
def test_an_upright_one_keeps_its_foot_on_the_ground(eye):
    mesh = effects.billboards(
        [(1, 1.5, 2)], (2, 3), rl.look_at(eye, (0, 0, 0), (0, 1, -1e-3)), True
    )
    assert np.allclose(mesh.position[:, 1], (0, 0, 3, 3))
    assert np.allclose(rl.length(mesh.position[1] - mesh.position[0]), 2)
    assert np.allclose(mesh.face_normals(), mesh.normal[0], atol=1e-6)


def test_a_quarter_turn_is_anticlockwise():
    assert (drawn(angle=np.pi / 2).linear() == np.rot90(drawn().linear())).all()


@pytest.mark.parametrize("upright", [False, True])
def test_a_mirror_reverses_the_picture(upright):
    mirrored = drawn(view=VIEW @ rl.scale((1, 1, -1)), upright=upright)
    assert (mirrored.linear() == drawn().linear()[:, ::-1]).all()


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
@pytest.mark.parametrize("mirror", [1, -1])
def test_the_nearer_is_blended_over_the_further(order, mirror):
    centres = np.array([(0, 0, 1), (0, 0, -1)])[order] * mirror
    colours = np.array([(1, 0, 0, 0.5), (0, 0, 1, 1)])[order]
    fb = drawn(centres, 1, WHITE, VIEW @ rl.scale((1, 1, mirror)), colour=colours)
    assert np.allclose(fb.linear()[32, 32], (0.5, 0, 0.5, 1))
    assert (fb.depth == 1).all()


def test_a_cut_out_writes_depth_only_where_it_is_solid():
    fb = drawn(blend=None)
    assert fb.depth[20, 20] < 1
    assert ((fb.depth < 1) == (fb.linear()[..., 3] == 1)).all()
    assert fb.depth[44, 44] == 1


def test_a_shader_of_ones_own_can_paint_them():
    fb = drawn(picture=lambda f: f.colour * f.uv[:, :1], colour=0.5, blend=None)
    assert fb.linear()[32, 32, 0] == pytest.approx(0.26, abs=0.01)
    assert fb.depth[32, 28] == 1 > fb.depth[32, 32]


def test_none_draws_nothing():
    assert not drawn(np.empty((0, 3))).linear().any()


def test_particles_follow_a_thrown_stone():
    place, age = effects.particles(
        0.5, 4, 2, velocity=(1, 10, 0), scatter=0, acceleration=(0, -10, 0)
    )
    assert np.allclose(age[:, 0], (0.25, 0.5, 0.75, 0))
    assert np.allclose(place, [(0.5, 3.75, 0), (1, 5, 0), (1.5, 3.75, 0), (0, 0, 0)])


def fire(time, samples=1, **options):
    fb = rl.Framebuffer(64, 64, samples, hdr=True)
    fb.clear((0.1, 0.1, 0.1))
    fb.sample_stencils[..., :32] = 1
    effects.draw_fire(fb, (0, -1, 0), 2, time, VIEW, LENS, **options)
    return fb.linear()[..., :3] - np.float32(0.1)


def test_fire_only_adds_light_and_loops():
    light = fire(0.3)
    assert light.min() > -1e-6
    assert light[..., 0].max() > 1
    assert np.allclose(fire(1.3), light, atol=1e-3)
    assert np.abs(fire(0.6) - light).max() > 0.1


def test_more_particles_make_a_smoother_fire_and_not_a_brighter_one():
    assert fire(0, count=600).sum() == pytest.approx(fire(0).sum(), rel=0.15)


def test_further_keywords_reach_the_draw():
    light = fire(0.3, samples=4, stencil=rl.Stencil("equal", 1))
    assert light[:, :32].max() > 0.5
    assert np.allclose(light[:, 32:], 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"centres": (0, 0, 0)}, "centres has shape"),
        ({"size": (1, 2, 3)}, "size has shape"),
        ({"colour": (1, 1)}, "colour has shape"),
        ({"picture": np.ones((2, 2, 4))}, "RGBA Texture"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        drawn(**options)
