"""The scenes of milestone 4."""

from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.project.scene_files import Light, Object, Scene, SceneCamera, SceneMaterial
from rasterlib.course.project.scenes.feature import Features, Random, SceneCase
from rasterlib.course.project.scenes.lit import ANY_GAMMA
from rasterlib.course.project.scenes.parts import (
    ball,
    box,
    card,
    colours,
    disc,
    image,
    lit,
    near,
    only,
    orbiting,
    painted_box,
    placed,
    scene_of,
    sign,
    swatches,
    textured,
    unlit,
)  # fmt: skip
from rasterlib.course.project.tolerances import Tolerance

feature = Features(4)

# Bias and filtering move a shadow's edge, and make it soft.
ANY_SHADOW_EDGE = Tolerance(radius=2, levels=8, outliers=20)


def studs(rng: Random, count: int) -> Array:
    """A normal map of count × count round studs. It is its own image upside down, but for green."""
    down, x = (np.indices((16 * count, 16 * count)) % 16 - 7.5) / 8
    slope = near(rng, 1.3) * (np.hypot(x, down) < 0.85)
    normal = rl.normalize(np.dstack([slope * x, -slope * down, np.ones_like(x)]))
    return image(255 * (normal + 1) / 2)


def bumpy(mesh: rl.Mesh, normal_map: Array) -> Object:
    material = SceneMaterial((0.9, 0.9, 0.9), "phong", normal_map=normal_map, filter="bilinear")
    return Object(only(mesh, "uv", "normal"), material)


def two_lamps(rng: Random) -> list[Light]:
    """Warm light from the right and cool light from above, so that colour shows a normal."""
    right, above = rl.normalize(near(rng, np.array([(0.8, 0, 0.6), (0, 0.8, 0.6)])))
    return [Light((0.9, 0.5, 0.15), right), Light((0.15, 0.45, 0.9), above)]


@feature("A normal map", "shaders.py")
def normal_map(rng: Random) -> SceneCase:
    """A flat square with round studs in its normal map, lit from the right and from above."""
    scene = scene_of(
        [bumpy(card(near(rng, (0, 0, 0)), 3.7, 3.7), studs(rng, 2))], lights=two_lamps(rng)
    )
    return SceneCase(scene, ANY_GAMMA)


@feature("Tangent space", "mesh.py and shaders.py")
def tangents(rng: Random) -> SceneCase:
    """Four studs that need to look alike, although their texture coordinates are turned or
    mirrored, and the model matrix rotates them all."""
    squares = []
    for i, (x, y) in enumerate([(-0.8, 0.8), (0.8, 0.8), (-0.8, -0.8), (0.8, -0.8)]):
        mesh = card((x, y, 0), 1.5, 1.5)
        u, v = mesh.uv.T
        squares.append(
            mesh.replace(uv=np.column_stack([(u, v), (v, 1 - u), (1 - u, v), (v, u)][i]))
        )
    item = bumpy(rl.merge(squares), studs(rng, 1))
    item.axis, item.angle = near(rng, (0.15, 0.15, 1)), sign(rng) * near(rng, 1.3)
    return SceneCase(scene_of([item], lights=two_lamps(rng)), ANY_GAMMA)


def lettered_sky(rng: Random) -> list[Array]:
    """A sky that is continuous across its seams. Each image has a letter F of its own colour."""
    middle, slope = near(rng, (0.7, 0.8, 0.88), 0.04), (-0.28, -0.14, 0.08)
    gradient = effects.CubeMap.of(lambda direction: middle + direction[:, 1:2] * slope, 32)
    faces, letter = gradient.faces[..., :3].copy(), np.zeros((32, 32), bool)
    letter[11:21, 13:15] = letter[11:13, 13:20] = letter[15:17, 13:18] = True
    faces[:, letter] = 0.1 + 0.6 * colours(rng)[:, None]
    return [image(255 * face).repeat(3, axis=0).repeat(3, axis=1) for face in faces]


@feature("A skybox", "effects.py")
def skybox(rng: Random) -> SceneCase:
    """The sky alone, from the origin: the corner where its +x, +y and +z images meet."""
    view = SceneCamera(eye=(0, 0, 0), target=near(rng, (1, 1, 1), 0.15), fov_y=2.25)
    return SceneCase(scene_of([], camera=view, skybox=lettered_sky(rng)), ANY_GAMMA)


