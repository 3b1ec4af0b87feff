"""Where the showcase's models are put together."""

from collections import defaultdict
from math import tau

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.arrays import Array

CUBE = rl.shapes.cube(1)
UP = np.array([0.0, 1, 0])


class SceneBuilder:
    """Collects meshes by their material, lamps, and the places of billboards."""

    def __init__(self) -> None:
        self.rng = np.random.default_rng(7)
        self.frame = np.eye(4)  # from the current model to the world
        self.meshes: dict[str, list[rl.Mesh]] = defaultdict(list)
        self.lamps: list[rl.PointLight] = []
        self.sprays: list[Array] = []  # rows of x, y, z, size, red, green, blue
        self.firs: list[Array] = []  # rows of x, y, z, height
        self.fires: list[Array] = []

    def matrix(self, at: ArrayLike = (0, 0, 0), size: ArrayLike = 1, turn: float = 0) -> Array:
        """Scale, turn about the y axis, and then move."""
        return rl.translate(at) @ rl.rotate(UP, turn) @ rl.scale(np.full(3, size, float))

    def point(self, at: ArrayLike) -> Array:
        """Where a point of the current model is, in the world."""
        return (self.frame @ np.append(at, 1))[:3]

    def add(
        self, material: str, mesh: rl.Mesh, colour: str | ArrayLike, at: ArrayLike = (0, 0, 0),
        size: ArrayLike = 1, turn: float = 0,
    ) -> None:  # fmt: skip
        """Place a mesh. Its colour is a web colour, an amount of light, or one for each vertex."""
        light = np.asarray(rl.rgb(colour) if isinstance(colour, str) else colour, np.float32)
        matrix = self.frame @ self.matrix(at, size, turn)
        placed = mesh.replace(
            position=rl.transform(matrix, mesh.position)[:, :3],
            normal=rl.normalize(rl.transform(rl.normal_matrix(matrix), mesh.normal)),
            colour=np.broadcast_to(light, (mesh.vertex_count, 3)),
        )
        self.meshes[material].append(placed)

    def box(
        self, material: str, colour: str, at: ArrayLike, size: ArrayLike, turn: float = 0
    ) -> None:
        """A box with its centre at a point. Its texture keeps its scale."""
        x, y, _ = np.abs(CUBE.normal.T) > 0.5
        width, height, depth = np.full(3, size, float)
        stretch = np.column_stack([np.where(x, depth, width), np.where(y, depth, height)])
        self.add(material, CUBE.replace(uv=CUBE.uv * stretch), colour, at, size, turn)

    def lamp(self, at: ArrayLike, colour: ArrayLike) -> None:
        self.lamps.append(rl.PointLight(self.point(at), colour))


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 4) -> rl.Mesh:
    """A rod along some points, with one radius or one for each. Its ends are open."""
    path = np.asarray(path, float)
    ahead = rl.normalize(np.gradient(path, axis=0))
    side = rl.normalize(rl.cross(ahead, np.eye(3)[np.abs(ahead).max(axis=0).argmin()]))
    angle = tau * (np.arange(sides + 1)[:, None, None] + 0.5) / sides
    out = (np.cos(angle) * side + np.sin(angle) * rl.cross(ahead, side)).swapaxes(0, 1)
    corner = (np.arange(len(path) - 1)[:, None] * (sides + 1) + np.arange(sides)).reshape(-1, 1)
    return rl.Mesh(
        (corner + np.array([0, 1, sides + 2, 0, sides + 2, sides + 1])).reshape(-1, 3),
        position=(path[:, None] + np.reshape(radius, (-1, 1, 1)) * out).reshape(-1, 3),
        normal=out.reshape(-1, 3),
        uv=np.indices(out.shape[:2])[::-1].reshape(2, -1).T / sides,
    )


def spun(outline: ArrayLike, sides: int) -> rl.Mesh:
    """A smooth shape from (radius, y) points, spun about the y axis."""
    radius, y = np.transpose(outline)
    steps = np.linspace(0, 1, len(y))
    return rl.shapes.lathe(
        lambda v: (np.interp(v, steps, radius), np.interp(v, steps, y)), sides, len(y) - 1
    )
