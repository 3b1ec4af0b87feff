"""The worked examples and traps of chapter 09."""

from itertools import permutations

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch09
from rasterlib.course.exercises.registry import find


def test_no_order_paints_a_cycle_and_every_order_draws_it_with_a_depth_buffer():
    truth = ch09.sticks(list(ch09.STICK_COLOURS), depth_test=True).picture.image()
    for order in permutations(ch09.STICK_COLOURS):
        assert (ch09.sticks(order).picture.image() != truth).any(axis=2).sum() > 50
        assert (ch09.sticks(order, depth_test=True).picture.image() == truth).all()


@pytest.mark.parametrize(("distance", "gap"), [(10, 6e-5), (100, 6e-3), (1000, 0.6)])
def test_the_gap_that_one_step_of_depth_stands_for(distance, gap):
    lens = rl.perspective(1, 1, 0.1, 1e5)
    depth = rl.project(rl.transform(lens, [(0, 0, -distance)]), 1, 1)[0, 2]
    measured = rl.linear_depth(depth + 2**-24, lens) - distance
    assert measured == pytest.approx(gap, rel=0.01)
    assert find("09.3").reference(distance, 0.1, 1e5, 2**-24) == pytest.approx(measured, rel=1e-4)


def test_the_near_plane_ends_a_fight_and_the_far_plane_does_not():
    def spoilt(near, far):
        clean = ch09.signboard_through(10, 120).picture.image()
        return (ch09.signboard_through(near, far).picture.image() != clean).any(axis=2).sum()

    assert min(spoilt(0.005, 1000), spoilt(0.005, 120)) > 1000
    assert spoilt(0.1, 100000) == 0


def test_the_mended_reader_and_the_librarys_find_the_same_hut(tmp_path):
    (tmp_path / "hut.obj").write_text(ch09.HUT)
    (part,) = rl.load_model(tmp_path / "hut.obj").parts
    points, faces = [], []
    for line in ch09.HUT.splitlines():
        if line.startswith("v"):
            points.append([float(word) for word in line.split()[1:]])
        else:
            faces += find("09.5").reference(line, len(points))
    area = (2 * 1.4 + 0.9) + 2 * 1.4 + 2 * np.hypot(1, 0.9)
    for mesh in part.mesh, rl.Mesh(faces, position=points):
        assert rl.length(mesh.face_vectors()).sum() / 2 == pytest.approx(area)
