"""Where each piece goes: the space that it needs around it, and its place on a page."""

from collections.abc import Sequence

import numpy as np

from rasterlib.arrays import Array
from rasterlib.sprites.packing.nesting import arrange
from rasterlib.sprites.packing.pieces import Piece
from rasterlib.sprites.packing.placement import shape_of
from rasterlib.sprites.packing.rectangles import Places, arrange_rectangles

PADDING = 2  # one texel for each of two neighbours, which is as far as bilinear filtering reads


def lay_out(
    pieces: Sequence[Piece], nest: bool, padding: int | None, max_size: int, rotate: bool
) -> list[Places]:
    """The places on each page. With no `padding` given, frames may touch where both are clear."""
    if not pieces:
        return []
    gap = PADDING if padding is None else padding
    if nest:
        turns = (0, -1) if rotate else (0,)
        shapes = [[shape_of(np.rot90(p.footprint, k), gap) for k in turns] for p in pieces]
        # The padding of the last row and column hangs over the page's edge.
        layouts = arrange(shapes, max_size + gap)
        return [{i: (s.x, s.y, s.rotated) for i, s in layout.items()} for layout in layouts]
    sizes = np.array([piece.cutout.size for piece in pieces])
    spacings = [np.full((len(pieces), 4), gap / 2)]
    if padding is None:
        gaps = np.array([least_gaps(piece) for piece in pieces])
        if gaps.min() == 0 and (sizes + gaps[:, :2] + gaps[:, 2:]).max() <= max_size:
            spacings = [gaps, *spacings] if gaps.any() else [gaps]
    choices = [spaced(sizes, gaps, max_size, rotate) for gaps in spacings]
    best = min(
        choices, key=lambda pages: (len(pages), sum(extent(pieces, p).prod() for p in pages))
    )
    full = any(extent(pieces, places).min() == max_size for places in best)
    if padding is None and full and max_size.bit_count() == 1 and sizes.max() < max_size:
        return lay_out(pieces, nest, padding, max_size - 1, rotate)  # see `without_wrapping`
    return best


def least_gaps(piece: Piece) -> list[int]:
    """The gap to keep left of, above, right of and below a frame, if its neighbours may keep none.

    A clear side needs none. Any other needs its rim, and then a clear texel for the neighbour.
    """
    alpha = piece.picture[..., 3]
    return [2 * int(side.any()) for side in (alpha[:, :2], alpha[:2], alpha[:, -2:], alpha[-2:])]


def spaced(sizes: Array, gaps: Array, max_size: int, rotate: bool) -> list[Places]:
    """Pages of rectangles, each with its own (left, top, right, bottom) gaps."""
    # What every rectangle keeps free on a side may hang over that side of the page.
    overhang = int(gaps[:, :2].min() + gaps[:, 2:].min())
    outer, pages = (sizes + gaps[:, :2] + gaps[:, 2:]).astype(int), []
    for cells in arrange_rectangles(outer, max_size, overhang, rotate):
        corners = np.array([
            np.add((x, y), gaps[i, [3, 0] if rotated else [0, 1]])
            for i, (x, y, rotated) in cells.items()
        ])  # fmt: skip
        moved = (corners - corners.min(axis=0)).astype(int).tolist()
        pages.append({i: (x, y, cells[i][2]) for i, (x, y) in zip(cells, moved, strict=True)})
    return pages


def extent(pieces: Sequence[Piece], places: Places) -> Array:
    """The width and height of a page."""
    sizes = [pieces[i].cutout.size[:: -1 if turn else 1] for i, (*_, turn) in places.items()]
    return np.add([place[:2] for place in places.values()], sizes).max(axis=0)


def paint(pieces: Sequence[Piece], places: Places, rim: int) -> Array:
    """A page's image. Each piece's rim fills its own half of the padding."""
    width, height = extent(pieces, places)
    canvas = np.zeros((height + 2 * rim, width + 2 * rim, 4), np.uint8)
    pictures = {i: np.rot90(pieces[i].picture, -rotated) for i, (*_, rotated) in places.items()}
    for i, (x, y, _) in places.items():
        h, w = pictures[i].shape[:2]
        canvas[y : y + h, x : x + w] |= pictures[i]
    for i, (x, y, rotated) in places.items():  # a clear rim may have tinted a neighbour's frame
        inside = np.pad(np.rot90(pieces[i].footprint, -rotated), rim)
        h, w = inside.shape
        canvas[y : y + h, x : x + w][inside] = pictures[i][inside]
    return canvas[rim : rim + height, rim : rim + width].copy()


def without_wrapping(image: Array, max_size: int) -> Array:
    """The page, with one more row or column if Phaser would blend its opposite edges.

    Phaser repeats a texture whose sides are both powers of two, and clamps any other.
    """
    height, width = image.shape[:2]
    clear = not (image[[0, -1], :, 3].any() or image[:, [0, -1], 3].any())
    if clear or (width * height).bit_count() > 1 or min(width, height) == max_size:
        return image
    wider = width < max_size and (width >= height or height == max_size)
    return np.pad(image, ((0, int(not wider)), (0, int(wider)), (0, 0)), "edge")
