"""Skies, cube maps and reflections, by what must be true of them."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects

LENS = rl.perspective(1.2, 4 / 3, 0.1, 10)
VIEW = rl.look_at((1, 2, 3), (0, 2.5, 0))
DIRECTIONS = rl.normalize(np.random.default_rng(0).normal(size=(5000, 3)))


def compass(direction):
    return direction / 2 + 0.5


def drawn(sky=compass, view=VIEW, lens=LENS, **options):
    fb = rl.Framebuffer(64, 48, hdr=True)
    effects.draw_sky(fb, sky, view, lens, **options)
    return fb.linear()[..., :3]


def test_the_sky_does_not_move_when_the_camera_does():
    assert (drawn(view=VIEW @ rl.translate((1e6, -40, 7))) == drawn()).all()


OBLIQUE, LOPSIDED = LENS.copy(), rl.translate((0.4, -0.2, 0)) @ LENS
OBLIQUE[2] = 0.3, 0.2, -1.5, -2


@pytest.mark.parametrize("lens", [LENS, OBLIQUE, LOPSIDED, rl.perspective(2.8, 1, 1, np.inf)])
@pytest.mark.parametrize("view", [VIEW, VIEW @ rl.scale((1, -1, 1))])
def test_each_pixel_shows_the_direction_that_projects_on_to_it(lens, view):
    seen = 2 * drawn(view=view, lens=lens).reshape(-1, 3).astype(float) - 1
    clip = rl.transform(lens @ view, np.column_stack([seen, np.zeros(len(seen))]))
    assert (clip[:, 3] > 0).all()
    centres = np.indices((48, 64))[::-1].reshape(2, -1).T + 0.5
    assert np.allclose(rl.project(clip, 64, 48)[:, :2], centres, atol=0.01)


def test_parallel_rays_all_see_one_colour():
    picture = drawn(lens=rl.orthographic(-1, 1, -1, 1, 0, 5))
    assert np.allclose(picture, compass(-VIEW[2, :3]), atol=1e-6)


def test_turning_the_sky_with_the_camera_changes_nothing():
    assert np.allclose(drawn(view=VIEW @ rl.rotate("y", -0.8), turn=0.8), drawn(), atol=1e-5)


@pytest.mark.parametrize("samples", [1, 4])
def test_the_sky_is_behind_everything_and_obeys_the_stencil(samples):
    fb = rl.Framebuffer(64, 48, samples)
    fb.sample_depths[:, :10] = 0.999999
    fb.sample_stencils[..., :20] = 1
    depths = fb.sample_depths.copy()
    effects.draw_sky(fb, compass, VIEW, LENS, stencil=rl.Stencil("equal", 0))
    expected = np.zeros((48, 64))
    expected[10:, 20:] = 255
    assert (fb.image()[..., 3] == expected).all()
    assert (fb.sample_depths == depths).all()


def test_a_cube_map_has_no_seams():
    box = effects.CubeMap.of(compass, 16)
    assert np.allclose(box(7 * DIRECTIONS), compass(DIRECTIONS), atol=0.006)
    along = np.linspace(-0.9, 0.9, 50)[:, None] * (0, 1, 0)
    assert np.allclose(
        box(np.add(along, (1.0001, 0, 1))), box(np.add(along, (1, 0, 1.0001))), atol=0.002
    )


def test_the_faces_are_in_the_stated_order():
    greys = np.arange(6) * 50
    box = effects.CubeMap(np.full((4, 4, 3), grey, np.uint8) for grey in greys)
    axes = np.repeat(np.eye(3), 2, axis=0) * np.tile((1, -1), 3)[:, None]
    assert np.allclose(box(axes)[:, 0], rl.srgb_to_linear(greys / 255))
    assert np.isfinite(box([(0, 0, 0), (np.nan, 1, 0), (np.inf, 0, 0)])).all()


def test_an_environment_map_of_a_sky_is_that_sky():
    box = effects.environment_map(
        lambda fb, *camera: effects.draw_sky(fb, compass, *camera), (5, 6, 7), 16
    )
    assert np.allclose(box.faces, effects.CubeMap.of(compass, 16).faces, atol=1e-5)


def test_an_environment_map_sees_things_from_its_centre():
    centre, place = np.array([1.0, 2, 3]), np.array([3.0, 4, 2])
    ball = rl.shapes.sphere().transformed(rl.translate(place))

    def paint(fb, view, projection):
        effects.draw_lit(fb, ball, projection @ view, [], ambient=3.0)

    seen = effects.environment_map(paint, centre, 64)(DIRECTIONS)[:, 0]
    miss = rl.length(rl.cross(DIRECTIONS, place - centre))[:, 0]
    towards = rl.dot(DIRECTIONS, place - centre)[:, 0] > 0
    assert np.allclose(seen[towards & (miss < 0.85)], 3)
    assert not seen[~towards | (miss > 1.15)].any()


def test_a_mask_tints_and_weights_the_reflection():
    up, to_eye = np.tile((0.0, 2, 0), (3, 1)), np.tile((3.0, 4, 0), (3, 1))
    mask = [(1, 1, 1, 1), (1, 0.5, 0, 0.5), (1, 1, 1, 0)]
    colours = effects.with_reflection((0.2, 0.2, 0.2), compass, up, to_eye, mask)
    assert np.allclose(colours, [(0.2, 0.9, 0.5), (0.2, 0.325, 0.1), (0.2, 0.2, 0.2)])


def test_a_dome_shows_its_panorama_unmirrored():
    v, u = (np.indices((64, 128)) + 0.5) / np.reshape((64, 128), (2, 1, 1))
    dome = effects.sky_dome(rl.Texture(np.dstack([u, 1 - v, 0 * u])))
    seen = dome(np.array([(0, 0, -1), (1, 0, 0), (0, 0.5, -(0.75**0.5)), (0, 1, -1e-9)]))
    assert np.allclose(seen[:, :2], [(0.5, 0.5), (0.75, 0.5), (0.5, 2 / 3), (0.5, 1)], atol=0.01)


@pytest.mark.parametrize("cover", [0, 0.3, 0.7])
def test_clouds_cover_their_share_and_stay_above_the_horizon(cover):
    layer = effects.clouds(cover, size=128)
    assert layer.levels[0][..., 3].mean() == pytest.approx(cover, abs=0.04)
    below = DIRECTIONS[DIRECTIONS[:, 1] < 0]
    assert np.allclose(effects.sky_plane(layer, compass)(below), compass(below))


def test_shifting_a_plane_moves_its_texture():
    layer = effects.clouds(size=64)
    points = np.column_stack([DIRECTIONS[:, 0], np.ones(5000), DIRECTIONS[:, 2]])
    still, moved = (effects.sky_plane(layer, np.zeros_like, 4, (du, 0)) for du in (0, 0.25))
    assert np.allclose(
        moved(rl.normalize(points)), still(rl.normalize(points + np.eye(3)[0])), atol=1e-3
    )


def test_the_sun_is_where_it_was_put():
    sky = effects.clear_sky(DIRECTIONS[7])
    assert sky(DIRECTIONS).sum(axis=1).argmax() == 7
    assert sky(DIRECTIONS.astype(np.float32)).dtype == np.float32


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: drawn(np.ones((4, 4, 3))), "needs a CubeMap"),
        (lambda: effects.CubeMap(np.ones((5, 4, 4, 3))), "six squares"),
        (lambda: effects.CubeMap(np.ones((6, 4, 8, 3))), "six squares"),
        (lambda: effects.CubeMap.of(compass, 100_000), "size is 100000"),
        (lambda: effects.clouds(40), "from 0 to 1"),
        (lambda: effects.with_reflection(0, compass, DIRECTIONS, DIRECTIONS, (1, 1, 1)), "mask"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
