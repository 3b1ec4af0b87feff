"""Adapters that turn a learner's answers into stages of the pipeline.

An answer works on one triangle, or on plain arrays. A stage is given a batch of many triangles:

    Stages(
        rasterize=rasterize_with(yours("07.3")),
        weights=weights_with(yours("08.1"), yours("08.4")),
        test=depth_test_with(yours("09.2")),
        write=write_with(yours("10.4")),
    )
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array
from rasterlib.pipeline.blending import BLENDS, Blend, write_colours
from rasterlib.pipeline.depth import NEAREST_WINS, Depth, depth_test
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.framebuffer import SAMPLE_POSITIONS, Framebuffer
from rasterlib.pipeline.screen import SUBPIXELS, Triangles
from rasterlib.pipeline.stencil import Stencils
from rasterlib.surface.colour import rgba, srgb_to_linear

Answer = Callable[..., ArrayLike]


def rasterize_with(fill: Answer) -> Callable[..., Iterator[Fragments]]:
    """A rasterize stage made from `fill(corners, width, height)`."""

    def rasterize(
        triangles: Triangles, chosen: Array, rows: range, samples: int = 1, limit: int = 1 << 20
    ) -> Iterator[Fragments]:
        corners = triangles.xy[triangles.faces[chosen]] / SUBPIXELS
        # Each triangle gets a picture just its own size, which keeps a plain Python loop quick.
        lows = np.maximum(np.floor(corners.min(axis=1)), (0, rows.start)).astype(int)
        highs = np.minimum(np.ceil(corners.max(axis=1)), (triangles.width, rows.stop)).astype(int)
        shifts = SAMPLE_POSITIONS[samples] - 0.5  # each brings one sample to the pixel's centre
        found, count = [], 0
        for t, three, low, size in zip(chosen, corners, lows, (highs - lows).tolist(), strict=True):
            if min(size) <= 0:
                continue
            bits = np.zeros(size[::-1], np.uint8)
            for s, shift in enumerate(shifts):
                bits[np.asarray(fill(three - low - shift, *size), bool)] |= 1 << s
            y, x = np.nonzero(bits)
            found.append([np.full(len(x), t), x + low[0], y + low[1], bits[y, x]])
            count += len(x)
            if count >= limit:
                yield joined(triangles, found)
                found, count = [], 0
        if count:
            yield joined(triangles, found)

    return rasterize


def joined(triangles: Triangles, found: list[list[Array]]) -> Fragments:
    """One batch, from each triangle's arrays of its own number, x, y and coverage."""
    t, x, y, coverage = map(np.concatenate, zip(*found, strict=True))
    return replace(Fragments.from_pixels(triangles, t, x, y), coverage=coverage)


def weights_with(weights: Answer, corrected: Answer | None = None) -> Callable[[Fragments], Array]:
    """A weights stage made from `weights(a, b, c, p)` and, if given, `corrected(on_screen, w)`."""

    def weigh(fragments: Fragments) -> Array:
        triangles, owner = fragments.triangles, fragments.triangle
        centres = np.column_stack([fragments.x, fragments.y]) + 0.5
        out = np.empty((len(fragments), 3), np.float32)
        for run in groups(owner):
            face = triangles.faces[owner[run[0]]]
            found = np.asarray(weights(*(triangles.xy[face] / SUBPIXELS), centres[run]), float)
            out[run] = corrected(found, 1 / triangles.inv_w[face]) if corrected else found
        return out

    return weigh


def depth_test_with(keep_nearer: Answer) -> Callable[..., None]:
    """A test stage made from `keep_nearer(depths, x, y, z)`.

    That answer knows one comparison, "less", and no stencil. Other draws get the library's test.
    """

    def test(
        fb: Framebuffer,
        fragments: Fragments,
        depth: Depth = NEAREST_WINS,
        stencil: Stencils | None = None,
    ) -> None:
        if depth.test != "less" or stencil is not None:
            depth_test(fb, fragments, depth, stencil)
            return
        x, y, coverage = fragments.x, fragments.y, fragments.coverage
        scratch = Framebuffer(fb.width, fb.height, fb.samples)
        record = replace(depth, test="always", write=True)
        for layer in layers(y * fb.width + x):
            # The answer is given each fragment's depth, so first have the library write them out.
            alone = np.zeros_like(coverage)
            alone[layer] = coverage[layer]
            depth_test(scratch, replace(fragments, coverage=alone), record)
            for s, stored in enumerate(fb.sample_depths):
                live = layer[coverage[layer] & (1 << s) != 0]
                if len(live):
                    buffer = stored if depth.write else stored.copy()
                    z = scratch.sample_depths[s, y[live], x[live]]
                    passed = keep_nearer(buffer, x[live], y[live], z)
                    coverage[live[~np.asarray(passed, bool)]] ^= 1 << s

    return test


def write_with(over: Answer) -> Callable[..., None]:
    """A write stage made from `over(source, destination)`.

    That answer is the blend "alpha". Other draws get the library's stage.
    """

    def write(
        fb: Framebuffer, fragments: Fragments, colours: Array, blend: Blend | None = None,
        channels: str = "rgba",
    ) -> None:  # fmt: skip
        if blend != BLENDS["alpha"] or channels != "rgba":
            write_colours(fb, fragments, colours, blend, channels)
            return
        x, y, source = fragments.x, fragments.y, rgba("colours", colours).astype(float)
        source = source if fb.hdr else source.clip(0, 1)
        for layer in layers(y * fb.width + x):
            for s, pixels in enumerate(fb.sample_colours):
                if len(live := layer[fragments.coverage[layer] & (1 << s) != 0]):
                    under = pixels[y[live], x[live]] / (1.0 if fb.hdr else 255.0)
                    if fb.srgb and not fb.hdr:
                        under[:, :3] = srgb_to_linear(under[:, :3])
                    pixels[y[live], x[live]] = fb.encode(np.asarray(over(source[live], under)))

    return write


def layers(pixels: Array) -> list[Array]:
    """The first fragment to arrive at each pixel, then the second, and so on, by number."""
    order = np.argsort(pixels, kind="stable")
    turn = np.empty_like(order)
    turn[order] = np.arange(len(order)) - np.searchsorted(pixels[order], pixels[order])
    return groups(turn)


def groups(keys: Array) -> list[Array]:
    """For each different key, from the lowest up, the places where it stands."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
