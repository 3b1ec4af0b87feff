"""The depth test, and the stencil test that runs just before it."""

from dataclasses import dataclass

import numpy as np

from rasterlib.arrays import Array, choice, instance, number
from rasterlib.jit import f32, inline, kernel, unsigned
from rasterlib.pipeline.comparisons import COMPARISONS, passes
from rasterlib.pipeline.culling import signed_area
from rasterlib.pipeline.fragments import Fragments, span_at
from rasterlib.pipeline.framebuffer import SAMPLE_POSITIONS, Framebuffer
from rasterlib.pipeline.interpolation import barycentric, centre, weight_slopes
from rasterlib.pipeline.screen import corners_at, face_at
from rasterlib.pipeline.stencil import (
    ON_DEPTH_FAIL,
    ON_FAIL,
    ON_PASS,
    PASSES,
    Stencils,
    stencil_tables,
)
from rasterlib.surface.colour import saturate

FROM_CENTRE = {n: positions - 0.5 for n, positions in SAMPLE_POSITIONS.items()}

Rule = tuple[int, bool, float, float]  # a Depth, in the form that a kernel takes


@dataclass(frozen=True)
class Depth:
    """A fragment passes if its depth stands to the stored one as `test` says.

    First its depth is pushed back by `bias`, and by `slope_bias` times the most that the
    triangle's depth changes from one pixel to the next. Negative values pull it forward.
    With `write=False`, a fragment that passes leaves the stored depth as it is.
    """

    test: str = "less"
    write: bool = True
    bias: float = 0.0
    slope_bias: float = 0.0

    def __post_init__(self) -> None:
        choice("the depth test", self.test, COMPARISONS)
        number("bias", self.bias)
        number("slope_bias", self.slope_bias)

    def rule(self) -> Rule:
        return COMPARISONS[self.test], bool(self.write), float(self.bias), float(self.slope_bias)


NEAREST_WINS, NO_DEPTH = Depth(), Depth("always", write=False)


def depth_test(
    fb: Framebuffer,
    fragments: Fragments,
    depth: Depth = NEAREST_WINS,
    stencil: Stencils | None = None,
) -> None:
    """Test the fragments in order. Update the buffers, and clear the coverage of what fails.

    `depth` and `stencil` are the two tests, and `fb` holds their buffers.
    """
    xy, z, _, faces, _, _, width, height = instance("fragments", fragments, Fragments).triangles
    instance("fb", fb, Framebuffer).expect_size(width, height)
    rule = instance("depth", depth, Depth).rule()
    work = xy, z, faces, fragments.spans, fragments.coverage, FROM_CENTRE[fb.samples], rule
    if stencil is None:
        depth_spans(*work, fb.sample_depths)
    else:
        stencil_spans(*work, fb.sample_depths, stencil_tables(stencil), fb.sample_stencils)


@inline
def depth_plane(
    xy: Array, z: Array, faces: Array, t: int, x: int, y: int, rule: Rule
) -> tuple[float, float, float]:
    """Triangle t's depth at the centre of pixel (x, y), and its gain per pixel across and down."""
    (a, b, c), (i, j, k) = corners_at(xy, faces, t), face_at(faces, t)
    to_b, to_c = np.float64(z[j]) - z[i], np.float64(z[k]) - z[i]
    weights, (across, down) = barycentric(a, b, c, centre(x, y)), weight_slopes(a, b, c)
    dz_dx, dz_dy = across[1] * to_b + across[2] * to_c, down[1] * to_b + down[2] * to_c
    bias = rule[2] + rule[3] * max(abs(dz_dx), abs(dz_dy))
    return z[i] + weights[1] * to_b + weights[2] * to_c + bias, dz_dx, dz_dy


@inline
def depth_along(start: float, dz_dx: float, i: int) -> float:
    """The depth i pixels along a span, as the buffer would hold it: a float32 from 0 to 1."""
    return saturate(f32(start) + f32(np.int32(i)) * f32(dz_dx))


@kernel
def depth_spans(
    xy: Array, z: Array, faces: Array, spans: Array, coverage: Array, samples: Array, rule: Rule,
    depths: Array,
) -> None:  # fmt: skip
    """Depth is linear on screen: step it along each span, and compare it with the buffer's."""
    comparison, write, first = rule[0], rule[1], unsigned(0)
    for n in range(len(spans)):
        t, y, x, length = span_at(spans, n)
        at_centre, dz_dx, dz_dy = depth_plane(xy, z, faces, t, x, y, rule)
        for s in range(len(samples)):
            start, bit = at_centre + samples[s, 0] * dz_dx + samples[s, 1] * dz_dy, np.uint8(1 << s)
            for i in range(length):
                new, stored = depth_along(start, dz_dx, i), depths[s, y, x + i]
                covered = coverage[first + i]
                passed = (np.uint8(covered & bit) != 0) & passes(comparison, new, stored)
                depths[s, y, x + i] = new if passed & write else stored
                coverage[first + i] = covered if passed else np.uint8(covered & ~bit)
        first += length


@kernel
def stencil_spans(
    xy: Array, z: Array, faces: Array, spans: Array, coverage: Array, samples: Array, rule: Rule,
    depths: Array, tables: Array, stencils: Array,
) -> None:  # fmt: skip
    """The stencil test, then the depth test, then the operation that their outcome picks."""
    comparison, write, first = rule[0], rule[1], unsigned(0)
    for n in range(len(spans)):
        t, y, x, length = span_at(spans, n)
        at_centre, dz_dx, dz_dy = depth_plane(xy, z, faces, t, x, y, rule)
        table = tables[0 if signed_area(*corners_at(xy, faces, t)) > 0 else 1]
        for s in range(len(samples)):
            start, bit = at_centre + samples[s, 0] * dz_dx + samples[s, 1] * dz_dy, np.uint8(1 << s)
            for i in range(length):
                if not coverage[first + i] & bit:
                    continue
                new, mark = depth_along(start, dz_dx, i), stencils[s, y, x + i]
                if not table[PASSES, mark]:
                    outcome = ON_FAIL
                elif not passes(comparison, new, depths[s, y, x + i]):
                    outcome = ON_DEPTH_FAIL
                else:
                    outcome = ON_PASS
                stencils[s, y, x + i] = table[outcome, mark]
                if outcome != ON_PASS:
                    coverage[first + i] ^= bit
                elif write:
                    depths[s, y, x + i] = new
        first += length
