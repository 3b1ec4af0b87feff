"""Which of the course's cells each cell of a stored notebook is.

Most are known by id. Editors lose ids, and people retype cells, so the rest are known by text.
"""

import re
from collections.abc import Mapping

from rasterlib.course.answers.notebooks import names_bound
from rasterlib.course.upgrades.stamps import Cell, Original, cell_digest, line_digests

CHECK = re.compile(r"""^check\(["'](\w+)\.(\w+)["'], *(\w+)""", re.M)


def checks_in(cells: list[Cell]) -> dict[str, tuple[int, str]]:
    """For each exercise, such as "07-2", the first cell that checks it and the function's name."""
    code = [(i, cell["source"]) for i, cell in enumerate(cells) if cell["cell_type"] == "code"]
    return {f"{m[1]}-{m[2]}": (i, m[3]) for i, text in code[::-1] for m in CHECK.finditer(text)}


def match(cells: list[Cell], original: Original, functions: Mapping[str, str]) -> dict[int, str]:
    """The course's id for each cell that has one, by position. No id is given twice.

    `functions` has the name of the function that each exercise asks for.
    """
    ids: dict[int, str] = {}
    missing = dict.fromkeys(original.digests)

    def claim(index: int, id_: object) -> None:
        if index not in ids and isinstance(id_, str) and id_ in missing:
            ids[index] = id_
            del missing[id_]

    for index, cell in enumerate(cells):
        claim(index, cell["id"])
    for index, cell in enumerate(cells):
        claim(index, cell["metadata"].get("nbgrader", {}).get("grade_id"))
    for index, cell in enumerate(cells):
        text = cell_digest(cell)
        claim(index, next((id_ for id_ in missing if original.digest(id_) == text), None))
    checks = checks_in(cells)
    for exercise, function in functions.items():
        checked_at, checked = checks.get(exercise, (None, function))
        for index in reversed(range(len(cells))) if f"answer-{exercise}" in missing else ():
            cell = cells[index]
            if cell["cell_type"] == "code" and {function, checked} & names_bound(cell["source"]):
                claim(index, f"answer-{exercise}")
        if checked_at is not None:
            claim(checked_at, f"check-{exercise}")
    lines = {i: line_digests(cell["source"]) for i, cell in enumerate(cells) if i not in ids}
    for id_ in [id_ for id_ in missing if not original.marks(id_)]:
        wanted = original.lines(id_)
        shared = {i: len(wanted & lines[i]) for i in lines if i not in ids and wanted & lines[i]}
        for index in sorted(shared, key=shared.__getitem__, reverse=True):
            if 2 * shared[index] > len(wanted) or lines[index] <= wanted:
                claim(index, id_)
    return ids


def rejoin(cells: list[Cell], ids: dict[int, str], original: Original) -> dict[int, Cell]:
    """The cells by position, with the parts of each course cell that was split joined again."""
    joined = dict(enumerate(cells))
    for index, id_ in ids.items():
        if original.marks(id_):
            continue
        cell, wanted = dict(cells[index]), original.lines(id_)
        for step in -1, 1:
            beside = index + step
            while beside in joined and beside not in ids:
                lines = line_digests(cells[beside]["source"])
                is_part = lines <= wanted and lines - line_digests(cell["source"])
                if not is_part or cells[beside]["cell_type"] != cell["cell_type"]:
                    break
                parts = [cell["source"], joined.pop(beside)["source"]]
                cell["source"] = "\n\n".join(parts[::step])
                beside += step
        joined[index] = cell
    return joined
