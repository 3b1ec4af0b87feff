"""What an answer's process sends back: a line of JSON, read as numbers and text alone."""

import base64
import json
from typing import Any

import numpy as np

from rasterlib.course.exercises.attempt import Outcome, Stopped

MAX_REPLY = 16 << 20  # bytes, for all the cases of one exercise
RELAY = b">"  # begins a line that is for the other worker, and not a reply
TOO_MUCH = f"Your answer's results take over {MAX_REPLY >> 20} MB."
MAX_DEPTH = 16
MAX_SIDE = MAX_REPLY // 8  # an empty array could otherwise claim any shape


def write_outcomes(outcomes: list[Outcome]) -> bytes:
    return json.dumps({"outcomes": [encode(list(outcome)) for outcome in outcomes]}).encode()


def write_stop(status: str, reason: str) -> bytes:
    return json.dumps({"status": status, "reason": reason}).encode()


def read_reply(line: bytes, count: int) -> list[Outcome]:
    """The outcomes of `count` cases. Whatever else the line holds, the result is `Stopped`."""
    try:
        reply = json.loads(line)
        if "status" in reply and reply["status"] in ("blank", "error", "timeout"):
            raise Stopped(reply["status"], str(reply["reason"]))
        outcomes = [Outcome(*decode(list(fields), MAX_DEPTH + 2)) for fields in reply["outcomes"]]
        if len(outcomes) == count and all(map(well_formed, outcomes)):
            return outcomes
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    raise Stopped("error", "Your answer's results could not be read.")


def well_formed(outcome: Outcome) -> bool:
    """Whether the value suits the kind, and each further field has the type of its default."""
    for name, default in Outcome._field_defaults.items():
        expected = list | tuple if isinstance(default, list | tuple) else type(default)
        if default is not None and not isinstance(getattr(outcome, name), expected):
            return False
    if outcome.kind in ("error", "borrowed", "timeout"):
        return isinstance(outcome.value, str)
    if outcome.kind == "value":
        return is_plain(outcome.value)
    return outcome.kind == "blank" and outcome.value is None


def is_plain(value: Any) -> bool:
    """A result's numbers are in arrays."""
    if isinstance(value, list | dict):
        return all(map(is_plain, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float)


def encode(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        data = base64.b64encode(value.astype("<f8").tobytes()).decode()
        return {"shape": value.shape, "data": data}
    if isinstance(value, dict):
        return {"items": {key: encode(item) for key, item in value.items()}}
    if isinstance(value, int | float):
        return {"number": value}
    return [encode(item) for item in value] if isinstance(value, list | tuple) else value


def decode(value: Any, depth: int) -> Any:
    if value is None or isinstance(value, str):
        return value
    if depth == 0:
        raise ValueError("nested too deeply")
    if isinstance(value, list):
        return [decode(item, depth - 1) for item in value]
    if isinstance(value.get("number"), int | float):
        return value["number"]
    if "items" in value:
        return {key: decode(item, depth - 1) for key, item in value["items"].items()}
    if len(value["shape"]) > MAX_DEPTH or not all(0 <= n <= MAX_SIDE for n in value["shape"]):
        raise ValueError("too large")
    return np.frombuffer(base64.b64decode(value["data"]), "<f8").reshape(value["shape"]).copy()
