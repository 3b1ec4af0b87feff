"""Spans: horizontal runs of pixels. A batch of fragments is stored as a list of them.

Every kernel after the rasterizer walks a batch in the same way:

    first = 0
    for span_number in range(len(spans)):
        span = span_at(spans, span_number)
        for i in range(span.length):
            ...  # fragment number first + i is at column span.x + i of row span.y
        first += span.length
"""

from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array
from rasterlib.jit import inline, unsigned

TRIANGLE, Y, X, LENGTH = range(4)  # the columns of an array of spans


class Span(NamedTuple):
    """`length` fragments of one triangle, from pixel (x, y) to the right."""

    triangle: int
    y: int
    x: int
    length: int


@inline
def span_at(spans: Array, row: int) -> Span:
    """The span in this row of the array."""
    t, y, x, length = spans[row, TRIANGLE], spans[row, Y], spans[row, X], spans[row, LENGTH]
    return Span(unsigned(t), unsigned(y), unsigned(x), unsigned(length))


@inline
def add_span(spans: Array, count: int, t: int, y: int, x: int, length: int) -> int:
    """Append a span to the `count` already there, and return the new count."""
    row = unsigned(count)
    spans[row, TRIANGLE], spans[row, Y], spans[row, X], spans[row, LENGTH] = t, y, x, length
    return count + 1


# A fragment's coverage mask has a bit for each sample of its pixel. With one sample it is 1 or 0.


@inline
def covers(mask: int, s: int) -> bool:
    """Whether a coverage mask includes sample s."""
    return bool(np.uint8(mask & np.uint8(1 << s)) != 0)


@inline
def without_sample(mask: int, s: int) -> np.uint8:
    """A coverage mask with sample s removed."""
    return np.uint8(mask & ~np.uint8(1 << s))
