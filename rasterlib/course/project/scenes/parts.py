"""The colours, meshes, images and cameras that the scenes are made of."""

from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.project.scene_files import Object, Scene, SceneCamera, SceneMaterial, Vector
from rasterlib.course.project.scenes.feature import Random

SIZE = 96  # small enough for a loop over pixels in plain Python
HALF_VIEW = 5 * np.tan(0.4)  # the default camera sees this far from the origin, at z = 0
NIGHT = 0.09, 0.11, 0.17
PALETTE = np.array([
    (0.94, 0.62, 0.14), (0.33, 0.70, 0.91), (0.16, 0.74, 0.52),
    (0.91, 0.36, 0.27), (0.78, 0.50, 0.86), (0.93, 0.88, 0.36),
])  # fmt: skip
PURE = np.array([(255, 255, 255), (255, 0, 0), (255, 255, 0), (0, 0, 255), (0, 255, 255)])


def scene_of(objects: list[Object], **settings: Any) -> Scene:
    background = rl.srgb_to_linear(NIGHT) * 3 if settings.get("srgb") else NIGHT
    defaults: dict[str, Any] = {"width": SIZE, "height": SIZE, "background": background}
    return Scene(objects=objects, **(defaults | settings))


def colours(rng: Random) -> Array:
    """Six colours that are easy to tell apart."""
    return rng.permutation(PALETTE) + rng.uniform(-0.05, 0.05, PALETTE.shape)


def near(rng: Random, value: Any, spread: float = 0.1) -> Any:
    """A number or an array, moved a little at random."""
    return value + rng.uniform(-spread, spread, np.shape(value))


def sign(rng: Random) -> int:
    return int(rng.choice([-1, 1]))


def unlit(mesh: rl.Mesh, colour: Vector = (1, 1, 1), **material: Any) -> Object:
    """An object that needs neither culling nor normals."""
    return Object(only(mesh, "colour"), SceneMaterial(colour, two_sided=True, **material))


def textured(mesh: rl.Mesh, texture: Array, filter: str = "nearest", **material: Any) -> Object:
    settings = {"two_sided": True, "texture": texture, "filter": filter, **material}
    return Object(only(mesh, "uv", "colour"), SceneMaterial(**settings))


def lit(mesh: rl.Mesh, colour: Vector, shading: str = "phong", **material: Any) -> Object:
    return Object(only(mesh, "normal"), SceneMaterial(colour, shading, **material))


def only(mesh: rl.Mesh, *names: str) -> rl.Mesh:
    """The mesh with no arrays but its positions and these."""
    kept = {name: a for name, a in mesh.attributes.items() if name in ("position", *names)}
    return rl.Mesh(mesh.faces, **kept)


def placed(mesh: rl.Mesh, position: Vector = (0, 0, 0), rotation: Array | None = None) -> rl.Mesh:
    return mesh.transformed(rl.translate(position) @ (np.eye(4) if rotation is None else rotation))


def three_quarter(rng: Random) -> Array:
    """A rotation that shows three sides of a box."""
    return rl.rotate("x", near(rng, 0.5)) @ rl.rotate("y", sign(rng) * near(rng, 0.6))


def polygon(corners: Any, **arrays: Any) -> rl.Mesh:
    """A fan of triangles. Corners with only x and y get z = 0."""
    position = np.pad(np.array(corners, float), ((0, 0), (0, 3 - len(corners[0]))))
    faces = [(0, i, i + 1) for i in range(1, len(position) - 1)]
    return rl.Mesh(faces, position=position, **arrays)


def circle(radius: float, sides: int, start: float = 0.0) -> Array:
    angles = start + 2 * np.pi * np.arange(sides) / sides
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def disc(centre: Vector, radius: float, sides: int = 20) -> rl.Mesh:
    return placed(polygon(circle(radius, sides)), centre)


def card(centre: Vector, width: float, height: float, low: Any = 0, high: Any = 1) -> rl.Mesh:
    """A rectangle that faces +z. Its texture coordinates run from `low` to `high`."""
    mesh = rl.shapes.quad(1).transformed(rl.translate(centre) @ rl.scale((width, height, 1)))
    return mesh.replace(uv=low + mesh.uv * np.subtract(high, low))


def box(centre: Vector, size: Vector) -> rl.Mesh:
    return rl.shapes.cube(1).transformed(rl.translate(centre) @ rl.scale(size))


def painted_box(rng: Random, centre: Vector, size: Vector) -> rl.Mesh:
    """A box with a colour on each side."""
    mesh = box(centre, size)
    side = np.abs(mesh.normal).argmax(axis=1) + 3 * (mesh.normal.sum(axis=1) < 0)
    return mesh.replace(colour=colours(rng)[side])


def ball(centre: Vector, radius: float, columns: int = 20) -> rl.Mesh:
    return placed(rl.shapes.sphere(radius, columns, columns // 2 + 1), centre, rl.rotate("x", 0.4))


def swatches(rng: Random) -> list[rl.Mesh]:
    """Nine squares, in rows from the top."""
    return [
        card(near(rng, (x, y, 0), 0.03), 1.15, 1.15) for y in (1.3, 0, -1.3) for x in (-1.3, 0, 1.3)
    ]


def at_pixels(pixels: Any) -> Array:
    """The points with z = 0 that the default camera sees at these (x, y) of a square picture."""
    return (2 * np.asarray(pixels) / SIZE - 1) * (HALF_VIEW, -HALF_VIEW)


def orbiting(rng: Random, yaw: float, pitch: float, distance: float, **camera: Any) -> SceneCamera:
    target = camera.pop("target", (0, 0, 0))
    yaw, pitch = near(rng, yaw, 0.06), near(rng, pitch, 0.03)
    eye = np.array([np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])
    return SceneCamera(target + distance * eye, target, **camera)


def image(colour: Any, alpha: Any = 255) -> Array:
    """(h, w, 4) uint8, from (h, w, 3) values that run from 0 to 255."""
    alpha = np.broadcast_to(alpha, np.shape(colour)[:2])
    return np.rint(np.dstack([colour, alpha])).astype(np.uint8)


def tiles(rng: Random, rows: int, columns: int) -> Array:
    """An image of pure colours, in which no texel is like the one before it or above it."""
    index = np.zeros((rows, columns), int)
    for y, x in np.ndindex(index.shape):
        index[y, x] = rng.choice(np.setdiff1d(range(len(PURE)), [index[y - 1, x], index[y, x - 1]]))
    return image(PURE[index])


def symmetric_tiles(rng: Random) -> Array:
    """4 × 4 tiles that look the same upside down. The left and right columns differ."""
    a, b, c, d, e = PURE[rng.permutation(len(PURE))]
    return image([[a, b, c, d], [b, e, a, c], [b, e, a, c], [a, b, c, d]])
