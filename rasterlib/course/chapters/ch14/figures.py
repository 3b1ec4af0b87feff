"""Diagrams of the cosine law, the inverse-square law and a lightmap's layout."""

from math import pi

import numpy as np

import rasterlib as rl
from rasterlib.course import Sketch, Zoom, paint, pixel_grid
from rasterlib.course.figures.palette import BLUE, FAINT, GREY, INK, ORANGE, SKY


def beam(degrees: float) -> tuple[dict[str, object], str]:
    """Evenly spaced rays, falling on a tile that is tilted by this angle."""
    angle = np.radians(degrees)
    along, normal = np.array([np.cos(angle), -np.sin(angle)]), (np.sin(angle), np.cos(angle))
    xs, half = np.arange(-1.35, 1.4, 0.1), abs(along[0])
    hits = np.abs(xs) < half
    sketch = Sketch((-1.5, 1.5), (-1.15, 1.45), size=330, axes=False)
    for x, hit in zip(xs, hits, strict=True):
        end = -x * np.tan(angle) if hit else -1.15
        sketch.line([(x, 1.45), (x, end)], ORANGE if hit else FAINT, 1.5)
    sketch.line([-along, along], INK, 5).arrow((0, 0), (0, 0.9), INK, "l, to the light")
    sketch.arrow((0, 0), 0.9 * np.array(normal), BLUE, "n", 3)
    sketch.arc((0, 0), 0.35, pi / 2 - angle, pi / 2, colour=BLUE)
    if degrees >= 20:
        sketch.text(0.5 * np.array([np.sin(angle / 2), np.cos(angle / 2)]), "θ", BLUE)
    share, front = max(round(float(along[0]), 9), 0.0), hits.sum() * (along[0] > 0)
    return (
        {"from the side": sketch, "its front": Zoom(np.full((110, 110, 3), abs(share)))},
        f"Rays that reach the front: {front} of 20. cos θ = {round(along[0], 9) + 0:.2f}",
    )


def spreading() -> Sketch:
    """The same rays from a lamp, crossing squares at distances 1, 2 and 3."""
    sketch = Sketch((-0.5, 3.9), (-1.45, 1.15), size=440, axes=False)
    across, up = np.array([0.16, 0.1]), np.array([0, 0.46])
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2 @ [across, up]
    sketch.line([[(0, 0), 3 * (corner + np.array([1, 0]))] for corner in square], GREY, 1)
    for d in 1, 2, 3:
        steps = np.argwhere(np.ones((d, d))) - (d - 1) / 2
        centres = steps @ [across, up] + (d, 0)
        sketch.polygon(centres[:, None] + square, ORANGE, 1 / d**2, 1, INK)
        sketch.text((d, -1.05), f"d = {d}").text((d, -1.27), f"1/{d * d} each" if d > 1 else "1")
    return sketch.points((0, 0), ORANGE, radius=7).text((0, 0.22), "lamp")


def layout(mesh: rl.Mesh, name: str) -> Sketch:
    """A mesh's triangles, where one of its arrays of texture coordinates puts them."""
    sketch, corners = Sketch((0, 1), (0, 1), "u", "v", 270, grid=False), getattr(mesh, name)
    colours = mesh.colour[mesh.faces[:, 0]]
    for colour in np.unique(colours, axis=0):
        code = "#" + bytes(np.uint8(255 * rl.linear_to_srgb(colour).clip(0, 1))).hex()
        sketch.polygon(corners[mesh.faces[(colours == colour).all(axis=1)]], code, 0.7, 0.3, INK)
    return sketch


def border() -> dict[str, Sketch]:
    """The four texels that are mixed for a point near an island's edge."""
    covered = np.indices((4, 6))[1] < 3
    sketches = {}
    for title, filled in {"bare": covered, "padded": np.indices((4, 6))[1] < 4}.items():
        image = paint(covered.astype(int) + filled, "#000000", "#fbe3b5", ORANGE)
        sketch = pixel_grid(image, filled.astype(float), size=280)
        sketch.polygon([(2, 1), (4, 1), (4, 3), (2, 3)], SKY, 0, 3)
        sketches[title] = sketch.points((2.9, 2), BLUE, radius=5)
    return sketches
