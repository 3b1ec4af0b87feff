"""The OBJ files that the learner's model viewer is checked on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.course.project import framing
from rasterlib.course.project.scene_files import (
    Files,
    Light,
    Object,
    Scene,
    SceneMaterial,
    obj_text,
    png_bytes,
)  # fmt: skip
from rasterlib.course.project.scenes.feature import ModelCase, Random
from rasterlib.course.project.scenes.parts import image, only, orbiting, placed, scene_of, unlit


def far_away(rng: Random, mesh: rl.Mesh) -> rl.Mesh:
    """The mesh, much smaller or much larger, and well away from the origin."""
    size = 10 ** (rng.choice([-1.7, 1.7]) + rng.uniform(-0.2, 0.2))
    offset = rng.choice([-1, 1], 3) * rng.uniform(8, 15, 3)
    return mesh.transformed(rl.scale(size) @ rl.translate(offset))


def case(scene: Scene, files: Files, complaint: Callable[..., Any], *options: str) -> ModelCase:
    size = "--size", str(scene.width), str(scene.height)
    return ModelCase(scene, files, ("model.obj", *size, *options), complaint)


def beads(rng: Random) -> ModelCase:
    count = int(rng.integers(2, 5))
    heights = 4 * (np.arange(count) - (count - 1) / 2)
    mesh = only(rl.merge(placed(rl.shapes.sphere(1, 4, 2), (0, y, 0)) for y in heights))
    view, size = orbiting(rng, 0.5, 0.3, 5.5 * count), int(rng.integers(140, 160))
    scene = scene_of([unlit(mesh)], width=size, height=size, camera=view, wireframe=True)
    files = {"model.obj": obj_text(far_away(rng, mesh)).encode()}
    return case(scene, files, partial(framing.beads_complaint, count=count), "--wireframe")


def coloured_ball(rng: Random) -> ModelCase:
    channel, mesh = int(rng.integers(3)), only(rl.shapes.sphere(1, 12, 7))
    mesh = mesh.replace(colour=np.tile(0.05 + 0.9 * np.eye(3)[channel], (mesh.vertex_count, 1)))
    view, height = orbiting(rng, 0.5, 0.3, 5.5), int(rng.integers(112, 128))
    scene = scene_of([unlit(mesh)], width=60, height=height, camera=view)
    files = {"model.obj": obj_text(far_away(rng, mesh)).encode()}
    complaint = partial(framing.filled_complaint, channel=channel)
    return case(scene, files, complaint, "--shading", "unlit")


def beach_ball(rng: Random) -> ModelCase:
    painted, printed, _ = (int(channel) for channel in rng.permutation(3))
    paint, ink = 0.04 + 0.86 * np.eye(3)[painted], 40 + 200 * np.eye(3)[printed]
    stripes = image([[ink], [(240, 240, 240)]] * 3).repeat(8, axis=0).repeat(8, axis=1)
    mesh = rl.shapes.sphere(1, 16, 9)
    is_plain = (mesh.uv[mesh.faces, 0].mean(axis=1) * 8).astype(int) % 2 == 0
    mesh = mesh.replace(np.vstack([mesh.faces[is_plain], mesh.faces[~is_plain]]))

    lines, plain = obj_text(far_away(rng, mesh)).splitlines(), int(is_plain.sum())
    first = len(lines) - len(mesh.faces)
    lines.insert(first + plain, "usemtl striped")
    lines.insert(first, "usemtl plain")
    library = "newmtl plain\nKd {:.2f} {:.2f} {:.2f}\n\n".format(*paint)
    library += "newmtl striped\nKd 1 1 1\nmap_Kd stripes.png\n"
    files = {
        "model.obj": "\n".join(["mtllib ball.mtl", *lines, ""]).encode(),
        "ball.mtl": library.encode(),
        "stripes.png": png_bytes(stripes),
    }

    objects = [
        Object(mesh.replace(mesh.faces[:plain]), SceneMaterial(paint, "phong")),
        Object(mesh.replace(mesh.faces[plain:]), SceneMaterial(shading="phong", texture=stripes)),
    ]
    lighting = {"lights": [Light((0.9,) * 3, (0, 1, 1))], "ambient": (0.1,) * 3, "srgb": True}
    view, width = orbiting(rng, 0.5, 0.3, 3), int(rng.integers(72, 84))
    scene = scene_of(objects, width=width, height=72, camera=view, **lighting)
    complaint = partial(framing.materials_complaint, painted=painted, printed=printed)
    return case(scene, files, complaint)
