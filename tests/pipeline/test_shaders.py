"""What shaders are given, what they may return, and what a mistake in one says."""

import traceback
import tracemalloc
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rasterlib as rl
from tests.pipeline.drawing import SQUARE, counts, drawn, soup, through, white

FINE = rl.shapes.quad(2, 200)


def run(mesh=SQUARE, size=(4, 3), **arguments):
    fb = rl.Framebuffer(*size)
    rl.draw(fb, mesh, **{"vertex": through(), "fragment": white} | arguments)
    return fb


@pytest.mark.parametrize("kind", ["vertex", "geometry", "fragment"])
@pytest.mark.parametrize("threads", [1, 8])
def test_a_traceback_ends_at_the_learners_line(kind, threads):
    def faulty(batch):
        return len(batch) / 0

    with pytest.raises(ZeroDivisionError) as caught:
        run(FINE, (600, 400), threads=threads, **{kind: faulty})
    last = traceback.extract_tb(caught.tb)[-1]
    assert (last.name, last.line) == ("faulty", "return len(batch) / 0")
    assert caught.value.__context__ is None
    assert run().image().min() == 255  # and the next draw is unharmed


def clip(v):
    return rl.transform(np.eye(4), v.position)


MISTAKES = [
    ("vertex", lambda v: (v.position, {}), r"positions of shape \(4, 3\); it needs \(4, 4\)"),
    ("vertex", lambda v: (clip(v)[:2], {}), r"shape \(2, 4\); it needs \(4, 4\)"),
    ("vertex", lambda v: None, "returned None; it needs clip positions and a dict"),
    ("vertex", lambda v: (clip(v), v.uv), "it needs clip positions and a dict"),
    (
        "vertex",
        lambda v: (clip(v), {"tint": (1, 0, 0)}),
        r'"tint" of shape \(3,\); it needs \(4, k',
    ),
    ("vertex", lambda v: (clip(v), {"tint": "red"}), '"tint" from .* needs real numbers'),
    ("geometry", lambda g: (g.clip[0], {}), r"shape \(3, 4\); it needs \(m, 3, 4\)"),
    ("geometry", lambda g: (np.ones((2, 4, 4)), {}), r"shape \(2, 4, 4\)"),
    ("geometry", lambda g: (g.clip, {"uv": g.uv[:, 0]}), r"shape \(2, 2\); it needs \(2, 3, k\)"),
    ("fragment", lambda f: f.uv[:, 0], r"shape \(12,\); it needs \(12, 3\) or \(12, 4\)"),
    ("fragment", lambda f: f.uv, r"shape \(12, 2\)"),
    ("fragment", lambda f: np.ones((3, len(f))), r"shape \(3, 12\)"),
    ("fragment", lambda f: None, "needs real numbers; got None"),
    ("fragment", lambda f: (f.uv[:, 0], 0, 0), "rows of different lengths"),
    ("fragment", lambda f: np.ones((len(f), 3), complex), "got complex128"),
]


@pytest.mark.parametrize(("kind", "body", "message"), MISTAKES)
def test_a_wrong_result_names_the_shader_and_what_it_needs(kind, body, message):
    def toon(batch):
        return body(batch)

    with pytest.raises((ValueError, TypeError), match=message) as caught:
        run(**{kind: toon})
    assert f'{kind} shader "toon"' in str(caught.value)


