"""The whole pipeline, in order."""

from collections.abc import Collection
from functools import partial

from rasterlib.geometry.mesh import Mesh
from rasterlib.pipeline.assembly import Varyings, assemble
from rasterlib.pipeline.bands import BAND_PIXELS, Band, sort_into_bands
from rasterlib.pipeline.blending import Blend
from rasterlib.pipeline.depth import NEAREST_WINS, Depth
from rasterlib.pipeline.fragment_shading import FragmentBatch, shade_fragments
from rasterlib.pipeline.fragments import drop_hidden
from rasterlib.pipeline.framebuffer import Framebuffer
from rasterlib.pipeline.recording import Draw, recorded
from rasterlib.pipeline.row_rule import threads_for
from rasterlib.pipeline.screen import Triangles
from rasterlib.pipeline.shader_errors import Shader, check_shaders
from rasterlib.pipeline.stages import Stages
from rasterlib.pipeline.state import State, settle
from rasterlib.pipeline.stencil import Stencils
from rasterlib.pipeline.vertex_shading import shade_primitives, shade_vertices
from rasterlib.threads import for_each


def draw(
    fb: Framebuffer,
    mesh: Mesh,
    vertex: Shader,
    fragment: Shader | None,
    cull: str | None = "back",
    *,
    geometry: Shader | None = None,
    depth: Depth | str | None = NEAREST_WINS,
    stencil: Stencils | None = None,
    blend: Blend | str | None = None,
    colour_mask: str = "rgba",
    discard: bool = False,
    flat: Collection[str] = (),
    size: float = 1.0,
    stages: Stages | None = None,
    threads: int | None = None,
) -> None:
    """Draw a mesh's faces into a framebuffer, with the result of drawing them one by one.

    - `fb`: the framebuffer to draw into.
    - `mesh`: the triangles, lines or points, with their vertex attributes.
    - `vertex`: the vertex shader. It is given the whole mesh, and returns (n, 4) clip positions
      and, optionally, a dict of varyings.
    - `fragment`: the fragment shader. It is given a batch of fragments, and returns their linear
      colours: (n, 3), (n, 4), (n, 1) for grey, or one tuple for all. No row's result may depend on
      another row. None draws only depth and stencil.
    - `cull`: the triangles to drop: "back", "front" or None.
    - `geometry`: a geometry shader. It is given all the primitives, and returns new ones.
    - `depth`: the depth test: a comparison such as "less", a `Depth`, or None for no test or write.
    - `stencil`: the stencil test: a `Stencil`, or a pair for front and back faces.
    - `blend`: how a colour is mixed with the stored one: "alpha", "premultiplied", "additive",
      "multiply" or a `Blend`. None overwrites it.
    - `colour_mask`: the channels to write, such as "rgb", or "" for none.
    - `discard`: True lets the fragment shader call `f.discard`.
    - `flat`: the names of varyings that are not interpolated. They take the last vertex's value.
    - `size`: the width of points and lines, in pixels.
    - `stages`: a `Stages`, to replace parts of the pipeline with your own.
    - `threads`: how many threads share the work; by default, one for each core. It never changes
      the picture.
    """
    check_shaders(vertex=vertex, geometry=geometry, fragment=fragment)
    state = settle(fb, cull, depth, stencil, blend, colour_mask, discard, size, stages, threads)
    shaded = shade_vertices(mesh, vertex)
    shaded = shade_primitives(shaded, geometry)
    clipped = state.stages.clip(shaded.position, shaded.faces)
    triangles, varyings = assemble(shaded, clipped, fb, flat, size, state.threads)
    kept = state.stages.cull(triangles, cull if shaded.faces.shape[1] == 3 else None)
    this_draw = Draw(fb, state, shaded, triangles, varyings, kept)
    threads = threads_for(fragment, this_draw)  # this also checks the row rule
    with recorded(this_draw) as state:  # for the inspector
        one_band = partial(draw_band, fb, triangles, varyings, fragment, state)
        for bands in sort_into_bands(triangles, kept, fb.samples, state.threads):
            for_each(one_band, bands, threads)


def draw_band(
    fb: Framebuffer, triangles: Triangles, varyings: Varyings, fragment: Shader | None,
    state: State, band: Band,
) -> None:  # fmt: skip
    """Rasterize, test, shade and write some rows of the picture."""
    stages = state.stages
    # Where fragments simply overwrite, many layers can be tested, and only the top one shaded.
    overwrites = state.blend is None and not state.discard
    limit = 16 * len(band.rows) * fb.width if overwrites else BAND_PIXELS
    for fragments in stages.rasterize(triangles, band.chosen, band.rows, fb.samples, limit):
        if fragment is None or not state.discard:
            stages.test(fb, fragments, state.depth, state.stencil)
        if fragment is None:
            continue
        if overwrites:
            drop_hidden(fragments, band.rows)
        fragments = fragments.survivors()
        if len(fragments) == 0:
            continue
        batch = FragmentBatch(fragments, varyings, stages, state.discard)
        colours = shade_fragments(fragment, batch, state.blend, fb.hdr)
        if state.discard:  # only now is it known which fragments exist
            stages.test(fb, fragments, state.depth, state.stencil)
        stages.write(fb, fragments, colours, state.blend, state.colour_mask)
