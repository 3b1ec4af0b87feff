"""An answer made of plain lists reaches later cells as the reference's result would."""

from functools import partial

import numpy as np
import pytest
import sympy as sp

from rasterlib.course.exercises.attempt import eager, outcomes
from rasterlib.course.exercises.handover import converted, in_reference_form
from rasterlib.course.exercises.registry import all_exercises, find


def as_lists(value):
    if type(value) is tuple:
        return [as_lists(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") and np.ndim(value) else value


def each_leaf(change):
    def changed(value):
        if type(value) in (tuple, list):
            return type(value)(map(changed, value))
        return {k: changed(v) for k, v in value.items()} if type(value) is dict else change(value)

    return changed


def is_numbers(value):
    return isinstance(value, np.ndarray | np.generic | int | float)


@each_leaf
def as_floats(value):
    return value * 1.0 if is_numbers(value) else value


@each_leaf
def with_sympy_numbers(value):
    if not is_numbers(value):
        return value
    return np.frompyfunc(sp.Float, 1, 1)(np.asarray(value, float))


@each_leaf
def as_matrices(value):
    is_matrix = isinstance(value, np.ndarray) and value.ndim == 2 and 0 < value.size < 100
    return sp.Matrix(value * 1.0) if is_matrix else value


def form(value):
    if type(value) in (tuple, list):
        return [form(item) for item in value]
    if type(value) is dict:
        return {key: form(item) for key, item in value.items()}
    if is_numbers(value):
        return np.shape(value), np.asarray(value).dtype.kind.replace("u", "i")
    return type(value), getattr(value, "shape", None)


@pytest.mark.parametrize("exercise", all_exercises(), ids=lambda e: e.id)
def test_other_types_arrive_in_the_references_form(exercise):
    results, pairs = [], []

    def changed(change, *args, **keywords):
        return change(results[-1])

    changes = as_lists, as_floats, with_sympy_numbers, as_matrices
    handed = [in_reference_form(exercise, partial(changed, change)) for change in changes]

    def watched(*args, **keywords):
        results.append(eager(exercise.reference)(*args, **keywords))
        if len(results) == 1:
            pairs.extend((form(each(*args, **keywords)), form(results[-1])) for each in handed)
        return results[-1]

    outcomes(exercise, watched, exercise.cases_for(1)[-1:])
    assert len(pairs) == len(changes)
    for got, wanted in pairs:
        assert got == wanted


def test_a_number_is_an_expression_where_the_reference_gives_one():
    assert converted((0, 1.5), (sp.Symbol("x"),) * 2)[0].subs("x", 1) == 0


def test_arguments_arrive_as_they_did_in_the_check():
    def look_at(e, t, u):
        return np.eye(4) * (t - e)[0]

    assert in_reference_form(find("03.2"), look_at)((0, 0, 0), [2, 0, 0], up=(0, 1, 0))[0, 0] == 2


def test_no_value_is_changed_to_fit():
    assert converted([0.0, 1.0], np.array([True])).dtype == bool
    assert converted([0.5, 300], np.uint8([1])).tolist() == [0.5, 300]
    assert converted([], np.zeros((2, 3), int)).shape == (0, 3)


def test_only_the_arrays_that_are_meant_to_change_do():
    def scribbling(depths, x, y, z):
        passed = find("09.2").reference(depths, x, y, z)
        z[:] = 0
        return passed

    depths, at, z = np.ones((1, 1)), np.array([0]), np.array([0.5])
    in_reference_form(find("09.2"), scribbling)(depths, at, at, z)
    assert depths == z == 0.5


def test_an_answer_checked_on_floats_is_given_floats():
    def dim(colours, light):
        colours *= light[:, None]
        return colours

    colours = np.array([[2, 4, 6]])
    assert in_reference_form(find("00.2"), dim)(colours, np.array([0.25])).tolist() == [
        [0.5, 1, 1.5]
    ]
    assert colours.tolist() == [[2, 4, 6]]
