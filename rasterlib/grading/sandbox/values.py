"""A student's values as JSON that keeps their types. Decoding runs none of the sender's code."""

import base64
import re
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

import rasterlib as rl

SEQUENCES: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
NUMBERS = {"complex": complex, "fraction": Fraction, "range": range}
# Classes whose objects are nothing but their fields.
RECORDS = {"SimpleNamespace": SimpleNamespace} | {
    name: kind for name in rl.__all__ if isinstance(kind := getattr(rl, name), type)
}


class Text(str):
    """A student's string. sympy would otherwise run it as Python."""

    def _sympy_(self) -> Any:
        raise TypeError("it gave text in place of an expression")


def encode(value: Any, number_for: Callable[[Any], int], arrays: list[Any]) -> Any:
    """A value as JSON. What is not data becomes a number. Its arrays are added to `arrays`."""

    def each(items: Any) -> list[Any]:
        return [encode(item, number_for, arrays) for item in items]

    kind = type(value)
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind not in "biufc":
            return ["objects", value.shape, each(value.ravel().tolist())]
        arrays += [value] * isinstance(value, np.ndarray)
        data = base64.b64encode(value.tobytes()).decode()
        form = "array" if isinstance(value, np.ndarray) else "scalar"
        return [form, value.dtype.str, value.shape, data]
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if RECORDS.get(kind.__name__) is kind and (
        isinstance(value, tuple) or hasattr(value, "__dict__")
    ):
        fields = value._asdict() if isinstance(value, tuple) else vars(value)  # type: ignore[attr-defined]
        return ["record", kind.__name__, *each([fields])]
    for name, sequence in SEQUENCES.items():
        if isinstance(value, sequence):
            return [name, each(value)]
    if isinstance(value, dict):
        return ["dict", each(value.items())]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, Fraction):
        return ["fraction", value.numerator, value.denominator]
    if isinstance(value, range):
        return ["range", value.start, value.stop, value.step]
    if (sympy := sys.modules.get("sympy")) and isinstance(value, sympy.MatrixBase | sympy.Basic):
        return ["sympy", encode_expression(value)]
    return ["object", number_for(value)]


def decode(packed: Any, object_for: Callable[[int], Any], arrays: list[Any]) -> Any:
    """The value that `encode` was given. Anything malformed raises an ordinary error."""

    def each(items: Any) -> list[Any]:
        return [decode(item, object_for, arrays) for item in items]

    match packed:
        case str():
            return Text(packed)
        case None | bool() | int() | float():
            return packed
        case ["array" | "scalar" as form, str(dtype), shape, data] if (
            np.dtype(dtype).kind in "biufc"
        ):
            array = np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()
            arrays += [array] * (form == "array")
            return array if form == "array" else array[()]
        case ["objects", shape, items]:
            return np.fromiter(each(items), object).reshape(shape)
        case ["record", name, fields]:
            kind: Any = RECORDS[name]
            (fields,) = each([fields])
            if issubclass(kind, tuple):
                return kind(**fields)
            vars(record := kind.__new__(kind)).update(fields)
            return record
        case ["dict", items]:
            return dict(each(items))
        case ["sympy", tree]:
            return decode_expression(tree)
        case ["object", int(number)]:
            return object_for(number)
        case [name, list(items)]:
            return SEQUENCES[name](each(items))
        case [name, *parts] if all(isinstance(part, int | float) for part in parts):
            return NUMBERS[name](*parts)
    raise ValueError("the result could not be read")


def encode_expression(value: Any) -> list[Any]:
    import sympy as sp

    if isinstance(value, sp.MatrixBase):
        return ["matrix", *value.shape, [encode_expression(entry) for entry in value.flat()]]
    if isinstance(value, sp.Symbol):
        return ["symbol", str(value), value.assumptions0]
    if isinstance(value, sp.Rational):
        return ["rational", int(value.p), int(value.q)]
    if isinstance(value, sp.Float):
        return ["float", float(value)]
    return ["node", type(value).__name__, [encode_expression(part) for part in value.args]]


def decode_expression(tree: Any) -> Any:
    """No sympy class is given text, which it would evaluate."""
    import sympy as sp

    match tree:
        case ["matrix", int(rows), int(columns), entries]:
            return sp.Matrix(rows, columns, [decode_expression(entry) for entry in entries])
        case ["symbol", str(name), dict(facts)] if re.fullmatch(r"[\w\\{}^]+", name):
            return sp.Symbol(name, **{fact: bool(holds) for fact, holds in facts.items()})
        case ["rational", int(p), int(q)]:
            return sp.Rational(p, q)
        case ["float", float(number)]:
            return sp.Float(number)
        case ["node", str(name), parts] if name in expression_classes():
            return expression_classes()[name](*map(decode_expression, parts))
    raise ValueError("the sympy expression could not be read")


@cache
def expression_classes() -> dict[str, Any]:
    import sympy as sp

    found, waiting = {}, [sp.Basic]
    while waiting:
        kind = waiting.pop()
        found[kind.__name__] = kind
        waiting += type.__subclasses__(kind)
    return found | {
        name: kind
        for name, kind in vars(sp).items()
        if isinstance(kind, type) and issubclass(kind, sp.Basic)
    }
