"""Calling a function in another process: how an instructor's exercise reaches a student's answer.

The exercise and the answer each have a process, and send lines of JSON. Data crosses as a copy.
Anything else, such as a function, stays where it is, and the other side gets a `Proxy` for it.
Only the instructor's side may send a pickle.
"""

import base64
import builtins
import io
import json
import operator
import pickle
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from types import FunctionType, MethodType
from typing import Any

import numpy as np

from rasterlib.course.exercises.attempt import Outcome, Transcript, describe_error, outcome
from rasterlib.course.exercises.definition import Answer, Case, Exercise, call
from rasterlib.course.exercises.limits.watchdog import Overrun
from rasterlib.grading.sandbox import values

INSTRUCTORS_MODULE = "<run_path>"  # what `runpy` calls the file of exercises
# All that one side may do with the other's objects.
OPERATIONS: dict[str, Any] = {
    "call": operator.call,
    "getattr": lambda target, name: getattr(target, public(name)),
    "setattr": lambda target, name, value: setattr(target, public(name), value),
    "iter": list,
    "len": len,
    "bool": bool,
    "float": float,
    "repr": repr,
} | {
    name: getattr(operator, name)
    for name in "getitem setitem contains eq lt le gt ge neg add sub mul truediv matmul".split()  # noqa: SIM905
}


class Borrowed(Exception):
    """The answer called a forbidden function, which the message names."""


def public(name: str) -> str:
    if name.startswith("_"):
        raise AttributeError(name)
    return name


class Proxy:
    """An object of the other process."""

    def __init__(self, peer: "Peer", number: int) -> None:
        vars(self).update(_peer=peer, _number=number)

    def __getattr__(self, name: str) -> Any:
        return self._peer.request("getattr", self, public(name))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._peer.request("iter", self))

    def __deepcopy__(self, _: object) -> "Proxy":
        return self


def forwarding(name: str, swapped: bool = False) -> Callable[..., Any]:
    def method(self: Proxy, /, *args: Any, **keywords: Any) -> Any:
        operands = (*args, self) if swapped else (self, *args)
        return self._peer.request(name, *operands, **keywords)

    return method


for _name in OPERATIONS.keys() - {"getattr", "iter"}:
    setattr(Proxy, f"__{_name}__", forwarding(_name))
for _name in "add", "sub", "mul", "truediv", "matmul":
    setattr(Proxy, f"__r{_name}__", forwarding(_name, swapped=True))


class Peer:
    """One end of the conversation. `exchange` sends a line, and returns the next that arrives."""

    def __init__(self, exchange: Callable[[bytes], bytes]) -> None:
        self.exchange = exchange
        self.objects: list[Any] = []  # ours, by the numbers that the other side knows them by
        self.printed = Transcript()  # by the other side
        self.errors: dict[str, str] = {}  # that the other side raised: their words, by type
        self.mutable: list[Any] = []  # the arrays of the message that was last packed or unpacked

    def request(self, operation: str, /, *args: Any, **keywords: Any) -> Any:
        """Have the other side do something, and do what it asks meanwhile."""
        message = {"do": operation, "with": self.pack((args, keywords))}
        given = self.mutable + containers(args)
        while "do" in (reply := json.loads(self.exchange(json.dumps(message).encode()))):
            message = self.perform(reply)
        self.printed.write(reply["printed"])
        if "error" in reply:
            name, words = map(str, reply["error"])
            self.errors[name] = words
            raise rebuilt(name, words)
        result, changes = self.unpack(reply["result"])
        for place, content in changes:
            overwrite(given[place], content)
        return result

    def perform(self, message: dict[str, Any]) -> dict[str, Any]:
        """Do what the other side asks. The reply includes what that did to the arguments."""
        printed = Transcript()
        try:
            args, keywords = self.unpack(message["with"])
            given = self.mutable + containers(args)
            before = list(map(state_of, given))
            with redirect_stdout(printed), redirect_stderr(printed):
                result = self.apply(OPERATIONS[message["do"]], args, keywords)
            changes = [(i, item) for i, item in enumerate(given) if state_of(item) != before[i]]
            reply = {"result": self.pack((result, changes))}
        except (Exception, SystemExit) as error:
            reply = {"error": (type(error).__name__, self.describe(error))}
        return reply | {"printed": self.shareable(printed.getvalue())}

    def apply(self, operation: Callable[..., Any], args: Any, keywords: Any) -> Any:
        return operation(*args, **keywords)

    def number_for(self, value: Any) -> int:
        """A proxy's number is negative when it goes back to its owner."""
        if isinstance(value, Proxy):
            return -1 - value._number
        self.objects.append(value)
        return len(self.objects) - 1

    def object_for(self, number: int) -> Any:
        return self.objects[-1 - number] if number < 0 else Proxy(self, number)

    def pack(self, value: Any) -> Any:
        raise NotImplementedError

    def unpack(self, packed: Any) -> Any:
        raise NotImplementedError

    def describe(self, error: BaseException) -> str:
        raise NotImplementedError

    def shareable(self, printed: str) -> str:
        raise NotImplementedError


