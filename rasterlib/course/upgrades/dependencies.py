"""What a learner's code needs from the rest of their old notebook.

An answer may use an import that the learner added to the first cell, or a name that only the old
chapter defined. Those statements are kept, and each cell is put after the cells that it needs.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from rasterlib.course.answers.statements import parse
from rasterlib.course.upgrades.moved_names import removed_in, with_current_imports
from rasterlib.course.upgrades.stamps import line_digests

UNPARSABLE = SyntaxError, ValueError, RecursionError, MemoryError


class Step(NamedTuple):
    """A statement at the top level of a cell, or one name of an import."""

    code: str  # with today's imports
    lines: frozenset[str]  # the digests of its lines as they were stored
    uses: frozenset[str]
    binds: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    imports: bool = False


class Place(NamedTuple):
    """A statement of the old notebook."""

    cell: int
    step: int


class Slot(NamedTuple):
    """A cell of the upgraded notebook: the new chapter's, or else one from the old notebook."""

    id: str | None = None
    old: int | None = None


@lru_cache(512)
def steps_of(source: str) -> tuple[Step, ...]:
    """A cell's statements. An unfinished cell is one, which may use any word in it."""
    try:
        try:
            return tuple(split(source))
        except SyntaxError:
            return tuple(split(TransformerManager().transform_cell(source)))  # it has magics
    except UNPARSABLE:
        return (Step(source, frozenset(), frozenset(re.findall(r"\w+", source))),)


def split(source: str) -> Iterator[Step]:
    for node in ast.parse(source).body:
        text = ast.get_source_segment(source, node) or ""
        if decorators := getattr(node, "decorator_list", None):
            text = "\n".join(source.split("\n")[decorators[0].lineno - 1 : node.end_lineno])
        parts = [text]
        if isinstance(node, ast.Import):
            parts = [ast.unparse(ast.Import([alias])) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parts = [ast.unparse(ast.ImportFrom(node.module, [a], node.level)) for a in node.names]
        for code in map(with_current_imports, parts):
            for s in parse(code, 0):
                sets = line_digests(text), s.uses, s.binds, s.changes | s.passes
                lines, uses, binds, changes = map(frozenset, sets)
                yield Step(code, lines, uses, binds, changes, s.imports)


class Dependencies:
    """The statements to keep from cells that are not carried over, and an order that runs.

    `old` and `new` have the text of the code cells. `given` has, for each old cell that is not
    carried over, the digests of the lines that it came with.
    """

    def __init__(
        self,
        old: Mapping[int, str],
        new: Mapping[str, str],
        given: Mapping[int, set[str]],
        functions: Collection[str],
    ) -> None:
        self.new, self.given = new, given
        self.steps = {
            Place(cell, number): step
            for cell, source in old.items()
            for number, step in enumerate(steps_of(source))
        }
        modules = {name for step in self.steps.values() if step.imports for name in step.binds}
        self.setters = defaultdict(list)
        for place, step in self.steps.items():
            for name in step.binds | (step.changes - modules):
                self.setters[name].append(place)
        self.kept = {
            place
            for place, step in self.steps.items()
            if place.cell not in given
            or (self.is_own(place) and (step.binds & {"*", *functions} or "check" in step.uses))
        }

    def is_own(self, place: Place) -> bool:
        """Whether the learner wrote or changed a statement, or its whole cell is carried over."""
        return place.cell not in self.given or not self.steps[place].lines <= self.given[place.cell]

    def settle(self, order: list[Slot]) -> list[Slot]:
        """Keep all that is needed. Moving a cell up may leave it short of more, so this repeats."""
        while (moved := after_needs(order, self.follow(order))) != order:
            order = moved
        return order

    def follow(self, order: list[Slot]) -> dict[int, set[int]]:
        """Keep what the kept statements use. Return, for each cell, the earlier ones it needs."""
        supplied: dict[str, int] = {}  # where the new chapter first has a name, or a statement
        for position, slot in enumerate(order):
            for step in steps_of(self.new.get(slot.id or "", "")):
                for key in step.code, *step.binds:
                    supplied.setdefault(key, position)
        positions = {slot.old: position for position, slot in enumerate(order)}
        needs, waiting = defaultdict(set), list(self.kept)
        while waiting:
            user = waiting.pop()
            for name in self.steps[user].uses:
                earlier = [place for place in self.setters[name] if place < user]
                limit = positions[user.cell] if earlier else len(order)
                for place in earlier or self.setters[name]:
                    step = self.steps[place]
                    key = step.code if self.is_own(place) else name
                    if place.cell in self.given and supplied.get(key, limit) < limit:
                        continue
                    if place.cell < user.cell:
                        needs[user.cell].add(place.cell)
                    if place not in self.kept:
                        self.kept.add(place)
                        waiting.append(place)
        return needs

    def removed_names(self) -> list[str]:
        """What the kept code imports, and the library no longer has."""
        return sorted({name for place in self.kept for name in removed_in(self.steps[place].code)})

    def code_kept(self, cell: int) -> str:
        """What is kept of a cell that is not carried over, less any import that would fail."""
        steps = [self.steps[place] for place in sorted(self.kept) if place.cell == cell]
        steps = [step for step in steps if not (step.imports and removed_in(step.code))]
        imports = "\n".join(step.code for step in steps if step.imports)
        return "\n\n".join(filter(None, [imports, *(s.code for s in steps if not s.imports)]))


def after_needs(order: list[Slot], needs: Mapping[int, set[int]]) -> list[Slot]:
    """The same order, with each old cell that comes too late moved up to the one that needs it."""
    placed: dict[Slot, None] = {}
    for slot in order:
        missing, waiting = set[int](), [] if slot.old is None else [slot.old]
        while waiting:
            needed = needs.get(waiting.pop(), set()) - missing
            found = {old for old in needed if Slot(old=old) not in placed}
            missing |= found
            waiting += found
        placed |= dict.fromkeys([*(Slot(old=old) for old in sorted(missing)), slot])
    return list(placed)
