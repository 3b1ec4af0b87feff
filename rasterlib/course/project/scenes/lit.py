"""The scenes of milestone 3."""

from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.course.project.reference import Reference
from rasterlib.course.project.scene_files import Light, Scene
from rasterlib.course.project.scenes import models
from rasterlib.course.project.scenes.feature import Features, ModelCase, Random, SceneCase
from rasterlib.course.project.scenes.parts import (
    ball,
    card,
    circle,
    colours,
    disc,
    image,
    lit,
    near,
    orbiting,
    placed,
    polygon,
    scene_of,
    sign,
    swatches,
    symmetric_tiles,
    textured,
    tiles,
    unlit,
)  # fmt: skip
from rasterlib.course.project.tolerances import Method, SmoothEdges, Tolerance

feature = Features(3)

ANY_GAMMA = Tolerance(levels=7)  # a power of 2.2 is this near to the sRGB curve, above the darks


@feature("A texture", "textures.py and shaders.py")
def texture(rng: Random) -> Scene:
    """An image of 6 × 4 texels on a rectangle, with the nearest filter."""
    return scene_of([textured(card(near(rng, (0, 0, 0)), 3.8, 3.2), tiles(rng, 4, 6))])


@feature("sRGB", "textures.py and render.py")
def srgb(rng: Random) -> SceneCase:
    """Top row: textures. Middle row: plain colours, the last above 1. Bottom row: a texture × the
    material's colour × the vertex colour."""
    squares, palette = swatches(rng), 0.25 + 0.65 * colours(rng)
    texels = [image([[255 * colour]]) for colour in palette]
    objects = [textured(mesh, texel) for mesh, texel in zip(squares[:3], texels, strict=False)]
    plain = [palette[3] ** 2, palette[4] ** 2, rng.permutation([1.3, 0.5, 0.2])]
    objects += [unlit(mesh, colour) for mesh, colour in zip(squares[3:6], plain, strict=True)]
    for mesh, texel in zip(squares[6:], texels[3:], strict=True):
        tinted = mesh.replace(colour=np.tile(rng.permutation([1, 0.8, 0.6]), (4, 1)))
        objects.append(textured(tinted, texel, colour=rng.permutation([1, 0.8, 0.6])))
    return SceneCase(scene_of(objects, srgb=True), ANY_GAMMA)


def repeated_and_clamped(rng: Random, filter: str, low: Any, high: Any) -> Scene:
    pixels, cards = symmetric_tiles(rng), {"repeat": 1, "clamp": -1}
    return scene_of([
        textured(card(near(rng, (0, y, 0), 0.05), 3.8, 1.8, low, high), pixels, filter, wrap=mode)
        for mode, y in cards.items()
    ])  # fmt: skip


@feature("Texture wrapping", "textures.py", 1)
def wrap(rng: Random) -> Scene:
    """Texture coordinates below 0 and above 1: repeated at the top, and clamped at the bottom."""
    return repeated_and_clamped(rng, "nearest", (-1, -0.25), (2, 1.25))


@feature("Bilinear filtering", "textures.py")
def bilinear(rng: Random) -> Scene:
    """An image of 4 × 4 texels, enlarged: repeated at the top, and clamped at the bottom."""
    return repeated_and_clamped(rng, "bilinear", 0, 1)


def floor_level(bias: float) -> Method:
    """Derivatives can be estimated in several ways, which disagree on a slanted surface."""

    def level(self: Reference, f: Any, item: Any, texture: rl.Texture) -> Any:
        return Reference.level(self, f, item, texture) + bias * (item is self.scene.objects[0])

    return {"level": level}


