"""Cutting primitives down to the view, in clip space, before anything is divided by w."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, dense, frozen, shaped
from rasterlib.geometry.mesh import check_faces
from rasterlib.jit import inline, kernel, unsigned

PLANES = ("left", "right", "bottom", "top", "near", "far")
BROKEN = 1 << 6  # the outcode of a vertex that is nowhere: NaN, infinite, or (0, 0, 0, 0)
MOST_CORNERS = 9  # each of the six planes can add one corner to a triangle


class Clipped(NamedTuple):
    """What is left of some primitives. The vertices that cutting made follow the original ones.

    `position` and `faces` are the result, and `source` is each face's original face. Each new
    vertex is a mixture of its `parents`, by its `weights`.
    """

    position: Array  # (n + new, 4)
    faces: Array  # (m, k), in their original order
    source: Array  # (m,) the face that each came from
    parents: Array  # (new, k) the original vertices that each new one is a mixture of...
    weights: Array  # (new, k) ...and how much of each

    def extend(self, values: Array) -> Array:
        """A per-vertex array, with rows added for the new vertices."""
        if len(self.parents) == 0:
            return values
        mixed = np.einsum("vk,vk...->v...", self.weights, values.take(self.parents, axis=0))
        return np.concatenate([values, mixed.astype(np.result_type(values, np.float32))])


@inline
def plane_distance(vertex: Array, plane: int) -> float:
    """How far inside a plane a vertex is: w + x, w - x, w + y, w - y, w + z or w - z."""
    w, coordinate = vertex[3], vertex[plane // 2]
    return w - coordinate if plane % 2 else w + coordinate


@inline
def outcode(vertex: Array) -> int:
    """One bit for each plane that a clip-space vertex is outside of."""
    code = 0
    for plane in range(6):
        code |= (plane_distance(vertex, plane) < 0) << plane
    finite = math.isfinite(vertex[0] + vertex[1] + vertex[2] + vertex[3])
    return code if finite and (code or vertex[3] > 0) else BROKEN


@inline
def clip_to_plane(polygon: Array, plane: int, out: Array) -> int:
    """Put the part of a polygon that is inside one plane in `out`, and count its corners."""
    count = 0
    for i in range(len(polygon)):
        a, b = polygon[i], polygon[(i + 1) % len(polygon)]
        da, db = plane_distance(a, plane), plane_distance(b, plane)
        if da >= 0:
            count = add_corner(out, count, a, b, 0.0)
        if i == 1 and len(polygon) == 2:  # a line has no edge that leads back to its start
            break
        # Always cut from the inside out, so that two faces cut their shared edge at the same point.
        if da > 0 > db:
            count = add_cut(out, count, a, b, da / (da - db), plane)
        elif db > 0 > da:
            count = add_cut(out, count, b, a, db / (db - da), plane)
    return count


@inline
def add_corner(out: Array, count: int, a: Array, b: Array, t: float) -> int:
    """Append the point that is a fraction t of the way from a to b."""
    if count == len(out):  # only rounding can bend a polygon enough to get here
        return count
    for c in range(len(a)):
        out[count, c] = a[c] + t * (b[c] - a[c])
    return count + 1


@inline
def add_cut(out: Array, count: int, a: Array, b: Array, t: float, plane: int) -> int:
    """Append the point where ab meets a plane. If ab is huge, rounding would leave it far off."""
    count = add_corner(out, count, a, b, t)
    w = out[count - 1, 3]
    if w > 1e-9 * abs(a[3]):  # otherwise w is only a rounding error: ab passes through the eye
        out[count - 1, plane // 2] = w if plane % 2 else -w  # exactly on the plane
    return count


def clip(position: ArrayLike, faces: ArrayLike) -> Clipped:
    """Keep the faces inside the view, drop those outside, and cut those that cross its boundary.

    `position` is (n, 4), in clip space. `faces` is (m, k) row numbers, for k corners a face.
    """
    position = dense(shaped("position", position, "n", 4), np.float64)
    faces = check_faces(faces, len(position))
    k = faces.shape[1]
    codes = np.empty(len(position), np.uint8)
    if not find_outcodes(position, codes):
        everything = np.arange(len(faces), dtype=np.int32)
        return Clipped(position, faces, everything, faces[:0], np.empty((0, k)))

    faces = frozen(faces)  # as a mesh's are, so that kernels are compiled for one kind
    fates = np.empty(len(faces), np.uint8)
    inside, crossing = sort_faces(faces, codes, fates)
    kept = np.empty((inside + MOST_CORNERS * crossing, k), np.int32)
    source = np.empty(len(kept), np.int32)
    made = np.empty((MOST_CORNERS * crossing, 4 + k))
    made_from = np.empty(len(made), np.int32)
    polygon, spare = np.empty((2, MOST_CORNERS, 4 + k))
    m, new = cut_faces(position, faces, fates, polygon, spare, kept, source, made, made_from)
    position = np.concatenate([position, made[:new, :4]]) if new else position
    return Clipped(position, kept[:m], source[:m], faces.take(made_from[:new], 0), made[:new, 4:])


INSIDE, OUTSIDE, CROSSING = range(3)


@kernel
def find_outcodes(position: Array, codes: Array) -> int:
    """Fill `codes` with each vertex's outcode, and return them all or-ed together."""
    combined = 0
    for i in range(len(position)):
        codes[i] = code = outcode(position[i])
        combined |= code
    return combined


