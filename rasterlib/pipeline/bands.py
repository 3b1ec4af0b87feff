"""Sorting triangles into bands of rows. Bands share no pixel, so each can have its own thread."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array
from rasterlib.jit import inline, kernel, unsigned
from rasterlib.pipeline.screen import Triangles, corners_at
from rasterlib.pipeline.triangles import reach
from rasterlib.threads import WORTH_A_THREAD, for_each, slices

# Each band costs a round of Python, in which threads must take turns, so bands are large. They
# depend on the scene alone, so that every machine shades the same batches and rounds the same way.
BAND_PIXELS = 200_000  # beyond this there is little more to gain, and a shader's arrays grow
SMALLEST_BAND = 1 << 14  # pixels; a small picture is cut into up to four, to keep cores busy
BAND_TRIANGLES = 1 << 15  # enough to be worth a thread, however few pixels they cover
MOST_ENTRIES = 1 << 23  # in all the bands' lists at once


class Band(NamedTuple):
    """Some rows of the picture, and the triangles that reach them, in drawing order."""

    rows: range
    chosen: Array


def sort_into_bands(
    triangles: Triangles, kept: Array, samples: int, threads: int = 1
) -> Iterator[list[Band]]:
    """Lists of bands, to be drawn one list after another. There is one unless memory needs more."""
    extent = np.empty((len(kept), 2), np.int32)
    xy, faces, height, boxes = triangles.xy, triangles.faces, triangles.height, []

    def measure(some: slice) -> None:
        boxes.append(find_extents(xy, faces, kept[some], height, samples, extent[some]))

    for_each(measure, slices(len(kept), WORTH_A_THREAD), threads)
    if not (boxes := [box for box in boxes if box[0] < box[1]]):
        return
    firsts, stops, lefts, rights = zip(*boxes, strict=True)
    top, bottom = min(firsts), max(stops)
    rows = band_height(max(rights) - min(lefts), bottom - top, len(kept))
    tops = range(top, bottom, rows)
    band_of_row = ((np.arange(bottom) - top) // tops.step).astype(np.uint32)
    while len(kept):
        sizes = np.zeros(len(tops), np.int64)
        done = count_entries(extent, band_of_row, sizes)
        ends = sizes.cumsum()
        entries = np.empty(ends[-1], np.int32)
        file_entries(kept[:done], extent, band_of_row, ends - sizes, entries)
        yield [
            Band(range(y, min(y + tops.step, bottom)), entries[end - size : end])
            for y, end, size in zip(tops, ends.tolist(), sizes.tolist(), strict=True)
            if size
        ]
        kept, extent = kept[done:], extent[done:]


def band_height(width: int, height: int, triangles: int) -> int:
    """The rows in each band, for a draw that fits in a box of this size."""
    pixels = width * height
    for_threads = min(pixels // SMALLEST_BAND, 4)
    bands = math.ceil(max(pixels / BAND_PIXELS, triangles / BAND_TRIANGLES, for_threads, 1))
    if bands > 1:
        bands += bands % 2  # an even number is easier to share equally
    # An odd height keeps a batch's arrays from starting a power of two apart, in one cache set.
    return min(max(math.ceil(height / bands), 3), 511) | 1


@kernel
def find_extents(
    xy: Array, faces: Array, kept: Array, height: int, samples: int, extent: Array
) -> tuple[int, int, int, int]:
    """Note each triangle's rows. Return the top, bottom, left and right of them all."""
    top, bottom, left, right = height, 0, 1 << 30, 0
    for i in range(len(kept)):
        a, b, c = corners_at(xy, faces, kept[i])
        x0, x1 = reach(a[0], b[0], c[0], samples)
        y0, y1 = reach(a[1], b[1], c[1], samples)
        y0, y1 = max(y0, 0), min(y1, height)
        if x0 < x1 and y0 < y1:
            top, bottom, left, right = min(top, y0), max(bottom, y1), min(left, x0), max(right, x1)
        else:  # it slips between the samples
            y0 = y1 = 0
        extent[i, 0], extent[i, 1] = y0, y1
    return top, bottom, left, right


@inline
def bands_reached(extent: Array, i: int, band_of_row: Array) -> range:
    """The numbers of the bands that hold some of triangle i's rows."""
    first, stop = unsigned(extent[i, 0]), unsigned(extent[i, 1])
    if first == stop:
        return range(first, stop)
    return range(unsigned(band_of_row[first]), band_of_row[stop - unsigned(1)] + unsigned(1))


@kernel
def count_entries(extent: Array, band_of_row: Array, sizes: Array) -> int:
    """Count the triangles in each band, up to the most that may be listed. Say how many fitted."""
    total = 0
    for i in range(len(extent)):
        if total >= MOST_ENTRIES:
            return i
        for band in bands_reached(extent, i, band_of_row):
            sizes[band] += 1
            total += 1
    return len(extent)


@kernel
def file_entries(
    kept: Array, extent: Array, band_of_row: Array, free: Array, entries: Array
) -> None:
    """Add each triangle to the list of every band that it reaches."""
    for i in range(len(kept)):
        for band in bands_reached(extent, i, band_of_row):
            entries[unsigned(free[band])] = kept[i]
            free[band] += 1
