"""Whether a ring still covers every visible pixel, asked one edge at a time."""

import numpy as np

from rasterlib.arrays import Array
from rasterlib.jit import kernel, unsigned
from rasterlib.jit.maths import floor

BLOCKED = 1 << 40  # more than any count of pixels
HAIR = 1e-7  # an edge that only grazes a pixel does not cut it, however the sums round


def running_sums(mask: Array) -> Array:
    """`sums[y, x]` is how many pixels of row y are visible to the left of x."""
    sums = np.zeros((mask.shape[0], mask.shape[1] + 1), np.uint16)
    np.cumsum(mask, axis=1, out=sums[:, 1:])
    return sums


@kernel
def tally(sums: Array, margin: float, a: complex, b: complex) -> int:
    """The visible pixels left of the edge a→b, negative if it runs down; BLOCKED if it cuts one.

    Round a ring, the tallies add up to the number of visible pixels inside.
    """
    height, width = sums.shape[0], sums.shape[1] - 1
    top, end = (a, b) if a.imag < b.imag else (b, a)
    dx, dy = end.real - top.real, end.imag - top.imag
    if (dx == 0 and top.real in (0, width)) or (dy == 0 and top.imag in (0, height)):
        margin = 0.0  # the margin stops at the image's border
    slope, total = dx / max(dy, 1), 0
    for y in range(max(floor(top.imag - margin), 0), min(-floor(-end.imag - margin), height)):
        x0 = top.real + slope * max(y - margin - top.imag, 0)  # where the edge enters the row
        x1 = end.real - slope * max(end.imag - (y + 1 + margin), 0)  # and where it leaves
        first = max(floor(min(x0, x1) - margin + HAIR), 0)
        stop = min(floor(max(x0, x1) + margin - HAIR) + 1, width)
        left = sums[unsigned(y), unsigned(first)]
        if sums[unsigned(y), unsigned(stop)] != left:
            return BLOCKED
        if top.imag <= y < end.imag:
            total += int(left)
    return total if b.imag < a.imag else -total
