"""Chapter 05's worked examples and traps."""

import numpy as np
import pytest
import shapely

import rasterlib as rl
from rasterlib.course.chapters import ch05
from rasterlib.course.exercises import find
from rasterlib.course.exercises.tutor import assess

LENS = rl.perspective(np.pi / 2, 1, 0.5, 10)


def drawn(corners):
    clipped = rl.clip(rl.transform(LENS, corners), [(0, 1, 2)])
    return len(rl.cull(rl.to_screen(clipped.position, clipped.faces, 256, 256)))


def test_the_wall_that_the_cameras_direction_would_drop_is_drawn():
    wall = np.array([(-1, 0, -2), (-1.2, 0, -3), (-1, 1, -2)])
    normal = np.cross(wall[1] - wall[0], wall[2] - wall[0])
    assert normal @ (0, 0, -1) > 0 > normal @ wall[0]
    assert (drawn(wall), drawn(wall[::-1])) == (1, 0)


def test_the_patch_that_the_divide_would_reject_is_drawn():
    patch = np.array([(3, -0.6, -1), (6, -0.6, -5), (-5, -0.6, 1)])
    x, _, _, w = rl.transform(LENS, patch).T
    assert (x / w > 1).all()
    assert drawn(patch) > 0


def test_the_reference_cutter_agrees_with_shapely():
    for corners in np.random.default_rng(5).uniform(-2, 3, (50, 3, 2)):
        polygon = np.column_stack([corners, np.zeros(3), np.ones(3)])
        cut = ch05.clip_polygon(polygon, np.array([-1, 0, 0, 1]))
        expected = shapely.Polygon(corners) & shapely.box(-9, -9, 1, 9)
        assert shapely.Polygon(cut[:, :2]).area == pytest.approx(expected.area)


def test_a_cutter_may_start_elsewhere_and_repeat_a_corner_on_the_plane():
    def textbook(polygon, plane):
        kept = []
        for i, b in enumerate(polygon):
            a = polygon[i - 1]
            da, db = a[:4] @ plane, b[:4] @ plane
            if (da >= 0) != (db >= 0):
                kept.append((da * b - db * a) / (da - db))
            if db >= 0:
                kept.append(b)
        return kept

    assert assess(find("05.5"), textbook).status == "passed"
