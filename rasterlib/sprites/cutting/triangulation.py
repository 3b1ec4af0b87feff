"""From rings to triangles."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, shaped
from rasterlib.sprites.cutting.outlines import ring_area


def triangulate(rings: Iterable[ArrayLike]) -> tuple[Array, Array]:
    """The (n, 2) vertices and (m, 3) triangles, counter-clockwise on screen, that fill rings."""
    islands = polygons(rings)
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(islands))
    pieces = shapely.orient_polygons(pieces, exterior_cw=True)  # shapely's y is up
    corners = shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3]
    vertices, index = np.unique(corners.reshape(-1, 2), axis=0, return_inverse=True)
    return plain(vertices), index.reshape(-1, 3)


def polygons(rings: Iterable[ArrayLike]) -> Array:
    """What the rings enclose, as one valid shapely polygon for each island."""
    arrays = [shaped("a ring", ring, "n", 2) for ring in rings]
    if not all(np.isfinite(ring).all() for ring in arrays):
        raise ValueError("a ring holds NaN or infinity; it needs finite numbers")
    areas = np.array([ring_area(ring) for ring in arrays])
    order = [i for i in np.argsort(abs(areas), kind="stable") if areas[i]]
    filled = np.array([shapely.Polygon(arrays[i]) for i in order], object)
    filled = shapely.make_valid(filled, method="structure", keep_collapsed=False)
    islands, holes = filled[areas[order] > 0], filled[areas[order] < 0]
    owner = np.full(len(holes), len(islands))  # the smallest island that the hole lies in
    island, hole = shapely.STRtree(holes).query(islands, "covers")
    np.minimum.at(owner, hole, island)
    for i in np.unique(owner[hole]):
        islands[i] = islands[i].difference(shapely.union_all(holes[owner == i]))
    parts = shapely.get_parts(shapely.union_all(islands))
    return parts[~shapely.is_empty(parts)]


def rings_of(islands: Array) -> list[Array]:
    """The rings of an array of shapely polygons."""
    rings = shapely.get_rings(shapely.orient_polygons(islands, exterior_cw=True))
    return [plain(shapely.get_coordinates(ring)[:-1]) for ring in rings]


def plain(points: Array) -> Array:
    """The points as integers, if they all lie on pixel corners."""
    return points.astype(np.int64) if (points == np.rint(points)).all() else points
