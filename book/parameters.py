"""A docstring is kept short for those who read the code. The reference adds what it leaves out."""

import inspect
import re
import textwrap
import tomllib
from typing import Any

from book.places import BOOK

MEANINGS = tomllib.loads((BOOK / "parameters.toml").read_text(encoding="utf-8"))


def parameters_of(value: Any) -> list[inspect.Parameter]:
    """Those that a caller gives. An exception has none of its own."""
    if inspect.isclass(value) and issubclass(value, BaseException):
        return []
    return [p for p in inspect.signature(value).parameters.values() if p.name != "self"]


def unnamed(value: Any) -> list[str]:
    """The parameters that a docstring does not name."""
    words = re.findall(r"\w+", inspect.getdoc(value) or "")
    return [p.name for p in parameters_of(value) if p.name not in words]


def meanings(name: str, value: Any) -> dict[str, str]:
    """What parameters.toml says of a function's parameters, in their order."""
    usual = {key: MEANINGS["usual"][key] for key in unnamed(value) if key in MEANINGS["usual"]}
    docstring = inspect.getdoc(value) or ""
    own = {key: text for key, text in MEANINGS.get(name, {}).items() if f"`{key}`" not in docstring}
    known = usual | own
    return {p.name: known[p.name] for p in parameters_of(value) if p.name in known}


def as_markdown(docstring: str) -> str:
    """A docstring with each "Args:" or "Attributes:" section as a list."""

    def listed(section: re.Match) -> str:
        return re.sub(r"(?m)^(\w+):", r"- `\1`:", textwrap.dedent(section[1]))

    return re.sub(r"(?m)^(?:Args|Attributes):\n((?:    .*\n?)+)", listed, docstring)


def described(name: str, value: Any) -> str:
    """A function's docstring, and a list of the parameters that it does not explain."""
    items = [f"- `{key}`: {words}" for key, words in meanings(name, value).items()]
    return "\n".join([as_markdown(inspect.getdoc(value) or ""), "", *items])
