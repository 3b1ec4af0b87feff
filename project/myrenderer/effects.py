"""Effects that take draw calls of their own: the skybox, shadow maps and the mirror."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .mesh import Mesh
from .pipeline import Framebuffer, State, draw
from .scene import Array, Light, Material, Object, Scene
from .shaders import Shadow, Uniforms, draw_object, vertex_shader
from .transforms import (
    bounding_sphere,
    dot,
    look_at,
    normalize,
    orthographic,
    perspective,
    to_screen,
    transform,
    world_positions,
)

# For each image of a skybox: the direction to its centre, and the direction that is up in it.
SKYBOX_VIEWS = np.array([
    [(1, 0, 0), (0, 1, 0)], [(-1, 0, 0), (0, 1, 0)],
    [(0, 1, 0), (0, 0, 1)], [(0, -1, 0), (0, 0, -1)],
    [(0, 0, 1), (0, 1, 0)], [(0, 0, -1), (0, 1, 0)],
])  # fmt: skip


def draw_skybox(fb: Framebuffer, uniforms: Uniforms, state: State) -> None:
    """Milestone 4. Draw the scene's six skybox images, infinitely far away.

    Each square image is what a camera with a 90° field of view sees along one of SKYBOX_VIEWS.
    Filter it bilinearly, with clamping. The sky turns with the camera, but does not move with it.
    It is behind every object, and the near and far planes never cut it. Its field of view is the
    camera's `fov_y`, even if the camera is orthographic.
    """
    view = uniforms.view.copy()
    view[:3, 3] = 0  # no translation
    projection = perspective(uniforms.scene.camera.fov_y, fb.width / fb.height, 0.01, 2)
    uniforms = replace(uniforms, view=view, projection=projection)
    state = replace(state, depth_test=False, depth_write=False, clip_plane=None)
    for image, (ahead, up) in zip(uniforms.scene.skybox, SKYBOX_VIEWS, strict=False):
        material = Material(texture=image, filter="bilinear", wrap="clamp")
        draw_object(fb, Object(_cube_face(ahead, up), material), uniforms, state)


def _cube_face(ahead: Array, up: Array) -> Mesh:
    """One side of a cube around the origin, facing inward."""
    uv = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
    position = ahead + (2 * uv - 1) @ [np.cross(ahead, up), up]
    return Mesh(np.array([(0, 1, 2), (0, 2, 3)]), position, np.ones((4, 3)), uv, np.zeros((4, 3)))


def shadow_map(scene: Scene, light: Light) -> Shadow:
    """Milestone 4. Draw the depth that a directional light sees; return a function that reads it.

    The map covers every object that casts a shadow. Both sides of a face cast one, and fragments
    that fail the alpha test do not. A shadow falls on every lit object, however far behind the
    casters it is, and a point beside the map is lit. A surface must not shadow itself (shadow
    acne). A shadow's edge may be hard or a little soft.
    """
    casters = [o for o in scene.objects if o.material.casts_shadow and not o.material.blend]
    if not casters:
        return lambda position, normal: np.ones((len(position), 1))
    centre, radius = bounding_sphere(np.vstack([world_positions(item) for item in casters]))
    to_light = normalize(light.to_light)
    up = np.eye(3)[np.argmin(np.abs(to_light))]  # any direction that is not the light's
    view = look_at(centre + 2 * radius * to_light, centre, up)
    reach = 1.05 * radius  # leaves an empty border, which points outside the map will read
    projection = orthographic(-reach, reach, -reach, reach, 0, 4 * radius)
    fb = Framebuffer(light.shadow_map, light.shadow_map, np.zeros(3))
    for item in casters:
        unlit = replace(item, material=replace(item.material, shading="unlit"))
        state = State(two_sided=True, alpha_cutoff=item.material.alpha_cutoff)
        draw_object(fb, unlit, Uniforms(scene, view, projection), state)
    texel = 2 * reach / light.shadow_map

    def share_lit(position: Array, normal: Array) -> Array:
        lifted = position + texel * (2 * normal + to_light)  # the bias against shadow acne
        screen = to_screen(transform(projection @ view, lifted), fb.width, fb.height)
        return _percentage_closer(fb.depth, screen)

    return share_lit


def _percentage_closer(depths: Array, screen: Array) -> Array:
    """(n, 1): the share of the 3 × 3 texels around each point that hold nothing nearer than it."""
    x, y = np.floor(screen[:, :2]).astype(int).T
    rows = [np.clip(y + step, 0, len(depths) - 1) for step in (-1, 0, 1)]
    columns = [np.clip(x + step, 0, len(depths) - 1) for step in (-1, 0, 1)]
    stored = np.column_stack([depths[row, column] for row in rows for column in columns])
    return (np.minimum(screen[:, 2:], 1) <= stored).mean(axis=1, keepdims=True)


def plane_of(item: Object) -> Array:
    """Milestone 4. The plane (a, b, c, d) of a flat object, in world space.

    ax + by + cz + d is the distance of a point in front of the object's first face.
    """
    a, b, c = world_positions(item)[item.mesh.faces[0]]
    normal = normalize(np.cross(b - a, c - a))
    return np.append(normal, -dot(normal, a))


def reflection_matrix(plane: Array) -> Array:
    """Milestone 4. The matrix that reflects points in a plane whose normal has unit length."""
    return np.eye(4) - 2 * np.outer([*plane[:3], 0], plane)


def draw_mirror(
    fb: Framebuffer,
    mirror: Object,
    uniforms: Uniforms,
    draw_others: Callable[[Uniforms, State], None],
) -> None:
    """Milestone 4. Draw a flat mirror, in a picture that already holds the opaque objects.

    Its colour is reflectivity × the reflection + (1 - reflectivity) × its own shaded colour. Only
    its front is drawn, and it reflects only what is in front of it, as the reflected camera sees
    it. Shadows appear in the reflection too. Afterwards the depth buffer holds the mirror's own
    depth. `draw_others` draws the sky and every other object, with the uniforms and the state
    that you give it.
    """
    draw(fb, mirror.mesh, vertex_shader(mirror, uniforms), None, State(stencil_write=1))
    marked = fb.stencil == 1
    fb.colour[marked], fb.depth[marked] = uniforms.scene.background, 1

    plane = plane_of(mirror)
    reflected = replace(uniforms, view=uniforms.view @ reflection_matrix(plane))
    clip_plane = plane @ np.linalg.inv(reflected.projection @ reflected.view)
    draw_others(reflected, State(mirrored=True, clip_plane=clip_plane, stencil_equal=1))

    glass = replace(mirror.material, alpha=1 - mirror.material.reflectivity)
    state = State(depth_test=False, blend="alpha", stencil_equal=1)  # it writes its depth, too
    draw_object(fb, replace(mirror, material=glass), uniforms, state)
