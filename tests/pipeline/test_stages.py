"""Each stage alone, against exact arithmetic."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
import shapely
import sympy as sp
from numpy.testing import assert_allclose, assert_array_equal

import rasterlib as rl
from rasterlib.pipeline import lines
from rasterlib.pipeline.interpolation import derivatives
from rasterlib.pipeline.runtime import bands
from tests.conformance.props import crossing, scatter
from tests.pipeline.drawing import counts, drawn, soup


def test_clipping_to_the_sides_leaves_the_area_that_shapely_does():
    corners = np.random.default_rng(0).uniform(-3, 3, (300, 3, 2))
    mesh = soup(np.dstack([corners, np.zeros((300, 3)), np.ones((300, 3))]))
    clipped = rl.clip(mesh.position, mesh.faces)
    pieces = shapely.area(shapely.polygons(clipped.position[clipped.faces, :2]))
    expected = shapely.area(shapely.polygons(corners) & shapely.box(-1, -1, 1, 1))
    assert_allclose(np.bincount(clipped.source, pieces, 300), expected, atol=1e-12)
    assert (np.diff(clipped.source) >= 0).all()


@pytest.mark.parametrize("k", [1, 2, 3])
def test_clipped_corners_are_inside_and_are_mixtures_of_their_parents(k):
    mesh = soup(np.random.default_rng(k).normal((0, 0, 0, 0.7), size=(2000, k, 4)))
    clipped = rl.clip(mesh.position, mesh.faces)
    used = clipped.position[clipped.faces.ravel()]
    assert len(used) > 100
    assert (np.abs(used[:, :3]) <= used[:, 3:] + 1e-12).all()
    assert_allclose(clipped.extend(mesh.position), clipped.position, atol=1e-12)


def test_outcodes():
    vertices = np.array([(0, 0, 0, 1), (1, -1, 1, 1), (-2, 0, 0, 1), (0, 2, -2, 1)], float)
    assert [rl.outcode(v) for v in vertices] == [0, 0, 0b1, 0b11000]


def test_culling_keeps_what_is_counter_clockwise_on_screen():
    a, b, c = (0, 4), (4, 4), (0, 0)
    triangles = rl.Triangles.from_pixels([(a, b, c), (a, c, b), (a, a, b)], 4, 4)
    assert [rl.cull(triangles, mode).tolist() for mode in ("back", "front", None)] == [
        [0],
        [1],
        [0, 1],
    ]


def test_interpolation_depth_and_derivatives_agree_with_sympy():
    corners, z, w, values = [(1, 2), (30, 5), (9, 22)], [0.25, 0.5, 0.875], [1, 8, 3], [2, -1, 7]
    x, y = sp.symbols("x y")
    b = sp.Matrix([[*corner, 1] for corner in corners]).T.inv() @ sp.Matrix([x, y, 1])
    over_w = sp.Matrix([b[i] / w[i] for i in range(3)])
    value = over_w.dot(values) / sum(over_w)

    triangles, fb = rl.Triangles.from_pixels(corners, 32, 24, z, w), rl.Framebuffer(32, 24)
    (f,) = rl.rasterize(triangles)
    rl.depth_test(fb, f)
    weights, column = rl.perspective_weights(f), np.array(values)[:, None]
    across, down = derivatives(f, weights, column)
    for ours, formula, allowed in [
        (rl.interpolate(f, weights, column), value, 1e-5),
        (rl.interpolate(f, rl.screen_weights(f), column), b.dot(values), 1e-5),
        (across, value.diff(x), 1e-5),
        (down, value.diff(y), 1e-5),
        (fb.depth[f.y, f.x], b.dot(z), 1e-7),
    ]:
        assert_allclose(
            ours.ravel(), sp.lambdify((x, y), formula)(f.x + 0.5, f.y + 0.5), 0, allowed
        )


def test_batches_of_any_size_hold_the_same_fragments():
    triangles = rl.Triangles.from_pixels(
        np.random.default_rng(0).uniform(-9, 40, (30, 3, 2)), 32, 24
    )

    def listed(**options):
        batches = rl.rasterize(triangles, samples=4, **options)
        return np.hstack([(f.triangle, f.y, f.x, f.coverage) for f in batches])

    whole = listed()
    assert_array_equal(listed(limit=1), whole)
    assert_array_equal(listed(rows=range(-5, 7)), whole[:, whole[1] < 7])


@pytest.mark.parametrize("state", [{}, {"depth": None}, {"blend": "alpha", "depth": None}])
def test_one_draw_equals_its_triangles_one_by_one(state):
    mesh = rl.merge([scatter(0, 40, depths=(0.3, 0.6)), crossing(1, [0, 1, 2], 20)])
    together, apart = rl.Framebuffer(700, 300), rl.Framebuffer(700, 300)
    drawn(mesh, lambda f: f.colour, fb=together, **state)
    for face in mesh.faces:
        drawn(mesh.replace([face]), lambda f: f.colour, fb=apart, **state)
    assert_array_equal(together.depth, apart.depth)
    # A span that is partly hidden is stepped from another pixel, which can change a rounding.
    assert_allclose(together.image(), apart.image().astype(int), atol=1)
    assert np.mean(together.image() != apart.image()) < 1e-5


def test_order_survives_when_the_band_lists_overflow():
    layers = bands.MOST_ENTRIES // 500  # each reaches all the bands, and there are over 600
    corners = np.float32([(-1, -1, 0), (1, -1, 0), (0, 1, 0)])
    triangles = rl.to_screen(
        np.c_[corners, np.ones(3)], np.tile([0, 1, 2], (layers, 1)), 16384, 8192
    )
    rounds = list(bands.sort_into_bands(triangles, np.arange(layers, dtype=np.int32), 1))
    assert len(rounds) == 2
    for early, late in zip(*rounds, strict=True):
        assert_array_equal(np.append(early.chosen, late.chosen), np.arange(layers))


def nearest_pixels(a, b):
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    return [
        [
            math.floor(p + Fraction((q - p) * i, steps or 1) + Fraction(1, 2))
            for p, q in zip(a, b, strict=True)
        ]
        for i in range(steps + 1)
    ]


def test_bresenham_is_exact_rounding_in_every_direction():
    ends = [*itertools.product(range(-9, 10), repeat=2), (1000, -377), (-512, 1024)]
    for end in ends:
        assert rl.line_pixels((2, -1), end).tolist() == nearest_pixels((2, -1), end)
        assert rl.line_pixels(end, (2, -1)).tolist() == nearest_pixels((2, -1), end)[::-1]


@pytest.mark.parametrize("batch", [3, lines.BATCH_PIXELS])
def test_lines_fade_and_stop_at_the_border(monkeypatch, batch):
    monkeypatch.setattr(lines, "BATCH_PIXELS", batch)
    fb = rl.Framebuffer(4, 2, srgb=False)
    rl.draw_lines(fb, [(-1, 0), (0, 1)], [(4, 0), (0, 9)], (0, 1, 0), (1, 1, 0))
    assert fb.image()[..., 0].tolist() == [[51, 102, 153, 204], [0, 0, 0, 0]]
    assert fb.image()[..., 3].tolist() == [[255] * 4, [255, 0, 0, 0]]


@pytest.mark.parametrize("step", [1, -1])
def test_a_loop_of_lines_draws_each_corner_once(step):
    corners = np.array([(-5, -5, 0), (5, -5, 0), (5, 5, 0), (-5, 5, 0)])[::step] / 8
    covered = counts(soup(np.stack([corners, np.roll(corners, -1, 0)], axis=1)), size=(8, 8))[0]
    assert_array_equal(covered, np.pad(np.pad(np.zeros((4, 4)), 1, constant_values=1), 1))
