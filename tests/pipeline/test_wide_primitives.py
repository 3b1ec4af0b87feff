"""Points and lines, drawn as triangles."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.pipeline.drawing import counts, soup


@pytest.mark.parametrize("step", [1, -1])
def test_a_loop_of_lines_draws_each_corner_once(step):
    corners = np.array([(-5, -5, 0), (5, -5, 0), (5, 5, 0), (-5, 5, 0)])[::step] / 8
    covered = counts(soup(np.stack([corners, np.roll(corners, -1, 0)], axis=1)), size=(8, 8))[0]
    assert_array_equal(covered, np.pad(np.pad(np.zeros((4, 4)), 1, constant_values=1), 1))
