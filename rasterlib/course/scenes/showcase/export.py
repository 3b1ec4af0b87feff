"""The showcase in the scene format of the learner's project.

That format has no fog, no environment map and no billboards that turn. So haze and the light on
the blossom become vertex colours, the gold gets a sphere map, and billboards face one camera.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import tau
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.project.scene_files import Light, Object, Scene, SceneCamera, SceneMaterial
from rasterlib.course.scenes.showcase import shaders, sky, textures
from rasterlib.course.scenes.showcase.builder import UP
from rasterlib.course.scenes.showcase.frame import FOV_Y, LIBRARY, START, eye_position
from rasterlib.course.scenes.showcase.world import World, world

WIDTH, HEIGHT = 736, 414
EYE = eye_position(START)
VIEW = rl.look_at(EYE, START.target, UP)
SKYBOX_SIZE = 1024
# Albedos are multiplied by this and lights divided by it. The lit picture stays the same, and a
# renderer that has no lights and no sRGB encoding yet draws colours that are bright enough to see.
ALBEDO_GAIN = 2.0


@cache
def pagoda_scene() -> Scene:
    """The pagoda, the lake and the sky, from the camera of the README's picture."""
    source = world(LIBRARY, 4)
    parts = solids(source), blossom(source), firs(source), fires(source), sun(), lake()
    return Scene(
        WIDTH,
        HEIGHT,
        background=(0.1, 0.09, 0.2),
        camera=SceneCamera(EYE, START.target, near=0.5, far=1000.0, fov_y=FOV_Y),
        objects=[item for part in parts for item in part],
        srgb=True,
        lights=lights(source),
        ambient=(0.8 * shaders.AFTERGLOW + 0.4 * shaders.SKYLIGHT) / ALBEDO_GAIN,
        supersampling=2,
        skybox=skybox(source),
        bloom=0.42,
        bloom_sigma=6.0,
        tone_mapping="filmic",
    )


def lights(source: World) -> list[Light]:
    """The sun, the sky as a light from above, and the lamps that are not behind the pagoda."""
    lamps = [lamp for lamp in source.lighting.lamps if lamp.position[2] > -1]
    return [
        Light(shaders.SUNLIGHT / ALBEDO_GAIN, shaders.TO_SUN, shadow_map=768),
        Light(0.55 * shaders.SKYLIGHT / ALBEDO_GAIN, UP),
        *(Light(0.8 * lamp.colour / ALBEDO_GAIN, position=lamp.position) for lamp in lamps),
    ]


def tinted(mesh: rl.Mesh, colour: Array, **settings: Any) -> Object:
    """An object with these colours at its vertices.

    The material gets their maximum, because a wireframe is drawn in the material's colour alone.
    """
    colour = np.broadcast_to(colour, (mesh.vertex_count, 3))
    brightest = colour.max(axis=0).astype(float)
    return Object(mesh.replace(colour=colour / brightest), SceneMaterial(brightest, **settings))


def image_of(texels: Array, srgb: bool = True) -> Array:
    """Linear grey, RGB or RGBA values from 0 to 1, as 8-bit RGBA pixels."""
    rgba = np.ones((*texels.shape[:2], 4), np.float32)
    rgba[..., : max(texels.shape[2], 3)] = texels.clip(0, 1)
    if srgb:
        rgba[..., :3] = rl.linear_to_srgb(rgba[..., :3])
    return np.rint(255 * rgba).astype(np.uint8)


def solids(source: World) -> Iterator[Object]:
    """One object for each material and colour. Only what is on the island casts a shadow."""
    groups = defaultdict(list)
    for name, meshes in source.parts.items():
        for mesh in meshes:
            one_colour = (mesh.colour == mesh.colour[0]).all()
            zone = np.digitize(rl.length(mesh.position).max(), (9.5, 30))
            groups[name, tuple(mesh.colour[0]) if one_colour else None, zone].append(mesh)
    for (name, _, zone), meshes in groups.items():
        mesh = rl.merge(meshes)
        if zone == 2:
            item = tinted(mesh, source.lighting.hazy(0.3 * mesh.colour, mesh.position, EYE))
        else:
            item = with_material(source, name, mesh)
        yield replace(item, material=replace(item.material, casts_shadow=bool(zone == 0)))


def with_material(source: World, name: str, mesh: rl.Mesh) -> Object:
    if name == "lantern":
        return tinted(mesh, mesh.colour)
    if name == "screen":
        return tinted(mesh, mesh.colour, texture=image_of(textures.lattice().levels[0]))
    if name == "gold":
        mesh = mesh.replace(uv=0.5 + 0.5 * mesh.normal @ VIEW[:2, :3].T)
        return tinted(mesh, 2 * mesh.colour**2, texture=sphere_map(source), wrap="clamp")
    maps = textures.materials()[name]
    return tinted(
        mesh,
        ALBEDO_GAIN * mesh.colour,
        shading="phong",
        texture=image_of(maps.shade.levels[0]),
        normal_map=image_of(maps.normals.levels[0], srgb=False),
        specular=ALBEDO_GAIN * maps.gloss,
        shininess=24.0,
    )


def sphere_map(source: World, size: int = 128) -> Array:
    """A picture of a mirrored ball where the gold ball is, at half of its brightness."""
    down, right = 2 * (np.indices((size, size)).reshape(2, -1) + 0.5) / size - 1
    towards = np.sqrt(np.maximum(1 - right**2 - down**2, 0))
    normal = rl.normalize(np.column_stack([right, -down, towards])) @ VIEW[:3, :3]
    reflected = 2 * rl.dot(normal, VIEW[2, :3]) * normal - VIEW[2, :3]
    assert source.surroundings is not None
    return image_of(source.surroundings(reflected)[:, :3].reshape(size, size, 3) / 2)


