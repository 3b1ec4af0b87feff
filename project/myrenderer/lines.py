"""Lines and wireframes."""

import numpy as np

from .mesh import Mesh, edges
from .scene import Array
from .transforms import to_screen, transform


def line_pixels(a: Array, b: Array) -> Array:
    """Milestone 1. The (n, 2) pixels of the line from pixel a to pixel b, with both ends.

    The line may go in any direction. For each step along its longer axis, it has the one pixel that
    is nearest to the true line. If two are equally near, either will do.
    """
    steps = np.abs(b - a).max()
    t = np.linspace(0, 1, steps + 1)[:, None]
    return np.floor(a + t * (b - a) + 0.5).astype(int)


def plot(image: Array, pixels: Array, colour: Array) -> None:
    """Milestone 1. Set (n, 2) pixels, given as (x, y). Skip those outside the image."""
    height, width, _ = image.shape
    x, y = pixels.T
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    image[y[inside], x[inside]] = colour


def draw_wireframe(image: Array, mesh: Mesh, matrix: Array, colour: Array) -> None:
    """Milestone 1. Draw every edge of every triangle, including the edges at the back.

    `matrix` goes from model space to clip space. An edge joins the two pixels that hold its ends.
    An end may be outside the picture. Skip an edge only if an end is nearer than the near plane or
    behind the camera.
    """
    height, width, _ = image.shape
    clip = transform(matrix, mesh.position)
    for ends in clip[edges(mesh.faces)]:
        if (ends[:, 2] >= -ends[:, 3]).all():
            a, b = np.floor(to_screen(ends, width, height)[:, :2]).astype(int)
            plot(image, line_pixels(a, b), colour)
