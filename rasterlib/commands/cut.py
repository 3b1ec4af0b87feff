"""`rasterlib cut`: a tight mesh for each sprite, as JSON and as a picture."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from rasterlib.commands.cutting import RANGES, add_options, check_options, complain, load
from rasterlib.commands.sprite_inputs import find_sprites, unique_names
from rasterlib.files.access import printable, within
from rasterlib.sprites.animations import find_animations
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.cutting.cutout_files import describe, save_cutout
from rasterlib.sprites.cutting.optimiser import cut
from rasterlib.sprites.cutting.preview import preview
from rasterlib.sprites.provenance import PREVIEW, labelled_png
from rasterlib.threads import CORES


class Result(NamedTuple):
    """What cutting one file gives."""

    cutouts: list[Cutout]  # one for each frame
    fields: dict[str, Any]  # for the JSON
    preview: bytes


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("images", nargs="+", type=Path, metavar="IMAGE", help="image files, or folders of them")
    add("-o", "--output", type=Path, default=Path("cutouts"), metavar="FOLDER",
        help="for NAME.cut.json and NAME.cut.png (default: cutouts)")  # fmt: skip
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    """Cut on every core, and save in order. One image that fails is reported; the rest go on."""
    check_options(args, RANGES)
    if args.output.exists() and not args.output.is_dir():
        raise ValueError(f"{args.output} is a file; --output needs a folder")
    found, done, pool = find_sprites(args.images), [], ThreadPoolExecutor(CORES)
    numbered = sequences(unique_names(found))
    try:
        jobs = {path: pool.submit(cut_file, path, args) for path in found}
        for path in tqdm(found, "Cutting", unit="sprite", leave=False, disable=None):
            try:
                cutouts, fields, picture = jobs.pop(path).result()
                if len(cutouts) == 1:
                    fields |= numbered.get(path, {})
                data = save_cutout(fields, picture, path, args.output / found[path].with_suffix(""))
            except (OSError, ValueError) as error:
                complain("cut", error)
            else:
                done.append(cutouts)
                tqdm.write(printable(f"{path} -> {data}: {summary(cutouts)}"))
    finally:
        pool.shutdown(cancel_futures=True)
    if len(found) > 1 and done:
        total = saving([cutout for cutouts in done for cutout in cutouts])
        print(f"Cut {len(done)} of {len(found)} images: {total:.1%} fewer pixels to draw.")
    return 0 if len(done) == len(found) else 1


def sequences(paths: dict[str, Path]) -> dict[Path, dict[str, Any]]:
    """For each of a series of numbered files: its animation's name, and its place in the order."""
    return {
        paths[name]: {"animation": animation, "frame": number}
        for animation, names in find_animations(dict.fromkeys(paths), "animation").items()
        for number, name in enumerate(names)
    }


def cut_file(path: Path, args: argparse.Namespace) -> Result:
    """A mesh for each frame of a file. An animation also gets one mesh that covers them all."""
    animation, options = load(path), (args.triangles, args.margin, args.threshold)
    with within(path):
        cutouts = [cut(rgba, *options) for rgba in animation.frames]
    fields = describe(cutouts[0])
    if len(cutouts) > 1:
        timed = zip(cutouts, animation.durations, strict=True)
        fields = describe(cut(np.max(animation.frames, axis=0), *options))
        fields["animation"] = path.stem
        fields["frames"] = [{"duration": duration, **describe(mesh)} for mesh, duration in timed]
    picture = preview(cutouts, animation.frames, args.threshold)
    return Result(cutouts, fields, labelled_png(picture, PREVIEW))


def saving(cutouts: list[Cutout]) -> float:
    """The share of all their quads' pixels that is no longer drawn."""
    return 1 - sum(c.area for c in cutouts) / sum(c.size[0] * c.size[1] for c in cutouts)


def summary(cutouts: list[Cutout]) -> str:
    """What cutting gained, in words."""
    gain, first = f"{saving(cutouts):.1%} fewer pixels to draw", cutouts[0]
    if len(cutouts) > 1:
        return f"{len(cutouts)} frames, {gain}"
    return first.note or f"{len(first.triangles)} triangles, {gain} (waste {first.waste:.1%})"