@feature("The sky is infinitely far away", "effects.py")
def sky_distance(rng: Random) -> SceneCase:
    """The -x, -y and -z images, from far off the origin, behind a box and a moon that is just
    inside the far plane."""
    view = orbiting(rng, np.pi / 4, 0.55, 20, fov_y=2.25, near=2.0, far=40.0)
    item = unlit(painted_box(rng, (0, 0, 0), 9))
    moon = disc((0, 30, -39), 6).transformed(np.linalg.inv(rl.look_at(view.eye, view.target)))
    scene = scene_of([item, unlit(moon, (1, 1, 0.9))], camera=view, skybox=lettered_sky(rng))
    return SceneCase(scene, ANY_GAMMA)


@feature("Shadow maps", "effects.py and shaders.py", 3)
def shadows(rng: Random) -> SceneCase:
    """A table top above a block and a floor. Only the second of the two lights casts shadows."""
    palette, side = 0.25 + 0.7 * colours(rng), sign(rng)
    objects = [
        lit(rl.shapes.plane(4.4), (0.85, 0.85, 0.8)),
        lit(box(near(rng, (1.2 * side, 1.2, -0.8)), (1.7, 0.2, 1.5)), palette[0]),
        lit(box((-1.1 * side, 0.45, 0.3), (0.9, 0.9, 0.9)), palette[1]),
    ]
    fill = Light((0.1, 0.14, 0.22), rl.normalize((0, 1, 1)))
    sun = Light((0.9, 0.82, 0.65), rl.normalize(near(rng, (0.6 * side, 1, -0.7), 0.05)), None, 256)
    view = orbiting(rng, 0.2 * side, 0.85, 6.6, target=(0, 0.1, 0))
    scene = scene_of(objects, camera=view, lights=[fill, sun], ambient=(0.18, 0.18, 0.18))
    return SceneCase(scene, ANY_SHADOW_EDGE)


@feature("What casts a shadow", "effects.py")
def shadow_casters(rng: Random) -> SceneCase:
    """Four signs, lit from behind: plain, with a hole, with `casts_shadow` off, and blended. The
    floor casts no shadow, so it reaches outside the map. The light is straight above, which is the
    default `to_light`: the floor and the camera are tilted."""
    palette = colours(rng)
    signs = [card((x, 0.9, -0.8), 1.25, 1.4) for x in (-2.25, -0.75, 0.75, 2.25)]
    frame = image(np.full((5, 5, 3), 255), np.pad(np.zeros((3, 3)), 1, constant_values=255))
    objects = [
        lit(rl.shapes.plane(9), (0.85, 0.85, 0.8), casts_shadow=False),
        Object(only(signs[0]), SceneMaterial(palette[0])),
        textured(signs[1], frame, colour=palette[1], alpha_cutoff=0.5),
        unlit(signs[2], palette[2], casts_shadow=False),
        unlit(signs[3], palette[3], alpha=0.6, blend="alpha"),
    ]
    sun = Light((1.1, 1.0, 0.85), shadow_map=192)
    view, tilt = orbiting(rng, 0, 0.8, 6, target=(0, 0.3, 0)), rl.rotate("x", near(rng, 0.93, 0.04))
    view.eye, view.target, view.up = np.array([view.eye, view.target, view.up]) @ tilt[:3, :3].T
    for item in objects:
        item.mesh = item.mesh.transformed(tilt)
    scene = scene_of(objects, width=128, camera=view, lights=[sun], ambient=(0.25, 0.25, 0.3))
    return SceneCase(scene, ANY_SHADOW_EDGE)


def mirror_scene(
    rng: Random, objects: list[Object], glass: SceneMaterial, **settings: Any
) -> Scene:
    """An upright mirror at z = -1, at the back of a rug that is wider than it."""
    rug = placed(rl.shapes.plane(1).transformed(rl.scale((4.4, 1, 2.6))), (0, -1, 0.3))
    frame = Object(only(card((0, 0.35, -1.02), 3.4, 2.7)), SceneMaterial((0.55, 0.36, 0.2)))
    pane = Object(only(card((0, 0.35, 0), 2.9, 2.2)), glass, position=(0, 0, -1))
    objects = [Object(only(rug), SceneMaterial((0.4, 0.42, 0.5))), frame, pane, *objects]
    view = orbiting(rng, 0.5, 0.35, 6, target=(0, -0.1, -0.3))
    return scene_of(objects, camera=view, **settings)


def toy_box(rng: Random, centre: Any, size: Any) -> Object:
    return Object(only(painted_box(rng, near(rng, centre, 0.05), size), "colour"))


@feature("A mirror", "effects.py and pipeline.py", 3)
def mirror(rng: Random) -> Scene:
    """A box and a rug before a mirror. The reflection shows the box's back, in the mirror only."""
    return mirror_scene(
        rng, [toy_box(rng, (-0.9, -0.4, 0.3), 1.0)], SceneMaterial(reflectivity=1.0)
    )


