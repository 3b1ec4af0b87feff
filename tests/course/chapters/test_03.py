"""The worked examples and traps of chapter 03."""

import ast

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch03
from rasterlib.course.exercises.registry import find
from rasterlib.course.exercises.tutor import assess
from rasterlib.course.source import chapter_cells

ORIGIN, UP = (0, 0, 0), (0, 1, 0)


@pytest.fixture(scope="module")
def misprinted():
    """The faulty recipe, as the notebook writes it."""
    cell = next(c["source"] for c in chapter_cells("03") if "def misprinted" in c["source"])
    names = {"np": np, "rl": rl}
    exec(ast.unparse(ast.parse(cell).body[0]), names)
    return names["misprinted"]


def test_from_five_along_z_the_origin_is_ahead_and_right_is_right():
    seen = rl.transform(rl.look_at((0, 0, 5), ORIGIN, UP), [ORIGIN, (1, 0, 0)])
    assert np.allclose(seen, [(0, 0, -5, 1), (1, 0, -5, 1)])


def test_a_learner_who_copies_the_misprint_is_told_so(misprinted):
    assert "lands at z = +5, not -5" in assess(find("03.2"), misprinted, 0).message


def test_the_worked_camera_has_rows_s_u_and_minus_f():
    rows = np.array([(2, 0, -1, 0), (-2, 15, -4, 0), (3, 2, 6, -49)]) / [[5**0.5], [245**0.5], [7]]
    assert np.allclose(rl.look_at((3, 2, 6), ORIGIN, UP)[:3], rows)


def test_the_three_predictions_are_what_real_cameras_do():
    for eye, target, point in np.random.default_rng(3).uniform(-5, 5, (20, 3, 3)):
        view = rl.look_at(eye, target, UP)
        side, _, back = view[:3, :3]
        changed = [
            rl.look_at(eye, 2 * target - eye, UP),
            rl.look_at(eye, target, (0, -1, 0)),
            rl.affine([side, np.cross(-back, side), back]) @ rl.translate(-eye),
        ]
        predicted = find("03.3").reference(*rl.transform(view, point)[:3])
        assert np.allclose(predicted, [rl.transform(matrix, point)[:3] for matrix in changed])


def test_only_the_right_camera_has_the_house_in_its_picture(misprinted):
    def roof_pixels(matrix):
        red, green, _, _ = ch03.photo(matrix, 120).image().astype(int).T
        return (red > green + 50).sum()

    assert roof_pixels(rl.look_at((0, 3, 5), ORIGIN, UP)) > 100
    assert roof_pixels(misprinted((0, 3, 5), ORIGIN, UP)) == 0


def test_undo_may_not_call_a_general_inverse():
    assert "yours to write" in assess(find("03.1"), lambda m: np.linalg.inv(m), 0).message
