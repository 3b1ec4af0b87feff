"""Mistakes in the code of milestone 1."""

from collections.abc import Callable
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.project.faults.fault import (
    Faults,
    camera,
    materials,
    meshes,
    objects,
    settings,
)
from rasterlib.course.project.reference import Reference

FAULTS = Faults()
add = FAULTS.add

FAULTS.when = lambda scene: True
add(
    "background",
    "The background is black. Fill the picture with `scene.background` first.",
    settings(background=(0, 0, 0)),
)
add(
    "channels",
    "Red and blue are swapped. The order is red, green, blue.",
    picture=lambda p: p[..., ::-1],
)
add(
    "range",
    "The picture is almost black. Multiply the light by 255 before you round it.",
    picture=lambda p: p / 255,
    may_be_empty=True,
)

FAULTS.when = lambda scene: not scene.srgb
add(
    "unwanted_srgb",
    "The picture is too bright: it is encoded as sRGB, but `scene.srgb` is false.",
    settings(srgb=True),
)

FAULTS.when = lambda scene: scene.objects or scene.skybox
add(
    "flipped",
    "The picture is upside down. Clip space has y up, but row 0 of a picture is its "
    "top, so the viewport transform needs to flip y, exactly once.",
    picture=lambda p: p[::-1],
)
add(
    "mirrored",
    "The picture is mirrored from left to right. Check the sign of x in the viewport "
    "transform, and that the camera's side vector is forward × up.",
    picture=lambda p: p[:, ::-1],
)
add(
    "half_turn",
    "The picture is turned by 180°, so both x and y have the wrong sign. Is w the "
    "negative of the view-space z? Is the side vector forward × up?",
    picture=lambda p: p[::-1, ::-1],
)
add(
    "transposed",
    "x and y are swapped. An image is indexed as `image[y, x]`.",
    picture=lambda p: p.swapaxes(0, 1),
)
add("material_colour", "The material's colour is not used.", materials(colour=(1, 1, 1)))

FAULTS.when = lambda scene: scene.objects and scene.camera.view_height is None
add(
    "fov_not_halved",
    "Everything is too small. `fov_y` is the whole angle, so the projection "
    "needs the tangent of half of it.",
    camera(fov_y=lambda c: 2 * c.fov_y),
)
add(
    "fov_tangent",
    "Everything has the wrong size. The projection multiplies by 1 / tan(fov_y / 2)"
    ", and yours by the tangent itself.",
    camera(fov_y=lambda c: np.pi - c.fov_y),
)
for fixed in 0.8, np.pi / 2:
    add(
        "fov_ignored",
        "The camera's `fov_y` is not used: your field of view is always the same.",
        camera(fov_y=fixed),
    )
add(
    "no_divide",
    "Far things are not smaller. Divide x, y and z by w before the viewport transform.",
    camera(view_height=lambda c: 2 * np.tan(c.fov_y / 2)),
)

FAULTS.when = lambda scene: scene.objects and scene.width != scene.height
add(
    "aspect_ignored",
    "Shapes are stretched across. The projection needs the aspect ratio, width / height.",
    aspect=lambda self: 1,
)
add(
    "aspect_inverted",
    "Shapes are stretched across. The aspect ratio is width / height, and the "
    "projection divides x by it.",
    aspect=lambda self: self.height / self.width,
)

add(
    "fov_horizontal",
    "Everything is too large. `fov_y` is the vertical field of view, so the "
    "aspect ratio changes x and not y.",
    projection=lambda self: (
        rl.scale((self.aspect(), self.aspect(), 1)) @ Reference.projection(self)
    ),
)

FAULTS.when = lambda scene: scene.camera.view_height is not None
add(
    "not_orthographic",
    "This camera has a `view_height`, so it needs an orthographic projection. "
    "Yours has perspective.",
    camera(view_height=None, near=lambda c: max(c.near, 0.01)),
)
add(
    "view_height",
    "Everything is half its size. `view_height` is the whole height of the view, "
    "so the top is at half of it.",
    camera(view_height=lambda c: 2 * c.view_height),
)


def view_from(join: Callable[[Array, Array], Array]) -> Callable[[Reference], Array]:
    """A view matrix that is some other product of the right rotation and the eye."""
    return lambda self: join(
        rl.affine(Reference.view(self)[:3, :3]), np.array(self.scene.camera.eye)
    )


FAULTS.when = lambda scene: np.any(scene.camera.eye[:2])
add(
    "view_transposed",
    "The view matrix has the camera's axes as its columns. They need to be its "
    "rows: side, up and -forward.",
    view=view_from(lambda r, eye: r.T @ rl.translate(-eye)),
)
add(
    "view_order",
    "The view matrix rotates first and then moves. It needs to move the eye to the "
    "origin first: rotation @ translate(-eye).",
    view=view_from(lambda r, eye: rl.translate(-eye) @ r),
)
add("up_ignored", "The camera's `up` is not used.", camera(up=(0, 1, 0)))
add(
    "target_ignored",
    "The camera looks at the origin, and not at its `target`.",
    camera(target=(0, 0, 0)),
)


def skewed_view(self: Reference, unit_side: bool, true_up: bool) -> Array:
    view, given = Reference.view(self), self.scene.camera
    side = view[0, :3] if unit_side else np.cross(-view[2, :3], given.up)
    up = np.cross(view[2, :3], side) if true_up else np.array(given.up)
    return rl.affine(np.array([side, up, view[2, :3]])) @ rl.translate(-np.array(given.eye))


