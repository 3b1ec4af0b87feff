"""One frame, from a scene to its pixels. Each milestone adds to the functions here."""

from dataclasses import replace
from functools import partial

import numpy as np

from .effects import draw_mirror, draw_skybox, shadow_map
from .lines import draw_wireframe
from .pipeline import Framebuffer, State
from .post import bloom, downsample, tone_map
from .scene import Array, Material, Object, Scene
from .shaders import Uniforms, draw_object
from .textures import linear_to_srgb
from .transforms import bounding_sphere, look_at, model_matrix, projection_matrix, world_positions


def render(scene: Scene) -> Array:
    """Milestone 1. The finished picture, as (height, width, 3) uint8.

    The steps, in order: draw the scene; bloom (M4); tone mapping (M4); clamp to the range from
    0 to 1; encode as sRGB if `scene.srgb` is true (M3); multiply by 255 and round.
    """
    light = draw_scene(scene)
    if scene.bloom:  # milestone 4
        light = bloom(light, scene.bloom, scene.bloom_threshold, scene.bloom_sigma)
    if scene.tone_mapping:  # milestone 4
        light = tone_map(light, scene.tone_mapping)
    light = np.clip(light, 0, 1)
    if scene.srgb:  # milestone 3
        light = linear_to_srgb(light)
    return np.rint(255 * light).astype(np.uint8)


def draw_scene(scene: Scene) -> Array:
    """Milestone 1. The light that reaches each pixel, as (height, width, 3) floats.

    In a wireframe, each object has its material's colour, and later objects cover earlier ones.
    With supersampling (M3), a pixel is the mean of its samples, in linear light. Each directional
    light with a `shadow_map` (M4) casts shadows.
    """
    if (k := scene.supersampling) > 1:  # milestone 3
        larger = replace(scene, width=k * scene.width, height=k * scene.height, supersampling=1)
        return downsample(draw_scene(larger), k)
    fb = Framebuffer(scene.width, scene.height, scene.background)
    view = look_at(scene.camera.eye, scene.camera.target, scene.camera.up)
    projection = projection_matrix(scene.camera, scene.width / scene.height)
    if not scene.wireframe:  # milestone 2
        uniforms = Uniforms(scene, view, projection)
        for index, light in enumerate(scene.lights):  # milestone 4
            if light.shadow_map and light.position is None:
                uniforms.shadows[index] = shadow_map(scene, light)
        draw_objects(fb, scene.objects, uniforms, State())
        return fb.colour
    for item in scene.objects:
        matrix = projection @ view @ model_matrix(item)
        draw_wireframe(fb.colour, item.mesh, matrix, item.material.colour)
    return fb.colour


def draw_objects(fb: Framebuffer, objects: list[Object], uniforms: Uniforms, state: State) -> None:
    """Milestone 2. Draw objects as filled triangles.

    The order: the skybox (M4); opaque objects, as they are listed; the mirror (M4); and blended
    objects (M3). Blended objects write no depth, and go from far to near, by the centres of
    their bounds.
    """
    draw_skybox(fb, uniforms, state)  # milestone 4
    for item in objects:
        if item.material.reflectivity:  # milestone 4
            continue
        if item.material.blend:  # milestone 3
            continue
        draw_object(fb, item, uniforms, _state_for(item.material, state))
    for mirror in [item for item in objects if item.material.reflectivity]:  # milestone 4
        others = [item for item in objects if item is not mirror]
        draw_mirror(fb, mirror, uniforms, partial(draw_objects, fb, others))
    for item in _blended_far_to_near(objects, uniforms.view):  # milestone 3
        draw_object(fb, item, uniforms, _state_for(item.material, state))


def _state_for(material: Material, state: State) -> State:
    """The state of the pass, with the settings that a material asks for."""
    state = replace(state, two_sided=material.two_sided, alpha_cutoff=material.alpha_cutoff)
    if material.blend:  # milestone 3
        state = replace(state, blend=material.blend, depth_write=False)
    return state


def _blended_far_to_near(objects: list[Object], view: Array) -> list[Object]:
    blended = [item for item in objects if item.material.blend]
    return sorted(blended, key=lambda item: view[2, :3] @ bounding_sphere(world_positions(item))[0])
