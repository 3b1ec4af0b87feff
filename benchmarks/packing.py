"""How small and how quick `sprites.pack` is: python -m benchmarks.packing [FOLDER_OF_SPRITES]

Areas are compared with rectpack's MaxRects, upright and at padding 2. Times are CPU seconds.
"""

import itertools
import math
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import rectpack
from PIL import Image, ImageDraw

import rasterlib as rl
from rasterlib import cli, sprites
from rasterlib.sprites.packing.layout import lay_out
from rasterlib.sprites.packing.pieces import piece_of, trim, with_rim

PADDING = 2
RULES = rectpack.MaxRectsBl, rectpack.MaxRectsBssf, rectpack.MaxRectsBaf, rectpack.MaxRectsBlsf
ORDERS = rectpack.SORT_AREA, rectpack.SORT_LSIDE


def maxrects_area(images, margin, rotation=False):
    """The smallest page that any of MaxRects' rules finds for the trimmed rectangles."""
    sizes = [np.add(trim(rgba, margin, 0, 2048)[2:], PADDING).tolist() for rgba in images.values()]
    least, widest = sum(w * h for w, h in sizes), max(w for w, _ in sizes)
    best, count = 9 * least, 24 if len(sizes) <= 100 else 4
    shares = np.linspace(0.7, 1.6, count + 2)[1:-1]
    for share, rule, order in itertools.product(shares, RULES, ORDERS):
        width = max(round(share * math.sqrt(least)), widest)
        while True:  # lower the ceiling until they no longer fit
            packer = rectpack.newPacker(pack_algo=rule, sort_algo=order, rotation=rotation)
            packer.add_bin(width, (best - 1) // (width - PADDING) + PADDING)
            for size in sizes:
                packer.add_rect(*size)
            packer.pack()
            if len(placed := packer.rect_list()) < len(sizes):
                break
            right, bottom = np.max([(x + w, y + h) for _, x, y, w, h, _ in placed], axis=0)
            best = int((right - PADDING) * (bottom - PADDING))
    return best


def blocks(kind, count, border, seed=0):
    """Rectangles of noise, each inside a clear border."""
    rng = np.random.default_rng([seed, count])
    sizes = {
        "tiny": rng.integers(2, 9, (count, 2)),
        "equal": np.tile(rng.integers(12, 33, 2), (count, 1)),
        "thin": rng.permuted(rng.integers((2, 30), (7, 120), (count, 2)), axis=1),
        "mixed": (6 * 8 ** rng.random((count, 2))).astype(int),
    }[kind]
    noise = (rng.integers(1, 256, (*size, 4), np.uint8) for size in sizes)
    return {str(i): np.pad(p, [(border,) * 2] * 2 + [(0, 0)]) for i, p in enumerate(noise)}


def area(pages):
    return sum(page.image.size // 4 for page in pages)


def splats(count, largest=96, seed=0):
    """Stars, shards and slanted blades, with sides from a quarter of `largest` up to it."""
    rng, images = np.random.default_rng(seed), {}
    for i in range(count):
        side, corners = int(largest * 4 ** -rng.random()), rng.integers(3, 12)
        angles = (np.arange(corners) + rng.uniform(0, 0.8, corners)) * 2 * np.pi / corners
        points = rng.uniform(0.4, 1, corners) * np.exp(1j * angles)
        points = (points.real + 1j * points.imag * rng.uniform(0.3, 1)) * 1j ** rng.uniform(0, 4)
        outline = [(side / 2 * (1 + p.real), side / 2 * (1 + p.imag)) for p in points]
        image = Image.new("RGBA", (side, side))
        ImageDraw.Draw(image).polygon(outline, tuple(rng.integers(60, 256, 3).tolist()))
        images[f"{i}.png"] = np.array(image)
    return images


def timed(work, *args, **options):
    start = time.process_time()
    return work(*args, **options), time.process_time() - start


def compare(name, images, nest=False):
    """The default page, as a share of MaxRects' with the same frames and with no margin."""
    pages, seconds = timed(sprites.pack, images)
    same, tight = maxrects_area(images, 0.5), maxrects_area(images, 0)
    shares = f"{area(pages) / same:6.1%} of the same frames, {area(pages) / tight:6.1%} of tight"
    print(f"{name}: {shares} ({tight:,} pixels), {seconds:.1f} s, {pages}", flush=True)
    if nest:
        turned, rotated = maxrects_area(images, 0, True), area(sprites.pack(images, rotate=True))
        nested = area(sprites.pack(images, nest=True))
        print(f"  of tight and rotated ({turned:,}): default {area(pages) / turned:.1%},", end=" ")
        print(f"rotate {rotated / turned:.1%}, nest {nested / turned:.1%}", flush=True)


def command(count):
    """The whole job, from files to files."""
    with tempfile.TemporaryDirectory() as folder:
        for name, rgba in splats(count).items():
            Image.fromarray(rgba).save(Path(folder, name))
        _, seconds = timed(cli.main, ["pack", folder, "-o", f"{folder}/atlas", "--nest"])
    print(f"rasterlib pack --nest, {count:,} sprites: {1000 * seconds / count:.0f} ms each")


def layouts(nest):
    """Finding the places alone, which is the only step in which sprites meet each other."""
    images = splats(50).values()
    trimmed = [with_rim(rgba, trim(rgba, 0.5, 0, 2048), 1) for rgba in images]
    pieces = [piece_of(pixels, nest, 1, 16, 0.5, 0) for pixels in trimmed]
    for count in 100, 1000, 10_000:
        pages, seconds = timed(lay_out, pieces * (count // 50), nest, None, 2048, nest)
        each = f"{1000 * seconds / count:.2f} ms each"
        print(f"layout, {nest=}, {count:,} sprites: {each}, {len(pages)} page(s)")


def main():
    sprites.pack(splats(2), nest=True)  # compile, or load the kernels
    for folder in sys.argv[1:]:
        images = {path.name: rl.load_image(path) for path in sorted(Path(folder).glob("*.png"))}
        props = {name: rgba for name, rgba in images.items() if "particle" not in name}
        compare("Without particles", props, nest=True)
        compare(folder, images, nest=True)
    compare("60 generated", splats(60), nest=True)
    kinds, counts = ("tiny", "equal", "thin", "mixed"), (2, 7, 30, 200)
    for count, kind, border in itertools.product(counts, kinds, (0, 2)):
        compare(f"{count} {kind}, clear border {border}", blocks(kind, count, border))
    for kind in kinds:  # rectpack takes too long on so many
        images = blocks(kind, 2000, 2)
        needed = sum(math.prod(trim(rgba, 0.5, 0, 2048)[2:]) for rgba in images.values())
        print(f"2,000 {kind}: the frames fill {needed / area(sprites.pack(images)):.1%}")
    for nest in False, True:
        layouts(nest)
    for count in 10, 100, 1000:
        command(count)


if __name__ == "__main__":
    main()
