"""Finding the pixels of a triangle, in whole numbers, so that neighbours never overlap or gap."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, choice, dense, frozen, indices, instance, shaped
from rasterlib.jit import inline, kernel, unsigned
from rasterlib.pipeline.fragments import Fragments, add_span
from rasterlib.pipeline.framebuffer import SAMPLE_POSITIONS
from rasterlib.pipeline.screen import SUBPIXELS, Point, Triangles, corners_at, edge

SAMPLE_STEPS = {n: (p * SUBPIXELS).astype(np.int64) for n, p in SAMPLE_POSITIONS.items()}
BATCH_SPANS = 1 << 15


@inline
def is_top_left(a: Point, b: Point) -> bool:
    """Whether edge ab of a clockwise triangle is on its left, or flat along its top."""
    (ax, ay), (bx, by) = a, b
    return by < ay or (by == ay and bx > ax)


@inline
def trim_to_edge(a: Point, b: Point, p: Point, start: int, stop: int) -> tuple[int, int]:
    """Narrow columns start to stop - 1 to those inside edge ab. p is the sample of column 0."""
    e = edge(a, b, p) - (0 if is_top_left(a, b) else 1)  # inside is now e >= 0 for every edge
    step = (a[1] - b[1]) * SUBPIXELS  # what e gains from one column to the next
    if step > 0:
        return max(start, -(e // step)), stop
    if step < 0:
        return start, min(stop, e // -step + 1)
    return start, stop if e >= 0 else start


@inline
def row_span(a: Point, b: Point, c: Point, p: Point, width: int) -> tuple[int, int]:
    """The columns, start to stop - 1, that a clockwise triangle covers in the row of sample p."""
    start, stop = trim_to_edge(a, b, p, 0, width)
    start, stop = trim_to_edge(b, c, p, start, stop)
    return trim_to_edge(c, a, p, start, stop)


@inline
def clockwise(xy: Array, faces: Array, t: int) -> tuple[Point, Point, Point]:
    """The corners of triangle t, in the order that makes the edge function positive inside."""
    a, b, c = corners_at(xy, faces, t)
    return (a, b, c) if edge(a, b, c) > 0 else (a, c, b)


@inline
def reach(a: int, b: int, c: int, samples: int) -> tuple[int, int]:
    """The rows or columns, start to stop - 1, that may have a sample between three coordinates."""
    first, last = (128, 128) if samples == 1 else (32, 224)  # where a pixel's samples lie
    return -((last - min(a, b, c)) // SUBPIXELS), (max(a, b, c) - first) // SUBPIXELS + 1


@inline
def sample_of_row(y: int, samples: Array, s: int) -> Point:
    """Where sample s of the first pixel in row y lies."""
    return int(samples[s, 0]), int(y) * SUBPIXELS + int(samples[s, 1])


@kernel
def find_spans(
    xy: Array, faces: Array, chosen: Array, top: int, bottom: int, width: int, samples: Array,
    limit: int, spans: Array,
) -> tuple[int, int, int]:  # fmt: skip
    """List spans until there is no room. Count the triangles done, the spans and the pixels."""
    done = count = pixels = 0
    while done < len(chosen) and pixels < limit and count + bottom - top <= len(spans):
        t = chosen[unsigned(done)]
        a, b, c = clockwise(xy, faces, t)
        first, last = reach(a[1], b[1], c[1], len(samples))
        for y in range(max(first, top), min(last, bottom)):
            start, stop = width, 0
            for s in range(len(samples)):
                left, right = row_span(a, b, c, sample_of_row(y, samples, s), width)
                if left < right:
                    start, stop = min(start, left), max(stop, right)
            if start < stop:
                count = add_span(spans, count, t, y, start, stop - start)
                pixels += stop - start
        done += 1
    return done, count, pixels


@kernel
def cover_samples(
    xy: Array, faces: Array, spans: Array, width: int, samples: Array, coverage: Array
) -> None:
    """Set, for each fragment, the bits of the samples that are inside its triangle."""
    first = 0
    for n in range(len(spans)):
        t, y, x, length = spans[n, 0], spans[n, 1], spans[n, 2], spans[n, 3]
        a, b, c = clockwise(xy, faces, t)
        for s in range(len(samples)):
            left, right = row_span(a, b, c, sample_of_row(y, samples, s), width)
            if left < right:
                for i in range(unsigned(first + left - x), unsigned(first + right - x)):
                    coverage[i] |= 1 << s
        first += length


def rasterize(
    triangles: Triangles,
    chosen: ArrayLike | None = None,
    rows: range | None = None,
    samples: int = 1,
    limit: int = 1 << 20,
) -> Iterator[Fragments]:
    """The fragments of the chosen triangles in these rows, in batches of about `limit`.

    `chosen` holds triangle numbers and `rows` is a range; None means all. `samples` is 1 or 4.
    """
    xy, _, _, faces, _, _, width, height = instance("triangles", triangles, Triangles)
    chosen = np.arange(len(faces)) if chosen is None else shaped("chosen", chosen, "n")
    chosen = dense(indices("chosen", chosen, len(faces)), np.int32)
    rows = range(height) if rows is None else instance("rows", rows, range)
    top, bottom = max(rows.start, 0), min(rows.stop, height)
    steps = choice("samples", samples, SAMPLE_STEPS)
    while len(chosen) and top < bottom:
        spans = np.empty((min(BATCH_SPANS, len(chosen) * (bottom - top)), 4), np.int32)
        done, count, pixels = find_spans(
            xy, faces, chosen, top, bottom, width, steps, max(limit, 1), spans
        )
        chosen = chosen[done:]
        coverage = np.full(pixels, samples == 1, np.uint8)
        if samples > 1:
            cover_samples(xy, faces, spans[:count], width, steps, coverage)
        if pixels:
            yield Fragments(triangles, frozen(spans[:count]), coverage)


def coverage(corners: ArrayLike, width: int, height: int) -> Array:
    """(height, width): how many of these (m, 3, 2) triangles, given in pixels, cover each pixel."""
    triangles = Triangles.from_pixels(corners, width, height)
    counts = np.zeros((height, width), int)
    for fragments in rasterize(triangles):
        np.add.at(counts, (fragments.y, fragments.x), 1)
    return counts