@inline
def three_corners(faces: Array, f: int) -> tuple[int, int, int]:
    """Face f's first, middle and last vertex. That is all of them, for a line or a point too."""
    middle, last = unsigned(faces.shape[1] // 2), unsigned(faces.shape[1] - 1)
    return unsigned(faces[f, 0]), unsigned(faces[f, middle]), unsigned(faces[f, last])


@kernel
def sort_faces(faces: Array, codes: Array, fates: Array) -> tuple[int, int]:
    """Decide each face's fate from its outcodes. Count those inside and those crossing."""
    inside = crossing = 0
    for f in range(len(faces)):
        a, b, c = three_corners(faces, f)
        any_corner, every_corner = codes[a] | codes[b] | codes[c], codes[a] & codes[b] & codes[c]
        if every_corner or any_corner & BROKEN:
            fates[f] = OUTSIDE
        elif any_corner:
            fates[f] = CROSSING
            crossing += 1
        else:
            fates[f] = INSIDE
            inside += 1
    return inside, crossing


@inline
def clip_face(position: Array, face: Array, polygon: Array, spare: Array) -> int:
    """Put what is left of a face in `polygon`: rows of a position, then weights of its corners."""
    count = len(face)
    for i in range(count):
        for c in range(4 + count):
            polygon[i, c] = position[face[i], c] if c < 4 else 1.0 * (c - 4 == i)
    for plane in range(0, 6, 2):
        count = clip_to_plane(polygon[:count], plane, spare)
        count = clip_to_plane(spare[:count], plane + 1, polygon)
    for i in range(count):
        if not polygon[i, 3] > 0:  # the face passes through the eye, so it is edge-on
            return 0
    return count


@kernel
def cut_faces(
    position: Array, faces: Array, fates: Array, polygon: Array, spare: Array,
    kept: Array, source: Array, made: Array, made_from: Array,
) -> tuple[int, int]:  # fmt: skip
    """Copy the faces inside, and turn each that crosses into a fan of new ones."""
    k, m, new = faces.shape[1], 0, 0
    for f in range(len(faces)):
        if fates[f] == INSIDE:
            row, middle, last = unsigned(m), unsigned(k // 2), unsigned(k - 1)
            kept[row, 0], kept[row, middle], kept[row, last] = three_corners(faces, f)
            source[row] = f
            m += 1
        elif fates[f] == CROSSING:
            count, first = clip_face(position, faces[f], polygon, spare), len(position) + new
            for i in range(count):
                made_from[new] = f
                new = add_corner(made, new, polygon[i], polygon[i], 0.0)
            for piece in range(count - k + 1):
                for corner in range(k):
                    kept[m, corner] = first + piece + corner if corner else first
                source[m] = f
                m += 1
    return m, new
