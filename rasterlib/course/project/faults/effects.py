"""Mistakes in the code of milestone 4."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.project.faults.fault import (
    Faults,
    any_material,
    lights,
    materials,
    settings,
)  # fmt: skip
from rasterlib.course.project.reference import Pass, Reference
from rasterlib.course.project.scene_files import Object, Scene, SceneMaterial

FAULTS = Faults()
add = FAULTS.add


def texel_from(change: Callable[[Array], Array]) -> Callable[..., Array]:
    return lambda self, f, texel: Reference.mapped_normal(self, f, change(texel[:, :3]))


FAULTS.when = any_material(lambda m: m.normal_map is not None)
add(
    "no_normal_map",
    "The surface looks flat: its normal map is not used.",
    materials(normal_map=None),
)
add(
    "green_reversed",
    "Light from above seems to come from below. The bitangent points the way "
    "that v grows: check its sign, and the order of the cross product.",
    mapped_normal=texel_from(lambda texel: (0, 1, 0) + texel * (1, -1, 1)),
)
add(
    "red_reversed",
    "Light from the right seems to come from the left. The tangent points the way that u grows.",
    mapped_normal=texel_from(lambda texel: (1, 0, 0) + texel * (-1, 1, 1)),
)
add(
    "tangents_swapped",
    "The tangent and the bitangent are swapped. Red goes along the tangent.",
    mapped_normal=texel_from(lambda texel: texel[:, [1, 0, 2]]),
)
add(
    "normal_map_decoded",
    "The normal map is decoded from sRGB, which tilts every normal. Its values are already linear.",
    mapped_normal=texel_from(rl.srgb_to_linear),
)
add(
    "normal_map_range",
    "The normal map's values are used from 0 to 1. They stand for components "
    "from -1 to 1: use 2 × texel - 1.",
    mapped_normal=texel_from(lambda texel: (texel + 1) / 2),
)
add(
    "no_tangent_space",
    "The normal map is used as if it were in world space. Its components go "
    "along the tangent, the bitangent and the normal.",
    mapped_normal=lambda self, f, texel: rl.normalize(2 * texel[:, :3] - 1),
)
add(
    "tangents_not_transformed",
    "The tangents are still in model space. Multiply them by the model matrix.",
    world_tangents=lambda self, tangent, model: tangent,
)
add(
    "handedness",
    "The studs are wrong where the texture is mirrored. There the bitangent is "
    "-(normal × tangent).",
    world_tangents=lambda self, tangent, model: np.maximum(
        Reference.world_tangents(self, tangent, model), (-1, -1, -1, 1)
    ),
)


def faces(change: Callable[[Array], Array], which: Any = range(6)) -> Callable[[Scene], Scene]:
    return settings(
        skybox=lambda s: [change(f) if i in which else f for i, f in enumerate(s.skybox)]
    )


FAULTS.when = lambda scene: scene.skybox
add(
    "no_sky",
    "The sky is missing. If you draw it as a cube, check that its faces are not culled, "
    "clipped or left behind by the camera.",
    settings(skybox=[]),
    may_be_empty=True,
)
add(
    "sky_mirrored",
    "The sky's images are mirrored. Each is seen from inside: its right is the "
    "direction to its centre × its up.",
    faces(np.fliplr),
)
add(
    "sky_flipped",
    "The sky's images are upside down. Row 0 of an image is its top.",
    faces(np.flipud),
)
for change in np.fliplr, np.flipud, lambda face: face[::-1, ::-1]:
    add(
        "sky_top",
        "The top or bottom image of the sky is turned the wrong way. Up is +z in the "
        "top image, and -z in the bottom one.",
        faces(change, which=(2, 3)),
    )
for order in [1, 0, 3, 2, 5, 4], [0, 1, 2, 3, 5, 4], [1, 0, 2, 3, 4, 5]:
    add(
        "sky_order",
        "The sky's images are on the wrong sides. Their order is +x, -x, +y, -y, +z, -z.",
        settings(skybox=lambda scene, order=order: [scene.skybox[i] for i in order]),
    )
add(
    "sky_not_decoded",
    "The sky is too pale. Decode its images from sRGB.",
    cube_map=lambda self: effects.CubeMap(self.scene.skybox, srgb=False),
)
add(
    "sky_fixed",
    "The sky does not turn with the camera. Remove only the translation from the view matrix.",
    sky=lambda self, current: Reference.sky(self, Pass(current.fb, np.eye(4))),
)
add(
    "sky_covers",
    "The sky hides the objects. Draw it first, and write no depth.",
    settings(objects=[]),
)


def black_shadows(self: Reference, position: Array, *rest: Any) -> tuple[Array, Array]:
    share = self.lights[-1].lit(position)
    diffuse, highlight = Reference.lighting(self, position, *rest)
    return share * diffuse, share * highlight


def ambient_shadows(self: Reference, position: Array, *rest: Any) -> tuple[Array, Array]:
    diffuse, highlight = Reference.lighting(self, position, *rest)
    return diffuse - (1 - self.lights[-1].lit(position)) * self.scene.ambient, highlight


def without_holes(self: Reference, shadow_map: Any, item: Object, mesh: rl.Mesh) -> None:
    Reference.draw_caster(self, shadow_map, Object(item.mesh), mesh)


def front_only(self: Reference, shadow_map: Any, item: Object, mesh: rl.Mesh) -> None:
    facing = (mesh.face_normals() @ shadow_map.light.to_light > 0) | item.material.two_sided
    Reference.draw_caster(self, shadow_map, item, mesh.replace(mesh.faces[facing]))


FAULTS.when = lambda scene: any(light.shadow_map for light in scene.lights)
add(
    "no_shadows",
    "There are no shadows. If you have written them, check that the bias is not too "
    "large, that both depths have the same range, and that the `up` of the light's camera is "
    "never parallel to the light.",
    lights(shadow_map=0),
)
add(
    "all_shadow",
    "Everything is in shadow. Check the direction of the comparison, the sign of the "
    "bias, and that both depths have the same range.",
    lights(colour=lambda light: (0, 0, 0) if light.shadow_map else light.colour),
)
add(
    "black_shadows",
    "The shadows are black. A shadow removes only the light that casts it: the "
    "ambient light and the other lights remain.",
    lighting=black_shadows,
)
add(
    "black_shadows",
    "The shadows are too dark. The ambient light remains in a shadow.",
    lighting=ambient_shadows,
)
add("all_cast", "An object with `casts_shadow` off casts a shadow.", materials(casts_shadow=True))
add(
    "blended_casts",
    "A blended object casts a shadow. Leave it out of the shadow map.",
    casts_shadow=lambda self, material: material.casts_shadow,
)
add(
    "shadow_holes",
    "A shadow has no hole where its object has one. Use the alpha test when you "
    "draw the shadow map.",
    draw_caster=without_holes,
)
add(
    "shadow_culled",
    "A face that the light sees from behind casts no shadow. Do not cull back "
    "faces in the shadow map.",
    draw_caster=front_only,
)


def unclipped_by_stencil(self: Reference, current: Pass, item: Object) -> None:
    """The reflected objects go straight into the picture, so they also show around the mirror."""
    if item.material.reflectivity:
        plane = self.mirror_plane(item)
        reflected = Pass(current.fb, current.view @ effects.reflection_matrix(plane), plane)
        for other in self.drawing_order(reflected.view):
            if other is not item:
                Reference.draw_object(self, reflected, other)
    Reference.draw_object(self, current, item)


def reflected_by(change: Callable[..., Array]) -> Callable[..., Array]:
    """The reflection's matrix is made from another plane, but it is clipped at the right one."""

    def reflection(self: Reference, current: Pass, item: Object) -> Array:
        plane = self.mirror_plane(item)
        return self.solid(current.view @ effects.reflection_matrix(change(plane)), plane)

    return reflection


