"""The teapot, drawn as it is after each stage of the pipeline."""

from functools import cache
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, scenes
from rasterlib.course.figures.palette import ORANGE, SKY

WIDTH, HEIGHT = 440, 300

STAGES = {
    "vertices": "A model is a list of points. Matrices carry each one to its place on the screen.",
    "triangles": "The points are joined in threes. We can still see those on the far side.",
    "culling": "Triangles that face away from us cannot be seen, so they are dropped.",
    "pixels": "Each triangle claims its pixels. The last one drawn wins, even if it is behind.",
    "depth": "Each pixel remembers how far away it is, and keeps only the nearest triangle.",
    "shading": "A small function, run for every pixel, looks up a texture and adds light.",
}


@cache
def props() -> tuple[rl.Mesh, Array, rl.Texture]:
    mesh = scenes.teapot(6)
    tints = np.random.default_rng(0).uniform(0.15, 1, (len(mesh.faces), 1)).astype(np.float32)
    warm = mesh.uv[mesh.faces[:, :1], 1] > 0.87  # the spout and the handle
    return mesh, tints * np.where(warm, rl.rgb(ORANGE), rl.rgb(SKY)), rl.Texture(scenes.porcelain())


def after(stage: str, camera: Camera) -> tuple[rl.Framebuffer, str]:
    """The teapot as it stands after one stage of the pipeline, and what that stage does."""
    (mesh, tints, glaze), matrix = props(), camera.matrix(WIDTH / HEIGHT)
    if stage == "shading":
        return scenes.picture(mesh, matrix, WIDTH, HEIGHT, glaze), STAGES[stage]

    def vertex(v: Any) -> Array:
        return rl.transform(matrix, v.position)

    fb = rl.Framebuffer(WIDTH, HEIGHT, samples=4)
    fb.clear(scenes.BACKDROP)
    if stage in ("pixels", "depth"):
        rl.draw(
            fb, mesh, vertex, lambda f: tints[f.face], depth="less" if stage == "depth" else None
        )
    elif stage == "vertices":
        dots = mesh.replace(np.arange(mesh.vertex_count)[:, None])
        rl.draw(fb, dots, vertex, lambda f: rl.rgb(SKY), size=2)
    else:
        facing = rl.dot(mesh.face_normals(), camera.eye - mesh.position[mesh.faces[:, 0]])[:, 0] > 0
        lines = mesh.replace(mesh.faces[facing] if stage == "culling" else mesh.faces).wireframe()
        rl.draw(fb, lines, vertex, lambda f: rl.rgb(SKY), size=0.6)
    return fb, STAGES[stage]
