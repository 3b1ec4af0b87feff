"""Mistakes in the code of milestone 3."""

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
    swapped,
)  # fmt: skip
from rasterlib.course.project.reference import Pass, Reference
from rasterlib.course.project.scene_files import Object, SceneMaterial

FAULTS = Faults()
add = FAULTS.add


def texels(change: Callable[[Array], Array]) -> Callable[..., rl.Texture]:
    """Textures whose texels are a function of the stored values, from 0 to 1."""

    def texture(self: Reference, material: Any, srgb: bool) -> rl.Texture:
        pixels = (material.texture if srgb else material.normal_map) / 255
        return rl.Texture(change(pixels) if srgb else pixels, material.filter, material.wrap)

    return texture


def decoded(pixels: Array) -> Array:
    return np.concatenate([rl.srgb_to_linear(pixels[..., :3]), pixels[..., 3:]], axis=-1)


def decoded_after_filtering(self: Reference, f: Any, item: Object, srgb: bool) -> Array:
    sample = Reference.sample(self, f, item, srgb)
    return decoded(sample) if srgb else sample


def encoded_mipmaps(self: Reference, f: Any, item: Any, srgb: bool) -> Array:
    chain = rl.mipmaps(item.material.texture / 255)
    levels = [rl.Texture(decoded(level), "bilinear", item.material.wrap) for level in chain]
    lod = Reference.level(self, f, item, levels[0]).clip(0, len(levels) - 1)[:, None]
    samples = [(1 - abs(lod - i)).clip(0) * level.sample(f.uv) for i, level in enumerate(levels)]
    return np.sum(samples, axis=0)


def level_from(change: Callable[[Array], Array]) -> Callable[..., Array]:
    return lambda *arguments: change(Reference.level(*arguments))


