"""The worked examples and traps of chapter 08."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch08
from rasterlib.course.exercises.registry import find


def test_the_middle_of_a_plank_from_2_to_6_is_seen_three_quarters_across():
    along = find("08.3").reference
    assert (along(0.75, 2, 6), along(0.5, 2, 6)) == (0.5, 0.25)


@pytest.mark.parametrize("seed", range(5))
def test_corrected_weights_find_the_point_that_was_projected(seed):
    rng = np.random.default_rng(seed)
    corners = np.array([(-1, -1, -2), (2, -1, -7), (0, 2, -4)]) + rng.uniform(-0.3, 0.3, (3, 3))
    clip = rl.transform(rl.perspective(1, 1, 1, 20), corners)
    true = rng.dirichlet((1, 1, 1), 9)
    seen = rl.project(true @ clip, 99, 99)
    on_screen = find("08.1").reference(*rl.project(clip, 99, 99)[:, :2], seen[:, :2])
    assert np.allclose(find("08.4").reference(on_screen, clip[:, 3]), true)
    assert np.allclose(find("08.5").reference(on_screen, clip), seen[:, 2])
    assert not np.allclose(true @ rl.project(clip, 99, 99)[:, 2], seen[:, 2], atol=1e-3)


def test_smaller_triangles_shrink_the_affine_error():
    right = ch08.board(rl.perspective_weights).linear()
    errors = [
        np.abs(ch08.board(rl.screen_weights, cells=n).linear() - right).mean() for n in (1, 4, 16)
    ]
    assert errors[0] > 3 * errors[1] > 9 * errors[2]
