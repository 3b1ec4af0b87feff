"""Rasterization: which pixels a triangle covers, and the values that it has there."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .scene import Array

_SUBPIXELS = 256  # corners are snapped to this grid, which makes the edge functions exact


def edge(a: Array, b: Array, p: Array | tuple[Array, Array]) -> Array:
    """Milestone 2. Twice the signed area of the triangle abp. Each point is a pair (x, y).

    With y down, it is positive if a, b and p go clockwise in the picture.
    """
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def snap(coordinates: Array) -> Array:
    """Milestone 2. Pixel coordinates, rounded to the nearest 1/256 of a pixel."""
    return np.rint(coordinates * _SUBPIXELS) / _SUBPIXELS


def is_top_left(a: Array, b: Array) -> bool:
    """Milestone 2. Whether ab is a top edge or a left edge of a clockwise triangle."""
    return b[1] < a[1] or (b[1] == a[1] and b[0] > a[0])  # it goes up, or straight to the right


def covered_pixels(corners: Array) -> tuple[Array, Array]:
    """Milestone 2. The x and y of the pixels whose centres a triangle covers: two (n,) arrays.

    `corners` is (3, 2), snapped and inside the picture, with either winding. A centre that is
    exactly on an edge is covered only if that edge is a top edge or a left edge.
    """
    a, b, c = corners
    if edge(a, b, c) < 0:
        b, c = c, b
    left, top = np.floor(corners.min(axis=0)).astype(int)
    right, bottom = np.ceil(corners.max(axis=0)).astype(int)
    centres = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
    covered = np.ones((bottom - top, right - left), bool)
    for p, q in (a, b), (b, c), (c, a):
        e = edge(p, q, centres)
        covered &= e >= 0 if is_top_left(p, q) else e > 0
    rows, columns = np.nonzero(covered)
    return left + columns, top + rows


def barycentric(corners: Array, x: Array, y: Array) -> Array:
    """Milestone 2. The (n, 3) barycentric coordinates of n points, in n triangles: (n, 3, 2)."""
    a, b, c = corners.transpose(1, 2, 0)
    areas = edge(b, c, (x, y)), edge(c, a, (x, y)), edge(a, b, (x, y))
    return np.column_stack(areas) / edge(a, b, c)[:, None]


@dataclass
class Triangles:
    """The triangles of one draw call, after clipping, the viewport transform and culling."""

    corners: Array  # (m, 3, 2): x and y in pixels, snapped
    depth: Array  # (m, 3)
    w: Array  # (m, 3): from clip space
    front: Array  # (m,): true for a front face
    varyings: dict[str, Array]  # each is (m, 3, k)


@dataclass
class Fragments:
    """A batch of fragments, in the order of their triangles. A fragment shader gets one."""

    triangles: Triangles
    index: Array  # (n,): which triangle each fragment is from
    x: Array  # (n,): its pixel's column
    y: Array  # (n,): its pixel's row
    depth: Array  # (n,): at the centre of its pixel

    def select(self, rows: Array) -> "Fragments":
        """Milestone 2. Some of the fragments, chosen by a mask or by their row numbers."""
        columns = self.index, self.x, self.y, self.depth
        return Fragments(self.triangles, *(column[rows] for column in columns))

    def varying(self, name: str) -> Array:
        """Milestone 2. A varying as (n, k), with perspective-correct interpolation."""
        return np.einsum("nc,nck->nk", self._weights, self.triangles.varyings[name][self.index])

    def derivatives(self, name: str) -> tuple[Array, Array]:
        """Milestone 3. How much a varying changes for one pixel to the right, and for one down."""
        right, below = replace(self, x=self.x + 1), replace(self, y=self.y + 1)
        here = self.varying(name)
        return right.varying(name) - here, below.varying(name) - here

    @cached_property
    def _weights(self) -> Array:
        on_screen = barycentric(self.triangles.corners[self.index], self.x + 0.5, self.y + 0.5)
        weights = on_screen / self.triangles.w[self.index]
        return weights / weights.sum(axis=1, keepdims=True)


def rasterize(triangles: Triangles) -> Fragments:
    """Milestone 2. One fragment for each pixel that each triangle covers."""
    found = [np.empty((3, 0), int)]
    for i, corners in enumerate(triangles.corners):
        x, y = covered_pixels(corners)
        found.append(np.array([np.full(len(x), i), x, y]))
    index, x, y = np.hstack(found)
    weights = barycentric(triangles.corners[index], x + 0.5, y + 0.5)
    depth = (weights * triangles.depth[index]).sum(axis=1)  # depth is linear on the screen
    return Fragments(triangles, index, x, y, depth)
