"""Mistakes in the code of milestone 2."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.project.faults.fault import (
    Edit,
    Faults,
    any_material,
    any_mesh_has,
    camera,
    materials,
    meshes,
    objects,
    settings,
)  # fmt: skip
from rasterlib.course.project.reference import Reference
from rasterlib.course.project.scene_files import Scene

FAULTS = Faults()
add = FAULTS.add


def moved(change: Callable[[Reference, Array], Array]) -> Callable[..., Array]:
    """Clip positions, with a change."""
    return lambda self, view, points: change(self, Reference.clip_position(self, view, points))


def whole_pixels(rounding: Callable[[Array], Array], offset: float) -> Callable[..., Array]:
    def change(self: Reference, clip: Array) -> Array:
        half = np.array([self.width, -self.height]) / 2
        screen = rounding(clip[:, :2] / clip[:, 3:] * half + abs(half)) + offset + self.shift
        return np.hstack([(screen - abs(half)) / half * clip[:, 3:], clip[:, 2:]])

    return moved(change)


def without_triangles(outside: Callable[..., Any]) -> Edit:
    """The scene without the triangles for which a test of their (m, 3, 4) corners is true."""

    def edit(scene: Scene) -> Scene:
        right = Reference(scene)

        def kept(item: Any) -> rl.Mesh:
            clip = right.clip_position(right.view(), right.world_points(item))
            return item.mesh.replace(item.mesh.faces[~outside(clip[item.mesh.faces])])

        return objects(mesh=kept)(scene)

    return edit


def is_solid(scene: Scene) -> bool:
    return bool(scene.objects) and not scene.wireframe


def is_plain(scene: Scene) -> bool:
    """Whether a scene is solid, and needs nothing from later milestones."""
    later = any_material(lambda m: m.texture is not None)(scene) or scene.lights or scene.srgb
    return is_solid(scene) and not (later or scene.skybox or scene.bloom)


def culled_by_direction(scene: Scene) -> Scene:
    def kept(item: Any) -> rl.Mesh:
        facing = item.mesh.face_normals() @ Reference(scene).view()[2, :3] > 0
        return item.mesh.replace(item.mesh.faces[facing | item.material.two_sided])

    return objects(mesh=kept)(scene)


FAULTS.when = is_solid
add(
    "still_wireframe",
    "Only the edges are drawn. When `scene.wireframe` is false, fill the triangles.",
    settings(wireframe=True),
)
add(
    "winding",
    "Front faces are culled, and back faces are drawn. A front face is counter-clockwise"
    " as you see it. Flipping y in the viewport transform changes the sign of its area.",
    is_reversed=lambda self, current: current.mirror is None,
)
add(
    "no_culling",
    "Back faces are drawn. Cull them, unless the material is `two_sided`.",
    materials(two_sided=True),
)
add(
    "two_sided",
    "The back of a `two_sided` material is not drawn. Do not cull it, and make sure "
    "that you can fill triangles of either winding.",
    materials(two_sided=False),
)
add(
    "no_depth_test",
    "What is drawn last covers what is nearer. Compare each fragment's depth with "
    "the depth buffer, and store it if the fragment is kept.",
    depth=lambda self, material: None,
)
add(
    "depth_reversed",
    "The farthest surface is shown. Keep a fragment if its depth is less than "
    "the stored one, and check that depth grows with distance.",
    clip_position=moved(lambda self, clip: clip * (1, 1, -1, 1)),
)
add(
    "affine",
    "The interpolation is affine: linear on the screen, and not on the surface. Divide "
    "each barycentric weight by its corner's w, and then make the three add up to 1.",
    stages=rl.Stages(weights=rl.screen_weights),
)


def divided_by_w(self: Reference, f: Any, item: Any) -> Array:
    w = self.clip_position(self.view(), f.position)[:, 3:]
    return Reference.albedo(self, f, item) / w


def times_w(fragments: rl.Fragments) -> Array:
    """The screen's weights × w. The right ones are those weights / w."""
    on_screen, right = rl.screen_weights(fragments), rl.perspective_weights(fragments)
    weights = on_screen * np.nan_to_num(on_screen / right)
    return weights / weights.sum(axis=1, keepdims=True)


