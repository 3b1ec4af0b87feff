"""Many sprites in one texture."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, whole
from rasterlib.sprites.animations import Animation, frame_name, is_animated
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.mask import BILINEAR_MARGIN, MAX_SIDE, as_margin
from rasterlib.sprites.packing.layout import PADDING, lay_out, paint, without_wrapping
from rasterlib.sprites.packing.pieces import Box, Piece, as_rgba, piece_of, trim, with_rim
from rasterlib.threads import CORES, for_each

MAX_PADDING = 64


@dataclass(frozen=True, eq=False)
class Frame:
    """Where a sprite is on its page."""

    x: int  # the top-left corner of its rectangle
    y: int
    rotated: bool  # a quarter turn clockwise
    box: Box  # x, y, width and height of the part of the source image that was kept
    cutout: Cutout  # its mesh, in the source image's pixels
    duration: float | None = None  # in milliseconds, if it is a frame of an animated file

    def to_page(self, points: ArrayLike) -> Array:
        """Where (n, 2) points of the source image lie on the page, in pixels."""
        x, y = np.subtract(points, self.box[:2]).T
        u, v = (self.box[3] - y, x) if self.rotated else (x, y)
        return np.column_stack([self.x + u, self.y + v])


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """One texture of an atlas."""

    image: Array  # (h, w, 4) uint8, with straight alpha
    frames: dict[str, Frame]

    def __repr__(self) -> str:
        height, width = self.image.shape[:2]
        return f"<Page of {width} × {height}: {len(self.frames)} sprites>"


class Sprite(NamedTuple):
    """A still image, or one frame of an animation."""

    rgba: Array
    box: Box  # what is left of it after trimming
    duration: float | None

    def frame(self, x: int, y: int, rotated: bool, piece: Piece) -> Frame:
        """Its frame, if its piece lies at (x, y)."""
        corner, size = self.box[:2], (self.rgba.shape[1], self.rgba.shape[0])
        rings = tuple(np.add(ring, corner) for ring in piece.cutout.rings)
        vertices = np.add(piece.cutout.vertices, corner)
        cutout = replace(piece.cutout, vertices=vertices, rings=rings, size=size)
        return Frame(x, y, rotated, self.box, cutout, self.duration)


def pack(
    images: Mapping[str, ArrayLike | Animation], *, nest: bool = False, padding: int | None = None,
    max_size: int = 2048, rotate: bool | None = None, triangles: int = 16,
    margin: float = BILINEAR_MARGIN, threshold: int = 0,
    progress: Callable[[], object] = lambda: None,
) -> list[Page]:  # fmt: skip
    """Pages that hold the named images, as rectangles or, with `nest`, as their polygons.

    By default only polygons are rotated, because Phaser draws a rotated rectangle wrongly.
    """
    padding = None if padding is None else whole("padding", padding, 0, MAX_PADDING)
    margin, max_size = as_margin(margin), whole("max_size", max_size, 1, MAX_SIDE)
    rim = (PADDING if padding is None else padding) // 2
    sprites = trim_all(images, margin, threshold, max_size)
    groups, made = identical(sprites, rim), {}

    def prepare(i: int) -> None:
        rgba, box, _ = sprites[groups[i][0]]
        made[i] = piece_of(with_rim(rgba, box, rim), nest, rim, triangles, margin, threshold)
        for _ in groups[i]:
            progress()

    for_each(prepare, range(len(groups)), CORES)
    pieces, pages = [made[i] for i in range(len(groups))], []
    for places in lay_out(pieces, nest, padding, max_size, nest if rotate is None else rotate):
        frames = {n: sprites[n].frame(*places[i], pieces[i]) for i in places for n in groups[i]}
        in_order = {name: frames[name] for name in sprites if name in frames}
        image = paint(pieces, places, rim)
        if padding is None and not nest:
            image = without_wrapping(image, max_size)
        pages.append(Page(image, in_order))
    return pages


def trim_all(
    images: Mapping[str, Any], margin: float, threshold: int, max_size: int
) -> dict[str, Sprite]:
    """Every frame of every image. One that cannot be packed is named before the slow work."""
    if not isinstance(images, Mapping):
        raise TypeError(f"images is a {type(images).__name__}; it needs a dict of images by name")
    threshold, sprites = whole("threshold", threshold, 0, 254), {}
    for source, image in images.items():
        try:
            for number, (rgba, duration) in enumerate(frames_in(image)):
                if (name := frame_name(source, number)) in sprites:
                    raise ValueError(f"two sprites would have the name {name}")
                sprites[name] = Sprite(rgba, trim(rgba, margin, threshold, max_size), duration)
        except ValueError as error:
            raise ValueError(f"{source}: {error}") from None
    return sprites


def frames_in(image: Any) -> Iterator[tuple[Array, float | None]]:
    """The pixels and the duration of each frame of an array, a Pillow image or an Animation."""
    if not isinstance(image, Animation):
        image = Animation.from_pillow(image) if is_animated(image) else Animation([image], [None])
    return zip(map(as_rgba, image.frames), image.durations, strict=True)


def identical(sprites: Mapping[str, Sprite], rim: int) -> list[list[str]]:
    """The names, in groups that look the same once trimmed. Each group is stored once."""
    groups = defaultdict(list)
    for name, (rgba, box, _) in sprites.items():
        groups[box[2:], hashlib.sha256(with_rim(rgba, box, rim).data).digest()].append(name)
    return list(groups.values())