def level_by(choose: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    """A level from the lengths of the two derivatives."""

    def level(self: Reference, f: Any, item: Object, texture: rl.Texture) -> Array:
        lengths = (rl.length(d * (texture.width, texture.height)) for d in f.derivatives("uv"))
        return np.log2(choose(*lengths).clip(1))[:, 0]

    return level


FAULTS.when = lambda scene: scene.srgb
add(
    "gamma_missing",
    "The picture is too dark: it is not encoded as sRGB. Encode it once, at the "
    "end, when `scene.srgb` is true.",
    settings(srgb=False),
)
add(
    "gamma_twice",
    "The picture is too pale: it is encoded as sRGB twice. Keep all light linear, "
    "and encode it once, at the end.",
    picture=lambda p: 255 * rl.linear_to_srgb(p / 255),
)
add(
    "gamma_reversed",
    "The picture is much too dark: it is decoded at the end, and needs to be encoded.",
    encoded=lambda self, light: rl.srgb_to_linear(light.clip(0, 1)),
)
add(
    "no_gamma",
    "sRGB is not handled. Decode textures to linear light, and encode the finished picture.",
    settings(srgb=False),
    texture=texels(lambda pixels: pixels),
)

FAULTS.when = lambda scene: scene.srgb or scene.bloom
add(
    "overflow",
    "Light above 1 becomes dark, because 256 wraps around to 0 in a uint8. Clamp the "
    "light to the range from 0 to 1 first.",
    encoded=lambda self, light: rl.linear_to_srgb(light) if self.scene.srgb else light,
    quantized=lambda self, values: np.rint(255 * values).astype(int).astype(np.uint8),
)

FAULTS.when = any_material(lambda m: m.texture is not None)
add(
    "no_texture",
    "The texture is not used. It multiplies the material's colour.",
    materials(texture=None),
)
add(
    "not_decoded",
    "Textures are too pale, because gamma is applied twice. An image is in sRGB "
    "already: decode it to linear light before you use it.",
    texture=texels(lambda pixels: pixels),
)
add(
    "decoded_twice",
    "Textures are too dark: they are decoded from sRGB twice.",
    texture=texels(lambda pixels: decoded(decoded(pixels))),
)
add(
    "alpha_decoded",
    "The texture's alpha is decoded from sRGB. Alpha is already linear.",
    texture=texels(rl.srgb_to_linear),
)
add(
    "decoded_late",
    "Mixed texels are too dark. Decode the texels from sRGB first, and then filter them.",
    texture=texels(lambda pixels: pixels),
    sample=decoded_after_filtering,
)
add(
    "texture_replaces",
    "The texture replaces the other colours. It needs to multiply them.",
    albedo=lambda self, f, item: (
        Reference.albedo(self, f, item)
        if item.material.texture is None
        else self.sample(f, item, True)
    ),
)
add(
    "texture_alpha",
    "The texture's alpha is not used. It multiplies the material's `alpha`.",
    texture=texels(lambda pixels: np.maximum(decoded(pixels), (0, 0, 0, 1))),
)

FAULTS.when = any_material(lambda m: m.texture is not None or m.normal_map is not None)
add(
    "texture_flipped",
    "The texture is upside down. v = 0 is the bottom of the image, but row 0 "
    "of its array is the top.",
    coordinates=lambda self, uv, size: (0, 1) + uv * (1, -1),
)
add(
    "texture_mirrored",
    "The texture is mirrored: u = 0 is its left side.",
    coordinates=lambda self, uv, size: (1, 0) + uv * (-1, 1),
)
add(
    "uv_swapped",
    "u and v are swapped. u chooses the column, and v the row.",
    coordinates=lambda self, uv, size: uv[:, ::-1],
)
for half in (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5):
    add(
        "half_texel",
        "The texture is half a texel off. Texel i runs from i to i + 1, and its "
        "centre is at i + 0.5. Nearest takes the floor; bilinear subtracts 0.5 first.",
        coordinates=lambda self, uv, size, half=half: uv + np.divide(half, size),
    )
for start in (0, 0), (0.5, 0.5), (0, 1):
    add(
        "texture_size",
        "The texture is stretched by one texel. Multiply u by the width, not by "
        "the width - 1, and likewise v.",
        coordinates=lambda self, uv, size, start=start: (uv * (size - 1) + start) / size,
    )
add(
    "negative_texels",
    "The texture jumps by one texel where a coordinate is negative. `int` "
    "rounds towards zero: use the floor.",
    coordinates=lambda self, uv, size: uv + (uv < 0) / size,
)
add(
    "negative_texels",
    "The texture is wrong in the half texel at its left and bottom. `int` "
    "rounds towards zero: use the floor.",
    coordinates=lambda self, uv, size: np.where(uv * size < 0.5, 0.5 / size, uv),
)
add("always_repeat", 'A texture with `wrap` set to "clamp" is repeated.', materials(wrap="repeat"))
add(
    "always_clamp",
    'A texture with `wrap` set to "repeat" is clamped. Wrap the index of each texel that you read.',
    materials(wrap="clamp"),
)
add(
    "not_filtered",
    "The nearest texel is used, but the material's `filter` asks for more.",
    materials(filter="nearest"),
)
add(
    "always_filtered",
    'The texture is blurred, but the material\'s `filter` is "nearest".',
    swapped("filter", {"nearest": "bilinear"}),
)
add(
    "bilinear_weights",
    "The bilinear weights are the wrong way around. The nearer texel needs the larger weight.",
    coordinates=lambda self, uv, size: (2 * np.floor(uv * size - 0.5) + 2) / size - uv,
)

FAULTS.when = any_material(lambda m: m.texture is not None and m.filter == "trilinear")
add(
    "no_mipmaps",
    "Only mipmap level 0 is read, so small texels alias. The level is log2 of the "
    "derivative's length in texels: multiply by the texture's size.",
    swapped("filter", {"trilinear": "bilinear"}),
)
for rounding in np.floor, np.rint, np.ceil:
    add(
        "one_level",
        "Only one mipmap level is read at a time. Trilinear filtering interpolates "
        "between the two levels around the level of detail.",
        level=level_from(rounding),
    )
add(
    "level_logarithm",
    "The mipmap level is too low. It needs log2, not the natural logarithm.",
    level=level_from(lambda lod: lod * np.log(2)),
)
add(
    "level_squared",
    "The mipmap level is twice too high. Take the square root of the squared "
    "length, or halve its logarithm.",
    level=level_from(lambda lod: 2 * lod),
)
for choice in np.minimum, lambda across, down: across, lambda across, down: down:
    add(
        "level_derivative",
        "The mipmap level needs the longer of the two derivatives.",
        level=level_by(choice),
    )
add(
    "mipmaps_encoded",
    "Small mipmap levels are too dark. Decode the image from sRGB first, and "
    "then average its texels.",
    sample=encoded_mipmaps,
)


def lighting_with(
    diffuse: Callable[[Array, Array], Array] = rl.lambert,
    highlight: Callable[..., Array] = rl.highlight,
) -> Callable[..., tuple[Array, Array]]:
    """The sum over the lights, with another formula for one of its two terms."""

    def lighting(
        self: Reference, position: Array, normal: Array, material: SceneMaterial, current: Pass
    ) -> tuple[Array, Array]:
        to_eye = rl.normalize(self.eye(current) - position)
        matte, shine = np.zeros(position.shape) + self.scene.ambient, np.zeros(position.shape)
        for light in self.lights:
            to_light, share = light.seen_from(position)
            matte += light.colour * share * diffuse(normal, to_light)
            shine += light.colour * share * highlight(normal, to_light, to_eye, material.shininess)
        return matte, shine

    return lighting


def fading(power: float) -> Callable[..., Any]:
    """Point lights that give colour / distance ** power."""

    class Lamp(rl.PointLight):
        def seen_from(self, position: Array) -> tuple[Array, Array | float]:
            to_light, share = super().seen_from(position)
            return to_light, share ** (power / 2)

    return lambda self, light: Lamp(light.position, light.colour)


def lit_in_model_space(scene: Any) -> Any:
    return lights(position=lambda light: np.add(light.position, scene.objects[0].position))(scene)


FAULTS.when = lambda scene: scene.lights
add(
    "light_reversed",
    "The light comes from the opposite side. `to_light` points from the surface towards the light.",
    lights(to_light=lambda light: -np.array(light.to_light)),
)
add(
    "light_length",
    "The light is too strong, because `to_light` does not have unit length. Normalize it.",
    lights(colour=lambda light: np.linalg.norm(light.to_light) * np.array(light.colour)),
)
add("light_colour", "The lights' colours are not used.", lights(colour=(1, 1, 1)))
add(
    "negative_light",
    "Surfaces that face away from a light lose light. Use max(n·l, 0).",
    lighting=lighting_with(diffuse=rl.dot),
)
add(
    "two_sided_light",
    "Surfaces that face away from a light are lit. Use max(n·l, 0), not its absolute value.",
    lighting=lighting_with(diffuse=lambda n, to_light: abs(rl.dot(n, to_light))),
)
add("no_ambient", "The ambient light is missing.", settings(ambient=(0, 0, 0)))
add(
    "ambient_repeated",
    "The ambient light is added once for each light. Add it only once.",
    settings(ambient=lambda scene: len(scene.lights) * np.array(scene.ambient)),
)
add(
    "ambient_albedo",
    "The ambient light is not multiplied by the albedo.",
    combined=lambda self, albedo, *rest: (
        Reference.combined(self, albedo, *rest) + (1 - albedo) * self.scene.ambient
    ),
)
for kept in slice(1), slice(-1, None):
    add(
        "one_light",
        "Only one of the lights is used. Add up the light from all of them.",
        settings(lights=lambda scene, kept=kept: scene.lights[kept]),
    )
add(
    "lit_at_vertices",
    "The lighting is done at the vertices. Phong shading does it for each fragment.",
    swapped("shading", {"phong": "gouraud"}),
)
add(
    "lit_at_fragments",
    "The lighting is done for each fragment. Gouraud shading does it at the "
    "vertices, and interpolates the result.",
    swapped("shading", {"gouraud": "phong"}),
)

FAULTS.when = lambda scene: any(light.position is not None for light in scene.lights)
add(
    "no_point_lights",
    "A light with a `position` is treated as a directional light.",
    lights(position=None),
)
for power in 0, 1, 4:
    add(
        "attenuation",
        "A point light does not fade correctly. It gives colour / distance².",
        source=fading(power),
    )
add(
    "lit_in_model_space",
    "The lighting uses positions in model space. It needs them in world space.",
    lit_in_model_space,
)


def phong(normal: Array, to_light: Array, to_eye: Array, shininess: float) -> Array:
    cosine = rl.dot(normal, to_light)
    return rl.lambert(2 * cosine * normal - to_light, to_eye) ** shininess * (cosine > 0)


def everywhere(normal: Array, to_light: Array, to_eye: Array, shininess: float) -> Array:
    return rl.lambert(normal, rl.normalize(to_light + to_eye)) ** shininess


def short_halfway(normal: Array, to_light: Array, to_eye: Array, shininess: float) -> Array:
    return rl.lambert(normal, (to_light + to_eye) / 2) ** shininess * (rl.dot(normal, to_light) > 0)


FAULTS.when = any_material(lambda m: m.specular)
add("no_highlight", "The highlights are missing.", materials(specular=0.0))
add(
    "specular_ignored",
    "The highlights are too strong. Multiply them by `specular`.",
    materials(specular=1.0),
)
add("shininess_ignored", "The material's `shininess` is not used.", materials(shininess=32.0))
add(
    "phong_highlight",
    "The highlights are too small: they follow Phong's r·v. Blinn-Phong uses "
    "n·h, where h is the halfway vector.",
    lighting=lighting_with(highlight=phong),
)
add(
    "highlight_behind",
    "There is a highlight where the surface faces away from the light. Add one only where n·l > 0.",
    lighting=lighting_with(highlight=everywhere),
)
add(
    "halfway_length",
    "The highlights are too weak. Normalize the halfway vector.",
    lighting=lighting_with(highlight=short_halfway),
)
add(
    "highlight_albedo",
    "The highlights have the colour of the surface. Only the diffuse light is "
    "multiplied by the albedo.",
    combined=lambda self, albedo, diffuse, highlight, m: (
        albedo * (diffuse + m.specular * highlight)
    ),
)
for eye in (0, 0, 0), (0, 0, 5), (0, 0, 1e6):
    add(
        "eye_position",
        "The highlights are in the wrong place. The direction to the eye runs from "
        "each point to the camera's position, in world space.",
        eye=lambda self, current, e=eye: e,
    )
add(
    "eye_direction",
    "The highlights use one direction to the eye for the whole picture. It is "
    "different at each point: eye - position.",
    eye=lambda self, current: 1e6 * current.view[2, :3],
)

add(
    "eye_reversed",
    "The highlights are missing or misplaced: the direction to the eye is reversed. "
    "It is eye - position.",
    lighting=lighting_with(
        highlight=lambda n, to_light, to_eye, s: rl.highlight(n, to_light, -to_eye, s)
    ),
)

FAULTS.when = any_material(lambda m: m.shading == "toon")
add(
    "no_tones",
    "The light is smooth. Cel shading reduces it to three tones.",
    swapped("shading", {"toon": "phong"}),
)
add(
    "tones_linear",
    "The bands are in the wrong places. The limits are sRGB values: encode the "
    "light before you compare it with them.",
    toon=lambda self, albedo, diffuse: albedo * effects.cel(rl.srgb_to_linear(diffuse)),
)
add(
    "tones_encoded",
    "The tones are too bright. They are sRGB values: decode them.",
    toon=lambda self, albedo, diffuse: albedo * rl.linear_to_srgb(effects.cel(diffuse)),
)
add(
    "tones_no_gamma",
    "The limits and the tones are sRGB values. Encode the light, choose its tone, and decode that.",
    toon=lambda self, albedo, diffuse: (
        albedo * rl.linear_to_srgb(effects.cel(rl.srgb_to_linear(diffuse)))
    ),
)
add(
    "tones_of_colour",
    "The tones are taken after the albedo. Reduce the light to three tones "
    "first, and then multiply.",
    toon=lambda self, albedo, diffuse: effects.cel(albedo * diffuse),
)


def holes_write_depth(self: Reference, current: Pass, item: Object) -> None:
    Reference.draw_object(self, current, item)
    if item.material.alpha_cutoff:
        unseen = SceneMaterial(two_sided=True, alpha=0.0, blend="alpha")
        Reference.draw_object(self, current, replace(item, material=unseen))


FAULTS.when = any_material(lambda m: m.alpha_cutoff)
add(
    "no_alpha_test",
    "The holes are missing. Discard each fragment whose alpha, with the texture's,"
    " is below `alpha_cutoff`.",
    materials(alpha_cutoff=0.0),
)
add(
    "cutoff_ignored",
    "Only fragments with an alpha of 0 are discarded. Compare with `alpha_cutoff`.",
    materials(alpha_cutoff=1e-3),
)
add(
    "holes_write_depth",
    "What is behind the holes is hidden. A discarded fragment must not write its depth.",
    draw_object=holes_write_depth,
    depth=lambda self, material: rl.Depth(),
)


def blended_in_srgb(self: Reference, f: Any, item: Object) -> Array:
    albedo = Reference.albedo(self, f, item)
    return np.hstack([rl.linear_to_srgb(albedo[:, :3]), albedo[:, 3:]])


def not_premultiplied(mode: str) -> Callable[..., Array]:
    def albedo(self: Reference, f: Any, item: Object) -> Array:
        colour = Reference.albedo(self, f, item)
        if item.material.blend == mode:
            colour[:, :3] /= colour[:, 3:]
        return colour

    return albedo


def one_minus_alpha(self: Reference, f: Any, item: Object) -> Array:
    colour = Reference.albedo(self, f, item)
    return (0, 0, 0, 1) + colour * (1, 1, 1, -1) if item.material.blend == "alpha" else colour


FAULTS.when = any_material(lambda m: m.blend)
add(
    "no_blending",
    "Blended objects are opaque. Combine their colour with the stored one.",
    materials(blend=None),
)
add("alpha_ignored", "The material's `alpha` is not used.", materials(alpha=1.0))
add(
    "no_additive",
    '"additive" is blended like "alpha". It keeps all of the stored colour.',
    swapped("blend", {"additive": "alpha"}),
)
add(
    "alpha_reversed",
    "The blend is the wrong way around. It is alpha × the new colour + "
    "(1 - alpha) × the stored one.",
    albedo=one_minus_alpha,
)
for mode in "alpha", "additive":
    add(
        "source_alpha",
        f'In "{mode}" blending, multiply the new colour by its alpha.',
        albedo=not_premultiplied(mode),
    )
add(
    "blended_in_srgb",
    "Colours are blended after they are encoded. Blend in linear light, and encode at the end.",
    settings(srgb=False, background=lambda s: rl.linear_to_srgb(s.background)),
    albedo=blended_in_srgb,
)
add(
    "not_sorted",
    "Blended objects are drawn as they are listed. Sort them from far to near.",
    distance_ahead=lambda self, item, view: 0,
)
add(
    "sorted_backwards",
    "Blended objects are drawn from near to far. Sort them from far to near, "
    "by their z in view space, which is more negative for far things.",
    distance_ahead=lambda *arguments: -Reference.distance_ahead(*arguments),
)
add(
    "blended_first",
    "An opaque object covers a blended one that is in front of it. Draw all the "
    "opaque objects first.",
    drawing_order=lambda self, view: self.scene.objects,
)
add(
    "blended_writes_depth",
    "A blended surface hides another that is behind it. Blended objects must not write depth.",
    depth=lambda self, material: rl.Depth(),
)
add(
    "blended_no_depth_test",
    "Blended objects show through opaque ones. They write no depth, but "
    "they still need the depth test.",
    depth=lambda self, m: None if m.blend else rl.Depth(),
)

FAULTS.when = lambda scene: scene.supersampling > 1
add(
    "no_antialiasing",
    "The edges are jagged. Each pixel needs to be the mean of its samples.",
    settings(supersampling=1),
)
add(
    "no_antialiasing",
    "The edges are jagged. Each pixel needs to be the mean of its samples.",
    downsampled=lambda self, light: light[:: self.scene.supersampling, :: self.scene.supersampling],
)
add(
    "samples_summed",
    "The picture is too bright: the samples are added up. Take their mean.",
    downsampled=lambda self, light: (
        Reference.downsampled(self, light) * self.scene.supersampling**2
    ),
)
add(
    "averaged_in_srgb",
    "The edges are too dark. Average the samples in linear light, and then encode the result.",
    downsampled=lambda self, light: rl.srgb_to_linear(
        Reference.downsampled(self, rl.linear_to_srgb(light))
    ),
)