@feature("Mipmaps and trilinear filtering", "textures.py and raster.py")
def mipmaps(rng: Random) -> SceneCase:
    """A checked floor, under squares at mipmap levels 1.5, 2.5 and (across, but not down) 3.3."""
    rows, columns = np.indices((64, 64, 3))[:2] // 4
    board, bands, stripes = (image(cells % 2 * 255) for cells in (rows + columns, rows, columns))
    corners = [(-0.9, -0.9, 2.6), (0.9, -0.9, 2.6), (4, 0.5, -8), (-4, 0.5, -8)]
    ground = polygon(corners, uv=np.array(corners)[:, [0, 2]] * near(rng, 0.4, 0.03))
    objects = [textured(ground, board, "trilinear")]
    squares = {-1.35: (board, 1.5, 1.5), 0: (bands, 2.5, 2.5), 1.35: (stripes, 3.3, 0.5)}
    for x, (pixels, *levels) in squares.items():
        texels = 28.4 * 2 ** near(rng, np.array(levels), 0.05)  # a square is 28.4 pixels wide
        objects.append(
            textured(card((x, 1.25, 0), 1.25, 1.25, 0, texels / 64), pixels, "trilinear")
        )
    methods: tuple[Method, ...] = {}, floor_level(-0.5), floor_level(0.5)
    return SceneCase(scene_of(objects), Tolerance(levels=10, methods=methods))


@feature("Diffuse and ambient light", "shaders.py")
def diffuse(rng: Random) -> Scene:
    """A matte ball, in ambient light and two coloured directional lights."""
    side = sign(rng)
    key = Light(near(rng, (0.85, 0.8, 0.65), 0.03), near(rng, (1.0 * side, 1.0, 0.9)))
    fill = Light(near(rng, (0.2, 0.35, 0.6), 0.03), near(rng, (-1.6 * side, -0.7, 0.3)))
    item = lit(ball((0, 0, 0), 1.7), 0.3 + 0.65 * colours(rng)[0])
    return scene_of([item], lights=[key, fill], ambient=near(rng, (0.18, 0.18, 0.18), 0.02))


@feature("Point lights", "shaders.py")
def point_light(rng: Random) -> Scene:
    """A wall of two triangles, which its model matrix moves, with a lamp close in front of it."""
    wall = lit(card((0, 0, 0), 4.4, 4.4), 0.3 + 0.65 * colours(rng)[0])
    wall.position = 0, 0, -0.8
    place = near(rng, (0.6 * sign(rng), 0.5, 0.7))
    return scene_of([wall], lights=[Light(near(rng, (2.1, 2.1, 2.1)), position=place)])


@feature("Blinn-Phong highlights", "shaders.py")
def specular(rng: Random) -> Scene:
    """A glossy ball and a dull ball, seen from one side. The second light is behind them."""
    view, palette = orbiting(rng, 0.7, 0.2, 5), 0.55 * colours(rng)
    to_world = np.linalg.inv(rl.look_at(view.eye, view.target))[:3, :3]
    glossy = lit(ball(to_world @ (-0.65, 0.65, 0), 1.2), palette[0], specular=0.6, shininess=14.0)
    dull = lit(ball(to_world @ (1.0, -1.0, 0), 0.9), palette[1], specular=0.4, shininess=2.0)
    key = Light((1.0, 0.9, 0.75), to_world @ rl.normalize(near(rng, (-0.5, 0.6, 0.7))))
    back = Light((0.4, 0.6, 0.9), to_world @ rl.normalize(near(rng, (0.7, -0.2, -0.6))))
    return scene_of([glossy, dull], camera=view, lights=[key, back])


def one_lamp(rng: Random, strength: float) -> list[Light]:
    return [Light((strength,) * 3, rl.normalize(near(rng, (0.5 * sign(rng), 0.5, 0.7))))]


@feature("Gouraud shading", "shaders.py", 1)
def gouraud(rng: Random) -> Scene:
    """A glossy ball with few faces, lit at its vertices."""
    item = lit(
        ball((0, 0, 0), 1.8, 8), 0.6 * colours(rng)[0], "gouraud", specular=0.5, shininess=8.0
    )
    return scene_of([item], lights=one_lamp(rng, 1.0))


