"""Kernels check no bounds, so everything that could lead one astray is refused at the door."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rasterlib as rl
from rasterlib.pipeline.fragments import drop_hidden
from tests.conformance.props import crossing
from tests.pipeline.drawing import SQUARE, drawn, through, white

CORNERS = [(0, 0), (0, 8), (8, 0)]
T, FB = rl.Triangles.from_pixels(CORNERS, 8, 8), rl.Framebuffer(8, 8)


def fragments():
    return rl.Fragments(T, [(0, 1, 0, 4)], np.ones(4))


def draw(**state):
    rl.draw(FB, SQUARE, through(), white, **state)


MISTAKES = {
    "width is 0": lambda: rl.Framebuffer(0, 8),
    "height is 8.5": lambda: rl.Framebuffer(8, 8.5),
    "width is 1000000": lambda: rl.Framebuffer(10**6, 10**6),
    "the limit is": lambda: rl.Framebuffer(16384, 16384),
    "samples is 2": lambda: rl.Framebuffer(8, 8, 2),
    "depth is 2": lambda: FB.clear(depth=2),
    "depth is 'far'": lambda: FB.clear(depth="far"),
    "stencil is 256": lambda: FB.clear(stencil=256),
    "colour has shape .2,": lambda: FB.clear((1, 0)),
    "fb is of type Mesh": lambda: rl.draw(SQUARE, FB, through(), white),
    "mesh is of type ndarray": lambda: rl.draw(FB, SQUARE.position, through(), white),
    "cull is 'both'": lambda: draw(cull="both"),
    "depth test is 'lequal'": lambda: draw(depth="lequal"),
    "slope_bias is nan": lambda: rl.Depth(slope_bias=np.nan),
    "blend is 'over'": lambda: draw(blend="over"),
    "dst_alpha is 'two'": lambda: rl.Blend(dst_alpha="two"),
    "stencil is 'equal'": lambda: draw(stencil="equal"),
    "on_pass is 'add'": lambda: rl.Stencil(on_pass="add"),
    "ref is -1": lambda: rl.Stencil(ref=-1),
    "colour_mask is 'rxb'": lambda: draw(colour_mask="rxb"),
    "size is 0": lambda: draw(size=0),
    "size is None": lambda: draw(size=None),
    "threads is 0": lambda: draw(threads=0),
    "stages is of type dict": lambda: draw(stages={"cull": rl.cull}),
    "the cull stage is None": lambda: draw(stages=rl.Stages(cull=None)),
    "position has shape .3, 3": lambda: rl.clip(np.eye(3), [(0, 1, 2)]),
    "face 0 is .0, 1, 4": lambda: rl.clip(np.eye(4), [(0, 1, 4)]),
    "face 0 is .0, 1, -1": lambda: rl.to_screen(np.eye(4), [(0, 1, -1)], 8, 8),
    "faces has shape .1, 2": lambda: rl.to_screen(np.eye(4), [(0, 1)], 8, 8),
    "corners has shape .2, 2": lambda: rl.coverage(CORNERS[:2], 8, 8),
    "corners needs finite": lambda: rl.coverage([(0, 0), (0, 8), (np.nan, 0)], 8, 8),
    "w holds 0": lambda: rl.Triangles.from_pixels(CORNERS, 8, 8, w=(1, 0, 1)),
    "depth has shape .2,": lambda: rl.Triangles.from_pixels(CORNERS, 8, 8, depth=(0, 1)),
    "faces holds 3": lambda: T._replace(faces=[(0, 1, 3)]),
    "faces holds -1": lambda: rl.Triangles(*T[:3], [(0, 1, -1)], *T[4:]),
    "corners holds 2": lambda: T._replace(vertex_count=2),
    "corners has shape .0, 3": lambda: T._replace(corners=T.corners[:0]),
    "inv_w has shape .2,": lambda: T._replace(inv_w=T.inv_w[:2]),
    "xy holds float64": lambda: T._replace(xy=T.xy / 3),
    "xy holds 2147483648": lambda: T._replace(xy=T.xy * np.int64(2**20)),
    "width is -8": lambda: T._replace(width=-8),
    "destination is read-only": lambda: T.faces.__setitem__(0, 99),
    "triangles is of type list": lambda: rl.cull(CORNERS),
    "triangles is of type tuple": lambda: next(rl.rasterize(tuple(T))),
    "chosen holds 1": lambda: next(rl.rasterize(T, [1])),
    "chosen holds 4294967296": lambda: next(rl.rasterize(T, [2**32])),
    "chosen has shape": lambda: next(rl.rasterize(T, [[0]])),
    "rows is of type tuple": lambda: next(rl.rasterize(T, rows=(0, 8))),
    "has triangle 1,": lambda: rl.Fragments(T, [(1, 0, 0, 1)], [1]),
    "row 8 and": lambda: rl.Fragments(T, [(0, 8, 0, 1)], [1]),
    "columns -1 to 0": lambda: rl.Fragments(T, [(0, 0, -1, 2)], [1, 1]),
    "columns 7 to 8": lambda: rl.Fragments(T, [(0, 0, 7, 2)], [1, 1]),
    "columns 7 to 2147483653": lambda: rl.Fragments(T, [(0, 0, 7, 2**31 - 1)], [1]),
    "columns 3 to 0": lambda: rl.Fragments(T, [(0, 0, 3, -2), (0, 0, 0, 3)], [1]),
    "spans holds 4294967296": lambda: rl.Fragments(T, [(0, 0, 2**32, 1)], [1]),
    "spans holds float64": lambda: rl.Fragments(T, [(0, 0, np.nan, 1)], [1]),
    "spans has shape": lambda: rl.Fragments(T, [(0, 0, 0)], [1]),
    "coverage has shape .1,": lambda: rl.Fragments(T, [(0, 0, 0, 2)], [1]),
    "coverage has shape .3,": lambda: setattr(fragments(), "coverage", np.ones(3)),
    "coverage has shape .5,": lambda: replace(fragments(), coverage=np.ones(5)),
    "and columns 0 to 1$": lambda: setattr(fragments(), "triangles", T._replace(width=2)),
    "is read-only": lambda: fragments().spans.__setitem__(0, 99),
    "x holds 8": lambda: rl.Fragments.from_pixels(T, 0, 8, 0),
    "row 2 to 3": lambda: drop_hidden(fragments(), range(2, 4)),
    "framebuffer is 4×4": lambda: rl.depth_test(rl.Framebuffer(4, 4), fragments()),
    "framebuffer is 8×1": lambda: rl.write_colours(rl.Framebuffer(8, 1), fragments(), np.eye(4)),
    "fragments is of type generator": lambda: rl.depth_test(FB, rl.rasterize(T)),
    "depth is of type str": lambda: rl.depth_test(FB, fragments(), "less"),
    "blend is of type str": lambda: rl.write_colours(FB, fragments(), np.eye(4), "alpha"),
    "colours has shape .3,": lambda: rl.write_colours(FB, fragments(), (1, 0, 0)),
    "weights has shape": lambda: rl.interpolate(fragments(), np.eye(3), np.eye(3)),
    "values has shape": lambda: rl.interpolate(fragments(), np.ones((4, 3)), np.eye(2)),
    "a needs whole pixel": lambda: rl.line_pixels((0.5, 0), (1, 1)),
    "b needs whole pixel": lambda: rl.line_pixels((0, 0), (-(2**63), 1)),
    "a has 2 pixels and b has 3": lambda: rl.line_pixels(CORNERS[:2], CORNERS),
    "one colour, or 3": lambda: rl.draw_points(FB, CORNERS, np.ones((2, 3))),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes_name_their_cause(message):
    with pytest.raises((ValueError, TypeError), match=message):
        MISTAKES[message]()


def test_arrays_that_were_checked_are_not_shared_with_their_maker():
    spans, faces = np.int32([(0, 1, 0, 4)]), np.int32([(0, 1, 2)])
    made = (
        rl.Fragments(T, spans, np.ones(4)),
        T._replace(faces=faces),
        rl.to_screen(np.eye(4), faces, 8, 8),
    )
    spans[:] = faces[:] = 10**9
    assert made[0].spans.max() == 4
    assert made[1].faces.max() == made[2].faces.max() == 2


def test_fragments_of_a_triangle_with_no_area_leave_no_nan():
    flat, fb = rl.Triangles.from_pixels([(0, 0)] * 3, 8, 8), rl.Framebuffer(8, 8)
    rl.depth_test(fb, rl.Fragments.from_pixels(flat, 0, [1, 2], 3), rl.Depth("always"))
    assert not np.isnan(fb.depth).any()


def picture(**stages):
    mesh = crossing(0, [0, 1, 2])
    return drawn(mesh, lambda f: f.colour, size=(8, 8), stages=rl.Stages(**stages)).image()


def clip_with(**changes):
    def clip(position, faces):
        clipped = rl.clip(position, faces)
        return clipped._replace(**{k: f(getattr(clipped, k)) for k, f in changes.items()})

    return clip


RETURNING = ["clip", "cull", "rasterize", "weights", "interpolate"]
RUBBISH = [None, "no", -1, [10**9], [0.5], np.ones(2, bool), np.full((2, 2), np.nan), [[1], [1, 2]]]


@pytest.mark.parametrize("rubbish", RUBBISH, ids=repr)
@pytest.mark.parametrize("stage", RETURNING)
def test_a_stage_that_returns_rubbish_is_named(stage, rubbish):
    with pytest.raises((ValueError, TypeError), match=f"the {stage} stage"):
        picture(**{stage: lambda *arguments: rubbish})


@pytest.mark.parametrize(
    "change", [lambda a: a[1:], lambda a: a + 10**6, lambda a: a.ravel()[:, None, None]]
)
@pytest.mark.parametrize("part", ["faces", "source", "parents"])
def test_a_clip_stage_whose_arrays_disagree_is_named(part, change):
    with pytest.raises(ValueError, match="the clip stage"):
        picture(clip=clip_with(**{part: change}))


def test_a_rasterizer_that_leaves_its_band_is_named():
    def everywhere(triangles, chosen, rows, *_):
        return rl.rasterize(triangles)

    with pytest.raises(ValueError, match=r"the rasterize stage's span .* row"):
        drawn(SQUARE, size=(600, 400), stages=rl.Stages(rasterize=everywhere))


def pixel_by_pixel(triangles, chosen, rows, *_):
    (f,) = rl.rasterize(triangles, chosen, rows)
    return rl.Fragments.from_pixels(triangles, f.triangle.tolist(), f.x, f.y)


def assigning_test(fb, f, depth, stencil):
    rl.depth_test(fb, f, depth, stencil)
    f.coverage = f.coverage > 0


@pytest.mark.parametrize(
    "stages",
    [
        {"clip": clip_with(**dict.fromkeys(rl.Clipped._fields, np.ndarray.tolist))},
        {"cull": lambda t, mode: np.ones(len(t.faces), bool)},
        {"cull": lambda t, mode: list(range(len(t.faces)))},
        {"rasterize": pixel_by_pixel},
        {"test": assigning_test},
        {"weights": lambda f: rl.perspective_weights(f).tolist()},
        {
            "interpolate": lambda f, w, v: np.einsum(
                "nc,nck->nk", w, v[f.triangles.corners[f.triangle]]
            )
        },
    ],
    ids=lambda stages: next(iter(stages)),
)
def test_a_stage_written_another_way_draws_the_same(stages):
    assert picture().any()
    assert_array_equal(picture(**stages), picture())


def test_a_stage_takes_its_arguments_by_name_and_says_which_is_missing():
    (f,) = rl.rasterize(triangles=T, chosen=[0], rows=range(1))
    assert rl.interpolate(values=np.eye(3), fragments=f, weights=np.ones((len(f), 3))).shape == (
        7,
        3,
    )
    with pytest.raises(TypeError, match=r"clip\(position, faces\).*'faces'"):
        rl.clip(np.eye(4))
