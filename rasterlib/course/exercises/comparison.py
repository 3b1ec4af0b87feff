"""Comparing two plain results, and describing their types and shapes in words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from rasterlib.course.exercises.attempt import Outcome
from rasterlib.course.exercises.definition import Exercise


def agreement(exercise: Exercise, these: Sequence[Outcome], those: Sequence[Outcome]) -> list[bool]:
    """For each case, whether two answers gave the same result, or raised the same error."""
    return [agree(a, b, exercise.tolerance) for a, b in zip(these, those, strict=True)]


def agree(a: Outcome, b: Outcome, tolerance: float) -> bool:
    if a.kind == b.kind == "error":
        return error_words(a.value) == error_words(b.value)
    return a.kind == b.kind and same(a.value, b.value, tolerance)


def error_words(description: str) -> set[str]:
    """The words of an error, less those that depend on how the code was laid out."""
    return set(re.findall(r"\w+", re.sub(r", at line .*|axis \d", "", description, flags=re.S)))


def same(a: Any, b: Any, tolerance: float) -> bool:
    """Whether two plain results are equal, within the tolerance."""
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray):
        if a.size == b.size == 0:
            return True
        return a.shape == b.shape and not differing(a, b, tolerance).any()
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key], tolerance) for key in a)
    if isinstance(a, list):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b, strict=True))
    return bool(a == b)


def differing(a: np.ndarray, b: np.ndarray, tolerance: float) -> np.ndarray:
    """Which entries of two arrays of one shape differ."""
    return ~np.isclose(a, b, tolerance, tolerance, equal_nan=True)


def malformed(yours: Any, expected: Any, same_size: bool) -> str:
    """What is wrong with a result's type or shape, in plain words; or nothing."""
    if yours is None and expected is not None:
        return "None: is a return missing? It needs " + kind_of(expected)
    mismatch = f"{kind_of(yours)}; it needs {kind_of(expected)}"
    if type(yours) is not type(expected):
        return mismatch
    if isinstance(expected, np.ndarray):
        rows_agree = yours.ndim == expected.ndim and yours.shape[1:] == expected.shape[1:]
        if yours.shape != expected.shape and (
            same_size or not (rows_agree or (yours.ndim and 0 in (yours.size, expected.size)))
        ):
            return mismatch
        if np.isfinite(expected).all() and not np.isfinite(yours).all():
            return "NaN or infinity, which can come from a division by zero"
    elif isinstance(expected, dict | list):
        if len(yours) != len(expected) or (
            isinstance(expected, dict) and yours.keys() != expected.keys()
        ):
            return mismatch
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            if trouble := malformed(yours[key], expected[key], same_size):
                return f"(in item {key!r}) {trouble}"
    elif isinstance(expected, str) and type_name(yours) != type_name(expected):
        return mismatch
    return ""


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'s' * (number != 1)}"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def type_name(text: str) -> str:
    """The type of the object that `plain` turned into this text; nothing, for a real string."""
    return found[1] if (found := re.fullmatch(r"<(\w+) .*>", text, re.S)) else ""


def kind_of(value: Any) -> str:
    """A result's type and shape. An object's contents are left out: they may be the solution."""
    if isinstance(value, np.ndarray):
        if value.ndim == 0:
            return "a single value, not in a list or array"
        if value.ndim == 1:
            return f"{counted(len(value), 'value')}, shape {value.shape}"
        return f"an array of shape {value.shape}"
    if isinstance(value, dict):
        return f"a dict of {', '.join(value) or 'nothing':.200}"
    if isinstance(value, list):
        first_few = "; ".join(map(kind_of, value[:3])) + "; ..." * (len(value) > 3)
        return f"{counted(len(value), 'item')} ({first_few})"
    if value is None:
        return "None"
    return f"an object of type {name}" if (name := type_name(value)) else f"the text {value!r:.60}"
