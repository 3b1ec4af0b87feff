"""From model space to pixels. Every matrix is 4 × 4, unless it says otherwise."""

import numpy as np

from .scene import Array, Camera, Object


def dot(a: Array, b: Array) -> Array:
    """Milestone 1. Dot products along the last axis. Two (n, 3) arrays give (n, 1)."""
    return (a * b).sum(axis=-1, keepdims=True)


def normalize(vectors: Array) -> Array:
    """Milestone 1. One vector, or a batch, scaled to unit length. A zero vector stays zero."""
    length = np.sqrt(dot(vectors, vectors))
    return vectors / np.where(length > 0, length, 1)


def transform(matrix: Array, points: Array) -> Array:
    """Milestone 1. Multiply (n, 3) points, with w = 1, by a matrix. The result is (n, 4)."""
    return np.column_stack([points, np.ones(len(points))]) @ matrix.T


def translate(offset: Array) -> Array:
    """Milestone 1. The matrix that adds `offset` to a point."""
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def scale(factors: Array) -> Array:
    """Milestone 1. The matrix that multiplies x, y and z by three factors."""
    return np.diag([*factors, 1.0])


def rotate(axis: Array, angle: float) -> Array:
    """Milestone 1. The matrix of a rotation about an axis of any length."""
    k = normalize(axis)
    matrix = np.eye(4)
    for column, v in enumerate(np.eye(3)):  # a column is where one basis vector goes
        along = dot(k, v) * k
        matrix[:3, column] = along + np.cos(angle) * (v - along) + np.sin(angle) * np.cross(k, v)
    return matrix


def model_matrix(item: Object) -> Array:
    """Milestone 1. From an object's model space to world space."""
    return translate(item.position) @ rotate(item.axis, item.angle) @ scale(item.scale)


def world_positions(item: Object) -> Array:
    """Milestone 2. The (n, 3) vertices of an object, in world space."""
    return transform(model_matrix(item), item.mesh.position)[:, :3]


def normal_matrix(model: Array) -> Array:
    """Milestone 2. The 3 × 3 matrix that takes normals from model space to world space."""
    return np.linalg.inv(model[:3, :3]).T


def look_at(eye: Array, target: Array, up: Array) -> Array:
    """Milestone 1. The view matrix: it moves the eye to the origin and the target onto -z.

    `up` may have any length, and does not need to be perpendicular to the direction of view.
    """
    forward = normalize(target - eye)
    side = normalize(np.cross(forward, up))
    if not side.any():
        raise ValueError("the camera's eye is at its target, or it looks along its up direction")
    rotation = np.eye(4)
    rotation[:3, :3] = side, np.cross(side, forward), -forward
    return rotation @ translate(-eye)


def perspective(fov_y: float, aspect: float, near: float, far: float) -> Array:
    """Milestone 1. From view space to clip space, where x, y and z run from -w to w."""
    f = 1 / np.tan(fov_y / 2)
    a = -(far + near) / (far - near)
    b = -2 * far * near / (far - near)
    return np.array([[f / aspect, 0, 0, 0], [0, f, 0, 0], [0, 0, a, b], [0, 0, -1, 0]])


def orthographic(
    left: float, right: float, bottom: float, top: float, near: float, far: float
) -> Array:
    """Milestone 1. From a box in view space to the cube from -1 to 1, with `near` at z = -1."""
    low, high = np.array([left, bottom, -near]), np.array([right, top, -far])
    return scale(2 / (high - low)) @ translate(-(low + high) / 2)


def projection_matrix(camera: Camera, aspect: float) -> Array:
    """Milestone 1. The camera's projection. The aspect ratio is the picture's width / height."""
    if camera.view_height is None:
        return perspective(camera.fov_y, aspect, camera.near, camera.far)
    top = camera.view_height / 2
    return orthographic(-aspect * top, aspect * top, -top, top, camera.near, camera.far)


def to_screen(clip: Array, width: int, height: int) -> Array:
    """Milestone 1. The perspective divide and the viewport transform, for (n, 4) clip positions.

    Each row of the (n, 3) result is x and y in pixels, then a depth from 0 (near) to 1 (far).
    """
    x, y, z = (clip[:, :3] / clip[:, 3:]).T
    return np.column_stack([(1 + x) * width / 2, (1 - y) * height / 2, (1 + z) / 2])


def bounding_sphere(points: Array) -> tuple[Array, float]:
    """Milestone 1. The centre of the points' bounding box, and the radius that reaches them all."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return centre, float(np.linalg.norm(points - centre, axis=1).max())
