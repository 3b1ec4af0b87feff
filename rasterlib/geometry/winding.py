"""Finding the triangles of a surface that are wound the opposite way to their neighbours."""

import numpy as np

from rasterlib.arrays import Array


def reversed_near(triangles: Array, suspects: Array) -> Array:
    """`reversed_triangles`, skipped if all is well around the (m, 3) suspected corners."""
    suspected = np.zeros(triangles.max() + 1, bool)
    suspected[triangles[suspects]] = True
    if reversed_triangles(triangles[suspected[triangles].any(axis=1)]).any():
        return reversed_triangles(triangles)
    return np.zeros(len(triangles), bool)


def reversed_triangles(triangles: Array) -> Array:
    """(m,): true for the fewest triangles that would have to be reversed for all to agree.

    Two neighbours agree if they run along their shared edge in opposite directions.
    """
    start, end = triangles.ravel().astype(int), triangles[:, [1, 2, 0]].ravel()
    edges = np.minimum(start, end) * (start.max() + 1) + np.maximum(start, end)
    order = edges.argsort()
    same = np.r_[False, np.diff(edges[order]) == 0, False]
    pairs = np.flatnonzero(same[1:-1] & ~same[:-2] & ~same[2:])  # edges of exactly two triangles
    a, b = order[pairs], order[pairs + 1]
    disagree = start[a] == start[b]
    if not disagree.any():
        return np.zeros(len(triangles), bool)
    # Node 2t is the front of triangle t, and 2t + 1 its back. Join those on one side of a surface.
    a, b = a // 3 * 2, b // 3 * 2 + disagree
    side = components(2 * len(triangles), np.r_[a, a ^ 1], np.r_[b, b ^ 1])
    front, back = side[0::2], side[1::2]
    votes = np.bincount(front, minlength=len(side))
    return (votes[front] < votes[back]) | ((votes[front] == votes[back]) & (front > back))


def components(count: int, a: Array, b: Array) -> Array:
    """For each of `count` nodes, the lowest node that the links from a to b connect it to."""
    root = np.arange(count)
    while (apart := root[a] != root[b]).any():
        a, b = root[a[apart]], root[b[apart]]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while (root != (above := root[root])).any():
            root = above
    return root
