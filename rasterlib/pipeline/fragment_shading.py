"""Running a fragment shader, and checking what it returns."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, numbers
from rasterlib.pipeline.assembly import Varyings
from rasterlib.pipeline.blending import Blend
from rasterlib.pipeline.culling import front_facing
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.interpolation import depth_of, derivatives
from rasterlib.pipeline.shader_errors import Shader, call, describe, misshapen
from rasterlib.pipeline.stages import Stages
from rasterlib.surface.colour import check_range
from rasterlib.surface.opaque import is_opaque

BUILT_IN: dict[str, Callable[[Fragments, Varyings], Array]] = {
    "xy": lambda f, _: (np.array([f.x, f.y], np.float32) + 0.5).T,
    "depth": lambda f, _: depth_of(f),
    "front": lambda f, _: f.per_fragment(front_facing(f.triangles, f.spans[:, 0]))[:, None],
    "face": lambda f, varyings: f.per_fragment(varyings.source[f.spans[:, 0]]),
}


class FragmentBatch:
    """What a fragment shader is given. Each varying is interpolated when it is first read.

    Unless a varying has taken the name, there are also `xy` (n, 2), the pixel's centre; `depth`
    (n, 1); `front` (n, 1), true on front faces; and `face` (n,), the number of the mesh's face.
    """

    def __init__(
        self, fragments: Fragments, varyings: Varyings, stages: Stages, may_discard: bool
    ) -> None:
        self._fragments, self._varyings = fragments, varyings
        self._stages, self._may_discard = stages, may_discard

    def __len__(self) -> int:
        return len(self._fragments)

    def __getattr__(self, name: str) -> Array:
        if name.startswith("__"):
            raise AttributeError(name)
        fragments, varyings = self._fragments, self._varyings
        if name in varyings.smooth:
            corners = varyings.smooth[name]
            values = self._stages.interpolate(fragments, self._weights(), columns(corners))
            values = values.reshape(len(self), *corners.shape[1:])
        elif name in varyings.flat:
            values = fragments.per_fragment(
                varyings.flat[name][varyings.source[fragments.spans[:, 0]]]
            )
        elif name in BUILT_IN:
            values = BUILT_IN[name](fragments, varyings)
        else:
            known = ", ".join([*varyings.smooth, *varyings.flat]) or "no varyings"
            raise AttributeError(f"the fragments have no {name!r}; the vertex shader gave {known}")
        vars(self)[name] = values
        return values

    def derivatives(self, name: str) -> tuple[Array, Array]:
        """How much a varying changes for one pixel to the right, and for one pixel down."""
        known = [*self._varyings.smooth, *self._varyings.flat]
        if not isinstance(name, str) or name not in known:
            raise ValueError(f"derivatives got {name!r:.40}; it needs one of the names {known}")
        if name in self._varyings.flat:
            return np.zeros_like(getattr(self, name)), np.zeros_like(getattr(self, name))
        corners = self._varyings.smooth[name]
        across, down = derivatives(self._fragments, self._weights(), columns(corners))
        shape = len(self), *corners.shape[1:]
        return across.reshape(shape), down.reshape(shape)

    def discard(self, where: ArrayLike) -> None:
        """Drop the fragments where this is true: they change no colour, depth or stencil."""
        if not self._may_discard:
            raise ValueError(
                "the fragment shader called discard; that needs draw(..., discard=True)"
            )
        where, n = np.asarray(where, bool), len(self)
        if where.shape not in ((n,), (n, 1)):
            raise ValueError(f"discard got shape {where.shape}; it needs ({n},) or ({n}, 1)")
        self._fragments.coverage[:] *= ~where.ravel()

    def _weights(self) -> Array:
        if "_known_weights" not in vars(self):
            self._known_weights = self._stages.weights(self._fragments)
        return self._known_weights


def columns(values: Array) -> Array:
    """Per-vertex values of any shape, as (vertices, k)."""
    return values.reshape(len(values), -1)


def shade_fragments(
    fragment: Shader, batch: FragmentBatch, blend: Blend | None = None, hdr: bool = True
) -> Array:
    """Run a fragment shader, and return its colours as (n, 3) or (n, 4)."""
    result, n = call("fragment", fragment, batch), len(batch)
    name = f"the colour from {describe('fragment', fragment)}"
    colours = numbers(name, result)
    if isinstance(result, tuple | list) and colours.shape in ((3,), (4,)):
        colours = colours[None]
    elif isinstance(result, tuple) and colours.ndim > 1:  # (r, g, b) would pass for 3 fragments
        needs = f"({n}, 3) or ({n}, 4): join channels with np.column_stack"
        raise misshapen("fragment", fragment, "a tuple of arrays, of ", colours.shape, needs)
    if colours.ndim != 2 or len(colours) not in (1, n) or colours.shape[1] not in (1, 3, 4):
        needs = f"({n}, 3) or ({n}, 4), or one colour as a tuple"
        needs += f". For grey, use [:, None] to get ({n}, 1)" if colours.shape == (n,) else ""
        raise misshapen("fragment", fragment, "", colours.shape, needs)
    if blend is None and is_opaque(result):
        colours = colours[:, :3]
    if not hdr:
        check_range(name, colours)
    if colours.shape[1] == 1:
        colours = np.repeat(colours.T, 3, axis=0).T
    return colours if len(colours) == n else np.repeat(colours.astype(np.float32).T, n, axis=1).T