@feature("Behind the mirror, and in front of it", "effects.py and pipeline.py")
def mirror_clipping(rng: Random) -> Scene:
    """A post hides part of the mirror. A box and a disc of glass, behind it, are not reflected."""
    post = toy_box(rng, (1.0, 0, 0.6), (0.3, 1.8, 0.3))
    behind = toy_box(rng, (0.3, 1.1, -1.8), (1.2, 1.8, 0.8))
    glass = unlit(disc((-2.1, 0.6, -1.4), 0.9), colours(rng)[0], alpha=0.6, blend="alpha")
    return mirror_scene(rng, [post, behind, glass], SceneMaterial(reflectivity=1.0))


@feature("What a mirror shows", "effects.py and render.py", 1)
def mirror_contents(rng: Random) -> SceneCase:
    """A tinted mirror that reflects the sky, a glossy ball, a disc of glass, and the shadow on the
    rug. Only a roof, outside the picture, casts a shadow."""
    palette = colours(rng)
    glossy = lit(ball((-0.9, -0.1, 0.1), 0.8, 14), 0.6 * palette[0], specular=0.6, shininess=8.0)
    glass = unlit(disc((0.8, 0.7, -0.2), 0.5), palette[1], alpha=0.6, blend="alpha")
    sky = lettered_sky(rng)
    sun = Light((0.9, 0.9, 0.9), rl.normalize(near(rng, (0.8, 0.6, -0.2))), shadow_map=256)
    tinted = SceneMaterial((0.3, 0.8, 0.9), reflectivity=near(rng, 0.75, 0.05))
    scene = mirror_scene(rng, [glossy, glass], tinted, skybox=sky, lights=[sun], ambient=(0.3,) * 3)
    scene.objects[0].material = SceneMaterial((0.85, 0.85, 0.8), "phong")  # the rug
    for item in scene.objects:
        item.material.casts_shadow = False
    roof = placed(rl.shapes.plane(1.6), 9 * sun.to_light + (0.5, -1, 0.5))
    scene.objects.append(unlit(roof))
    return SceneCase(scene, ANY_GAMMA)


def lamps(rng: Random) -> list[Object]:
    """Two discs above any threshold, of which one crosses the border; and a disc below it."""
    hot = [rng.permutation([3.5, 1.4, 0.5]), rng.permutation([2.2, 1.1, 0.4]), (0.55, 0.5, 0.4)]
    discs = ((-0.7, 0.7, 0), 0.5), ((1.9, -0.2, 0), 0.6), ((-0.7, -1.2, 0), 0.5)
    return [unlit(disc(near(rng, at), r), c) for (at, r), c in zip(discs, hot, strict=True)]


@feature("Bloom", "post.py")
def bloom(rng: Random) -> Scene:
    """Two bright lamps that glow, and a dim one that does not."""
    glow = {
        "bloom": near(rng, 0.7),
        "bloom_threshold": near(rng, 0.7),
        "bloom_sigma": near(rng, 5.5, 0.5),
    }
    return scene_of(lamps(rng), **glow)


def exposures(rng: Random, curve: str) -> SceneCase:
    light = np.outer([0.3, 1.2, 5], 0.15 + colours(rng)[:3].ravel() ** 2).reshape(9, 3)
    objects = [unlit(mesh, colour) for mesh, colour in zip(swatches(rng), light, strict=True)]
    scene = scene_of(objects, srgb=True, tone_mapping=curve, background=(0.06, 0.07, 0.1))
    return SceneCase(scene, ANY_GAMMA)


@feature("Reinhard's tone mapping", "post.py", 1)
def reinhard(rng: Random) -> SceneCase:
    """Three colours, each at three strengths. The bottom row is far above 1."""
    return exposures(rng, "reinhard")


@feature("Filmic tone mapping", "post.py", 1)
def filmic(rng: Random) -> SceneCase:
    """Three colours, each at three strengths. The bottom row is far above 1."""
    return exposures(rng, "filmic")


@feature("The order of post-processing", "render.py")
def post_order(rng: Random) -> SceneCase:
    """The lamps, with supersampling, then bloom, then tone mapping, and then sRGB."""
    steps = {"supersampling": 2, "bloom": 0.8, "tone_mapping": "reinhard", "srgb": True}
    scene = scene_of(lamps(rng), width=64, height=64, background=(0.06, 0.07, 0.1), **steps)
    return SceneCase(scene, ANY_GAMMA)
