"""Where the search begins. No move joins islands or fills a hole, so each choice is a start."""

from collections.abc import Iterator

import numpy as np
import shapely

from rasterlib.arrays import Array
from rasterlib.sprites.cutting.outlines import count_corners, outline, pinches
from rasterlib.sprites.cutting.triangulation import polygons, rings_of
from rasterlib.sprites.mask import downscale


def starts(mask: Array, triangles: int) -> Iterator[list[Array]]:
    """Rings that cover the mask and never touch, with more or fewer islands and holes."""
    convex = hull(mask)
    (x0, y0), (x1, y1) = convex.min(axis=0), convex.max(axis=0)
    yield [np.array([(x0, y0), (x0, y1), (x1, y1), (x1, y0)])]  # within any budget
    yield [convex]

    grid, cell = coarse(mask, 600 + 4 * triangles)
    links = bridges(polygons(outline(grid)))
    choices = 5 if triangles <= 128 else 3  # a start takes longer, the more triangles it has
    for groups in spread(min(len(links) + 1, triangles // 2), choices):
        islands = polygons(outline(bridged(grid, links[groups - 1 :])))
        holes = lakes(islands)
        affordable = (triangles - len(islands)) // 5  # a hole takes five triangles or more
        for kept in 0, *spread(min(len(holes), affordable), choices):
            filled = shapely.get_parts(shapely.union_all([*islands, *holes[kept:]]))
            yield [np.minimum(ring * cell, mask.shape[::-1]) for ring in rings_of(filled)]


def spread(most: int, choices: int) -> list[int]:
    """A few of the counts from 1 to `most`, with both ends among them."""
    return sorted({round(n) for n in np.geomspace(1, most, choices)}) if most > 0 else []


def hull(mask: Array) -> Array:
    """The convex hull, as a ring."""
    y = np.flatnonzero(mask.any(axis=1))
    left, right = mask[y].argmax(axis=1), mask.shape[1] - mask[y, ::-1].argmax(axis=1)
    corners = np.concatenate([np.column_stack([x, y + dy]) for x in (left, right) for dy in (0, 1)])
    return rings_of(np.array([shapely.linestrings(corners).convex_hull]))[0]


def coarse(mask: Array, corners: int) -> tuple[Array, int]:
    """The finest grid whose outline has no more than so many corners, and the size of its cells."""
    cell = 1
    while count_corners(np.pad(mask, 1)) > corners:
        mask, cell = downscale(mask, 2), cell * 2
    return unpinched(mask), cell


def unpinched(mask: Array) -> Array:
    """The mask with a pixel filled in wherever two touch only at a corner."""
    mask = mask.copy()
    while (found := pinches(mask)).any():
        mask[:-1, :-1] |= found
        mask[:-1, 1:] |= found
    return mask


def bridges(islands: Array) -> list[tuple[Array, Array]]:
    """The shortest links that join all the islands (Prim's spanning tree), longest first."""
    points, owner = shapely.get_coordinates(islands, return_index=True)
    gap, nearest = np.full(len(points), np.inf), np.zeros(len(points), int)
    x, y = points.T
    joined, newest, links = np.zeros(len(points), bool), 0, []
    for _ in range(len(islands) - 1):
        shore = np.flatnonzero(owner == owner[newest])
        joined[shore] = True
        gaps = (x - x[shore, None]) ** 2 + (y - y[shore, None]) ** 2
        nearest = np.where(gaps.min(axis=0) < gap, shore[gaps.argmin(axis=0)], nearest)
        gap = np.where(joined, np.inf, np.minimum(gap, gaps.min(axis=0)))
        newest = int(gap.argmin())
        links.append((points[nearest[newest]], points[newest]))
    return sorted(links, key=lambda link: -np.hypot(*(link[1] - link[0])))


def bridged(mask: Array, links: list[tuple[Array, Array]]) -> Array:
    """The mask with a line, two pixels thick, drawn along each link."""
    mask = mask.copy()
    for start, end in links:
        for x, y in np.linspace(start, end, int(abs(end - start).max()) + 1).round().astype(int):
            mask[max(y - 1, 0) : y + 1, max(x - 1, 0) : x + 1] = True
    return unpinched(mask)


def lakes(islands: Array) -> Array:
    """The islands' holes, as polygons, largest first."""
    holes = np.array([shapely.Polygon(ring) for i in islands for ring in i.interiors], object)
    return holes[np.argsort(-shapely.area(holes), kind="stable")]
