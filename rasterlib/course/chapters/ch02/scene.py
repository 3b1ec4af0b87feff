"""Three models, a plan for a village made of them, and lit pictures of both."""

from functools import cache
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.course import Camera, scenes

UP = (0, 1, 0)


@cache
def models() -> dict[str, rl.Mesh]:
    trunk = rl.shapes.turned([(0.09, 0), (0.09, 0.5)], 12)
    boughs = [
        rl.shapes.turned([(0, y), (radius, y), (0, y + 0.85)], 20)
        for radius, y in ((0.62, 0.4), (0.48, 0.85), (0.34, 1.25))
    ]
    tree = rl.merge([scenes.painted(trunk, "#7a5638"), scenes.painted(rl.merge(boughs), "#2f8f66")])
    ball = scenes.painted(rl.shapes.sphere(0.65, 40, 20), "#b4cf7a")
    return {"house": scenes.house(), "tree": tree, "ball": ball}


def kit() -> dict[str, rl.Framebuffer]:
    """Each model by itself, all to one scale."""
    camera = Camera(0.5, 0.25, 4.6, (0, 0.7, 0)).matrix(115 / 210)
    return {name: scenes.picture(mesh, camera, 115, 210) for name, mesh in models().items()}


def plan() -> list[tuple[Any, ...]]:
    """A (mesh, position, axis, angle, factors) for each thing in the village."""
    rows = [
        ("house", (-2.7, 0, 0.9), UP, 1.1, (1, 1, 1)),
        ("house", (-1.5, 0, -0.8), UP, 0.6, (1.2, 0.9, 1)),
        ("house", (0.5, 0, -0.7), UP, 0, (0.8, 1.9, 0.8)),
        ("house", (2.4, 0, 0.1), UP, -0.7, (1.3, 1.1, 1.6)),
        ("house", (1.7, 0, 2.3), UP, -0.9, (0.55, 0.55, 0.55)),
        ("ball", (-1.6, 0, -2.7), UP, 0.4, (2.9, 1.5, 1.7)),
        ("ball", (1.9, 0, -2.6), UP, -0.5, (2.6, 1.1, 1.7)),
        ("ball", (-0.5, 0, 2.4), UP, 0.2, (1.6, 0.45, 1.2)),
        ("tree", (-1.8, 0.9, -2.7), UP, 0, (0.6, 0.6, 0.6)),
        ("tree", (2.0, 0.65, -2.6), UP, 0, (0.55, 0.8, 0.55)),
        ("tree", (-3.9, 0, -0.5), UP, 0, (0.9, 1, 0.9)),
        ("tree", (3.6, 0, 1.5), (0, 0, 1), -0.3, (0.6, 0.7, 0.6)),
        ("tree", (-2.0, 0, 3.3), UP, 0, (0.6, 0.45, 0.6)),
    ]
    return [
        (models()[name], np.array(at, float), np.array(axis, float), angle, np.array(by, float))
        for name, at, axis, angle, by in rows
    ]


def on_the_green(
    mesh: rl.Mesh, width: int = 340, height: int = 210, distance: float = 12.6
) -> rl.Framebuffer:
    """A mesh on a round lawn."""
    lawn = rl.shapes.turned([(4.6, -0.25), (4.6, -0.01), (0, -0.01)], 72)
    camera = Camera(0.1, 0.45, distance, (0, 1.5 - distance / 7, 0)).matrix(width / height, 0.56)
    return scenes.picture(rl.merge([mesh, scenes.painted(lawn, "#7fae6a")]), camera, width, height)


def lit(mesh: rl.Mesh, width: int = 300, height: int = 170, yaw: float = 0.9) -> rl.Framebuffer:
    """A mesh up to about four units across, in the course's sunlight."""
    return scenes.picture(
        mesh, Camera(yaw, 0.4, 5.2, (0, -0.2, 0)).matrix(width / height, 0.55), width, height
    )


def gallery(meshes: dict[str, rl.Mesh]) -> dict[str, rl.Framebuffer]:
    """A small picture of each mesh, with its edges."""
    camera = Camera(0.6, 0.45, 5.2).matrix(1)

    def netted(mesh: rl.Mesh) -> rl.Framebuffer:
        fb = scenes.picture(mesh, camera, 170, 170)
        wire = scenes.painted(mesh.wireframe(), "#0b2239")
        return scenes.picture(wire, camera, onto=fb, size=0.8, depth=rl.Depth(bias=-3e-4))

    return {name: netted(mesh) for name, mesh in meshes.items()}
