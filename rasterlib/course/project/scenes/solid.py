"""The scenes of milestone 2."""

import numpy as np

import rasterlib as rl
from rasterlib.course.project.scene_files import Object, Scene, SceneCamera, SceneMaterial
from rasterlib.course.project.scenes import models
from rasterlib.course.project.scenes.feature import Features, ModelCase, Random, SceneCase
from rasterlib.course.project.scenes.parts import (
    at_pixels,
    ball,
    circle,
    colours,
    disc,
    lit,
    near,
    only,
    orbiting,
    placed,
    polygon,
    scene_of,
    sign,
    unlit,
)  # fmt: skip
from rasterlib.course.project.tolerances import ANY_SNAPPING, TIE_RULES, OneOf, Tolerance

feature = Features(2)

WHITE = 1, 1, 1


@feature("Filled triangles", "raster.py and pipeline.py", 3)
def coverage(rng: Random) -> SceneCase:
    """Flat shapes, some of them thin. Each pixel is compared: is its centre inside?"""
    left, top = rng.integers(6, 12, 2) + 0.25
    right, bottom = rng.integers(30, 38, 2) + 0.75
    shapes = [np.array([(left, top), (left, bottom), (right, bottom), (right, top)])]
    triangles = [
        [(66, 6), (46, 40), (90, 32)], [(8, 48), (16, 90), (50, 70)],
        [(30, 46), (88, 90), (90, 84)], [(56, 48), (89, 70), (88, 44)],
    ]  # fmt: skip
    shapes += list(near(rng, np.array(triangles), 2))
    meshes = [polygon(at_pixels(corners)) for corners in shapes]
    scene = scene_of([unlit(*pair) for pair in zip(meshes, colours(rng), strict=False)])
    return SceneCase(scene, Tolerance(radius=0, outliers=2, methods=ANY_SNAPPING))


