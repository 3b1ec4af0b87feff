"""Neighbouring triangles never overlap or leave a gap, whether or not they are clipped."""

import numpy as np
import pytest
import shapely

import rasterlib as rl
from tests.pipeline.drawing import SQUARE, counts, soup


@pytest.mark.parametrize("winding", [1, -1])
@pytest.mark.parametrize("diagonal", [[(0, 1, 2), (0, 2, 3)], [(0, 1, 3), (1, 2, 3)]])
@pytest.mark.parametrize("nudge", [0, 2**-14])
def test_a_square_with_its_diagonal_through_centres(winding, diagonal, nudge):
    for seed in range(8):
        moves = nudge * np.random.default_rng(seed).choice([-1, 1], (4, 2))
        corners = np.array([(0, 0), (8, 0), (8, 8), (0, 8)]) + moves
        assert (rl.coverage(corners[np.array(diagonal)[:, ::winding]], 8, 8) == 1).all()


def test_the_top_and_left_edges_own_their_centres():
    a, b, c, d = (0.5, 0.5), (2.5, 0.5), (2.5, 2.5), (0.5, 2.5)
    assert rl.coverage([(a, b, c), (a, c, d)], 3, 3).tolist() == [[1, 1, 0], [1, 1, 0], [0, 0, 0]]


def test_coverage_agrees_with_shapely_away_from_ties():
    y, x = np.indices((20, 30)) + 0.5
    for corners in np.random.default_rng(0).integers(-2000, 9000, (200, 3, 2)) / 256:
        triangle, covered = shapely.Polygon(corners), rl.coverage(corners, 30, 20)
        assert (shapely.contains_xy(triangle, x, y) <= covered).all()
        assert (covered <= shapely.intersects_xy(triangle, x, y)).all()


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("seed", range(10))
def test_a_jittered_sheet_past_all_four_sides(seed, samples):
    rng, sheet = np.random.default_rng(seed), rl.shapes.quad(3, 12)
    xyz = sheet.position + rng.uniform(-0.06, 0.06, sheet.position.shape)
    if seed % 2:  # corners on pixel centres and pixel corners
        xyz = np.round(xyz * 32) / 32
    clip = np.column_stack([xyz, np.ones(len(xyz))]) * rng.uniform(0.2, 5, (len(xyz), 1))
    assert (counts(sheet.replace(position=clip), size=(32, 32), samples=samples) == 1).all()


@pytest.mark.parametrize("shape", [rl.shapes.cube(9), rl.shapes.cube(9, 5), rl.shapes.sphere(5)])
@pytest.mark.parametrize("samples", [1, 4])
def test_from_inside_a_room_every_sample_is_covered_once(shape, samples):
    for eye, target in np.random.default_rng(0).uniform(-2, 2, (25, 2, 3)):
        camera = rl.perspective(2, 4 / 3, 0.01, 50) @ rl.look_at(eye, target)
        assert (counts(shape, camera, (128, 96), samples, cull="front") == 1).all()


@pytest.mark.parametrize("shape", [rl.shapes.torus(), rl.shapes.knot(), rl.shapes.cone()])
def test_a_closed_mesh_shows_as_many_backs_as_fronts(shape):
    for eye in 3 * rl.normalize(np.random.default_rng(0).normal(size=(10, 3))):
        camera = rl.perspective(0.5, 4 / 3, 0.1, 10) @ rl.look_at(eye, (0, 0, 0))
        fronts, backs = (counts(shape, camera, (128, 96), cull=side) for side in ("back", "front"))
        assert fronts.any()
        assert np.array_equal(fronts, backs)


def test_a_sheet_cut_by_the_near_and_far_planes_has_no_cracks():
    sheet = rl.shapes.quad(3, 7).transformed(rl.rotate("z", 0.4))
    sloped = sheet.replace(position=sheet.position + np.outer(sheet.position[:, 0], (0, 0, 2)))
    between_the_planes = np.abs(np.arange(64) - 31.5) < 16
    assert (counts(sloped, size=(64, 64)) == between_the_planes).all()


@pytest.mark.parametrize("size", [(1, 1), (16384, 1), (1, 16384), (1021, 517)])
def test_pictures_of_awkward_sizes_are_filled(size):
    assert (counts(SQUARE, size=size) == 1).all()


@pytest.mark.parametrize("reach", [1e3, 1e6, 1e9, 1e12])
def test_a_triangle_far_larger_than_the_view_fills_it(reach):
    corners = np.array([(-1.1, -0.9, 0), (0.93, -1.2, 0), (0.1, 1.3, 0)]) * reach
    assert (counts(soup([corners])) == 1).all()
