"""The new version of a chapter, with a learner's work carried over from their old notebook."""

import re
from collections import defaultdict
from itertools import count, groupby
from typing import Any, NamedTuple

from rasterlib.course.upgrades.copies import Copy
from rasterlib.course.upgrades.dependencies import Dependencies, Slot
from rasterlib.course.upgrades.matching import checks_in, match, rejoin
from rasterlib.course.upgrades.metadata import is_edited, merge_metadata, personal
from rasterlib.course.upgrades.moved_names import with_current_imports
from rasterlib.course.upgrades.stamps import Cell, Original, cell_digest, original_of, short_digest

KEPT = "# Kept from the earlier version of this notebook, because your code uses it.\n"
VALID_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Summary(NamedTuple):
    """What a merge did."""

    edited: bool  # someone had changed the old notebook
    answers: int
    added: int  # cells of the learner's or the instructor's own
    dropped: list[str]  # the edited course cells that were not carried over
    retired: list[str]  # the answered exercises that the chapter no longer has
    removed: list[str]  # the names that their code uses, and that the library no longer has


def merge(copy: Copy, new: dict[str, Any]) -> tuple[dict[str, Any], Summary]:
    """The upgraded notebook. It depends on its arguments alone, so two runs write the same."""
    merger = Merger(copy, new)
    metadata = new["metadata"] | merge_metadata(
        copy.original.metadata, copy.metadata, new["metadata"]
    )
    if copy.handed_out:
        metadata["rasterlib"] = metadata["rasterlib"] | {"handout": True}
    return {**new, "cells": merger.cells(), "metadata": metadata}, merger.summary()


