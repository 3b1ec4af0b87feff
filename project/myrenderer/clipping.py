"""Clipping in clip space, before the perspective divide.

A vertex is one row of numbers: its clip position (x, y, z, w), and then all its varyings. A plane
is four numbers, and a vertex is inside it if their dot product with (x, y, z, w) is 0 or more.
"""

import numpy as np

from .scene import Array

# -w ≤ x ≤ w, and the same for y and z
_FRUSTUM = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])


def clip_polygon(polygon: Array, plane: Array) -> Array:
    """Milestone 2. The part of a convex polygon that is inside a plane. It may have no vertices.

    The polygon is (n, k), with its vertices in order. The result keeps that order.
    """
    kept = []
    for a, b in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        distance_a, distance_b = a[:4] @ plane, b[:4] @ plane
        if distance_a >= 0:
            kept.append(a)
        if distance_a * distance_b < 0:
            # This is the same point from either end, so two neighbours leave no crack.
            kept.append((distance_a * b - distance_b * a) / (distance_a - distance_b))
    return np.reshape(kept, (-1, polygon.shape[1]))


def clip_triangles(triangles: Array, extra_plane: Array | None = None) -> Array:
    """Milestone 2. Cut (m, 3, k) triangles to the view frustum, and to one more plane if given.

    The result is any number of triangles, in the same order and with the same winding.
    """
    planes = _FRUSTUM if extra_plane is None else np.vstack([_FRUSTUM, extra_plane])
    outside = triangles[:, :, :4] @ planes.T < 0  # for each triangle, corner and plane
    rejected = outside.all(axis=1).any(axis=1)
    crossed = outside.any(axis=1)
    result = []
    for i in np.flatnonzero(~rejected):
        polygon = triangles[i]
        for plane in planes[crossed[i]]:
            polygon = clip_polygon(polygon, plane)
        result += [polygon[[0, j, j + 1]] for j in range(1, len(polygon) - 1)]
    return np.reshape(result, (-1, *triangles.shape[1:]))