def without(skip: Callable[[SceneMaterial], object]) -> Callable[..., None]:
    def draw_object(self: Reference, current: Pass, item: Object) -> None:
        if current.mirror is None or not skip(item.material):
            Reference.draw_object(self, current, item)

    return draw_object


def no_reflected_sky(self: Reference, current: Pass) -> Any:
    return Reference.sky(self, current) if current.mirror is None else self.scene.background


def unshadowed_reflection(self: Reference, current: Pass, item: Object) -> Array:
    plain = [replace(light, shadow_map=0) for light in self.scene.lights]
    return Reference(replace(self.scene, lights=plain)).reflection(current, item)


FAULTS.when = any_material(lambda m: m.reflectivity)
add(
    "no_mirror",
    "The mirror is drawn as an ordinary object, with no reflection.",
    materials(reflectivity=0.0),
)
add(
    "empty_mirror",
    "The mirror shows no objects. Clear the depth where the stencil marks it, and "
    "check which side of its plane you keep.",
    draw_object=without(lambda material: True),
)
add(
    "mirror_winding",
    "The reflection shows the insides of objects. A reflection reverses the "
    "winding, so the other faces need to be culled.",
    is_reversed=lambda self, current: False,
)
add(
    "no_stencil",
    "The reflection also shows outside the mirror. Draw it only where the stencil "
    "marks the mirror.",
    draw_object=unclipped_by_stencil,
)
add(
    "mirror_not_clipped",
    "The mirror reflects something that is behind it. Clip the reflection at the mirror's plane.",
    behind_mirror=lambda self, position, plane: np.zeros(len(position), bool),
)
for factor in 0, -1:
    add(
        "mirror_offset",
        "The reflection is at the wrong distance. The mirror's plane does not "
        "pass through the origin: check d, and its sign.",
        reflection=reflected_by(lambda plane, k=factor: plane * (1, 1, 1, k)),
    )