@pytest.mark.parametrize("n", [3, 4])
def test_three_or_four_fragments_are_not_taken_for_channels(n):
    with pytest.raises(ValueError, match="one colour as a tuple"):
        run(size=(n, 1), fragment=lambda f: f.uv[:, 0])
    with pytest.raises(ValueError, match="column_stack"):
        run(size=(n, 1), fragment=lambda f: (f.uv[:, 0],) * n)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vertex": lambda v: v.colour}, "no 'colour'; it has position, normal, uv"),
        ({"fragment": lambda f: f.normal}, "no 'normal'; the vertex shader gave uv"),
        ({"fragment": lambda f: f.derivatives(f.uv)}, "one of the names .'uv'"),
        ({"fragment": lambda f: f.derivatives("st")}, "got 'st'"),
        ({"fragment": lambda f: f.discard(f.uv[:, 0] > 0)}, "discard=True"),
        ({"fragment": lambda f: f.discard(f.uv > 0), "discard": True}, "discard got shape"),
        ({"fragment": lambda f: (1, 1, 1) if f.depth > 0 else None}, "shader.*use np.where"),
        ({"vertex": None}, "the vertex shader is None"),
        ({"fragment": (1, 0, 0), "cull": "front"}, "the fragment shader is .1, 0, 0"),
        ({"flat": ["shade"]}, "flat names 'shade'"),
    ],
)
def test_other_mistakes_name_their_cause(arguments, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        run(**arguments)


@pytest.mark.parametrize("cells", [1, 180, 255, 400])
def test_vertex_and_geometry_shaders_see_the_whole_mesh_once(cells):
    mesh, sizes = rl.shapes.quad(1, cells).transformed(rl.translate((5, 7, 0))), []

    def centred(v):
        sizes.append(len(v))
        v.position -= v.position.mean(0, dtype=float)
        return clip(v)

    def fitted(g):
        sizes.append(len(g))
        return g.clip / (*g.clip.max(axis=(0, 1))[:2], 1, 1)

    assert np.count_nonzero(run(mesh, (16, 16), vertex=centred).depth < 1) == 64
    assert (run(mesh, (16, 16), vertex=centred, geometry=fitted).depth < 1).all()
    assert sizes == [mesh.vertex_count, mesh.vertex_count, len(mesh.faces)]


def test_a_shader_of_the_whole_mesh_may_use_arrays_of_its_size():
    lift = np.linspace(0, 0.1, FINE.vertex_count)[:, None]

    def lifted(v):
        middles = v.position[FINE.faces].mean(axis=1)
        return rl.transform(np.eye(4), v.position + lift * (0, 0, 1) + middles.mean(axis=0))

    def only_lifted(v):
        return clip(v) + lift * (0, 0, 1, 0)

    assert run(FINE, vertex=lifted).image().min() == 255
    assert run(FINE, vertex=only_lifted).image().min() == 255


PER_VERTEX = np.ones(FINE.vertex_count)
BROADCASTS = [
    ("fragment", lambda f: f.uv[:, [0, 1, 1]] * f.uv[:, 0]),
    ("fragment", lambda f: f.depth * f.uv[:, 0]),
    ("fragment", lambda f: f.depth * f.uv[:, 0] * (1, 0.5, 0)),
    ("fragment", lambda f: np.where(f.uv[:, 0] > 0.5, f.depth, 0)),
    ("fragment", lambda f: np.where(f.uv[:, 0] > 0.5, (1, 0, 0), (0, 0, 1))),
    ("fragment", lambda f: np.hstack([f.uv, f.uv[:, 0]])),
    ("fragment", lambda f: f.depth.__imul__(f.uv[:, 0])),
    ("fragment", lambda f: rl.normalize(f.depth * f.uv[:, 0])[..., None] * (1, 1, 1)),
    ("vertex", lambda v: clip(v) * v.uv[:, 0]),
    ("vertex", lambda v: clip(v) * (v.uv[:, :1] * v.uv[:, 0])),
    ("geometry", lambda g: g.clip * g.uv[:, 0, 0]),
    ("geometry", lambda g: g.clip * (g.uv[:, 0, :1] * g.uv[:, 0, 0])),
    ("geometry", lambda g: g.clip * (g.uv[:, :1, :1] * g.uv[:, 0, 0])),
    ("vertex", lambda v: clip(v) * (v.uv[:, :1] * PER_VERTEX)),
    ("vertex", lambda v: (clip(v), {"light": rl.length(v.normal) * v.uv[:, 0]})),
]


@pytest.mark.parametrize(("kind", "body"), BROADCASTS)
def test_a_broadcasting_mistake_is_explained_in_little_memory(kind, body):
    def toon(batch):
        return body(batch)

    run(FINE)  # compiling takes memory too
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=rf'{kind} shader "toon".*\[:, None\]'):
            run(FINE, (640, 480), **{kind: toon})
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("kind", "body"), BROADCASTS[:-2])
@pytest.mark.parametrize("size", [(3, 1), (8, 8)])
def test_a_broadcasting_mistake_is_explained_in_a_small_draw(kind, body, size):
    with pytest.raises(ValueError, match=rf"{kind} shader.*\[:, None\]"):
        run(rl.shapes.quad(2, 2), size, **{kind: body})


