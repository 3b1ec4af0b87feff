"""Ready-made shading, lightmaps and the cartoon look, against Mesa and worked examples."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects
from rasterlib.effects.lighting.lightmaps import find_islands
from tests.conformance import mesa
from tests.conformance.model import COLOURED, Draw, Scene, Shading

EYE = (0, 1.6, 3)
MATRIX = rl.perspective(0.9, 1.5, 0.5, 20) @ rl.look_at(EYE, (0, 0, 0))
LIGHTS = [rl.DirectionalLight((0.6, 0.8, 0), (0.5, 0.4, 0.2)), rl.PointLight((-2, 2, 2), (2, 3, 6))]


def glsl(p, normal):
    """The two lights, on an albedo of 0.8, with ambient 0.1, gloss 0.5 and shininess 20."""
    n, lamp, terms = f"normalize({normal})", f"(vec3(-2, 2, 2) - {p}.xyz)", ["0.08"]
    for to, colour in (
        ("vec3(0.6, 0.8, 0)", "vec3(0.5, 0.4, 0.2)"),
        (f"normalize({lamp})", f"vec3(2, 3, 6) / dot({lamp}, {lamp})"),
    ):
        glint = f"pow(max(dot({n}, normalize({to} + normalize(vec3{EYE} - {p}.xyz))), 0), 20)"
        terms.append(f"step(0, dot({n}, {to})) * (0.8 * dot({n}, {to}) + 0.5 * {glint}) * {colour}")
    return f"vec4({' + '.join(terms)}, 1)"


@pytest.mark.parametrize("shading", ["flat", "gouraud", "pixel"])
def test_each_shading_matches_mesa(mesa_context, shading):
    mesh = theirs = rl.shapes.torus(columns=14, rows=8)
    shaders = COLOURED._replace(vertex_glsl=glsl("position", "normal"))
    if shading == "pixel":
        shaders = Shading(None, f"result = {glsl('v.position', 'v.normal')};")
    if shading == "flat":  # each corner carries its face's centre, in place of a colour
        centres = mesh.position[mesh.faces].mean(axis=1).repeat(3, axis=0)
        theirs = mesh.faceted().replace(colour=np.column_stack([centres, centres[:, 0]]))
        shaders = COLOURED._replace(vertex_glsl=glsl("colour", "normal"))
    expected = mesa.buffers(mesa_context, Scene([Draw(theirs, shaders, MATRIX, cull="back")]))
    fb = rl.Framebuffer(96, 64, srgb=False)
    fb.clear((0.2, 0.2, 0.2))
    surface = {"albedo": 0.8, "ambient": 0.1, "gloss": 0.5, "shininess": 20, "eye": EYE}
    effects.draw_lit(fb, mesh, MATRIX, LIGHTS, shading, **surface)
    assert (fb.depth < 1).mean() > 0.2
    assert (np.abs(fb.image() - expected.colour[0].astype(int)).max(axis=2) <= 2).mean() >= 0.995


@pytest.mark.parametrize("shading", ["flat", "gouraud", "pixel"])
def test_albedo_is_a_colour_a_texture_or_the_vertices(shading):
    quad, paint = rl.shapes.quad(), (0.2, 0.4, 0.8)
    for mesh, albedo in [
        (rl.Mesh(quad.faces, position=quad.position), paint),
        (quad, rl.Texture(np.full((2, 2, 4), (*paint, 1)))),
        (quad.replace(colour=[paint] * 4), None),
    ]:
        fb, sun = rl.Framebuffer(4, 4, hdr=True), rl.DirectionalLight((0, 0, 1), 0.5)
        effects.draw_lit(fb, mesh, np.eye(4), [sun], shading, albedo=albedo)
        assert np.allclose(fb.linear(), (0.1, 0.2, 0.4, 1))


def lit(position, normal):
    return rl.diffuse(position, normal, LIGHTS, 0.1)


@pytest.mark.parametrize("shape", [rl.shapes.cube(1.4), rl.shapes.torus(), rl.shapes.cylinder()])
def test_a_lightmap_looks_like_the_light_and_has_no_seams(shape):
    mesh, (live, baked, bare) = effects.unwrap(shape), [rl.Framebuffer(300, 200) for _ in range(3)]
    effects.draw_lit(live, mesh, MATRIX, LIGHTS, ambient=0.1)
    effects.draw_lightmapped(baked, mesh, MATRIX, effects.bake_lightmap(mesh, lit))
    effects.draw_lightmapped(bare, mesh, MATRIX, effects.bake_lightmap(mesh, lit, padding=0))
    errors = [np.abs(fb.linear() - live.linear()).max() for fb in (baked, bare)]
    assert errors[0] < 0.02 < errors[1]


@pytest.mark.parametrize("seed", range(3))
def test_no_sliver_or_speck_is_left_dark(seed):
    rng = np.random.default_rng(seed)
    tiles = np.argwhere(np.ones((4, 4)))[:, None]
    uv = rng.random((16, 1, 2)) / 2 + rng.random((16, 3, 2)) * rng.choice([0.002, 0.4], (16, 1, 2))
    uv = ((tiles + uv) / 4).reshape(-1, 2)
    mesh = rl.Mesh(np.arange(48).reshape(-1, 3), position=rng.random((48, 3)), lightmap_uv=uv)
    baked = effects.bake_lightmap(mesh, lambda p, n: np.ones_like(p), 128)
    inside = rng.dirichlet((0.3, 0.3, 0.3), 200) @ uv[mesh.faces]
    assert np.allclose(baked.sample(inside.reshape(-1, 2)), 1)


def test_texels_hold_the_light_at_their_centres_unclamped():
    quad = rl.shapes.quad()
    baked = effects.bake_lightmap(quad.replace(lightmap_uv=quad.uv), lambda p, n: 4 * p + 4, 2)
    assert np.allclose(baked.levels[0][..., :2], [[(2, 6), (6, 6)], [(2, 2), (6, 2)]])


def test_islands_are_found_however_the_vertices_are_numbered():
    mesh = rl.shapes.cube(cells=9)
    order = np.random.default_rng(0).permutation(mesh.vertex_count)
    count, island = find_islands(mesh.replace(order[mesh.faces]))
    sides = island[order].reshape(6, -1)
    assert count == len(set(sides[:, 0])) == 6
    assert (sides == sides[:, :1]).all()


def test_cel_gives_every_grey_its_tone():
    tones = effects.cel(rl.srgb_to_linear(np.arange(256) / 255))
    stored = np.rint(255 * rl.linear_to_srgb(tones)).tolist()
    assert stored == [0x22] * 0x45 + [0x77] * (0x99 - 0x44) + [0xCC] * (0xFF - 0x99)


@pytest.mark.parametrize("distance", [4, 9])
def test_an_outline_keeps_its_width_at_any_distance(distance):
    fb, ball = rl.Framebuffer(300, 200), rl.shapes.sphere()
    matrix = rl.perspective(0.8, 1.5, 1, 20) @ rl.translate((0, 0, -distance))
    effects.draw_lit(fb, ball, matrix, [], ambient=1)
    effects.draw_outline(fb, ball, matrix, 4)
    inner, outer = np.sqrt((fb.image()[..., [0, 3]] > 0).sum(axis=(0, 1)) / np.pi)
    assert outer - inner == pytest.approx(4, abs=0.2)


def test_an_outline_closes_round_sharp_corners():
    fb, cube = rl.Framebuffer(150, 100), rl.shapes.cube(1).transformed(rl.rotate("y", 0.6))
    effects.draw_outline(fb, cube, MATRIX, 4)
    effects.draw_lit(fb, cube, MATRIX, [], ambient=1)
    body, drawn = fb.image()[..., 0] > 0, fb.depth < 1
    assert body.any()
    assert all(drawn[np.roll(body, by, axis)].all() for by in (-1, 1) for axis in (0, 1))


def test_bad_input_is_named():
    fb, cube = rl.Framebuffer(4, 4), rl.shapes.cube()
    for message, call in {
        "needs one of 'flat'": lambda: effects.draw_lit(fb, cube, MATRIX, LIGHTS, "phong"),
        "eye needs": lambda: effects.draw_lit(fb, cube, MATRIX, LIGHTS, gloss=1),
        "unwrap makes one": lambda: effects.bake_lightmap(cube, lit),
        "faces overlap": lambda: effects.bake_lightmap(cube.replace(lightmap_uv=cube.uv), lit),
        "6 islands need at least 15": lambda: effects.unwrap(cube, 8),
        "width is": lambda: effects.draw_outline(fb, cube, MATRIX, -1),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
