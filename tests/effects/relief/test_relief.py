"""Relief, by what must be true of it."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects

LENS = rl.perspective(0.7, 1, 0.5, 20)
VIEW = rl.look_at((0, 1, 3.4), (0, 0, 0))
SUN = [rl.DirectionalLight((0.5, 0.6, 0.7))]
BALL = rl.shapes.sphere(1, 24, 12)
FLAT = rl.Texture(np.full((2, 2, 3), (0.5, 0.5, 1.0)))


def height_map(formula, size=128, **options):
    centres = (np.arange(size) + 0.5) / size
    return rl.Texture(formula(*np.meshgrid(centres, centres[::-1])), **options)


def hills(u, v):
    return 0.5 + 0.5 * np.sin(6 * np.pi * u) * np.cos(4 * np.pi * v)


HILLS = height_map(hills)
UV = np.random.default_rng(0).uniform(0.1, 0.9, (200, 2))


def drawn(mesh=BALL, view=VIEW, lens=LENS, lights=SUN, fb=None, **options):
    fb = fb or rl.Framebuffer(96, 96, hdr=True)
    effects.draw_relief(fb, mesh, view, lens, lights, **options)
    return fb.linear()


def test_a_flat_normal_map_changes_nothing():
    plain = rl.Framebuffer(96, 96, hdr=True)
    effects.draw_lit(plain, BALL, LENS @ VIEW, SUN, gloss=0.5, eye=(0, 1, 3.4))
    white = rl.Texture(np.ones((2, 2)))
    for maps in {}, {"normals": FLAT}, {"height": white}, {"height": white, "steps": 8}:
        assert np.allclose(drawn(gloss=0.5, **maps), plain.linear(), atol=1e-4)


def test_only_displacement_changes_the_silhouette():
    smooth = drawn()
    for maps in {"height": HILLS}, {"height": HILLS, "steps": 8}:
        picture = drawn(**maps)
        assert (picture[..., 3] == smooth[..., 3]).all()
        assert np.abs(picture - smooth).max() > 0.2
    carved = drawn(height=HILLS, cuts=4)[..., 3]
    assert (carved <= smooth[..., 3]).all()
    assert carved.sum() < 0.95 * smooth[..., 3].sum()


def test_bump_finds_the_normals_of_the_formula():
    (u, v), h = UV.T, 1e-6
    slopes = [(hills(u + h, v) - hills(u, v)) / h, (hills(u, v + h) - hills(u, v)) / h]
    exact = rl.normalize(np.column_stack([-0.1 * slopes[0], -0.1 * slopes[1], np.ones(len(u))]))
    assert np.allclose(effects.bump(HILLS, UV, 0.1), exact, atol=0.01)
    assert np.allclose(2 * effects.normal_map(HILLS, 0.1).sample(UV) - 1, exact, atol=0.01)


def test_distant_bumps_fade_instead_of_sparkling():
    rough = rl.Texture(np.random.default_rng(1).random((128, 128)))
    wide = np.tile((0.25, 0), (len(UV), 1)), np.tile((0, 0.25), (len(UV), 1))
    assert effects.bump(rough, UV, 0.1)[:, 2].mean() < 0.7
    assert effects.bump(rough, UV, 0.1, wide)[:, 2].min() > 0.999


@pytest.mark.parametrize("flip", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_a_mapped_normal_is_that_of_the_displaced_surface(flip):
    quad = rl.shapes.quad(1, 96).transformed(rl.rotate((1, 2, 3), 2.0))
    quad = effects.with_tangents(quad.replace(uv=quad.uv * flip))
    real = quad.replace(position=effects.displace(HILLS, quad.uv, quad.position, quad.normal, 0.08))
    texel = effects.normal_map(HILLS, 0.08).sample(quad.uv)
    mapped = effects.mapped_normal(quad.normal, quad.tangent, texel)
    assert rl.dot(mapped, real.smoothed().normal).min() > 0.99
    local = effects.to_tangent_space(mapped, quad.normal, quad.tangent)
    assert np.allclose(local, rl.normalize(2 * texel - 1), atol=1e-5)


def test_mirrored_halves_keep_their_own_tangents():
    quad = rl.shapes.quad(2, 2)
    mesh = effects.with_tangents(
        quad.replace(uv=np.abs(quad.position[:, :2]) * (1, 0) + quad.uv * (0, 1))
    )
    assert mesh.vertex_count == 12
    assert (mesh.position[mesh.faces] == quad.position[quad.faces]).all()
    side = np.sign(mesh.position[mesh.faces][..., 0].sum(axis=1))[:, None, None]
    assert np.allclose(mesh.tangent[mesh.faces], side * (1, 0, 0, 1))


def test_no_faces_need_no_tangents():
    assert len(effects.with_tangents(BALL.replace(BALL.faces[:0])).faces) == 0


@pytest.mark.parametrize("steps", [1, 3, 16])
def test_parallax_over_a_level_floor_is_exact(steps):
    floor, to_eye = rl.Texture(np.full((2, 2), 0.25)), np.tile((3.0, 0, 4), (len(UV), 1))
    moved = effects.parallax(floor, UV, to_eye, 0.1, steps) - UV
    assert np.allclose(moved, (-0.75 * 0.1 * 3 / 4, 0), atol=1e-6)


def test_parallax_sees_what_displacement_shows():
    paint = height_map(lambda u, v: np.dstack([u, v, 0 * u]))
    look = {"lights": [], "ambient": 1, "albedo": paint, "height": HILLS, "relief": 0.15}
    floor, view = rl.shapes.plane(4), rl.look_at((0.4, 1, 1), (0, 0, 0))
    real, marched, plain = (
        np.median(
            np.abs(drawn(floor, view, **look, **way) - drawn(floor, view, **look, cuts=96))[
                40:, :, :2
            ]
        )
        for way in ({"cuts": 64}, {"steps": 24}, {})
    )
    assert max(real, marched) < 0.001
    assert plain > 0.02


def test_detail_that_is_finer_than_the_vertices_does_not_alias():
    rough, depths = rl.Texture(np.random.default_rng(2).random((128, 128))), []
    for height in rough, rl.Texture(np.full((2, 2), 0.5)):
        fb = rl.Framebuffer(96, 96)
        drawn(rl.shapes.quad(6), fb=fb, height=height, relief=0.1, cuts=8)
        depths.append(rl.linear_depth(fb.depth, LENS)[20:76, 20:76])
    assert np.abs(depths[0] - depths[1]).max() < 0.04


def test_subdividing_a_flat_mesh_changes_no_pixel():
    cube = rl.shapes.cube(1.2).transformed(rl.rotate("y", 0.5))
    cut = drawn(cube, height=rl.Texture(np.ones((2, 2))), cuts=5)
    assert (np.abs(cut - drawn(cube)).max(axis=2) > 1e-4).sum() <= 2


def test_subdivision_leaves_no_cracks_and_keeps_the_winding():
    def round_off(v):
        return rl.transform(LENS @ VIEW, rl.normalize(v.position))

    def through(v):
        return np.ones((len(v), 4)), {"position": v.position}

    fb, geometry = rl.Framebuffer(200, 200), effects.subdivide(7, round_off, ["position"])
    count = rl.Stencil(on_pass="increment")
    rl.draw(fb, rl.shapes.cube(), through, None, geometry=geometry, depth=None, stencil=count)
    inside = np.hypot(*np.indices((200, 200)) - 99.5) < 77
    assert (fb.stencil[inside] == 1).all()


@pytest.mark.parametrize("way", [{}, {"steps": 8}, {"cuts": 3}])
@pytest.mark.parametrize("lens", [LENS, rl.orthographic(-1.2, 1.2, -1.2, 1.2, 1, 9)])
def test_a_mirrored_camera_sees_the_mirror_image(way, lens):
    options = {"lens": lens, "height": HILLS, "gloss": 0.4, **way}
    mirrored = drawn(view=rl.scale((-1, 1, 1)) @ VIEW, cull="front", **options)[:, ::-1]
    assert np.abs(mirrored - drawn(**options)).mean() < 1e-3


def test_further_keywords_reach_the_draw():
    fb = rl.Framebuffer(96, 96, samples=4)
    fb.sample_stencils[..., :48] = 1
    picture = drawn(fb=fb, height=HILLS, cuts=2, stencil=rl.Stencil("equal", 1))
    assert picture[:, :48].any()
    assert not picture[:, 48:].any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"steps": 4}, "need a height map"),
        ({"height": HILLS, "steps": 4, "cuts": 4}, "only one"),
        ({"height": np.ones((4, 4))}, "needs a Texture"),
        ({"normals": HILLS}, "1 channel"),
        ({"height": HILLS, "cuts": 200}, "the limit is"),
        ({"height": HILLS, "relief": np.nan}, "relief is nan"),
        ({"view": np.zeros((4, 4))}, "no inverse"),
        ({"mesh": rl.Mesh(BALL.faces, position=BALL.position)}, "no 'uv'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        drawn(**options)
