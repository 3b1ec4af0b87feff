"""The settings of one draw, checked once before anything is drawn."""

from typing import NamedTuple

from rasterlib.arrays import choice, instance, number, whole
from rasterlib.pipeline.allocator import keep_freed_memory
from rasterlib.pipeline.blending import BLENDS, Blend, channel_mask
from rasterlib.pipeline.culling import KEEPS
from rasterlib.pipeline.depth import NEAREST_WINS, NO_DEPTH, Depth
from rasterlib.pipeline.framebuffer import Framebuffer
from rasterlib.pipeline.stages import Stages
from rasterlib.pipeline.stencil import Stencils, stencil_tables
from rasterlib.pipeline.widening import MAX_SIZE
from rasterlib.threads import MAX_THREADS, THREADS

LIBRARY = Stages()
keep_freed_memory()


class State(NamedTuple):
    """What a draw's keyword arguments come to."""

    depth: Depth
    stencil: Stencils | None
    blend: Blend | None
    colour_mask: str
    discard: bool
    stages: Stages
    threads: int


def settle(
    fb: Framebuffer, cull: str | None, depth: Depth | str | bool | None, stencil: Stencils | None,
    blend: Blend | str | None, colour_mask: str, discard: bool, size: float, stages: Stages | None,
    threads: int | None,
) -> State:  # fmt: skip
    """Check the arguments of `draw`, and spell out their short forms."""
    instance("fb", fb, Framebuffer)
    choice("cull", cull, KEEPS)
    channel_mask(colour_mask)
    if stencil is not None:
        stencil_tables(stencil)
    if not 0 < number("size", size) <= MAX_SIZE:
        raise ValueError(
            f"size is {size}; it needs a width in pixels, above 0 and up to {MAX_SIZE}"
        )
    if depth is None or isinstance(depth, bool):
        depth = NEAREST_WINS if depth else NO_DEPTH
    elif not isinstance(depth, Depth):
        depth = Depth(depth)
    if blend is not None and not isinstance(blend, Blend):
        blend = choice("blend", blend, BLENDS)
    threads = THREADS if threads is None else whole("threads", threads, 1, MAX_THREADS)
    stages = LIBRARY if stages is None else instance("stages", stages, Stages).guarded()
    return State(depth, stencil, blend, colour_mask, discard, stages, threads)
