"""Dropping the triangles that face the wrong way."""

import numpy as np

from rasterlib.arrays import Array, choice, instance
from rasterlib.jit import inline, kernel, unsigned
from rasterlib.pipeline.screen import Point, Triangles, corners_at, edge

KEEPS = {"back": (True, False), "front": (False, True), None: (True, True)}  # fronts, backs


@inline
def signed_area(a: Point, b: Point, c: Point) -> int:
    """Twice a screen triangle's area: positive from the front, where it runs counter-clockwise."""
    return -edge(a, b, c)  # negated because y points down


def cull(triangles: Triangles, mode: str | None = "back") -> Array:
    """The numbers of the triangles that are left without the "back" or the "front" ones.

    `mode` is the side to drop: "back", "front", or None for neither.
    """
    instance("triangles", triangles, Triangles)
    fronts, backs = choice("cull", mode, KEEPS)
    kept = np.empty(len(triangles.faces), np.int32)
    return kept[: keep_facing(triangles.xy, triangles.faces, fronts, backs, kept)]


@kernel
def keep_facing(xy: Array, faces: Array, fronts: bool, backs: bool, kept: Array) -> int:
    """List and count the triangles that face a wanted way. Those with no area face neither."""
    count = 0
    for t in range(len(faces)):
        a, b, c = corners_at(xy, faces, t)
        area = signed_area(a, b, c)
        if (fronts and area > 0) or (backs and area < 0):
            kept[unsigned(count)] = t
            count += 1
    return count


def front_facing(triangles: Triangles, which: Array) -> Array:
    """For each of these triangle numbers, whether the triangle shows its front."""
    a, b, c = triangles.xy[triangles.faces[which]].astype(np.int64).transpose(1, 2, 0)
    return np.asarray(signed_area(a, b, c) > 0)