@feature("The fill rule", "raster.py")
def fill_rule(rng: Random) -> SceneCase:
    """A quilt whose edges pass exactly through pixel centres. Each pixel needs one owner."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    groups: list[list[rl.Mesh]] = [[], [], [], []]
    for x, y in np.ndindex(3, 3):
        turn = rng.integers(2)
        corners = np.roll(square, -turn, axis=0) + np.array([x, y]) - 1.5 + 1 / 32
        for half, group in zip(([0, 1, 2], [2, 3, 0]), rng.permutation(2), strict=True):
            groups[2 * ((x + y) % 2) + group].append(polygon(corners[half]))
    objects = [unlit(rl.merge(g), colour) for g, colour in zip(groups, colours(rng), strict=False)]
    # Every number here is a multiple of a power of two, so floating-point arithmetic is exact.
    scene = scene_of(
        objects, width=64, height=64, camera=SceneCamera(eye=(0, 0, 4), view_height=4.0)
    )
    return SceneCase(scene, OneOf(radius=0, outliers=0, methods=TIE_RULES))


@feature("Back-face culling", "pipeline.py")
def culling(rng: Random) -> Scene:
    """Front faces on the left, and back faces on the right. The lower two are two-sided. The thin
    one at the far right is a front face, although its normal points away from the camera."""
    palette, objects = colours(rng), []
    for i, (x, y) in enumerate([(-1.3, 1), (0.1, 1), (-1.3, -1), (0.1, -1)]):
        corners = circle(0.68, 3, rng.random()) + np.array([x, y])
        mesh = polygon(corners[::-1] if x > 0 else corners)
        objects.append(Object(mesh, SceneMaterial(palette[i], two_sided=y < 0)))
    side = polygon([(1.4, -1.7, -3), (1.15, 0, 1.9), (1.4, 1.7, -3)])
    return scene_of([*objects, Object(side, SceneMaterial(palette[4]))])


@feature("Interpolated colours", "raster.py and shaders.py")
def interpolation(rng: Random) -> Scene:
    """Two triangles with a colour at each corner. The smaller one has a material colour too."""
    large = near(rng, np.array([(-1.9, -1.8), (1.9, -1.6), (-0.9, 1.9)]))
    small = near(rng, np.array([(1.9, -0.9), (1.8, 1.8), (-0.2, 1.8)]))
    meshes = [polygon(c, colour=0.1 + 0.85 * rng.permutation(np.eye(3))) for c in (large, small)]
    return scene_of([unlit(meshes[0]), unlit(meshes[1], rng.permutation([1.0, 0.75, 0.5]))])


@feature("Perspective-correct interpolation", "raster.py")
def perspective(rng: Random) -> Scene:
    """A long road that changes colour. Its middle is much nearer to its far end in the picture."""
    corners = near(
        rng, np.array([(-0.7, -0.7, 3), (0.7, -0.7, 3), (1.2, 4, -8), (-1.2, 4, -8)]), 0.05
    )
    start, end = 0.1 + 0.85 * rng.permutation([(1, 0.6, 0), (0, 0.4, 1)])
    return scene_of([unlit(polygon(corners, colour=[start, start, end, end]))])


@feature("The z-buffer", "pipeline.py and raster.py", 3)
def depth(rng: Random) -> Scene:
    """Three triangles that pass through each other."""
    blade = np.array([(-0.2, -0.75, 2.4), (1.9, 2.8, -4), (-1.9, 2.8, -4)])
    turns = near(rng, 2 * np.pi * np.arange(3) / 3, 0.15)
    meshes = [placed(polygon(near(rng, blade, 0.05)), rotation=rl.rotate("z", a)) for a in turns]
    meshes[1] = disc((0, 0, near(rng, 0.0)), 1.5, 3)
    return scene_of([unlit(*pair) for pair in zip(meshes, colours(rng), strict=False)])


@feature("A mesh that hides parts of itself", "pipeline.py", 1)
def draw_order(rng: Random) -> Scene:
    """One mesh of six discs. The smaller ones are nearer, and the file lists them in no order."""
    palette, discs = colours(rng), []
    for i in [3, 0, 5, 1, 4, 2]:
        mesh = disc(near(rng, (0, 0, 0.2 * i), 0.05), 1.9 - 0.31 * i, 8)
        discs.append(mesh.replace(colour=np.tile(palette[i], (8, 1))))
    return scene_of([unlit(rl.merge(discs))])


@feature("Clipping at the near plane", "clipping.py", 3)
def clipping(rng: Random) -> Scene:
    """Two triangles that reach behind the camera: the upper with one corner, the lower with two.
    The disc needs no clipping."""
    upper = np.array([(-2.2, 0.4, -3), (2.2, 0.4, -3), (0, 0.75, 7)])
    lower = np.array([(0, 0, -6), (-0.75, -0.8, 6), (0.75, -0.8, 6)])
    meshes = [polygon(near(rng, c, 0.04), colour=colours(rng)[:3]) for c in (upper, lower)]
    whole = unlit(disc((1.5, -0.4, 0), 0.3), colours(rng)[0])
    return scene_of([*map(unlit, meshes), whole], camera=SceneCamera(near=near(rng, 2.1)))


@feature("Triangles that leave the picture", "clipping.py and raster.py")
def offscreen(rng: Random) -> Scene:
    """A triangle with all its corners outside the picture, and one across each border."""
    meshes = [polygon(circle(3.3, 3, near(rng, 0.5)))]
    for turn in near(rng, np.arange(4) * np.pi / 2):
        spike = polygon([(0.7, 0, 0.5), (2.8, -0.8, 0.5), (2.8, 0.8, 0.5)])
        meshes.append(placed(spike, rotation=rl.rotate("z", turn)))
    meshes.append(disc((-5, 4, 0), 1, 3))  # wholly outside
    return scene_of([unlit(*pair) for pair in zip(meshes, colours(rng), strict=True)])


@feature("Normals as colours", "shaders.py")
def normals(rng: Random) -> Scene:
    """A ball with few faces and smooth normals, seen from one side. Normals are in world space."""
    view = orbiting(rng, near(rng, 0.8, 0.4) * sign(rng), near(rng, 0.4, 0.2), 5, view_height=4.1)
    return scene_of([lit(ball((0, 0, 0), 1.8, 6), WHITE, "normals")], camera=view)


@feature("The normal matrix", "transforms.py and shaders.py", 1)
def normal_matrix(rng: Random) -> Scene:
    """A ball that its model matrix flattens, rotates and moves, coloured by its normals."""
    item = lit(ball((0, 0, 0), 1), WHITE, "normals")
    item.scale, item.position = near(rng, (2.0, 0.9, 0.7)), near(rng, (0.2, 0.1, -0.5))
    item.axis, item.angle = near(rng, (0.3, 0.3, 1)), sign(rng) * near(rng, 0.8)
    return scene_of([item])


@feature("Faces that have no normals", "mesh.py and shaders.py", 1)
def face_normals(rng: Random) -> Scene:
    """Two pyramids with no `vn` lines, coloured by their normals. We see the lower from inside."""
    objects = []
    for centre, inside in [((-0.8, 0.8, 0), False), ((0.8, -0.8, 0), True)]:
        points = np.vstack([(0, 0, 0.8), np.pad(circle(1.1, 5, rng.random()), ((0, 0), (0, 1)))])
        pyramid = rl.Mesh([(0, 1 + i, 1 + (i + 1) % 5) for i in range(5)], position=points)
        turn = rl.rotate("y", np.pi * inside) @ rl.rotate("x", 0.2)
        material = SceneMaterial(shading="normals", two_sided=inside)
        objects.append(Object(only(placed(pyramid, centre, turn)), material))
    return scene_of(objects)


@feature("Any model, filled", "viewer.py", 1)
def model(rng: Random) -> ModelCase:
    """An OBJ file with no scene: a ball with vertex colours, in a narrow picture."""
    return models.coloured_ball(rng)
