"""Reading every frame of a GIF, an APNG or a WebP file.

Pillow blends an APNG's translucent pixels wrongly, and fills a GIF's cleared areas with a colour
if the first frame is opaque. So each frame is decoded as a still image, and composited here.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageSequence
from PIL.ImageFile import ImageFile

from rasterlib.arrays import Array
from rasterlib.files.access import read_bytes, reporting_on
from rasterlib.files.images import ORIENTATIONS, as_shown, decode_image, opened
from rasterlib.sprites.animations import Animation, is_animated

MAX_PIXELS = 1 << 28  # in all the frames of one file
COLOUR_CHUNKS = b"PLTE", b"tRNS", b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP"
KEEP, CLEAR, RESTORE = range(3)  # disposal: what becomes of a frame's rectangle afterwards


class Patch(NamedTuple):
    """A frame as it is stored: a rectangle that changes the picture before it."""

    still: bytes  # an image file
    corner: tuple[int, int]
    duration: float
    disposal: int
    blend: bool  # it is drawn over what was there, and not in its place


def load_animation(path: str | PathLike[str]) -> Animation:
    """Every frame of an image file, as a browser shows it. A still image gives one frame."""
    with reporting_on(path):
        data = read_bytes(Path(path).expanduser())
        with opened(data) as image:
            if is_animated(image):
                return frames_of(image, data)
        return Animation([decode_image(data)], [None])


def frames_of(image: ImageFile, data: bytes) -> Animation:
    """The frames of an animated file, turned as its EXIF orientation says."""
    count = getattr(image, "n_frames", 1) - image.info.get("default_image", 0)
    if count * image.width * image.height > MAX_PIXELS:
        raise ValueError(f"its {count:,} frames pass the limit of {MAX_PIXELS:,} pixels")
    if image.format == "WEBP":  # libwebp composites its frames itself
        steps = ImageSequence.Iterator(image)
        shown = [(as_shown(image, data, True, False), image.info["duration"]) for _ in steps]
    else:
        patches = gif_patches(data) if image.format == "GIF" else apng_patches(data)
        shown = list(composite(patches, image.size))
    if len(shown) != count:
        raise EOFError(f"it has {len(shown)} of its {count} frames")
    mirror, turns = ORIENTATIONS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (0, 0))
    frames = [np.rot90(frame[:, ::-1] if mirror else frame, turns) for frame, _ in shown]
    return Animation(frames, [duration for _, duration in shown])


def composite(patches: Iterable[Patch], size: tuple[int, int]) -> Iterator[tuple[Array, float]]:
    """The whole picture after each patch, and its duration. It starts transparent."""
    canvas = Image.new("RGBA", size)
    for still, (x, y), duration, disposal, blend in patches:
        patch, before = Image.fromarray(decode_image(still)), canvas.copy()
        (canvas.alpha_composite if blend else canvas.paste)(patch, (x, y))
        yield np.array(canvas), duration
        if disposal == CLEAR:
            canvas.paste(0, (x, y, x + patch.width, y + patch.height))
        elif disposal == RESTORE:
            canvas = before


def gif_patches(data: bytes) -> Iterator[Patch]:
    """Each image block of a GIF, with the control block before it."""

    def palette_size(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    def end_of_block(at: int) -> int:
        while data[at]:
            at += 1 + data[at]
        return at + 1

    plain = b"!\xf9\4\0\0\0\0\0"  # a control block that asks for nothing
    at, control = 13 + palette_size(data[10]), plain
    palette = data[10:at]
    while at < len(data) and data[at] != ord(";"):
        start, at = at, at + 1
        if data[start] == ord("!"):
            at = end_of_block(start + 2)
            control = data[start:at] if data[start + 1] == 0xF9 else control
        elif data[start] == ord(","):
            at = end_of_block(start + 11 + palette_size(data[start + 9]))
            size, block = data[start + 5 : start + 9], b",\0\0\0\0" + data[start + 5 : at]
            flags, delay = struct.unpack_from("<BH", control, 3)
            disposal = {2: CLEAR, 3: RESTORE, 4: RESTORE}.get(flags >> 2 & 7, KEEP)
            still, control = b"GIF89a" + size + palette + control + block + b";", plain
            yield Patch(
                still, struct.unpack_from("<2H", data, start + 1), 10 * delay, disposal, True
            )


def apng_patches(data: bytes) -> Iterator[Patch]:
    """Each frame control chunk of an APNG, with the pixels after it."""
    at, colours, frames = 8, [], []
    while at < len(data) and data[at + 4 : at + 8] != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        body, at = data[at + 8 : at + 8 + length], at + 12 + length
        if kind in COLOUR_CHUNKS:
            colours.append(chunk(kind, body))
        elif kind == b"fcTL":
            frames.append([body])
        elif kind in (b"IDAT", b"fdAT") and frames:
            frames[-1].append(chunk(b"IDAT", body if kind == b"IDAT" else body[4:]))
    for control, *pixels in frames:
        x, y, delay, per_second, disposal, blend = struct.unpack_from(">2I2H2B", control, 12)
        header = chunk(b"IHDR", control[4:12] + data[24:29])
        still = b"".join([data[:8], header, *colours, *pixels, chunk(b"IEND", b"")])
        yield Patch(still, (x, y), round(1000 * delay / (per_second or 100), 3), disposal, blend)


def chunk(kind: bytes, body: bytes) -> bytes:
    """A PNG chunk."""
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