def mean_depths(self: Reference, clip: Array) -> Array:
    """A mesh with no normals comes to the vertex shader as three vertices for each triangle."""
    depth = (clip[:, 2] / clip[:, 3]).reshape(-1, 3).mean(axis=1).repeat(3)
    return np.column_stack([clip[:, :2], depth * clip[:, 3], clip[:, 3]])


FAULTS.when = is_plain
add(
    "weights_sum",
    "The colours are too dark, by a factor of w. After you divide the weights by w, "
    "divide them by their sum, so that they add up to 1.",
    albedo=divided_by_w,
)
add(
    "weights_times_w",
    "The perspective correction goes the wrong way. Divide each weight by its "
    "corner's w; do not multiply.",
    stages=rl.Stages(weights=times_w),
)
for x, y in (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5):
    add(
        "half_pixel",
        "Everything is half a pixel off. Test the centre of each pixel, which is at "
        "(x + 0.5, y + 0.5).",
        shift=(x, y),
    )
for rounding in np.floor, np.rint:
    for offset in 0, 0.5:
        add(
            "whole_pixels",
            "The corners are rounded to whole pixels. Keep their fractions, or "
            "snap them to a much finer grid.",
            clip_position=whole_pixels(rounding, offset),
        )
add(
    "culled_by_direction",
    "A face is culled by comparing its normal with the camera's direction. "
    "Under perspective that is wrong: use the sign of its area on the screen.",
    culled_by_direction,
)
add(
    "not_clipped",
    "A triangle that crosses the near plane is left out. Cut it, and draw the part "
    "that is beyond the plane.",
    without_triangles(lambda c: (c[..., 2] < -c[..., 3]).any(axis=1)),
)
add(
    "near_ignored",
    "Triangles are drawn nearer than the near plane. Clip at z = -w, with the "
    "camera's own `near` in the projection.",
    camera(near=0.01),
)
add(
    "near_at_zero",
    "Triangles are cut too far from the camera. The near plane is z = -w in clip space, not z = 0.",
    camera(near=lambda c: 2 * c.near * c.far / (c.near + c.far)),
)
for corners in np.any, np.all:
    add(
        "offscreen_triangles",
        "A triangle that is partly in the picture is left out. Reject one "
        "only if all three corners are outside the same plane.",
        without_triangles(
            lambda c, k=corners: k((abs(c[..., :2]) > c[..., 3:]).any(axis=2), axis=1)
        ),
    )


def needs_no_clipping(scene: Scene) -> bool:
    right = Reference(scene)
    clips = (right.clip_position(right.view(), right.world_points(o)) for o in scene.objects)
    return all((clip[:, 2] >= -clip[:, 3]).all() for clip in clips)


def with_depth_varying(self: Reference, item: Any) -> rl.Mesh:
    mesh = Reference.in_world(self, item)
    clip = self.clip_position(self.view(), mesh.position)
    return mesh.replace(corner_depth=clip[:, 2:3] / clip[:, 3:])


def depth_test_of_varying(self: Reference, f: Any, alpha: Array, material: Any) -> None:
    """A depth test in the fragment shader, whose varyings are perspective-correct."""
    nearest = vars(self).setdefault("nearest", np.ones((self.height, self.width)))
    (x, y), depth = f.xy.astype(int).T, f.corner_depth.ravel()
    np.minimum.at(nearest, (y, x), depth)
    f.discard(depth > nearest[y, x])


# The reference clips by these wrong depths too, which a learner's program would not do.
FAULTS.when = lambda scene: is_plain(scene) and needs_no_clipping(scene)
add(
    "one_depth",
    "Each triangle has one depth, so triangles cannot pass through each other. "
    "Interpolate the depth at each pixel.",
    clip_position=moved(mean_depths),
)
add(
    "distance_as_depth",
    "Surfaces cross in the wrong place. The distance from the camera is not "
    "linear on the screen: interpolate z / w.",
    clip_position=moved(lambda self, c: np.hstack([c[:, :2], c[:, 3:] ** 2 / 100, c[:, 3:]])),
)
add(
    "depth_corrected",
    "Surfaces cross in the wrong place, because the depth is perspective-corrected. Depth is "
    "linear on the screen: do not divide its weights by w.",
    in_world=with_depth_varying,
    alpha_test=depth_test_of_varying,
    depth=lambda self, material: None,
)


