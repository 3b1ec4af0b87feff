"""Removing the fragments that need no shading from a batch."""

import numpy as np

from rasterlib.arrays import Array, frozen
from rasterlib.jit import kernel, unsigned
from rasterlib.jit.buffers import buffer
from rasterlib.pipeline.spans import add_span, span_at


def compact(spans: Array, coverage: Array, count: int) -> tuple[Array, Array]:
    """The spans and the coverage of only the `count` fragments that still cover a sample."""
    new_spans, new_coverage = buffer((count, 4), np.int32), buffer(count, np.uint8)
    runs = split_spans(spans, coverage, new_spans, new_coverage)
    return frozen(new_spans[:runs]), new_coverage


@kernel
def split_spans(spans: Array, coverage: Array, out_spans: Array, out_coverage: Array) -> int:
    """Copy each run of fragments that cover a sample, and count the runs."""
    count, first, kept, one = 0, unsigned(0), unsigned(0), unsigned(1)
    for span_number in range(len(spans)):
        span = span_at(spans, span_number)
        any_covered = np.uint8(0)
        for i in range(span.length):  # this loop vectorises, so a hidden span is skipped quickly
            any_covered |= coverage[first + i]
        i = unsigned(0) if any_covered else span.length
        while i < span.length:
            start = i
            while i < span.length and coverage[first + i]:
                out_coverage[kept] = coverage[first + i]
                kept, i = kept + one, i + one
            if i > start:
                count = add_span(out_spans, count, span.triangle, span.y, span.x + start, i - start)
            i += one
        first += span.length
    return count


def keep_last(spans: Array, coverage: Array, rows: range, width: int) -> None:
    """Leave each sample in these rows to the last fragment that covers it."""
    taken = np.zeros((rows.stop - rows.start, width), np.uint8)
    take_backwards(spans, coverage, rows.start, taken)


@kernel
def take_backwards(spans: Array, coverage: Array, top: int, taken: Array) -> None:
    """Walk the fragments backwards, letting each keep the samples that no later one has taken."""
    first = unsigned(len(coverage))
    for span_number in range(len(spans) - 1, -1, -1):
        span = span_at(spans, span_number)
        first, row = first - span.length, span.y - unsigned(top)
        for i in range(span.length):
            own, later = coverage[first + i], taken[row, span.x + i]
            coverage[first + i], taken[row, span.x + i] = own & ~later, own | later
