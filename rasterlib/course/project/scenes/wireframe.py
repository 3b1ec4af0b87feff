"""The scenes of milestone 1."""

from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.course.project.scene_files import Object, Scene, SceneCamera, SceneMaterial, numerals
from rasterlib.course.project.scenes import models
from rasterlib.course.project.scenes.feature import Features, ModelCase, Random, SceneCase
from rasterlib.course.project.scenes.parts import (
    SIZE,
    at_pixels,
    box,
    circle,
    colours,
    near,
    only,
    orbiting,
    placed,
    polygon,
    scene_of,
    sign,
    three_quarter,
)  # fmt: skip
from rasterlib.course.project.tolerances import Tolerance

feature = Features(1)


def wires(rng: Random, meshes: list[rl.Mesh], **settings: Any) -> Scene:
    palette = colours(rng)
    objects = [Object(only(mesh), SceneMaterial(palette[i % 6])) for i, mesh in enumerate(meshes)]
    return scene_of(objects, wireframe=True, **settings)


def flat_wires(rng: Random, meshes: list[rl.Mesh]) -> Scene:
    """A scene whose view and projection matrices leave x and y as they are."""
    return wires(
        rng, meshes, camera=SceneCamera((0, 0, 0), (0, 0, -1), near=-1, far=1, view_height=2)
    )


def boat(rng: Random) -> list[rl.Mesh]:
    """A flat sailing boat, which looks different in every mirror."""
    hull = [(-1.1, -1.6), (1.0, -1.6), (1.7, -0.9), (-1.6, -0.9)]
    sails = [(-0.3, -0.7), (1.5, -0.7), (-0.3, 1.7)], [(-1.3, -0.7), (-0.5, -0.7), (-0.5, 0.7)]
    return [polygon(near(rng, np.array(corners) / 2.1, 0.04)) for corners in (hull, *sails)]


def moved(scene: Scene, **placement: Any) -> Scene:
    scene.objects = [Object(item.mesh, item.material, **placement) for item in scene.objects]
    return scene


def four_polygons(rng: Random, sides: list[int]) -> list[Any]:
    centres = (-0.48, 0.48), (0.48, 0.48), (-0.48, -0.48), (0.48, -0.48)
    shapes = [circle(0.43, n, rng.random()) + at for n, at in zip(sides, centres, strict=True)]
    return [np.pad(corners, ((0, 0), (0, 1))) for corners in shapes]


@feature("The background", "render.py and pipeline.py", 1)
def background(rng: Random) -> SceneCase:
    """A picture with no objects: only a size and a colour."""
    scene = wires(rng, [], width=int(rng.integers(100, 130)), background=colours(rng)[0])
    return SceneCase(scene, Tolerance(levels=1, outliers=0))


@feature("A first wireframe", "render.py, lines.py and transforms.py")
def viewport(rng: Random) -> Scene:
    """A flat boat in three colours. The camera's matrices leave x and y as they are."""
    return flat_wires(rng, boat(rng))


@feature("Lines in every direction", "lines.py", 3)
def lines(rng: Random) -> SceneCase:
    """Thin triangles that point in all directions. Each pixel of each line is compared."""
    triangles = [np.array([(3, 3), (3, 16), (16, 3)])]  # vertical, horizontal and diagonal
    while len(triangles) <= 8:
        angles = near(rng, (len(triangles) + np.array([0.5, 0.2, 0.8])) * np.pi / 4, 0.08)
        radii = near(rng, np.array([[10], [40], [40]]), 3)
        corners = np.rint(SIZE / 2 + radii * np.column_stack([np.cos(angles), np.sin(angles)]))
        steps = np.abs(corners - np.roll(corners, 1, axis=0)).max(axis=1)
        if (steps % 2).all():  # then no line passes exactly between two pixels
            triangles.append(corners)
    meshes = [polygon((2 * (corners + 0.505) / SIZE - 1) * (1, -1)) for corners in triangles]
    return SceneCase(flat_wires(rng, meshes), Tolerance(radius=0, outliers=0))


@feature("OBJ files: polygons, and corners with slashes", "mesh.py")
def obj_faces(rng: Random) -> SceneCase:
    """Faces of 3 to 6 corners, written as v, v/vt, v//vn and v/vt/vn."""
    shapes = four_polygons(rng, [6, 5, 4, 3])
    lines = [f"v {numerals(point)}" for point in np.vstack(shapes)]
    lines += ["vt 0.5 0.25", "vt 0.75 1", "vn 0 0 1"]
    first = 1
    for corners, form in zip(shapes, ["{}", "{}/2", "{}//1", "{}/2/1"], strict=True):
        lines.append("f " + " ".join(form.format(first + i) for i in range(len(corners))))
        first += len(corners)
    scene = flat_wires(rng, [rl.merge(map(polygon, shapes))])
    return SceneCase(scene, own_files={"mesh1.obj": "\n".join([*lines, ""]).encode()})


