"""Wrong answers made from whole functions: two known mistakes at once, or a misread argument."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from types import FunctionType
from typing import Any

import numpy as np

from rasterlib.course.exercises.definition import Answer

Change = Callable[[Any], Any]

ARGUMENTS: dict[str, Change] = {
    "{} has the wrong sign": lambda a: -a,
    "{} is doubled": lambda a: a * 2,
    "{} is halved": lambda a: a / 2,
    "{} is taken as 1 more than it is": lambda a: a + 1,
    "{} is taken as 1 less than it is": lambda a: a - 1,
    "{} is ignored, as if it were 0": lambda a: a * 0,
    "{} is ignored, as if it were 1": lambda a: a * 0 + 1,
    "{} is squared": lambda a: a * a,
    "the reciprocal of {} is used": lambda a: 1 / a,
    "the sign of {} is ignored": abs,
    "{} is taken as degrees, but it is in radians": lambda a: a * np.pi / 180,
    "{} is converted to degrees, where radians are needed": lambda a: a * 180 / np.pi,
    "{} is rounded towards zero, as `int` does": lambda a: np.trunc(a),
    "{} is transposed": lambda a: a.swapaxes(0, 1),
    "{} is inverted": lambda a: np.linalg.inv(a),
    "{} is read in reverse order": lambda a: a[::-1],
    "the last axis of {} is read in reverse order": lambda a: a[..., ::-1],
    "the last item of {} is left out": lambda a: a[:-1],
}
RESULTS: dict[str, Change] = {
    "the result is negated": lambda r: -np.asarray(r),
    "the result is transposed": lambda r: np.swapaxes(r, 0, 1),
    "the result is in reverse order": lambda r: r[::-1],
    "the result is inverted": lambda r: np.linalg.inv(r),
}


def misreadings(answer: Answer, parameters: Sequence[str]) -> Iterator[tuple[str, Answer]]:
    """The answer with one argument changed, with two swapped, or with its result changed."""
    for (i, a), (j, b) in combinations(enumerate(parameters), 2):
        yield f"`{a}` and `{b}` are swapped", partial(with_swapped, answer, i, j)
    for words, change in ARGUMENTS.items():
        for place, name in enumerate(parameters):
            yield words.format(f"`{name}`"), partial(with_argument, answer, place, change)
    for words, change in RESULTS.items():
        yield words, partial(with_result, answer, change)


def with_swapped(answer: Answer, i: int, j: int, *args: Any) -> Any:
    return answer(*(args[{i: j, j: i}.get(k, k)] for k in range(len(args))))


def with_argument(answer: Answer, place: int, change: Change, *args: Any) -> Any:
    return answer(*args[:place], change(args[place]), *args[place + 1 :])


def with_result(answer: Answer, change: Change, *args: Any) -> Any:
    return change(answer(*args))


class AnyOf(tuple[str, ...]):
    """Equal to each of its strings, so that `fault == "a"` and `fault == "b"` both hold."""

    def __eq__(self, other: object) -> bool:
        return other in self

    def __ne__(self, other: object) -> bool:
        return other not in self

    __hash__ = tuple.__hash__


def both(first: Answer, second: Answer) -> Answer | None:
    """An answer that makes both mistakes, if they are built on one function.

    Either both set keywords of it, or the first calls it and the second can take its place.
    """
    base = second.func if isinstance(second, partial) else None
    if isinstance(first, partial) and isinstance(second, partial) and first.func is base:
        keywords = {**first.keywords, **second.keywords}
        for key in first.keywords.keys() & second.keywords.keys():
            values = first.keywords[key], second.keywords[key]
            if all(isinstance(value, str) for value in values):
                keywords[key] = AnyOf(values)
            elif values[0] is not values[1]:
                return None
        return partial(first.func, **keywords)
    if not isinstance(first, FunctionType):
        return None
    for name in called_by(first):
        if first.__globals__[name] is base or (not base and name in called_by(second)):
            inner = second if base else partial(in_place_of, first.__globals__[name], second)
            names = {**first.__globals__, name: inner}
            return FunctionType(first.__code__, names, None, first.__defaults__, first.__closure__)
    return None


def superposed(reference: Answer, first: Answer, second: Answer) -> list[Answer]:
    """Answers whose errors are those of two mistakes: added together, or multiplied."""

    def answer(multiply: bool, *args: Any) -> Any:
        right, a, b = (
            np.asarray(f(*copy.deepcopy(args)), float) for f in (reference, first, second)
        )
        if not right.shape == a.shape == b.shape:
            raise ValueError("the mistakes give different shapes")
        return np.where(multiply & (right != 0), a * b / right, a + b - right)

    return [partial(answer, multiply) for multiply in (False, True)]


def in_place_of(function: Answer, other: Answer, *args: Any, **keywords: Any) -> Any:
    return function(*args, **keywords) if keywords else other(*args)


def called_by(answer: Any) -> list[str]:
    """The names of the global functions that an answer uses."""
    if not isinstance(answer, FunctionType):
        return []
    names = answer.__code__.co_names
    return [name for name in names if isinstance(answer.__globals__.get(name), FunctionType)]
