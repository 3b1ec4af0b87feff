"""The fixed-function stages that `draw` calls, any of which can be swapped for your own."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rasterlib.arrays import Array
from rasterlib.pipeline.blending import write_colours
from rasterlib.pipeline.clipping import Clipped, clip
from rasterlib.pipeline.culling import cull
from rasterlib.pipeline.depth import depth_test
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.interpolation import interpolate, perspective_weights
from rasterlib.pipeline.rasterization import rasterize
from rasterlib.pipeline.runtime.stage_results import with_checked_results
from rasterlib.pipeline.screen import Triangles


class Stages(NamedTuple):
    """`Stages(cull=my_cull)` replaces one stage. It takes the same arguments as the library's.

    By default `clip` is `rl.clip`, `cull` is `rl.cull`, `rasterize` is `rl.rasterize`, `test` is
    `rl.depth_test`, `weights` is `rl.perspective_weights`, `interpolate` is `rl.interpolate` and
    `write` is `rl.write_colours`.
    """

    clip: Callable[[Array, Array], Clipped] = clip
    cull: Callable[[Triangles, str | None], Array] = cull
    rasterize: Callable[[Triangles, Array, range, int, int], Iterable[Fragments]] = rasterize
    test: Callable[..., None] = depth_test
    weights: Callable[[Fragments], Array] = perspective_weights
    interpolate: Callable[[Fragments, Array, Array], Array] = interpolate
    write: Callable[..., None] = write_colours

    def guarded(self) -> "Stages":
        """These stages, with what each returns checked before the next one trusts it."""
        return with_checked_results(self)
