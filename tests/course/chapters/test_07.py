"""Chapter 07's worked examples and traps."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch07
from rasterlib.course.exercises.registry import find


def test_only_the_top_left_rule_draws_a_squares_diagonal_once():
    halves = np.array([[(1, 1), (9, 1), (9, 9)], [(1, 1), (9, 9), (1, 9)]])
    square = np.pad(np.ones((8, 8), int), 1)
    strict = sum(ch07.first_attempt(half, 10, 10) for half in halves)
    assert (square - strict == square * np.eye(10)).all()
    assert (rl.coverage(halves, 10, 10) == square).all()


@pytest.mark.parametrize("degrees", range(0, 45, 5))
def test_a_fan_draws_its_hub_once_and_nothing_twice(degrees):
    counts = rl.coverage(ch07.fan(degrees), 13, 13)
    assert counts[6, 6] == counts.max() == 1


def test_a_centre_that_floats_give_to_neither_neighbour_has_one_owner_after_snapping():
    start, end = (0.9, 1.1), (9.0, 6.5)
    pair = np.array([(start, end, (1, 7)), (end, start, (9, 1))])
    assert rl.edge(start, end, (4.5, 3.5)) < 0
    assert rl.edge(end, start, (4.5, 3.5)) < 0
    assert rl.coverage(pair, 10, 8)[3, 4] == 1


def test_a_value_of_minus_7_that_gains_3_is_inside_from_column_3():
    assert find("07.6").reference(-7, 3, 10) == (3, 10)
