"""A docstring is kept short for those who read the code. The reference adds what it leaves out."""

import inspect
import re
import textwrap
import tomllib
from typing import Any

from book.places import BOOK

MEANINGS = tomllib.loads((BOOK / "parameters.toml").read_text(encoding="utf-8"))


def unnamed(value: Any) -> list[str]:
    """The parameters that a docstring does not name."""
    words = {"self", *re.findall(r"\w+", inspect.getdoc(value) or "")}
    return [name for name in inspect.signature(value).parameters if name not in words]


def meanings(name: str, value: Any) -> dict[str, str]:
    """What parameters.toml says of a function's parameters, in their order."""
    usual = {key: words for key, words in MEANINGS["usual"].items() if key in unnamed(value)}
    known = usual | MEANINGS.get(name, {})
    return {key: known[key] for key in inspect.signature(value).parameters if key in known}


def as_markdown(docstring: str) -> str:
    """A docstring with each "Args:" or "Attributes:" section as a list."""

    def listed(section: re.Match) -> str:
        return re.sub(r"(?m)^(\w+):", r"- `\1`:", textwrap.dedent(section[1]))

    return re.sub(r"(?m)^(?:Args|Attributes):\n((?:    .*\n?)+)", listed, docstring)


def described(name: str, value: Any) -> str:
    """A function's docstring, and a list of the parameters that it does not explain."""
    items = [f"- `{key}`: {words}" for key, words in meanings(name, value).items()]
    return "\n".join([as_markdown(inspect.getdoc(value) or ""), "", *items])
