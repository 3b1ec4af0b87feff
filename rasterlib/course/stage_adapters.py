"""Adapters that let a learner's answers stand in for stages of the pipeline.

An answer works on one triangle, or on plain arrays. A stage is given a batch of many triangles:

    Stages(
        clip=clip_with(yours("05.3"), yours("05.5")),
        cull=cull_with(yours("05.2")),
        rasterize=rasterize_with(yours("07.3")),
        weights=weights_with(yours("08.1"), yours("08.4")),
        test=depth_test_with(yours("09.2")),
        write=write_with(yours("10.4")),
    )

A texture is not a stage, but it can be stood in for too: `texture_with(yours("12.4"), texture)`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array
from rasterlib.pipeline.blending import BLENDS, Blend, write_colours
from rasterlib.pipeline.clipping import Clipped, clip
from rasterlib.pipeline.culling import cull
from rasterlib.pipeline.depth import NEAREST_WINS, Depth, depth_test
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.framebuffer import SAMPLE_POSITIONS, Framebuffer
from rasterlib.pipeline.screen import SUBPIXELS, Triangles
from rasterlib.pipeline.stencil import Stencils
from rasterlib.surface.anisotropy import plan_taps
from rasterlib.surface.colour import rgba, srgb_to_linear
from rasterlib.surface.mipmaps import Derivatives, level_of_detail
from rasterlib.surface.texture import Texture

Answer = Callable[..., ArrayLike]

VIEW_PLANES = np.array([(*sign * axis, 1) for axis in np.eye(3) for sign in (1, -1)])


def clip_with(out_of_view: Answer, clip_polygon: Answer) -> Callable[[Array, Array], Clipped]:
    """A clip stage made from `out_of_view(corners)` and `clip_polygon(polygon, plane)`.

    Those answers know only triangles. Points and lines get the library's stage.
    """

    def clip_triangles(position: Array, faces: Array) -> Clipped:
        if faces.shape[1] != 3:
            return clip(position, faces)
        corners = position[faces]
        inside = (corners @ VIEW_PLANES.T >= 0).all(axis=(1, 2))
        kept, source, parents = [], [], []
        made: list[Array] = []
        for f in np.flatnonzero(np.isfinite(corners).all(axis=(1, 2))).tolist():
            if out_of_view(corners[f]):
                continue
            if inside[f]:
                pieces = [faces[f]]
            else:
                polygon, first = cut_down(corners[f], clip_polygon), len(position) + len(made)
                pieces = [first + np.array([0, i, i + 1]) for i in range(1, len(polygon) - 1)]
                made.extend(polygon)
                parents += [f] * len(polygon)
            kept += pieces
            source += [f] * len(pieces)
        new, rows = np.reshape(made, (-1, 7)), np.array(kept, np.int32).reshape(-1, 3)
        position = np.vstack([position, new[:, :4]])
        return Clipped(position, rows, np.array(source, np.int32), faces[parents], new[:, 4:])

    return clip_triangles


def cut_down(corners: Array, clip_polygon: Answer) -> Array:
    """What is in view of a triangle: rows of a position, then the weights of its three corners."""
    polygon = np.hstack([corners, np.eye(3)])
    for plane in VIEW_PLANES:
        polygon = np.asarray(clip_polygon(polygon, plane), float).reshape(-1, 7)
        if len(polygon) < 3:
            return polygon[:0]
    return polygon if (polygon[:, 3] > 0).all() else polygon[:0]  # through the eye is edge-on


def cull_with(shows_front: Answer) -> Callable[[Triangles, str | None], Array]:
    """A cull stage made from `shows_front(a, b, c)`."""

    def cull_triangles(triangles: Triangles, mode: str | None) -> Array:
        if mode is None:
            return cull(triangles, mode)
        corners = triangles.pixel_corners()
        if mode == "front":  # keep the backs: those that would be fronts, taken the other way round
            corners = corners[:, ::-1]
        keep = [bool(shows_front(*map(tuple, three))) for three in corners.tolist()]
        return np.flatnonzero(keep)

    return cull_triangles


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


def texture_with(bilinear: Answer, texture: Texture) -> "StandInTexture":
    """The same texture, with every texel read by `bilinear(texels, uv)`."""
    return StandInTexture(bilinear, texture)


class StandInTexture:
    """Samples as its texture does. The answer knows one level, and only how to repeat."""

    def __init__(self, bilinear: Answer, texture: Texture) -> None:
        self.bilinear, self.texture = bilinear, texture
        self.levels = [level.copy() for level in texture.levels]

    def sample(self, uv: ArrayLike, derivatives: Derivatives | None = None) -> Array:
        """The (n, channels) colours at (n, 2) coordinates."""
        uv, texture = np.asarray(uv, float), self.texture
        size = texture.width, texture.height
        if texture.filter == "nearest":  # at a texel's centre, bilinear reads that texel alone
            uv = (np.floor(uv * size) + 0.5) / size
        if derivatives is None or len(self.levels) == 1 or len(uv) == 0:
            return self.trilinear(uv, np.zeros(len(uv)))
        if texture.filter == "trilinear":
            return self.trilinear(uv, level_of_detail(derivatives, *size))
        steps = np.asarray(derivatives, float)
        a, b = np.linalg.norm(steps * size, axis=2)
        taps, lod = np.vectorize(plan_taps)(np.maximum(a, b), np.minimum(a, b), texture.anisotropy)
        side = np.where((a > b)[:, None], *steps)
        total = np.zeros((len(uv), texture.channels), np.float32)
        for tap in range(taps.max()):
            rows = np.flatnonzero(tap < taps)
            t = (tap + 0.5) / taps[rows, None] - 0.5
            total[rows] += self.trilinear(uv[rows] + t * side[rows], lod[rows]) / taps[rows, None]
        return total

    def trilinear(self, uv: Array, lod: Array) -> Array:
        """One call of the answer for each level, with the samples that have a share in it."""
        lod = np.clip(np.nan_to_num(lod), 0, len(self.levels) - 1)
        total = np.zeros((len(uv), self.texture.channels), np.float32)
        for k, level in enumerate(self.levels):
            share = 1 - abs(lod - k)
            if len(rows := np.flatnonzero(share > 0)):
                colours = self.bilinear(level, self.wrapped(uv[rows], level))
                total[rows] += share[rows, None] * np.asarray(colours)
        return total

    def wrapped(self, uv: Array, level: Array) -> Array:
        """Coordinates at which a repeating texture reads what this one does at `uv`."""
        modes, half_a_texel = np.array(self.texture.wrap), 0.5 / np.array(level.shape[1::-1])
        uv = np.where(modes == "mirror", 1 - abs(uv % 2 - 1), uv)
        return np.where(modes == "repeat", uv, np.clip(uv, half_a_texel, 1 - half_a_texel))
