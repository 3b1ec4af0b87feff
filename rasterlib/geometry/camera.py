"""From the world to the view: the camera sits at the origin and looks down -z."""

from math import cos, pi, sin

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, number, vector
from rasterlib.geometry.transforms import affine, translate
from rasterlib.geometry.vectors import cross, length, normalize


def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> Array:
    """The world-to-view matrix of a camera at `eye` that faces `target`.

    `up` is the direction in the world that should point up in the picture.
    """
    eye, target, up = vector("eye", eye), vector("target", target), vector("up", up)
    if (eye == target).all():
        raise ValueError(f"eye and target are both {eye.tolist()}, so the camera faces nowhere")
    forward = normalize(target - eye)
    side = cross(forward, normalize(up))
    if length(side) < 1e-9:
        raise ValueError(
            f"up is {up.tolist()}, which is zero or parallel to the line from eye to target; "
            "it needs to point away from that line"
        )
    side = normalize(side)
    upward = cross(side, forward)
    return affine([side, upward, -forward]) @ translate(-eye)


def orbit_eye(yaw: float, pitch: float, distance: float, target: ArrayLike = (0, 0, 0)) -> Array:
    """A place to see `target` from: `yaw` round from +z towards +x, and `pitch` above the horizon.

    The pitch stops just short of the poles, where a camera has no way to tell which way is up.
    `distance` is measured from `target`. Angles are in radians.
    """
    yaw, distance = number("yaw", yaw), number("distance", distance, above=0)
    pitch = np.clip(number("pitch", pitch), -pi / 2 + 1e-3, pi / 2 - 1e-3)
    direction = np.array([sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)])
    return vector("target", target) + distance * direction