def cards(centres: Array, sizes: Any, colours: Any, **settings: Any) -> Object:
    """Upright rectangles that face the camera, with one colour each."""
    colours = np.broadcast_to(colours, centres.shape)
    mesh = effects.billboards(centres, sizes, VIEW, upright=True, colour=colours)
    return tinted(mesh, mesh.colour, **{"wrap": "clamp", "filter": "bilinear", **settings})


def blossom(source: World) -> Iterator[Object]:
    """Alpha-tested sprays. Near ones come first, so that the depth test rejects many others."""
    texture = image_of(textures.blossom().levels[1])
    near_to_far = np.argsort(-source.sprays[:, :3] @ VIEW[2, :3])
    for rows in np.array_split(near_to_far, 4):
        centres, sizes = source.sprays[rows, :3], source.sprays[rows, 3:4]
        settings = {"texture": texture, "alpha_cutoff": 0.5, "casts_shadow": False}
        yield cards(centres, sizes, source.petals[rows], **settings)


def firs(source: World) -> Iterator[Object]:
    centres, sizes = source.firs[:, :3], source.firs[:, 3:] * (0.5, 1)
    colours = source.lighting.hazy(np.array(rl.rgb("#142430")), centres, EYE)
    texture = image_of(textures.fir().levels[0])
    yield cards(centres, sizes, colours, texture=texture, filter="trilinear", blend="alpha")


def fires(source: World) -> Iterator[Object]:
    """Each fire is one additive rectangle, with a picture of the particles."""
    fb = rl.Framebuffer(32, 64, hdr=True)
    fb.clear((0, 0, 0, 1))
    projection = rl.orthographic(-0.25, 0.25, -0.15, 0.85, -1, 1)
    effects.draw_fire(fb, (0, 0, 0), 0.85, 0, np.eye(4), projection, count=30, brightness=1.1)
    light = fb.linear()[..., :3]
    peak = light.max(axis=(0, 1))
    centres = np.add(source.fires, (0, 0.35, 0))
    yield cards(centres, (0.5, 1), peak, texture=image_of(light / peak), blend="additive")


def disc(radii: Any, sides: int) -> rl.Mesh:
    """Rings about the y axis that face up, from the outside in."""
    steps = np.linspace(0, 1, len(radii))
    return rl.shapes.lathe(lambda v: (np.interp(v, steps, radii), 0 * v), sides, len(radii) - 1)


def sun(distance: float = 600) -> Iterator[Object]:
    """An 8-bit skybox holds no light above 1, so the sun and its glow are objects."""
    to_sun = shaders.TO_SUN.astype(float)
    facing_eye = np.linalg.inv(rl.look_at(EYE, EYE + to_sun, UP)) @ rl.rotate((1, 0, 0), tau / 4)

    def placed(mesh: rl.Mesh, distance: float) -> rl.Mesh:
        return mesh.transformed(rl.translate(distance * to_sun) @ facing_eye @ rl.scale(distance))

    colour = 26 * sky.ink("#ff8c30").ravel()
    yield tinted(placed(disc((0.015, 0), 24), distance), colour, casts_shadow=False)

    radius, size = 0.16, 128
    halo = disc((radius, 0), 24)
    halo = halo.replace(uv=0.5 + 0.5 * halo.position[:, [0, 2]] / radius)
    r = np.hypot(*(2 * (np.indices((size, size)) + 0.5) / size - 1))
    texture = image_of((np.maximum(1 - r, 0) ** 2.5)[..., None])
    settings = {"texture": texture, "filter": "bilinear", "blend": "additive"}
    yield tinted(placed(halo, 0.9 * distance), np.array([3.0, 0.6, 0.12]), **settings)


def lake() -> Iterator[Object]:
    """The mirror. Its own colour has ripples, which catch the sun and the lamps."""
    mesh = disc((900, 120, 50, 30, 20, 14, 10, 7, 0), 22)
    mesh = mesh.transformed(rl.translate(EYE * (1, 0, 1)) @ rl.rotate(UP, START.yaw))
    mesh = mesh.replace(uv=mesh.position[:, [0, 2]] / (15, 5))
    yield tinted(
        mesh,
        np.array([0.05, 0.11, 0.22]),
        shading="phong",
        normal_map=image_of(textures.ripples().levels[0], srgb=False),
        specular=1.0,
        shininess=400.0,
        casts_shadow=False,
        reflectivity=0.42,
    )


def skybox(source: World) -> list[Array]:
    """The panorama as six pictures. Light above 1 is dimmed, in a way that keeps its hue."""
    shown = effects.tone_map(source.lighting.panorama.levels[0]).image()[..., :3]
    shown = shown.astype(np.float32) / 255
    peak = shown.max(axis=2, keepdims=True)
    dimmed = shown * np.interp(peak, (0, 0.75, 1), (0, 0.75, 0.905)).astype(np.float32) / peak
    encoded = rl.linear_to_srgb(sky.as_light(dimmed).clip(0, 1))
    panorama = rl.Texture(encoded, "bilinear", ("repeat", "clamp"))
    cube = effects.CubeMap.of(lambda d: panorama.sample(sky.place_in_panorama(d)), SKYBOX_SIZE)
    return [np.rint(255 * face).astype(np.uint8) for face in cube.faces]