add(
    "reflectivity_ignored",
    "The mirror's own colour is missing. Mix it with the reflection, by `reflectivity`.",
    materials(reflectivity=lambda m: float(m.reflectivity > 0)),
)
add(
    "reflectivity_reversed",
    "The mix is the wrong way around. `reflectivity` is the share of the reflection.",
    materials(reflectivity=lambda m: m.reflectivity and 1.000001 - m.reflectivity),
)
add(
    "mirror_shadows",
    "The reflection has no shadows. Use the same shadow maps when you draw it.",
    reflection=unshadowed_reflection,
)
add("mirror_sky", "The mirror does not reflect the sky.", sky=no_reflected_sky)
add(
    "mirror_blended",
    "The mirror does not reflect blended objects.",
    draw_object=without(lambda material: material.blend),
)
add(
    "mirror_eye",
    "The highlights in the mirror are in the wrong place. They need the position of "
    "the reflected camera.",
    eye=lambda self, current: self.scene.camera.eye,
)
add(
    "mirror_normals",
    "Objects in the mirror are lit on the wrong side. The reflection reverses "
    "the winding, so their front faces are taken for back faces.",
    is_front=lambda self, f, current: f.front,
)


def one_axis(axis: int) -> Callable[..., Array]:
    def blurred(self: Reference, light: Array) -> Array:
        lines = [line[None] for line in light.swapaxes(0, axis)]
        return np.vstack([Reference.blurred(self, line) for line in lines]).swapaxes(0, axis)

    return blurred


def dark_border(self: Reference, light: Array) -> Array:
    return Reference.blurred(self, np.pad(light, ((32, 32), (32, 32), (0, 0))))[32:-32, 32:-32]


def wrapped_border(self: Reference, light: Array) -> Array:
    padded = np.pad(light, ((32, 32), (32, 32), (0, 0)), "wrap")
    return Reference.blurred(self, padded)[32:-32, 32:-32]


FAULTS.when = lambda scene: scene.bloom
add(
    "no_bloom",
    "Bright things do not glow. If you have written bloom, check that the light is not "
    "clamped to 1 before it.",
    settings(bloom=0.0),
)
add(
    "bloom_clamped",
    "The glow is too weak, because the light is clamped to 1 before the bloom.",
    too_bright=lambda self, light: Reference.too_bright(self, light.clip(0, 1)),
)
add("bloom_strength", "The glow is too strong. Multiply it by `scene.bloom`.", settings(bloom=1.0))
for threshold in 0.0, 1.0:
    add("bloom_threshold", "`bloom_threshold` is not used.", settings(bloom_threshold=threshold))
add(
    "bloom_hue",
    "The glow has the wrong hue. Scale all three channels by one factor, so that the "
    "largest loses the threshold.",
    too_bright=lambda self, light: (light - self.scene.bloom_threshold).clip(0),
)
add(
    "bloom_cutoff",
    "The glow is too strong. Only the light above the threshold glows, not all of "
    "a bright pixel's light.",
    too_bright=lambda self, light: (
        light * (light.max(axis=2, keepdims=True) > self.scene.bloom_threshold)
    ),
)
for width in np.sqrt, lambda sigma: sigma / np.sqrt(2), lambda sigma: sigma / 2:
    add(
        "bloom_sigma",
        "The glow is too narrow. The weights are exp(-x² / (2 sigma²)), with x in "
        "pixels of the finished picture.",
        settings(bloom_sigma=lambda s, k=width: k(s.bloom_sigma)),
    )
add(
    "blur_weights",
    "The glow is far too strong. Make the weights of the blur add up to 1.",
    settings(bloom=lambda scene: scene.bloom * 2 * np.pi * scene.bloom_sigma**2),
)
for axis in 0, 1:
    add(
        "blur_one_axis",
        "The glow spreads along one axis only. Blur down, and then blur that result across.",
        blurred=one_axis(axis),
    )
for border in dark_border, wrapped_border:
    add(
        "blur_border",
        "The glow is wrong at the border. Beyond it, repeat the edge pixels.",
        blurred=border,
    )


def after_encoding(self: Reference, light: Array) -> Array:
    return rl.srgb_to_linear(Reference.tone_mapped(self, rl.linear_to_srgb(light)))


FAULTS.when = lambda scene: scene.tone_mapping
add(
    "no_tone_mapping",
    "Bright light is clamped: there is no tone mapping.",
    settings(tone_mapping=None),
)
add(
    "other_curve",
    "This is the other tone-mapping curve. Choose it by `scene.tone_mapping`.",
    settings(tone_mapping=lambda s: "filmic" if s.tone_mapping == "reinhard" else "reinhard"),
)
add(
    "clamped_first",
    "Light above 1 is lost. Clamp after the tone mapping, not before it.",
    tone_mapped=lambda self, light: Reference.tone_mapped(self, light.clip(0, 1)),
)
add(
    "tone_mapped_late",
    "Tone mapping needs linear light. Do it before the sRGB encoding.",
    tone_mapped=after_encoding,
)
add(
    "bloom_late",
    "The glow is missing or weak. Bloom comes before the tone mapping.",
    post_processed=lambda self, light: self.bloomed(self.tone_mapped(light)),
)