class Merger:
    """The cells of an old notebook, known by their positions in it, against the new chapter's."""

    def __init__(self, copy: Copy, new: dict[str, Any]) -> None:
        self.copy, self.latest = copy, original_of(new)
        self.new = {cell["id"]: cell for cell in new["cells"]}
        self.functions = {exercise: name for exercise, (_, name) in checks_in(new["cells"]).items()}
        # A cell that the stamp does not list, such as an instructor's, may be in the new notebook.
        ids = {cell["id"] for cell in copy.cells} - copy.original.digests.keys()
        unlisted = [cell for cell in new["cells"] if cell["id"] in ids]
        more = original_of({"cells": unlisted, "metadata": {}})
        self.original = Original(
            digests=more.digests | copy.original.digests,
            cell_metadata=more.cell_metadata | copy.original.cell_metadata,
            metadata=more.metadata | copy.original.metadata,
        )
        filled = [i for i, c in enumerate(copy.cells) if c["source"].strip() or c["attachments"]]
        cells = [copy.cells[i] for i in filled]
        self.numbers = [i + 1 for i in filled]  # as a person counts them in the old file
        self.ids = match(cells, self.original, self.functions)
        self.old = rejoin(cells, self.ids, self.original)
        self.places = {id_: old for old, id_ in self.ids.items()}
        self.carried = {old for old in self.old if self.is_carried(old)}
        self.needs = self.dependencies()
        self.slots = self.needs.settle(self.order())

    def is_rewritten(self, old: int) -> bool:
        """Whether the learner changed the text of a course cell, to something that we did not."""
        id_ = self.ids[old]
        return cell_digest(self.old[old]) not in (
            self.original.digest(id_),
            self.latest.digest(id_),
        )

    def is_carried(self, old: int) -> bool:
        """Whether the old cell's text goes into the new notebook."""
        if (id_ := self.ids.get(old)) is None:
            return True
        if not self.is_rewritten(old):
            return False
        is_check = id_ in self.new and bool(self.original.marks(id_))
        unchanged_by_us = self.original.digest(id_) == self.latest.digest(id_)
        return self.is_answer(old) or is_check or unchanged_by_us

    def is_answer(self, old: int | None) -> bool:
        return old in self.ids and bool(self.original.marks(self.ids[old]).get("solution"))

    def has_edited_metadata(self, old: int) -> bool:
        original = self.original.cell_metadata.get(self.ids[old], {})
        return is_edited(original, self.old[old]["metadata"])

    def order(self) -> list[Slot]:
        """The new chapter's order, with each other old cell beside a neighbour that it had."""
        before, after = defaultdict[str, list[Slot]](list), defaultdict[str, list[Slot]](list)
        runs = [
            (stays, list(run))
            for stays, run in groupby(self.old, lambda old: self.ids.get(old) in self.new)
        ]
        for number, (stays, run) in enumerate(runs):
            if stays:
                continue
            previous = runs[number - 1][1][-1] if number else None
            following = runs[number + 1][1][0] if number + 1 < len(runs) else None
            slots = [Slot(old=old) for old in run]
            lost_neighbour = run[0] not in self.carried and run[-1] in self.carried
            if previous is not None and self.is_answer(previous):
                after[self.ids[previous]] += slots
            elif following is None:
                after[""] += slots
            elif previous is None or self.is_answer(following) or lost_neighbour:
                before[self.ids[following]] += slots
            else:
                after[self.ids[previous]] += slots
        order = []
        for id_ in self.new:
            old = self.places.get(id_)
            ours = [] if old in self.carried else [Slot(id_)]
            theirs = [] if old is None else [Slot(old=old)]  # or what is kept of it
            order += [*before[id_], *ours, *theirs, *after[id_]]
        return order + after[""]

    def dependencies(self) -> Dependencies:
        old_code = {i: c["source"] for i, c in self.old.items() if c["cell_type"] == "code"}
        new_code = {i: c["source"] for i, c in self.new.items() if c["cell_type"] == "code"}
        given = {i: self.original.lines(self.ids[i]) for i in self.old if i not in self.carried}
        if not any(i in self.carried or self.is_rewritten(i) for i in old_code):
            old_code = new_code = {}  # there is nothing to find, and parsing takes time
        return Dependencies(old_code, new_code, given, self.functions.values())

    def cells(self) -> list[Cell]:
        cells, taken = [], set(self.new)
        for id_, old in self.slots:
            if id_ is not None:
                cells.append(self.new[id_] | {"metadata": self.metadata_for(id_)})
            elif old is not None and old in self.carried:
                cells.append(self.carried_cell(old, taken))
            elif old is not None and (code := self.needs.code_kept(old)):
                cells.append(new_cell("code", KEPT + code, free_id("", code, taken), {}))
        return cells

    def metadata_for(self, id_: str) -> dict[str, Any]:
        """A course cell's metadata."""
        new = dict(self.new[id_]["metadata"])
        if id_ not in self.places:
            return new
        theirs = self.old[self.places[id_]]["metadata"]
        return merge_metadata(self.original.cell_metadata.get(id_, {}), theirs, new)

    def carried_cell(self, old: int, taken: set[str]) -> Cell:
        cell, id_ = self.old[old], self.ids.get(old, "")
        kind, source = cell["cell_type"], cell["source"]
        if id_ in self.new:
            metadata = self.metadata_for(id_)
        else:
            id_, metadata = free_id(cell["id"], source, taken), personal(cell["metadata"])
            grade_id = str(metadata.get("nbgrader", {}).get("grade_id"))
            if grade_id in self.original.digests and grade_id not in self.new:
                del metadata["nbgrader"]  # the grader refuses answers to unknown exercises
        if kind == "code":
            return new_cell(kind, with_current_imports(source), id_, metadata)
        attachments = {"attachments": cell["attachments"]} if cell["attachments"] else {}
        return new_cell(kind, source, id_, metadata) | attachments

    def summary(self) -> Summary:
        answers = [self.ids[old] for old in sorted(self.carried) if self.is_answer(old)]
        dropped = [
            f"cell {self.numbers[old]}: {first_line(self.old[old]['source'])}"
            for old, id_ in sorted(self.ids.items())
            if old not in self.carried
            and (self.is_rewritten(old) or (id_ not in self.new and self.has_edited_metadata(old)))
        ]
        edited = (
            bool(self.carried or dropped)
            or not self.copy.has_original_text()
            or any(map(self.has_edited_metadata, self.ids))
            or is_edited(self.original.metadata, self.copy.metadata)
        )
        retired = [
            i.removeprefix("answer-").replace("-", ".") for i in answers if i not in self.new
        ]
        added = len(self.carried - self.ids.keys())
        return Summary(edited, len(answers), added, dropped, retired, self.needs.removed_names())


def first_line(source: str) -> str:
    return "".join(filter(str.isprintable, source.strip().partition("\n")[0][:60]))


def new_cell(kind: str, source: str, id_: str, metadata: dict[str, Any]) -> Cell:
    cell = {"cell_type": kind, "id": id_, "metadata": metadata, "source": source}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell


def free_id(wanted: str, source: str, taken: set[str]) -> str:
    """The id that a cell has, or one made from its text if that will not do. It is then taken."""
    made = (short_digest(f"{number} {source}") for number in count())
    while wanted in taken or not VALID_ID.fullmatch(wanted):
        wanted = next(made)
    taken.add(wanted)
    return wanted
