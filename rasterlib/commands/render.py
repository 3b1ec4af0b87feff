"""`rasterlib render`: a picture of a model file, or a GIF of it turning."""

import argparse
import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from math import isfinite, pi, radians
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from rasterlib.arrays import whole
from rasterlib.files.loading import load_model
from rasterlib.pipeline.framebuffer import check_size
from rasterlib.saving import write_file
from rasterlib.scene.framing import FILL, camera, outline
from rasterlib.scene.model import UPRIGHT, Model
from rasterlib.scene.preparation import PreparedModel
from rasterlib.scene.render import render_model
from rasterlib.scene.shaders import STYLES
from rasterlib.surface.encoding import encode_image

VIEWS = {
    "front": (0, 0), "right": (90, 0), "back": (180, 0), "left": (-90, 0),
    "top": (0, 90), "bottom": (0, -90),
}  # fmt: skip
KEEPS_ALPHA = {".png": True, ".webp": True, ".jpg": False, ".jpeg": False, ".gif": False}
FRAMES, MAX_FRAMES = 60, 720
MAX_GIF_PIXELS = 1 << 30  # in all its frames, which Pillow holds until the last is drawn
FRAME_MILLISECONDS = 50


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("model", help="an OBJ, glTF, GLB, STL or PLY file")
    add("-o", "--output", type=Path, required=True, help="a PNG, JPEG or WebP; or a turntable GIF")
    add("--size", type=size, metavar="W[xH]", help="in pixels (default: 800, or 480 for a GIF)")
    add("--style", choices=STYLES, default="lit", help="(default: lit)")
    add("--view", choices=VIEWS, help="a side to look from (default: one that suits the model)")
    add("--yaw", type=float, metavar="DEGREES", help="round from the front, towards the right")
    add("--pitch", type=float, metavar="DEGREES", help="above the horizon")
    add("--zoom", type=float, help="1 fits from every side (default: fill the picture)")
    add("--up", choices=UPRIGHT, help="the model's upward axis (default: z for STL, otherwise y)")
    add("--samples", type=int, choices=(1, 4), default=4, help="1 turns anti-aliasing off")
    add("--background", type=colour, metavar="COLOUR", help="such as black or '#223344'")
    add("--turntable", type=int, nargs="?", const=FRAMES, metavar="FRAMES",
        help=f"one full turn, as a GIF (default: {FRAMES} frames)")  # fmt: skip


def size(text: str) -> tuple[int, int]:
    """Width and height from "640x480", or from "640" for a square."""
    if not (match := re.fullmatch(r"(\d+)(?:[xX×](\d+))?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} needs to be like 800 or 1280x720")
    return int(match[1]), int(match[2] or match[1])


def colour(text: str) -> tuple[int, ...]:
    """A colour by its web name or code."""
    return ImageColor.getrgb(text)[:3]


def run(args: argparse.Namespace) -> int:
    """Check the options, then read the model, draw it and write the picture."""
    suffix = args.output.suffix.lower()
    if suffix not in KEEPS_ALPHA:
        raise ValueError(f"{args.output}: the output needs to end in {', '.join(KEEPS_ALPHA)}")
    if args.turntable is not None and suffix != ".gif":
        raise ValueError(f"{args.output}: a turntable needs an output that ends in .gif")
    if not args.output.parent.is_dir():
        raise ValueError(f"{args.output}: there is no folder {args.output.parent}")
    for name in "yaw", "pitch":
        if not isfinite(angle := getattr(args, name) or 0):
            raise ValueError(f"--{name} is {angle}; it needs a number of degrees")
    width, height = args.size or ((480, 480) if suffix == ".gif" else (800, 800))
    check_size(width, height, args.samples)
    count = 1
    if suffix == ".gif":
        asked = FRAMES if args.turntable is None else args.turntable
        count = whole("--turntable", asked, 1, min(MAX_FRAMES, MAX_GIF_PIXELS // (width * height)))

    background = args.background or (None if KEEPS_ALPHA[suffix] else (255, 255, 255))
    frames = (over(background, frame) for frame in pictures(args, width, height, count))
    if suffix == ".gif":
        first, *rest = (frame.quantize(method=Image.Quantize.MAXCOVERAGE) for frame in frames)
        gif = io.BytesIO()
        first.save(
            gif, "GIF", save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0
        )
        write_file(args.output, gif.getvalue())
    else:
        write_file(args.output, encode_image(np.array(next(frames).convert("RGBA")), args.output))
    return 0


def read(args: argparse.Namespace) -> Model:
    """The model, unless the output would take the place of a file that belongs to it."""
    model = load_model(args.model)
    if any(same_file(args.output, path) for path in model.files + model.named):
        raise ValueError(f"{args.output} is one of the model's own files; choose another output")
    return replace(model, up=args.up or model.up)


def same_file(a: Path, b: Path) -> bool:
    """Whether two paths lead to one file, or would if it existed."""
    if os.path.exists(a) and os.path.exists(b):
        return a.samefile(b)
    return os.path.realpath(a) == os.path.realpath(b)


def pictures(
    args: argparse.Namespace, width: int, height: int, count: int
) -> Iterator[Image.Image]:
    """The model from `count` places, evenly spaced round it."""
    prepared, zoom = PreparedModel(read(args)), args.zoom
    yaw, pitch = map(radians, VIEWS[args.view]) if args.view else (prepared.yaw, prepared.pitch)
    yaw = yaw if args.yaw is None else radians(args.yaw)
    pitch = pitch if args.pitch is None else radians(args.pitch)
    yaws = [yaw - 2 * pi * i / count for i in range(count)]
    if count > 1:
        from tqdm import tqdm

        if zoom is None:  # as large as it can be without leaving any frame
            outlines = (outline(prepared.points, camera(y, pitch, width / height, 1)) for y in yaws)
            zoom = FILL / max(max(*-low, *high, 0.01) for low, high in outlines)
        yaws = tqdm(yaws, desc="Turning", unit="frame")
    for yaw in yaws:
        look = {"yaw": yaw, "pitch": pitch, "zoom": zoom, "style": args.style}
        yield Image.fromarray(
            render_model(prepared, width, height, samples=args.samples, **look).image()
        )


def over(background: tuple[int, ...] | None, picture: Image.Image) -> Image.Image:
    """A picture laid on a plain colour, if there is one."""
    if background is None:
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, background), picture).convert(
        "RGB"
    )
