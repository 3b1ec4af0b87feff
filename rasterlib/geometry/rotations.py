"""Rotation matrices. Angles are in radians, counter-clockwise seen from the tip of the axis.

A function whose name ends in `_formula` holds only arithmetic, and its caller holds the checks.
So a formula also accepts sympy symbols, which lets the course prove that it is right.
"""

from math import cos, sin

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, choice, number, vector

AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}


def rotation_2d(angle: float) -> Array:
    """The 2×2 matrix that turns the plane about the origin."""
    angle = number("angle", angle)
    return rotation_2d_formula(cos(angle), sin(angle))


def rotation_2d_formula(c: float, s: float) -> Array:
    """The 2×2 rotation by an angle whose cosine is `c` and whose sine is `s`."""
    return np.array([[c, -s], [s, c]])


def rotation(axis: str | ArrayLike, angle: float) -> Array:
    """The 3×3 matrix that turns space about `axis`: "x", "y", "z" or any direction."""
    angle = number("angle", angle)
    k = vector("axis", choice("axis", axis, AXES) if isinstance(axis, str) else axis)
    if not k.any():
        raise ValueError("axis is (0, 0, 0); it needs a direction to turn about")
    return rodrigues_formula(k / np.linalg.norm(k), cos(angle), sin(angle))


def rodrigues_formula(k: Array, c: float, s: float) -> Array:
    """The 3×3 rotation about the unit vector `k`, by an angle with cosine `c` and sine `s`."""
    x, y, z = k
    along = np.outer(k, k)  # the part of a vector along the axis stays where it is
    across = np.eye(3, dtype=int) - along  # the rest turns...
    sideways = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])  # ...towards k × v
    return along + c * across + s * sideways
