"""A cutout as files: its JSON, and its preview."""

import json
import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from rasterlib.files.access import read_bytes
from rasterlib.saving import write_files
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.provenance import PREVIEW, kind_of


def describe(cutout: Cutout) -> dict[str, Any]:
    """A mesh's fields in the JSON."""
    return {
        "size": cutout.size,
        "vertices": cutout.vertices.tolist(),
        "triangles": cutout.triangles.tolist(),
        "rings": [ring.tolist() for ring in cutout.rings],
        "visible": cutout.visible,
        "area": cutout.area,
        "waste": round(cutout.waste, 4),
        "saving": round(cutout.saving, 4),
    }


def save_cutout(fields: Mapping[str, Any], preview: bytes, source: Path, stem: Path) -> Path:
    """Write the two files for the image at `source`, and return the JSON's name."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    image = Path(os.path.relpath(source.resolve(), stem.parent.resolve())).as_posix()
    json_file, png_file = free_names(stem, image)
    lines = (f'  "{k}": {json.dumps(v)}' for k, v in {"image": image, **fields}.items())
    write_files({json_file: "{\n" + ",\n".join(lines) + "\n}\n", png_file: preview})
    return json_file


def free_names(stem: Path, image: str) -> tuple[Path, Path]:
    """Names for the JSON and the preview that replace nothing but an earlier cut of this image."""
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    pairs = ((Path(f"{name}.cut.json"), Path(f"{name}.cut.png")) for name in names)
    return next(
        (data, picture)
        for data, picture in pairs
        if not os.path.lexists(data) or image_of(data) == image
        if not os.path.lexists(picture) or (data.exists() and kind_of(picture, []) == PREVIEW)
    )


def image_of(data: Path) -> str | None:
    """The image that a file is the cut of, if it is one."""
    try:
        return str(json.loads(read_bytes(data))["image"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
