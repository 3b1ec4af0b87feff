"""Cutouts of the course's sprites, by the grid method and by annealing, and their drawing."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import sprites
from rasterlib.arrays import Array
from rasterlib.course import scenes
from rasterlib.sprites.cutting import annealing, moves, optimiser
from rasterlib.sprites.cutting.coverage import running_sums


@cache
def on_grids(name: str) -> list[sprites.Cutout]:
    return [sprites.cut_on_grid(scenes.sprite(name), cell, margin=0) for cell in range(4, 100, 2)]


def best_grid(name: str, triangles: int) -> sprites.Cutout:
    """The grid method on whichever of 48 grids does best within a budget."""
    within = [cutout for cutout in on_grids(name) if len(cutout.triangles) <= triangles]
    return min(within, key=lambda cutout: cutout.waste)


@cache
def cooling(name: str, triangles: int, heat: float, stages: int = 20) -> list[list[Array]]:
    """The rings, from the collapsed outline on, as they cool from `heat` to nearly nothing."""
    mask = sprites.visible(scenes.sprite(name))
    sums, dice = running_sums(mask), np.array([1], np.int64)
    history = [optimiser.reduced(sprites.grid_outline(mask, 1), sums, 0.0, triangles)]
    fence = moves.fence_of(history[0], sums, 0.0, triangles + 2)
    temperatures = np.geomspace(heat, 0.2, stages + 1)
    for hot, cold in pairwise(temperatures):
        annealing.anneal(fence, 4000, hot, cold, dice)
        history.append(moves.rings_in(fence))
    return history


def drawn(image: Array, cutout: sprites.Cutout, points: Array, zoom: float, filter: str) -> Array:
    """A cutout on a pale ground, with its vertices fastened to these points of an image."""
    width, height = cutout.size
    fb = rl.Framebuffer(round(width * zoom), round(height * zoom))
    fb.clear((0.9, 0.92, 0.95))
    texture, screen = (
        rl.Texture(image, filter, "clamp"),
        rl.orthographic(0, width, 0, height, -1, 1),
    )
    uv = (0, 1) + np.divide(points, image.shape[1::-1]) * (1, -1)
    mesh = rl.Mesh(cutout.triangles, position=cutout.mesh().position, uv=uv)

    def vertex(v: Any) -> Any:
        return rl.transform(screen, v.position), {"uv": v.uv}

    rl.draw(fb, mesh, vertex, lambda f: texture.sample(f.uv), blend="alpha")
    return fb.image()
