"""Batches and bands change no picture."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rasterlib as rl
from rasterlib.pipeline.runtime import bands
from tests.conformance.props import crossing, scatter
from tests.pipeline.drawing import drawn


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