add(
    "side_length",
    "The view is scaled, because forward × up does not have unit length. Normalize "
    "the side vector.",
    view=lambda self: skewed_view(self, unit_side=False, true_up=True),
)
add(
    "up_not_perpendicular",
    "The view is skewed, because `up` is not perpendicular to the forward "
    "direction. Use side × forward in its place.",
    view=lambda self: skewed_view(self, unit_side=True, true_up=False),
)


def long_axis(self: Reference, item: Any) -> Array:
    k, cos, sin = np.array(item.axis), np.cos(item.angle), np.sin(item.angle)
    return rl.affine(cos * np.eye(3) + sin * np.cross(np.eye(3), k) + (1 - cos) * np.outer(k, k))


def in_order(order: str) -> Callable[[Reference, Any], Array]:
    def model(self: Reference, item: Any) -> Array:
        steps = {
            "T": rl.translate(item.position),
            "R": self.rotation(item),
            "S": rl.scale(item.scale),
        }
        return steps[order[0]] @ steps[order[1]] @ steps[order[2]]

    return model


FAULTS.when = lambda scene: any(item.angle or np.any(item.position) for item in scene.objects)
add("no_model_matrix", "The model matrix is not applied.", model=lambda self, item: np.eye(4))
add(
    "rotation_reversed",
    "The rotation goes the wrong way. Check the signs of the sines, and that "
    "the matrix is not transposed.",
    objects(angle=lambda item: -item.angle),
)
add(
    "no_rotation",
    "The object is not rotated, or hardly. Angles are already in radians.",
    objects(angle=lambda item: np.radians(item.angle)),
)
add(
    "axis_length",
    "The rotation also stretches the object. Normalize the axis first.",
    rotation=long_axis,
)
add("no_scale", "The object's `scale` is not applied.", objects(scale=(1, 1, 1)))
add(
    "no_translation",
    "The object is not moved to its `position`. The offset goes in the matrix's "
    "last column, and a point has w = 1.",
    objects(position=(0, 0, 0)),
)
for order in "TSR", "RTS", "RST", "SRT", "STR":
    add(
        "model_order",
        "The steps of the model matrix are in the wrong order. The rightmost matrix "
        "acts first, so it is translate @ rotate @ scale.",
        model=in_order(order),
    )


def each_line(line: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda self, a, b: np.vstack([line(p, q) for p, q in zip(a, b, strict=True)])


def along_x(a: Array, b: Array) -> Array:
    return np.floor(np.linspace(a, b, abs(b[0] - a[0]) + 1) + 0.5).astype(int)


def truncated(a: Array, b: Array) -> Array:
    return (np.linspace(a, b, np.abs(b - a).max() + 1) + 1e-9).astype(int)


def wrapped(self: Reference, light: Array, pixels: Array, colour: Any) -> None:
    size = np.array([self.width, self.height])
    Reference.plot(self, light, np.where(pixels < 0, pixels + size, pixels), colour)


def clamped(self: Reference, light: Array, pixels: Array, colour: Any) -> None:
    Reference.plot(self, light, pixels.clip(0, (self.width - 1, self.height - 1)), colour)


def first_triangles(mesh: rl.Mesh) -> rl.Mesh:
    return mesh.replace(mesh.faces[np.unique(mesh.faces[:, 0], return_index=True)[1]])


FAULTS.when = lambda scene: scene.wireframe and scene.objects
add(
    "steep_lines",
    "Steep lines have gaps. Take one step for each pixel along the longer of the "
    "two axes, which is not always x.",
    lines=each_line(along_x),
)
add(
    "line_end",
    "Each line lacks its last pixel. A line includes both of its ends.",
    lines=each_line(lambda a, b: rl.line_pixels(a, b)[:-1]),
)
add(
    "line_truncated",
    "Lines are up to one pixel too high or too far left. Round each point of a "
    "line to the nearest pixel: `int` rounds down.",
    lines=each_line(truncated),
)
add(
    "ends_rounded",
    "The ends of the lines are one pixel off. The pixel that holds a point is the "
    "floor of its coordinates, not the nearest whole number.",
    pixel_of=lambda self, p: np.rint(p),
)
add(
    "ends_truncated",
    "A line just outside the left or top border is drawn on it. `int` and `astype(int)` turn "
    "-0.5 into 0: take the floor first.",
    pixel_of=lambda self, p: np.trunc(p),
)
add(
    "viewport_size",
    "The picture is one pixel too small. The viewport runs from 0 to the width, "
    "not to the width - 1.",
    pixel_of=lambda self, p: np.floor(p - p / (self.width, self.height)),
)
for sides in [0, 1, 1, 2], [0, 1, 2, 0]:
    add(
        "missing_edge",
        "Each triangle has only two edges. Also join its last corner to its first.",
        edges=lambda self, mesh, sides=sides: mesh.faces[:, sides].reshape(-1, 2),
    )
add(
    "polygons",
    "Only the first three corners of each face are used. Split a polygon into a fan of triangles.",
    meshes(first_triangles),
)
add(
    "wrapped",
    "Lines that leave at the left or the top come back at the other side, because a "
    "negative index counts from the end. Skip pixels outside the picture.",
    plot=wrapped,
)
add("clamped", "Pixels outside the picture are moved onto its border. Skip them.", plot=clamped)
add(
    "behind_camera",
    "An edge with an end behind the camera is drawn, in the wrong direction. Skip "
    "an edge if either end has z < -w in clip space.",
    drawn_edges=lambda self, ends: ends,
)
add(
    "offscreen_edges",
    "An edge is left out when one end is outside the picture. Draw the part that is inside.",
    drawn_edges=lambda self, ends: ends[(np.abs(ends[..., :3]) <= ends[..., 3:]).all(axis=(1, 2))],
)
add(
    "not_wireframe",
    "The triangles are filled, but `scene.wireframe` is true.",
    settings(wireframe=False),
)
