"""Clipping, against shapely and exact arithmetic."""

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose

import rasterlib as rl
from tests.pipeline.drawing import soup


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
