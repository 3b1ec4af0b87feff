"""The stamp in a notebook's metadata, which says how we wrote it and goes wherever the file goes.

Its `original` is the base of a three-way merge. For each cell id it has a digest of the cell and
one of each line, which show what a learner changed, and it has the metadata itself. The first
release wrote no `original`, so those of its notebooks are in `first_release.json.gz`.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

Cell = dict[str, Any]
FIRST_RELEASE = Path(__file__).with_name("first_release.json.gz")
WIDTH = 8  # hexadecimal digits in the digest of a cell or a line


class Original(NamedTuple):
    """A notebook as we wrote it, without what an instructor added."""

    digests: dict[str, str]  # by cell id: the cell's digest, followed by its lines'
    cell_metadata: dict[str, dict[str, Any]]  # by cell id, for the cells that have any
    metadata: dict[str, Any]

    def digest(self, id_: str) -> str:
        return self.digests.get(id_, "")[:WIDTH]

    def lines(self, id_: str) -> set[str]:
        digests = self.digests.get(id_, "")
        return {digests[i : i + WIDTH] for i in range(WIDTH, len(digests), WIDTH)}

    def marks(self, id_: str) -> dict[str, Any]:
        """What nbgrader knows of an answer or a check."""
        return dict(self.cell_metadata.get(id_, {}).get("nbgrader", {}))


def original_of(notebook: dict[str, Any]) -> Original:
    cells = notebook["cells"]
    return Original(
        {c["id"]: cell_digest(c) + "".join(sorted(line_digests(c["source"]))) for c in cells},
        {c["id"]: deepcopy(c["metadata"]) for c in cells if c["metadata"]},
        {key: deepcopy(value) for key, value in notebook["metadata"].items() if key != "rasterlib"},
    )


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:WIDTH]


def cell_digest(cell: Cell) -> str:
    """A digest of a cell's type and text. Blank lines and spaces at a line's end do not count."""
    lines = [line.rstrip() for line in cell["source"].splitlines() if line.strip()]
    return short_digest("\n".join([cell["cell_type"], *lines]))


def line_digests(text: str) -> set[str]:
    return {short_digest(line.strip()) for line in text.splitlines() if line.strip()}


def digest(cells: list[Any]) -> str:
    """A digest of all the cells' text. Running them, which may add an empty cell, keeps it."""
    typed = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return hashlib.sha256(json.dumps([cell for cell in typed if cell[1]]).encode()).hexdigest()[:16]


@cache
def first_release() -> dict[str, dict[str, Original]]:
    """The originals of the first release, by chapter and then by edition."""
    table = json.loads(gzip.decompress(FIRST_RELEASE.read_bytes()))
    return {
        chapter: {edition: Original(*fields) for edition, fields in editions.items()}
        for chapter, editions in table.items()
    }


def released_lines(chapter: str, cells: Iterable[str]) -> tuple[str, ...]:
    """The lines of these cells that came with the first release's learner's edition, unindented."""
    given = released_digests(chapter)
    lines = {line.strip() for cell in cells for line in cell.splitlines()}
    return tuple(sorted(line for line in lines if short_digest(line) in given))


@cache
def released_digests(chapter: str) -> set[str]:
    original = first_release().get(chapter, {}).get("learner")
    return {line for id_ in original.digests for line in original.lines(id_)} if original else set()
