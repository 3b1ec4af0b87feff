"""A picture to judge a cutout by."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rasterlib.arrays import Array
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.mask import visible

SIDE, BORDER = 640, 12  # of a preview, in pixels
KEY_WIDTH, LINE = 380, 24
MOST_FRAMES = 36  # that are shown of an animation
FINE = 2  # a preview is drawn this much larger and then averaged, for smooth lines
SAVED, WASTED, VISIBLE, INK = "#f4f4f0", "#ffd9a0", "#7d8794", "#0b3d91"


def preview(cutouts: Sequence[Cutout], frames: Sequence[Array], threshold: int) -> Image.Image:
    """Each frame under its triangles, above a key to the colours."""
    shown = list(zip(cutouts, frames, strict=True))[:MOST_FRAMES]
    columns = math.ceil(math.sqrt(len(shown)))
    side = (SIDE + 2 * BORDER) // columns - 2 * BORDER
    panels = [panel(cutout, rgba, threshold, side) for cutout, rgba in shown]
    (w, h), rows, legend = panels[0].size, math.ceil(len(shown) / columns), key(cutouts)
    size = max(columns * w, legend.width), rows * h + legend.height
    picture = Image.new("RGB", size, "white")
    for i, part in enumerate(panels):
        picture.paste(part, (i % columns * w, i // columns * h))
    picture.paste(legend, (0, rows * h))
    return picture


def panel(cutout: Cutout, rgba: Array, threshold: int, side: int) -> Image.Image:
    """One frame. Visible pixels are drawn over grey, so that a faint one is not taken for waste."""
    zoom = FINE * (side // max(cutout.size) or side / max(cutout.size))
    width, height = (max(round(length * zoom), 1) for length in cutout.size)
    border = FINE * BORDER
    picture = Image.new("RGB", (width + 2 * border, height + 2 * border), "white")
    pen = ImageDraw.Draw(picture)

    def path(points: Array) -> list[float]:
        return (np.concatenate([points, points[:1]]) * zoom + border - 0.5).ravel().tolist()

    pen.rectangle((border, border, border + width - 1, border + height - 1), SAVED, "silver", FINE)
    for corners in cutout.vertices[cutout.triangles]:
        pen.polygon(path(corners), WASTED)
    sprite = Image.alpha_composite(Image.new("RGBA", cutout.size, VISIBLE), Image.fromarray(rgba))
    sprite.putalpha(Image.fromarray(visible(rgba, threshold)))
    resample = Image.Resampling.NEAREST if zoom >= FINE else Image.Resampling.BOX
    sprite = sprite.resize((width, height), resample)
    picture.paste(sprite, (border, border), sprite)
    for colour, extra in ("white", FINE), (INK, 0):  # outlined, to show on dark sprites too
        for corners in cutout.vertices[cutout.triangles]:
            pen.line(path(corners), colour, FINE + extra)
        for ring in cutout.rings:
            pen.line(path(ring), colour, 2 * FINE + extra)
    for x, y in cutout.vertices * zoom + border - 0.5:
        pen.circle((x, y), 3 * FINE, INK)
    return picture.reduce(FINE)


def key(cutouts: Sequence[Cutout]) -> Image.Image:
    """The saving, and the share of the image that each colour stands for."""
    total = len(cutouts) * math.prod(cutouts[0].size)
    drawn, seen = sum(c.area for c in cutouts) / total, sum(c.visible for c in cutouts) / total
    shown = f" ({MOST_FRAMES} shown)" * (len(cutouts) > MOST_FRAMES)
    subject = f"{len(cutouts[0].triangles)} triangles"
    subject = f"{len(cutouts)} frames{shown}" if len(cutouts) > 1 else subject
    rows = [
        (SAVED, f"{1 - drawn:.1%} of the image is no longer drawn"),
        (WASTED, f"{drawn - seen:.1%} is transparent, but still drawn"),
        (VISIBLE, f"{seen:.1%} is visible (shown over this grey)"),
    ]
    picture = Image.new("RGB", (KEY_WIDTH, 4 * LINE + BORDER), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(15)
    pen.text((BORDER, 0), f"{subject}: {1 - drawn:.1%} fewer pixels to draw", INK, font)
    for i, (colour, text) in enumerate(rows, 1):
        pen.rectangle((BORDER, i * LINE, BORDER + 17, i * LINE + 17), colour, "grey")
        pen.text((BORDER + LINE, i * LINE), text, "black", font)
    return picture
