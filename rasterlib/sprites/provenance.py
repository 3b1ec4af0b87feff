"""Telling our own previews and atlas pages from sprites, by their contents and not their names."""

import filecmp
import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from rasterlib.files.access import read_bytes

APP = "rasterlib"
ATLAS, PREVIEW = "atlas page", "preview"


class Sheet(NamedTuple):
    """What the JSON of one of our atlas pages says."""

    path: Path
    atlas: str
    image: str
    size: tuple[int, int]
    frames: int


def label(kind: str, size: tuple[int, int]) -> str:
    """A PNG's label. It holds the size, because an editor may keep it in a part that is cut out."""
    return f"{APP} {kind}, {size[0]} x {size[1]}"


def labelled_png(image: Image.Image, kind: str) -> bytes:
    """A PNG file that says what it is."""
    text, file = PngImagePlugin.PngInfo(), io.BytesIO()
    text.add_text("Software", label(kind, image.size))
    image.save(file, "PNG", pnginfo=text)
    return file.getvalue()


def read_sheet(path: Path) -> Sheet | None:
    """The page that a JSON file describes, if we wrote it."""
    try:
        data = json.loads(read_bytes(path))
        meta, count = data["meta"], len(data["frames"])
        size = meta["size"]["w"], meta["size"]["h"]
        return (
            Sheet(path, meta["atlas"], meta["image"], size, count) if meta["app"] == APP else None
        )
    except (OSError, ValueError, LookupError, TypeError):
        return None


def kind_of(path: Path, sheets: list[Sheet]) -> str | None:
    """ATLAS or PREVIEW, if we wrote this image. `sheets` are those in its folder."""
    try:
        with Image.open(io.BytesIO(read_bytes(path)), formats=["PNG"]) as image:
            for kind in ATLAS, PREVIEW:
                if image.info.get("Software") == label(kind, image.size):
                    return kind
            # The first release wrote no labels, and PNG optimisers remove them.
            if any(sheet.size == image.size and describes(sheet, path) for sheet in sheets):
                return ATLAS
            return PREVIEW if has_preview_border(image) else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def describes(sheet: Sheet, path: Path) -> bool:
    """Whether an image of the sheet's size is its page, perhaps renamed, or a copy of that page."""
    page = sheet.path.with_suffix(".png")
    several = sheet.frames > 1  # a page of one sprite may be the same as that sprite's file
    if not page.is_file():
        return several or path.name == sheet.image
    return path.name == page.name or (several and filecmp.cmp(page, path, shallow=False))


def has_preview_border(image: Image.Image) -> bool:
    """Whether it has a preview's white margin, then its line in silver or ink, and its colours."""
    if image.has_transparency_data or min(image.size) < 25 or not 344 <= max(image.size) <= 800:
        return False
    pixels = np.asarray(image.convert("RGB")) @ [1 << 16, 1 << 8, 1]
    if (pixels[:8] != 0xFFFFFF).any() or (pixels[:, :8] != 0xFFFFFF).any():
        return False
    top_and_left = np.hstack([pixels[11:13, 12:-12], pixels[12:-12, 11:13].T])
    line = np.isin(top_and_left, (0xC0C0C0, 0x0B3D91)).any(axis=0)
    return bool(line.mean() > 0.5 and np.isin(pixels, (0xF4F4F0, 0x0B3D91)).any())