@feature("OBJ files: negative indices, comments and other lines", "mesh.py")
def obj_syntax(rng: Random) -> SceneCase:
    """Four triangles with negative indices, in a file with comments, tabs and empty lines."""
    shapes = four_polygons(rng, [3, 3, 3, 3])
    lines = ["# Four triangles", "o triangles", "s off"]
    for number, (a, b, c) in enumerate(shapes, 1):
        lines += ["", f"g part{number}", f"v  {numerals(a)} 1.0 1.0 1.0", "#v 0 0 0"]
        lines += [f"v\t{numerals(b)}  # a comment", f"  v {c[0]:e} {c[1]:e} 0 ", "f -3 -2 -1 # too"]
    scene = flat_wires(rng, [rl.merge(map(polygon, shapes))])
    return SceneCase(scene, own_files={"mesh1.obj": "\r\n".join(lines).encode()})


@feature("Rotation about any axis", "transforms.py")
def rotation(rng: Random) -> Scene:
    """The boat, rotated about a slanted axis whose length is not 1."""
    return moved(flat_wires(rng, boat(rng)), axis=near(rng, (0.7, 0.6, 1.3)), angle=near(rng, 0.8))


@feature("The model matrix", "transforms.py")
def model_matrix(rng: Random) -> Scene:
    """The boat, scaled, then rotated about z, and then moved."""
    scale, position = near(rng, (0.75, 0.45, 1), 0.04), near(rng, (0.25, 0.33, 0), 0.05)
    angle = sign(rng) * near(rng, 0.6)
    return moved(
        flat_wires(rng, boat(rng)), scale=scale, axis=(0, 0, 1), angle=angle, position=position
    )


@feature("An orthographic camera", "transforms.py")
def orthographic(rng: Random) -> Scene:
    """Two equal boxes at two distances, which need to look the same size."""
    cube = placed(rl.shapes.cube(2.2), rotation=three_quarter(rng))
    boxes = [placed(cube, near(rng, centre)) for centre in [(-2, -0.5, 1), (2, 0.6, -9)]]
    return wires(rng, boxes, width=132, camera=SceneCamera(view_height=near(rng, 6.0, 0.3)))


@feature("The view matrix", "transforms.py")
def camera(rng: Random) -> Scene:
    """A house, seen from above and from one side, by an orthographic camera that leans."""
    target = near(rng, (2.0, 1.0, -1.0), 0.4)
    eaves = np.array([(-1.2, 0.4, 1.2), (1.2, 0.4, 1.2), (1.2, 0.4, -1.2), (-1.2, 0.4, -1.2)])
    roof = polygon([(0, 1.5, 0), *eaves, eaves[0]])
    house = [box((0, -0.5, 0), (2, 1.5, 2)), roof]
    up = 0.4 * sign(rng), 1.5, 0
    view = orbiting(rng, 0.5 * sign(rng), 0.35, 2.7, target=target, up=up, view_height=4.6)
    return wires(rng, [placed(mesh, target) for mesh in house], camera=view)


@feature("Perspective", "transforms.py")
def perspective(rng: Random) -> Scene:
    """Three equal boxes at three distances, seen with a wide field of view."""
    centres = [(-1.1, -0.9, 1.4), (1.6, -0.6, -0.6), (0.0, 2.6, -3.5)]
    boxes = [box(near(rng, centre), 1.5) for centre in centres]
    return wires(rng, boxes, camera=SceneCamera(fov_y=near(rng, 1.25)))


@feature("A picture that is not square", "transforms.py and render.py")
def aspect(rng: Random) -> Scene:
    """Three regular hexagons in a wide picture."""
    shapes = [polygon(circle(1.1, 6, rng.random()) + near(rng, (x, x / 4))) for x in (-2.3, 0, 2.3)]
    return wires(rng, shapes, width=int(rng.integers(140, 156)), height=80)


@feature("Edges that leave the picture", "lines.py", 1)
def offscreen(rng: Random) -> Scene:
    """A star that crosses all four borders, and a triangle with one corner behind the camera. Two
    more triangles lie half a pixel outside the left and top borders, and are not seen."""
    points = circle(3.3, 6, near(rng, 0.2))
    behind = near(rng, np.array([(-0.9, -0.5, 0), (0.9, -0.3, 0), (0.2, -0.6, 7)]))
    left = np.array([(-0.5, 6), (-0.5, 90), (-20, 48)])
    shapes = points[0::2], points[1::2], behind, at_pixels(left), at_pixels(left[:, ::-1])
    return wires(rng, [polygon(corners) for corners in shapes])


@feature("Any model, framed", "viewer.py")
def model(rng: Random) -> ModelCase:
    """An OBJ file with no scene: a column of beads, of any size and far from the origin."""
    return models.beads(rng)
