"""MaxRects: placing rectangles one by one, with a list of the largest free rectangles.

The free rectangles may overlap. A rule chooses one for each sprite, which goes in its top-left
corner. Every free rectangle that the sprite overlaps is then split into the parts around it.
"""

from rasterlib.arrays import Array
from rasterlib.jit import inline, kernel

RULES = TOP, LEFT, SHORT_SIDE, LONG_SIDE, AREA, CONTACT = range(6)
NO_FIT = 1 << 60


@inline
def cost(rule: int, x: int, y: int, w: int, h: int, spare_w: int, spare_h: int) -> int:
    """How poor a choice a free rectangle at (x, y) is, for a sprite of w × h."""
    if rule == TOP:
        return (y + h) << 16 | x
    if rule == LEFT:
        return (x + w) << 16 | y
    if rule == SHORT_SIDE:
        return min(spare_w, spare_h)
    if rule == LONG_SIDE:
        return max(spare_w, spare_h)
    return (w + spare_w) * (h + spare_h)


@inline
def contact(boxes: Array, placed: Array, x: int, y: int, w: int, h: int) -> int:
    """The length of a box's edges that touch placed boxes, or the page's top or left edge."""
    length = h * (x == 0) + w * (y == 0)
    for i in placed:
        across = min(x + w, boxes[i, 2]) - max(x, boxes[i, 0])
        down = min(y + h, boxes[i, 3]) - max(y, boxes[i, 1])
        if min(across, down) == 0:
            length += across + down
    return int(length)


@inline
def put(boxes: Array, k: int, left: int, top: int, right: int, bottom: int) -> int:
    """Write row k, and return the next row's number."""
    boxes[k, 0], boxes[k, 1], boxes[k, 2], boxes[k, 3] = left, top, right, bottom
    return k + 1


@inline
def contains(free: Array, a: int, b: int) -> bool:
    """Whether free rectangle a contains b."""
    across = free[a, 0] <= free[b, 0] and free[b, 2] <= free[a, 2]
    return bool(across and free[a, 1] <= free[b, 1] and free[b, 3] <= free[a, 3])


@inline
def split(free: Array, count: int, x0: int, y0: int, x1: int, y1: int, w: int, h: int) -> int:
    """Take a box out of the free rectangles, and count them again. None under w × h is kept."""
    kept, end = 0, count
    for k in range(count):
        left, top, right, bottom = free[k, 0], free[k, 1], free[k, 2], free[k, 3]
        if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top:
            kept = put(free, kept, left, top, right, bottom)
        elif end + 4 <= len(free):
            if x0 - left >= w:
                end = put(free, end, left, top, x0, bottom)
            if right - x1 >= w:
                end = put(free, end, x1, top, right, bottom)
            if bottom - y1 >= h:
                end = put(free, end, left, y1, right, bottom)
            if y0 - top >= h:
                end = put(free, end, left, top, right, y0)
    for k in range(count, end):  # a new part stays, unless it lies inside another rectangle
        j = k + 1
        while j < end and not contains(free, j, k):
            j += 1
        i = kept - 1
        while j == end and i >= 0 and not contains(free, i, k):
            i -= 1
        if j == end and i < 0:
            kept = put(free, kept, free[k, 0], free[k, 1], free[k, 2], free[k, 3])
    return kept


@kernel
def place(
    sizes: Array, order: Array, rule: int, rotate: bool, width: int, height: int, free: Array,
    boxes: Array,
) -> int:  # fmt: skip
    """Fill `boxes` with each left, top, right and bottom, or -1. Return the area left over."""
    least_w, least_h = width, height
    for i in order:
        least_w, least_h = min(least_w, sizes[i, 0]), min(least_h, sizes[i, 1])
    if rotate:
        least_w = least_h = min(least_w, least_h)
    count, left_over = put(free, 0, 0, 0, width, height), 0
    for step in range(len(order)):
        i = order[step]
        best = NO_FIT
        put(boxes, i, -1, -1, -1, -1)
        for turn in range(1 + rotate):
            w, h = sizes[i, turn], sizes[i, 1 - turn]
            for k in range(count):
                x, y = free[k, 0], free[k, 1]
                spare_w, spare_h = free[k, 2] - x - w, free[k, 3] - y - h
                if min(spare_w, spare_h) >= 0:
                    found = cost(rule, x, y, w, h, spare_w, spare_h)
                    if rule == CONTACT:
                        found = -contact(boxes, order[:step], x, y, w, h)
                        found -= h * (x + w == width) + w * (y + h == height)
                    if found < best:
                        best = found
                        put(boxes, i, x, y, x + w, y + h)
        if best == NO_FIT:
            left_over += sizes[i, 0] * sizes[i, 1]
        else:
            x0, y0, x1, y1 = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
            count = split(free, count, x0, y0, x1, y1, least_w, least_h)
    return left_over