def test_what_a_shader_prints_before_its_error_is_seen_once(capsys):
    for mistake in (lambda f: f.depth * f.uv[:, 0]), (lambda f: 1 / 0):
        with pytest.raises((ValueError, ZeroDivisionError)):
            run(fragment=lambda f, mistake=mistake: print("here") or mistake(f))
        assert capsys.readouterr().out == "here\n"


def test_one_column_is_grey():
    grey = run(fragment=lambda f: f.uv[:, :1]).image()
    assert_array_equal(grey, run(fragment=lambda f: f.uv[:, [0, 0, 0]]).image())


@pytest.mark.parametrize(
    "colour",
    [(255, 128, 0), [30, 30, 40], (255.0, 128.0, 0.0), (0, 0, 0, 255), np.uint8([9, 99, 0])],
)
def test_a_colour_from_0_to_255_gets_a_message_about_the_range(colour):
    for fragment in (lambda f: tuple(colour)), (lambda f: np.tile(colour, (len(f), 1))):
        with pytest.raises(ValueError, match=r"shader.*0 to 1, not 0 to 255"):
            run(fragment=fragment)
    with pytest.raises(ValueError, match="0 to 1, not 0 to 255"):
        rl.Framebuffer(2, 2).clear(colour)
    bright = rl.Framebuffer(2, 2, hdr=True)
    bright.clear(colour)
    assert drawn(SQUARE, lambda f: tuple(colour), fb=bright).linear()[0, 0, 1] == colour[1]


@pytest.mark.parametrize(
    "bright", [lambda f: (4, 2, 1), lambda f: 50.0 * f.front, lambda f: 200 + 50 * f.uv[:, :1]]
)
def test_bright_light_is_clamped(bright):
    assert run(fragment=bright).image().min() == 255


@pytest.mark.parametrize("size", [1e9, 1e18, 1e30, 1e200])
@pytest.mark.parametrize("turn", [0, 0.3, 1, 2.5])
def test_a_huge_triangle_covers_the_picture(size, turn):
    triangle = soup([[(-size, -size, 0), (size, -size, 0), (0, size, 0)]])
    square = SQUARE.replace(position=SQUARE.position.astype(float) * size)
    camera = rl.perspective(1, 4 / 3, 0.1, 10) @ rl.translate((0.2, 0.1, -3))
    for mesh, matrix in product([triangle, square], [np.eye(4), camera]):
        assert (counts(mesh, matrix @ rl.rotate("z", turn)) == 1).all()


def test_a_shader_cannot_change_the_mesh():
    def vertex(v):
        v.position *= 0.5
        return clip(v), {}

    mesh = rl.shapes.quad()
    assert np.count_nonzero(run(mesh, (8, 8), vertex=vertex).depth < 1) == 16
    assert_array_equal(mesh.position, SQUARE.position)


def test_a_geometry_shader_may_drop_everything():
    assert not run(geometry=lambda g: (g.clip[:0], {"uv": g.uv[:0]})).image().any()


def test_varyings_keep_their_shape_through_clipping():
    values = {"number": np.array(3.0), "column": np.ones(1), "matrix": np.eye(3) / 7}

    def vertex(v):
        return clip(v) * (2, 2, 1, 1), {k: np.array([a] * len(v)) for k, a in values.items()}

    def fragment(f):
        for name, value in values.items():
            assert_array_equal(getattr(f, name), np.float32([value] * len(f)), strict=True)
        return 1, 1, 1

    assert run(vertex=vertex, fragment=fragment).image().min() == 255


def test_hidden_fragments_are_not_shaded():
    layers = rl.merge(SQUARE.transformed(rl.translate((0, 0, z))) for z in (0.5, 0, -0.5, 0.2))
    faces = []
    drawn(layers, lambda f: faces.extend(f.face) or (1, 1, 1))
    assert len(faces) == 32 * 24
    assert set(faces) == {4, 5}


def test_points_and_lines_face_the_front_and_are_never_culled():
    ends = [(0.7 * np.cos(a), 0.7 * np.sin(a), 0) for a in np.arange(8) * np.pi / 4 + 0.2]
    for mesh in soup([[end] for end in ends]), soup([[(0, 0, 0), end] for end in ends]):
        for samples in 1, 4:
            fb = rl.Framebuffer(32, 32, samples)
            image = drawn(mesh, lambda f: f.front * (1, 1, 1), fb=fb, cull="front").image()
            assert image[image[..., 3] > 0, :3].min() == 255