@feature("Cel shading", "shaders.py", 1)
def toon(rng: Random) -> SceneCase:
    """A ball in three flat tones."""
    item = lit(ball((0, 0, 0), 1.7), 0.2 + 0.75 * colours(rng)[0], "toon")
    scene = scene_of([item], lights=one_lamp(rng, 0.5), background=(0.8, 0.82, 0.86))
    return SceneCase(scene, ANY_GAMMA)


@feature("The alpha test", "pipeline.py", 1)
def alpha_test(rng: Random) -> Scene:
    """A fence with holes, and a disc that is behind it but is drawn after it."""
    alpha = np.full((5, 5), 255)
    alpha[1::2, 1::2] = rng.permutation([0, 100])
    alpha[2] = 160
    pixels, palette = image(np.full((5, 5, 3), (255, 255, 0)), alpha), colours(rng)
    fence = textured(card(near(rng, (0, 0, 0)), 3.6, 3.6), pixels, alpha_cutoff=0.5)
    return scene_of([fence, unlit(disc((0, 0, -1), 1.7), 0.8 * palette[0] + (0, 0, 0.2))])


@feature("Blending", "pipeline.py")
def blending(rng: Random) -> SceneCase:
    """Three discs over a bar: alpha blending, additive blending, and alpha from a texture."""
    palette = 0.05 + 0.8 * colours(rng) ** 2
    objects = [unlit(card((0, 0, -0.5), 4.4, 1.1), (0.45, 0.45, 0.45))]
    objects.append(
        unlit(disc((-1.2, 0.55, 0), 0.8), palette[0], alpha=near(rng, 0.3, 0.05), blend="alpha")
    )
    objects.append(unlit(disc((0, -0.65, 0), 0.8), palette[1], alpha=0.6, blend="additive"))
    glass = disc((1.2, 0.55, 0), 0.8).replace(uv=np.full((20, 2), 0.5))
    texel = image([[(255, 255, 255)]], 180)
    objects.append(textured(glass, texel, colour=palette[2], alpha=0.9, blend="alpha"))
    return SceneCase(scene_of(objects, srgb=True), ANY_GAMMA)


@feature("The order of blended objects", "render.py and pipeline.py", 1)
def sorting(rng: Random) -> Scene:
    """Three discs of glass, listed in no order and seen from -z, between two opaque bars. The
    nearest disc has two layers, of which the nearer comes first."""
    palette, objects = colours(rng), []
    centres = circle(0.65, 3, near(rng, 0.5, 0.3))
    for i, z in enumerate([0.0, -0.5, 0.5]):
        layers = [disc((0, 0, -0.05), 0.5), disc((0, 0, 0.05), 1.05)][z >= 0 :]
        objects.append(unlit(rl.merge(layers), palette[i], alpha=0.6, blend="alpha"))
        objects[-1].position = *centres[i], z
    objects.append(unlit(card((0, 0, 1.2), 4.8, 0.7), (0.9, 0.9, 0.9)))
    objects.append(unlit(card((0, 0, -1.2), 0.25, 3), (0.5, 0.5, 0.5)))
    return scene_of(objects, camera=orbiting(rng, np.pi, 0, 5))


@feature("Anti-aliasing", "render.py and post.py")
def antialiasing(rng: Random) -> SceneCase:
    """A wheel of thin triangles, with 3 × 3 samples in each pixel, averaged in linear light."""
    blade = polygon([(0.3, 0), (1.95, -0.28), (1.95, 0.28)])
    turns = near(rng, 0.2 + 2 * np.pi * np.arange(9) / 9, 0.05)
    wheel = rl.merge(placed(blade, rotation=rl.rotate("z", turn)) for turn in turns)
    item = unlit(wheel, 0.5 + 0.5 * colours(rng)[0])
    scene = scene_of([item], width=64, height=64, srgb=True, supersampling=3)
    return SceneCase(scene, SmoothEdges(levels=7, outliers=40))


@feature("Any model, textured and lit", "viewer.py")
def model(rng: Random) -> ModelCase:
    """An OBJ file with no scene: a beach ball with two materials, of which one has a texture."""
    return models.beach_ball(rng)
