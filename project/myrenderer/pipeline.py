"""The draw call: vertex shader, clipping, culling, rasterization, fragment shader, output."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .clipping import clip_triangles
from .mesh import Mesh
from .raster import Fragments, Triangles, edge, rasterize, snap
from .scene import Array
from .transforms import to_screen

# A vertex shader gives (n, 4) clip positions, and varyings by name, each of them (n, k).
VertexShader = Callable[[Mesh], tuple[Array, dict[str, Array]]]
# A fragment shader gives (n, 4): linear red, green and blue, and then alpha.
FragmentShader = Callable[[Fragments], Array]


class Framebuffer:
    """The pictures that a draw call reads and writes."""

    def __init__(self, width: int, height: int, background: Array) -> None:
        """Milestone 1. Make `colour`, as (height, width, 3) floats filled with the background.

        Later milestones add `depth` and `stencil`, each (height, width).
        """
        self.width, self.height = width, height
        self.colour = np.full((height, width, 3), background, float)
        self.depth = np.ones((height, width))  # milestone 2
        self.stencil = np.zeros((height, width), np.uint8)  # milestone 4


@dataclass(frozen=True)
class State:
    """The settings of the fixed stages for one draw call."""

    two_sided: bool = False  # M2: do not cull back faces
    depth_test: bool = True  # M2: keep only the fragments that are nearer than the stored depth
    depth_write: bool = True  # M2
    alpha_cutoff: float = 0.0  # M3: discard the fragments whose alpha is below this
    blend: str | None = None  # M3: "alpha", "additive", or None to overwrite
    mirrored: bool = False  # M4: the view is a reflection, so front faces are clockwise
    clip_plane: Array | None = None  # M4: one more plane to clip against, in clip space
    stencil_equal: int | None = None  # M4: keep only the fragments where the stencil holds this
    stencil_write: int | None = None  # M4: store this in the stencil wherever a fragment is kept


def draw(
    fb: Framebuffer, mesh: Mesh, vertex: VertexShader, fragment: FragmentShader | None, state: State
) -> None:
    """Milestone 2. Draw a mesh. With no fragment shader, the colour buffer does not change.

    The result is the same as drawing the triangles one at a time, in order. So if two fragments
    have the same depth, the first one stays. A front face is counter-clockwise as you see it. A
    fragment that fails any test changes no buffer.
    """
    clip, varyings = vertex(mesh)
    clipped = clip_triangles(np.hstack([clip, *varyings.values()])[mesh.faces], state.clip_plane)
    fragments = rasterize(_set_up(fb, clipped, varyings, state))
    fragments = fragments.select(_passes(fb, fragments, state))  # early-Z: shade fewer fragments
    colours = fragment(fragments) if fragment else np.ones((len(fragments.x), 4))
    starts = np.flatnonzero(np.diff(fragments.index)) + 1
    for rows in np.split(np.arange(len(colours)), starts):  # one triangle at a time
        kept = rows[_passes(fb, fragments.select(rows), state)]
        kept = kept[colours[kept, 3] >= state.alpha_cutoff]  # milestone 3
        _write(fb, fragments.select(kept), colours[kept] if fragment else None, state)


def _set_up(fb: Framebuffer, clipped: Array, arrays: dict[str, Array], state: State) -> Triangles:
    """Move (m, 3, k) clipped triangles to the screen, and cull them."""
    screen = to_screen(clipped[:, :, :4].reshape(-1, 4), fb.width, fb.height).reshape(-1, 3, 3)
    corners = snap(screen[:, :, :2])
    area = edge(*corners.transpose(1, 2, 0))
    front = area < 0
    if state.mirrored:  # milestone 4
        front = ~front
    kept = (area != 0) & (front | state.two_sided)
    ends = np.cumsum([4, *(array.shape[1] for array in arrays.values())])
    varyings = dict(zip(arrays, np.split(clipped[kept], ends, axis=2)[1:-1], strict=True))
    return Triangles(corners[kept], screen[kept, :, 2], clipped[kept, :, 3], front[kept], varyings)


def _passes(fb: Framebuffer, fragments: Fragments, state: State) -> Array:
    """Which fragments pass the depth test and the stencil test."""
    pixels = fragments.y, fragments.x
    passed = np.ones(len(fragments.x), bool)
    if state.depth_test:
        passed &= fragments.depth < fb.depth[pixels]
    if state.stencil_equal is not None:  # milestone 4
        passed &= fb.stencil[pixels] == state.stencil_equal
    return passed


def _write(fb: Framebuffer, fragments: Fragments, colours: Array | None, state: State) -> None:
    """Store fragments that have passed every test."""
    pixels = fragments.y, fragments.x
    if state.depth_write:
        fb.depth[pixels] = fragments.depth
    if state.stencil_write is not None:  # milestone 4
        fb.stencil[pixels] = state.stencil_write
    if colours is not None and state.blend:  # milestone 3
        colours = blend(colours, fb.colour[pixels], state.blend)
    if colours is not None:
        fb.colour[pixels] = colours[:, :3]


def blend(source: Array, destination: Array, mode: str) -> Array:
    """Milestone 3. Combine (n, 4) new colours with (n, 3) stored ones, in linear light.

    "alpha" puts the source over the destination. "additive" adds the source times its alpha.
    """
    colour, alpha = source[:, :3], source[:, 3:]
    return alpha * colour + (1 if mode == "additive" else 1 - alpha) * destination
