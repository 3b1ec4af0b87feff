"""Values as Python source, so that a failing case can be pasted into a cell and run."""

import dataclasses
import math
from types import SimpleNamespace
from typing import Any

import numpy as np

from rasterlib.course.exercises.attempt import eager, reference_calls
from rasterlib.course.exercises.definition import Answer, Case, Exercise
from rasterlib.course.exercises.registry import find

RERUN = "from rasterlib.course.exercises import rerun"


class Source:
    """Writes values exactly, and collects the imports that they need, other than np and sp."""

    def __init__(self) -> None:
        self.imports: list[str] = []
        self.exact = True  # until it meets a value that cannot be written

    def code(self, last_line: str) -> str:
        return "\n".join([*dict.fromkeys(self.imports), last_line])

    def all_of(self, values: Any) -> str:
        return ", ".join(map(self.of, values))

    def of(self, value: Any) -> str:
        match value:
            case np.ndarray():
                empty = f".reshape({value.shape})" * (value.size == 0)
                return f"np.array({self.of(value.tolist())}, dtype=np.{value.dtype}){empty}"
            case np.generic():
                return f"np.{type(value).__name__}({self.of(value.item())})"
            case float() if not math.isfinite(value):
                return f'float("{value}")'
            case None | int() | float() | complex() | str() | bytes():
                return repr(value)
            case list():
                return f"[{self.all_of(value)}]"
            case tuple() if type(value) is tuple:
                return f"({self.all_of(value)}{',' * (len(value) == 1)})"
            case dict():
                items = (f"{self.of(key)}: {self.of(item)}" for key, item in value.items())
                return f"{{{', '.join(items)}}}"
            case SimpleNamespace():
                return self.instance(value, vars(value))
        if dataclasses.is_dataclass(value) and type(value).__module__.startswith("rasterlib."):
            fields = (field.name for field in dataclasses.fields(value) if field.init)
            return self.instance(value, {name: getattr(value, name) for name in fields})
        self.exact = False
        return f"{value!r:.200}"

    def instance(self, value: Any, fields: dict[str, Any]) -> str:
        kind = type(value)
        self.imports.append(f"from {kind.__module__} import {kind.__name__}")
        return f"{kind.__name__}({', '.join(f'{k}={self.of(v)}' for k, v in fields.items())})"


def reproduction(exercise: Exercise, case: Case, call: int = 0) -> str:
    """Code that makes one call of the answer, just as this case does.

    Where the arguments cannot be written out, such as a framebuffer, it runs the whole case.
    """
    calls = reference_calls(exercise, [case])
    arguments = calls[min(call, len(calls) - 1)].arguments if calls else (object(),)
    if arguments and all(getattr(a, "is_Symbol", False) for a in arguments):
        return with_symbols(exercise.name, arguments, case)
    source = Source()
    line = f"{exercise.name}({source.all_of(arguments)})"
    if not source.exact or any(map(callable, arguments)):
        source = Source()
        source.imports.append(RERUN)
        line = f'rerun("{exercise.id}", {exercise.name}, {source.of(tuple(case))})'
    return source.code(line)


def rerun(exercise_id: str, answer: Answer, case: Case) -> Any:
    """The result that the check compares; or what the answer returned, if that cannot be used."""
    returned: list[Any] = []

    def recording(*args: Any, **keywords: Any) -> Any:
        returned.clear()
        returned.append(eager(answer)(*args, **keywords))
        return returned[0]

    try:
        return find(exercise_id).run(recording, case)
    except Exception:
        if returned:
            return returned[0]
        raise


def with_symbols(name: str, symbols: tuple[Any, ...], case: Case) -> str:
    names = " ".join(symbol.name for symbol in symbols) + "," * (len(symbols) == 1)
    assumed = "".join(f", {k}={v}" for k, v in symbols[0]._assumptions_orig.items())
    values = ", ".join(
        f"{symbol} = {number}" for symbol, number in zip(symbols, case, strict=False)
    )
    return f'{name}(*sp.symbols("{names}"{assumed}))  # compared at {values}'


def numbers_in_brief(value: Any) -> str:
    """A result as code to read, if it is only a few numbers; otherwise nothing."""

    def brief(item: Any) -> str:
        item = item.tolist() if isinstance(item, np.ndarray | np.generic) else item
        if isinstance(item, list | tuple):
            return ("[{}]" if isinstance(item, list) else "({})").format(
                ", ".join(map(brief, item))
            )
        if not isinstance(item, int | float):
            raise TypeError
        return f"{item + 0:.6g}" if isinstance(item, float) else str(item)

    try:
        words = brief(value)
    except TypeError:
        return ""
    return f"`{words}`" if len(words) <= 80 else ""
