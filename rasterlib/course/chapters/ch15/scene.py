"""The camera, and a picture of a mesh drawn with given shaders."""

from typing import Any

import rasterlib as rl
from rasterlib.course import Camera, scenes
from rasterlib.pipeline.vertex_shading import Shader

CAMERA = Camera(0.2, 0.35, 4.6, (0, 0.1, 0))


def picture(
    mesh: rl.Mesh, vertex: Shader, fragment: Shader, width: int = 240,
    backdrop: str | None = None, **state: Any,
) -> rl.Framebuffer:  # fmt: skip
    """One `rl.draw`, into a fresh 4:3 framebuffer."""
    fb = rl.Framebuffer(width, width * 3 // 4, samples=4)
    fb.clear(rl.rgb(backdrop) if backdrop else scenes.BACKDROP)
    rl.draw(fb, mesh, vertex, fragment, **state)
    return fb
