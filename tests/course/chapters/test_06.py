"""Chapter 06's worked examples."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch06

LINES = [
    ((2, 3), (5, 3)), ((5, 3), (2, 3)), ((1, 1), (6, 3)), ((6, 3), (1, 1)),
    ((2, 1), (4, 6)), ((4, 6), (2, 1)), ((1, 6), (3, 1)), ((6, 1), (1, 3)),
]  # fmt: skip


@pytest.mark.parametrize(("a", "b"), LINES)
def test_the_pipeline_leaves_out_the_last_pixel(a, b):
    assert ch06.pipeline_pixels([a, b], 8, 8).tolist() == sorted(rl.line_pixels(a, b)[:-1].tolist())


@pytest.mark.parametrize(("a", "b"), LINES)
def test_opengl_leaves_out_the_same_last_pixel(mesa_context, a, b):
    program = mesa_context.program(
        vertex_shader="#version 330\nin vec4 p; void main() { gl_Position = p; }",
        fragment_shader="#version 330\nout vec4 c; void main() { c = vec4(1); }",
    )
    position = ch06.in_clip_space([a, b], 8, 8) * (1, -1, 1, 1)  # OpenGL's row 0 is the bottom
    buffer = mesa_context.buffer(position.astype("f4").tobytes())
    target = mesa_context.simple_framebuffer((8, 8))
    with mesa_context.scope(target, mesa_context.NOTHING):
        target.clear()
        mesa_context.vertex_array(program, buffer, "p").render(mesa_context.LINES)
    lit = np.frombuffer(target.read(components=1), np.uint8).reshape(8, 8)
    theirs = set(map(tuple, np.argwhere(lit.T).tolist()))
    ours = set(map(tuple, ch06.pipeline_pixels([a, b], 8, 8).tolist()))
    # llvmpipe also drops the first pixel of a steep line that climbs from an exact centre. The
    # diamond-exit rule keeps it, and the standard allows a driver that one pixel.
    climbs_steeply = a[1] - b[1] > abs(a[0] - b[0])
    assert b not in theirs
    assert ours == (theirs | {a} if climbs_steeply else theirs)