class Instructor(Peer):
    """The side that has the exercise. It trusts nothing that arrives, and sends no source."""

    def pack(self, value: Any) -> str:
        arrays = {}

        def identify(item: Any) -> int | None:
            if isinstance(item, np.ndarray):
                arrays[id(item)] = item
            return self.number_for(item) if isinstance(item, Proxy) or is_private(item) else None

        pickled(value, identify)  # to find the arrays
        self.mutable = list(arrays.values())
        return base64.b64encode(pickled((value, self.mutable), identify)).decode()

    def unpack(self, packed: Any) -> Any:
        self.mutable = []
        return values.decode(packed, self.object_for, self.mutable)

    def describe(self, error: BaseException) -> str:
        return f"{error!s:.300}"

    def shareable(self, printed: str) -> str:
        return ""


class Student(Peer):
    """The side that has the answer, as its object 0. `limit` runs each of the exercise's calls."""

    def __init__(
        self, exchange: Callable[[bytes], bytes], answer: Any, limit: Callable[..., Any]
    ) -> None:
        super().__init__(exchange)
        self.objects, self.limit, self.calls = [answer], limit, 0

    def serve(self) -> None:
        """Do what the exercise asks, until it sends an empty line."""
        reply = b""
        while (line := self.exchange(reply)).strip():
            reply = json.dumps(self.perform(json.loads(line))).encode()

    def apply(self, operation: Callable[..., Any], args: Any, keywords: Any) -> Any:
        self.calls += 1
        try:
            if self.calls > 1:  # inside a call that already has its limit
                return operation(*args, **keywords)
            return self.limit(lambda: operation(*args, **keywords))
        finally:
            self.calls -= 1

    def pack(self, value: Any) -> Any:
        self.mutable = []
        return values.encode(value, self.number_for, self.mutable)

    def unpack(self, packed: str) -> Any:
        unpickler: Any = Unpickler(io.BytesIO(base64.b64decode(packed)))
        unpickler.object_for = self.object_for
        value, self.mutable = unpickler.load()
        return value

    def describe(self, error: BaseException) -> str:
        if isinstance(error, Overrun | Borrowed):
            return str(error)
        return describe_error(error).removeprefix(type(error).__name__).removeprefix(": ")

    def shareable(self, printed: str) -> str:
        return printed


class Unpickler(pickle.Unpickler):
    object_for: Callable[[int], Any]

    def persistent_load(self, number: int) -> Any:
        return self.object_for(number)


def pickled(value: Any, identify: Callable[[Any], int | None]) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, item: Any) -> int | None:
            return identify(item)

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def is_private(value: Any) -> bool:
    """Whether something holds code that the student's process cannot, or may not, import."""
    if isinstance(value, MethodType):
        return is_private(value.__func__)
    named: Any = value if isinstance(value, FunctionType | type) else type(value)
    return named.__module__ == INSTRUCTORS_MODULE or "<" in named.__qualname__


def containers(args: Any) -> list[Any]:
    return [item for item in args if type(item) in (list, dict, set)]


def state_of(item: Any) -> Any:
    """Something that compares unequal if an array or a container has been changed."""
    if isinstance(item, np.ndarray):
        return item.tobytes()
    if isinstance(item, dict):
        return state_of(list(item)), state_of(list(item.values()))
    if isinstance(item, list | set):
        return [state_of(part) for part in item]
    return id(item), item if isinstance(item, int | float | str) else None


def overwrite(target: Any, content: Any) -> None:
    if isinstance(target, np.ndarray | list):
        target[... if isinstance(target, np.ndarray) else slice(None)] = content  # type: ignore[index]
    else:
        target.clear()
        target.update(content)


def rebuilt(name: str, words: str) -> BaseException:
    """An error like the other side's. It is a built-in type if it can be, so `except` works."""
    base = getattr(builtins, name, None)
    usable = isinstance(base, type) and issubclass(base, Exception) and "Unicode" not in name
    bases: Any = (base if usable else Exception,)
    return type(name[:80], bases, {"__str__": lambda self: self.args[0]})(words)


def remote_outcomes(
    exercise: Exercise, cases: list[Case], exchange: Callable[[bytes], bytes]
) -> list[Outcome]:
    """The outcomes of the answer that a `Student` serves. They quote no line of the exercise."""
    peer, results = Instructor(exchange), []

    def run(answer: Answer, case: Case) -> Any:
        try:
            return exercise.run(answer, case)
        except Exception as error:
            raise error.with_traceback(None) from None  # which would quote a line of the file

    def answer(*args: Any, **keywords: Any) -> Any:
        return peer.request("call", Proxy(peer, 0), *args, **keywords)

    discreet = exercise if exercise.run is call else replace(exercise, run=run)
    for case in cases:
        peer.printed, peer.errors = Transcript(), {}
        result = outcome(discreet, answer, case)._replace(printed=peer.printed.getvalue())
        if name := peer.errors.get(Borrowed.__name__):
            return [Outcome("borrowed", name)] * len(cases)
        if words := peer.errors.get(Overrun.__name__):
            result = result._replace(kind="timeout", value=words)
        results.append(result)
    return results