def recoloured(order: tuple[int, ...]) -> Edit:
    """Each triangle's corners take the colours of these corners."""

    def change(mesh: rl.Mesh) -> rl.Mesh:
        if "colour" not in mesh.attributes:
            return mesh
        arrays = {name: values[mesh.faces.ravel()] for name, values in mesh.attributes.items()}
        arrays["colour"] = mesh.colour[mesh.faces[:, order].ravel()]
        return rl.Mesh(np.arange(mesh.faces.size).reshape(-1, 3), **arrays)

    return meshes(change)


FAULTS.when = lambda scene: is_solid(scene) and any_mesh_has("colour")(scene)
add(
    "no_vertex_colours",
    "The vertex colours are not used. They multiply the material's colour.",
    meshes(lambda mesh: mesh.replace(colour=np.ones((mesh.vertex_count, 3)))),
)
for order in list(permutations(range(3)))[1:]:
    add(
        "weights_order",
        "The colours are at the wrong corners. A corner's weight is the area of "
        "the triangle that the point makes with the other two corners.",
        recoloured(order),
    )
for corner in range(3):
    add(
        "not_interpolated",
        "Each triangle has the colour of one corner. Interpolate all three.",
        recoloured((corner,) * 3),
    )


def smoothed(mesh: rl.Mesh) -> rl.Mesh:
    return mesh if "normal" in mesh.attributes else mesh.smoothed()


def reversed_normals(self: Reference, f: Any, item: Any, current: Any) -> Array:
    return -Reference.normal(self, f, item, current)


FAULTS.when = any_material(lambda m: m.shading != "unlit")
add(
    "shading_ignored",
    "The surface has one flat colour. This kind of `shading` is not written yet, or is not chosen.",
    materials(shading="unlit"),
)
add(
    "normal_length",
    "An interpolated normal is shorter than 1. Normalize it in the fragment shader.",
    normal=lambda self, f, item, current: f.normal,
)
add(
    "view_space_normals",
    "The normals are in view space. They need to be in world space.",
    normal_matrix=lambda self, model: rl.normal_matrix(self.view() @ model),
)
add(
    "flat_normals",
    "Each face has one normal. Use the file's `vn` normals, and interpolate them.",
    meshes(rl.Mesh.faceted),
)
add(
    "smoothed_normals",
    "Faces with no `vn` are shaded smoothly. Each needs the normal of its own "
    "face, so neighbours cannot share vertices.",
    meshes(smoothed),
)
add(
    "normals_reversed",
    "The normals point into the surface. For corners a, b and c, the normal is (b - a) × (c - a).",
    normal=reversed_normals,
)
add(
    "back_normals",
    "On a back face the normal needs to be reversed.",
    is_front=lambda self, f, current: True,
)
add(
    "normals_by_model",
    "The normals are multiplied by the model matrix. Under an uneven scale "
    "they need the normal matrix: the inverse, transposed.",
    normal_matrix=lambda self, model: model[:3, :3],
)
add(
    "normals_not_transformed",
    "The normals are still in model space. Multiply them by the normal matrix.",
    normal_matrix=lambda self, model: np.eye(3),
)
add(
    "normal_matrix_transposed",
    "The normal matrix is the inverse, but is not transposed.",
    normal_matrix=lambda self, model: np.linalg.inv(model[:3, :3]),
)

FAULTS.when = any_material(lambda m: m.shading == "normals")
add(
    "normal_range",
    "The colour is the normal itself. It needs to be (normal + 1) / 2.",
    shaded=lambda self, f, item, albedo, current: self.normal(f, item, current),
)
