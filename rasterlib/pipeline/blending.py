"""Writing shaded fragments into the framebuffer, in place of what is there or mixed with it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasterlib.arrays import Array, choice, dense, instance, numbers
from rasterlib.jit import f32, inline, kernel, unsigned
from rasterlib.jit.vec4 import Vec4, max4, min4, row4, vec4
from rasterlib.pipeline.fragments import Fragments, span_at
from rasterlib.pipeline.framebuffer import Framebuffer
from rasterlib.pipeline.pixels import finite, limited, load, premultiply, store, unpremultiply

# Every factor is a sum of five things: 1, the source, its alpha, the destination, and its alpha.
FACTORS = {
    "zero": (0, 0, 0, 0, 0),
    "one": (1, 0, 0, 0, 0),
    "src_colour": (0, 1, 0, 0, 0),
    "one_minus_src_colour": (1, -1, 0, 0, 0),
    "src_alpha": (0, 0, 1, 0, 0),
    "one_minus_src_alpha": (1, 0, -1, 0, 0),
    "dst_colour": (0, 0, 0, 1, 0),
    "one_minus_dst_colour": (1, 0, 0, -1, 0),
    "dst_alpha": (0, 0, 0, 0, 1),
    "one_minus_dst_alpha": (1, 0, 0, 0, -1),
}
SUM, MIN, MAX = range(3)
# How the two terms combine, and the sign of the source's and of the destination's.
EQUATIONS = {
    "add": (SUM, 1, 1),
    "subtract": (SUM, 1, -1),
    "reverse_subtract": (SUM, -1, 1),
    "min": (MIN, 1, 1),
    "max": (MAX, 1, 1),
}

Factor = tuple[Vec4, Vec4, Vec4, Vec4, Vec4]


@dataclass(frozen=True)
class Blend:
    """source × `src` + destination × `dst`, as in OpenGL. Alpha may have factors of its own.

    OpenGL's usual factors expect a premultiplied destination, and a framebuffer holds straight
    alpha. `straight=True` converts before and after, which matters only where it is not opaque.
    `src_alpha` and `dst_alpha` are the factors for alpha. A factor is "zero", "one", "src_colour",
    "src_alpha", "dst_colour" or "dst_alpha"; the last four may start with "one_minus_". `equation`
    is "add", "subtract", "reverse_subtract", "min" or "max".
    """

    src: str = "one"
    dst: str = "zero"
    src_alpha: str | None = None
    dst_alpha: str | None = None
    equation: str = "add"
    straight: bool = False

    def __post_init__(self) -> None:
        _ = self.factors  # working them out checks every name

    @cached_property
    def factors(self) -> Array:
        """(2, 5, 4): for source and destination, how much of each of the five, in each channel."""
        _, *signs = choice("equation", self.equation, EQUATIONS)
        sides = ("src", self.src, self.src_alpha), ("dst", self.dst, self.dst_alpha)
        table = [
            [choice(name, colour, FACTORS)] * 3
            + [choice(f"{name}_alpha", alpha or colour, FACTORS)]
            for name, colour, alpha in sides
        ]
        return dense(np.transpose(table, (0, 2, 1)) * np.reshape(signs, (2, 1, 1)), np.float32)


BLENDS = {
    "alpha": Blend("src_alpha", "one_minus_src_alpha", "one", "one_minus_src_alpha", straight=True),
    "premultiplied": Blend("one", "one_minus_src_alpha", straight=True),
    "additive": Blend("src_alpha", "one", "one", "one_minus_src_alpha", straight=True),
    "multiply": Blend("dst_colour", "zero", "zero", "one"),
}


def write_colours(
    fb: Framebuffer,
    fragments: Fragments,
    colours: Array,
    blend: Blend | None = None,
    channels: str = "rgba",
) -> None:
    """Give each fragment's (n, 3) or (n, 4) colour to the samples that it covers, in order.

    `blend` mixes `colours` with those in `fb`; None overwrites. Only `channels` are written.
    """
    triangles = instance("fragments", fragments, Fragments).triangles
    instance("fb", fb, Framebuffer).expect_size(triangles.width, triangles.height)
    colours = numbers("colours", colours)
    if colours.shape not in ((len(fragments), 3), (len(fragments), 4)):
        raise ValueError(f"colours has shape {colours.shape}; it needs ({len(fragments)}, 3 or 4)")
    spans, coverage, mask = fragments.spans, fragments.coverage, channel_mask(channels)
    if blend is None and mask == 0b1111:
        whole_pixel = np.complex128 if fb.hdr else np.uint32  # any type as wide as four channels
        pixels, target = fb.encode(colours).view(whole_pixel), fb.sample_colours.view(whole_pixel)
        copy_spans(spans, coverage, pixels[:, 0], target[..., 0])
    else:
        blend = Blend() if blend is None else instance("blend", blend, Blend)
        rule = EQUATIONS[blend.equation][0], bool(blend.straight), fb.srgb, mask
        source = dense(colours.T, np.float32)
        blend_spans(spans, coverage, source, blend.factors, rule, fb.sample_colours)


def channel_mask(channels: str) -> int:
    """One bit for each of "rgba" that is named."""
    if not isinstance(channels, str) or channels.strip("rgba"):
        raise ValueError(f'colour_mask is {channels!r}; it needs some of the letters "rgba"')
    return (
        ("r" in channels) | ("g" in channels) << 1 | ("b" in channels) << 2 | ("a" in channels) << 3
    )


@kernel
def copy_spans(spans: Array, coverage: Array, pixels: Array, target: Array) -> None:
    """Overwrite each covered sample."""
    first = unsigned(0)
    for n in range(len(spans)):
        _, y, x, length = span_at(spans, n)
        for s in range(len(target)):
            bit = np.uint8(1 << s)
            for i in range(length):
                new, old = pixels[first + i], target[s, y, x + i]
                target[s, y, x + i] = new if np.uint8(coverage[first + i] & bit) else old
        first += length


@inline
def factor(f: Factor, src: Vec4, dst: Vec4) -> Vec4:
    """The value of a blend factor for these two colours."""
    return f[0] + f[1] * src + f[2] * src[3] + f[3] * dst + f[4] * dst[3]


@inline
def combine(src: Vec4, dst: Vec4, src_factor: Factor, dst_factor: Factor, equation: int) -> Vec4:
    """The blend equation. As in OpenGL, the minimum and maximum ignore the factors."""
    if equation == MIN:
        return min4(src, dst)
    if equation == MAX:
        return max4(src, dst)
    return src * factor(src_factor, src, dst) + dst * factor(dst_factor, src, dst)


@inline
def source_at(colours: Array, i: int) -> Vec4:
    """Column i of (3, n) or (4, n) colours."""
    alpha = colours[3, i] if len(colours) == 4 else f32(1)
    return vec4(colours[0, i], colours[1, i], colours[2, i], alpha)


@kernel
def blend_spans(
    spans: Array, coverage: Array, colours: Array, factors: Array,
    rule: tuple[int, bool, bool, int], target: Array,
) -> None:  # fmt: skip
    """Read, mix and write each covered sample, in linear light."""
    equation, straight, srgb, mask = rule
    src_factor, dst_factor = factor_at(factors[0]), factor_at(factors[1])
    first = unsigned(0)
    for n in range(len(spans)):
        _, y, x, length = span_at(spans, n)
        for s in range(len(target)):
            row = target[s, y]
            for i in range(length):
                if coverage[first + i] >> s & 1:
                    src, dst = source_at(colours, first + i), load(row, x + i, srgb)
                    src, dst = (
                        (limited(src), dst) if target.itemsize == 1 else (finite(src), finite(dst))
                    )
                    convert = straight and dst[3] != 1
                    dst = premultiply(dst) if convert else dst
                    mixed = combine(src, dst, src_factor, dst_factor, equation)
                    store(row, x + i, unpremultiply(mixed) if convert else mixed, srgb, mask)
        first += length


@inline
def factor_at(table: Array) -> Factor:
    """The five rows of a factor, in registers."""
    return row4(table, 0), row4(table, 1), row4(table, 2), row4(table, 3), row4(table, 4)
