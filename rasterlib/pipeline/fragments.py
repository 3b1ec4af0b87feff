"""Fragments: the pixels that triangles have claimed, stored as horizontal runs called spans."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, dense, frozen, indices, instance, numbers, shaped
from rasterlib.jit import inline, kernel, unsigned
from rasterlib.pipeline.screen import Triangles


@dataclass(init=False)
class Fragments:
    """A batch of fragments, in drawing order. Tests clear bits of `coverage` as samples fail.

    `spans` is (s, 4): the number of one of `triangles`, a row, a first column and a length.
    """

    triangles: Triangles
    spans: Array  # (s, 4) int32: triangle, y, first x, number of pixels
    coverage: Array  # (n,) uint8: for each fragment, one bit for each sample still covered

    def __init__(self, triangles: Triangles, spans: ArrayLike, coverage: ArrayLike) -> None:
        spans = shaped("spans", spans, "s", 4)
        if spans.flags.writeable or spans.dtype != np.int32 or not spans.flags.c_contiguous:
            spans = frozen(indices("spans", spans, 2**31, -(2**31)).copy())
        instance("triangles", triangles, Triangles)
        count = count_fragments(triangles, spans, range(triangles.height))
        coverage = dense(shaped("coverage", coverage, count), np.uint8)
        vars(self).update(triangles=triangles, spans=spans, coverage=coverage)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self).update(vars(Fragments(**vars(self) | {name: value})))  # kernels trust all three

    @classmethod
    def from_pixels(
        cls, triangles: Triangles, triangle: ArrayLike, x: ArrayLike, y: ArrayLike
    ) -> "Fragments":
        """One fragment for each pixel (x, y), belonging to the triangle with that number."""
        instance("triangles", triangles, Triangles)
        limits = {"triangle": len(triangles.faces), "y": triangles.height, "x": triangles.width}
        columns = np.broadcast_arrays(*map(numbers, limits, (triangle, y, x)))
        for (name, limit), column in zip(limits.items(), columns, strict=True):
            if (bad := ~((column >= 0) & (column < limit))).any():
                raise ValueError(f"{name} holds {column[bad][0]}; it needs 0 to {limit - 1}")
        spans = np.ones((columns[0].size, 4), np.int32)
        spans[:, :3] = np.column_stack([column.ravel() for column in columns])
        return cls(triangles, spans, np.ones(len(spans), np.uint8))

    def __len__(self) -> int:
        return len(self.coverage)

    @property
    def triangle(self) -> Array:
        """(n,): the number of each fragment's triangle."""
        return self.per_fragment(self.spans[:, 0])

    @property
    def y(self) -> Array:
        """(n,): each fragment's row."""
        return self.per_fragment(self.spans[:, 1])

    @property
    def x(self) -> Array:
        """(n,): each fragment's column."""
        first_x, lengths = self.spans[:, 2], self.spans[:, 3]
        return self.per_fragment(first_x - (lengths.cumsum() - lengths)) + np.arange(len(self))

    def per_fragment(self, per_span: Array) -> Array:
        """One row for each span, repeated for each of its fragments."""
        return np.repeat(per_span, self.spans[:, 3], axis=0)

    def survivors(self) -> "Fragments":
        """Only the fragments that still cover a sample."""
        alive = np.count_nonzero(self.coverage)
        if alive == len(self):
            return self
        spans, coverage = np.empty((alive, 4), np.int32), np.empty(alive, np.uint8)
        count = split_spans(self.spans, self.coverage, spans, coverage)
        return Fragments(self.triangles, frozen(spans[:count]), coverage)


@inline
def span_at(spans: Array, s: int) -> tuple[int, int, int, int]:
    """Span s: its triangle, row, first column and length."""
    t, y, x, length = spans[s, 0], spans[s, 1], spans[s, 2], spans[s, 3]
    return unsigned(t), unsigned(y), unsigned(x), unsigned(length)


@inline
def add_span(spans: Array, count: int, t: int, y: int, x: int, length: int) -> int:
    """Append a span to the `count` already there."""
    s = unsigned(count)
    spans[s, 0], spans[s, 1], spans[s, 2], spans[s, 3] = t, y, x, length
    return count + 1


def count_fragments(triangles: Triangles, spans: Array, rows: range) -> int:
    """The number of pixels in some spans, which need to lie inside these rows of the picture."""
    limits = len(triangles.faces), rows.start, rows.stop, int(triangles.width)
    good, count = measure_spans(spans, *limits)
    if good < len(spans):
        t, y, x, length = spans[good].tolist()
        raise ValueError(
            f"span {good} has triangle {t}, row {y} and columns {x} to {x + length - 1}; it needs "
            f"triangle 0 to {len(triangles.faces) - 1}, row {rows.start} to {rows.stop - 1} "
            f"and columns 0 to {triangles.width - 1}"
        )
    return count


@kernel
def measure_spans(spans: Array, faces: int, top: int, bottom: int, width: int) -> tuple[int, int]:
    """Count the spans before the first that breaks these limits, and their pixels."""
    pixels = 0
    for s in range(len(spans)):
        t, y, x, length = spans[s, 0], spans[s, 1], spans[s, 2], spans[s, 3]
        if not (0 <= t < faces and top <= y < bottom and x >= 0 and 0 < length <= width - x):
            return s, pixels
        pixels += int(length)
    return len(spans), pixels


@kernel
def split_spans(spans: Array, coverage: Array, out_spans: Array, out_coverage: Array) -> int:
    """Copy the runs of living fragments, and count the runs."""
    count, first, kept, one = 0, unsigned(0), unsigned(0), unsigned(1)
    for s in range(len(spans)):
        t, y, x, length = span_at(spans, s)
        alive = np.uint8(0)
        for i in range(length):
            alive |= coverage[first + i]
        i = unsigned(0) if alive else length
        while i < length:
            start = i
            while i < length and coverage[first + i]:
                out_coverage[kept] = coverage[first + i]
                kept, i = kept + one, i + one
            if i > start:
                count = add_span(out_spans, count, t, y, x + start, i - start)
            i += one
        first += length
    return count


def drop_hidden(fragments: Fragments, rows: range) -> None:
    """Where several fragments have passed at one sample, keep only the last: it would overwrite."""
    count_fragments(fragments.triangles, fragments.spans, rows)
    taken = np.zeros((rows.stop - rows.start, fragments.triangles.width), np.uint8)
    keep_last(fragments.spans, fragments.coverage, rows.start, taken)


@kernel
def keep_last(spans: Array, coverage: Array, top: int, taken: Array) -> None:
    """Walk the fragments backwards, letting each keep the samples that no later one has taken."""
    first = unsigned(len(coverage))
    for s in range(len(spans) - 1, -1, -1):
        _, y, x, length = span_at(spans, s)
        first, row = first - length, y - unsigned(top)
        for i in range(length):
            mine, theirs = coverage[first + i], taken[row, x + i]
            coverage[first + i], taken[row, x + i] = mine & ~theirs, mine | theirs
