"""A scene for a model that has no scene file: `python -m myrenderer MODEL.obj` draws this."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np

from .mesh import Mesh, read_obj, statements
from .scene import Array, Camera, Light, Material, Object, Scene, load_image
from .transforms import bounding_sphere, normalize


def scene_for_model(path: Path, width: int, height: int) -> Scene:
    """Milestone 1. A scene that shows the whole of an OBJ file, of any size and at any position.

    The model is near the middle, and spans a quarter of the picture or more. The camera has y up,
    and is no more than 45° above or below it. You choose the rest, with a background of one
    colour. From milestone 3, the model is lit by lights that you choose, the picture is sRGB, and
    each face has its material from the model's MTL file.
    """
    mesh = read_obj(path)
    camera = frame(mesh.position, width / height)
    scene = Scene(width, height, np.array([0.02, 0.03, 0.05]), camera, [Object(mesh)])
    scene.objects = _parts(mesh, path)  # milestone 3
    _add_lighting(scene)  # milestone 3
    return scene


def frame(points: Array, aspect: float) -> Camera:
    """Milestone 1. A camera that sees all of these (n, 3) points, and is not much further away."""
    centre, radius = bounding_sphere(points)
    fov_y = 0.6
    fov_x = 2 * np.arctan(aspect * np.tan(fov_y / 2))
    distance = 1.02 * radius / np.sin(min(fov_x, fov_y) / 2)
    eye = centre + distance * normalize(np.array([1.0, 0.6, 1.4]))
    return Camera(eye, centre, near=distance - 2 * radius, far=distance + 2 * radius, fov_y=fov_y)


def read_mtl(path: Path) -> dict[str, Material]:
    """Milestone 3. The materials of an MTL file, by name. An OBJ file names it after `mtllib`.

    `newmtl` starts a material. `Kd` is its linear colour, and `map_Kd` names its texture file.
    A file's name is relative to the file that names it.
    """
    materials: dict[str, Material] = {}
    material = _plain()
    for keyword, words in statements(path):
        if keyword == "newmtl":
            material = materials[" ".join(words)] = _plain()
        elif keyword == "Kd" and material.texture is None:
            material.colour = np.resize(np.array(words, float), 3)
        elif keyword == "map_Kd" and (file := _find(path.parent, words)):
            material.texture, material.colour = load_image(file), np.ones(3)
    return materials


def _plain() -> Material:
    return Material(np.full(3, 0.7), "phong", two_sided=True, specular=0.2, alpha_cutoff=0.5)


def _find(folder: Path, words: list[str]) -> Path | None:
    """The file that these words name. If it is missing, say so and go on without it."""
    path = folder / " ".join(words).replace("\\", "/")
    if path.is_file():
        return path
    warnings.warn(f"there is no file {path}, so the model is drawn without it", stacklevel=2)
    return None


def _parts(mesh: Mesh, path: Path) -> list[Object]:
    """One object for each material that the mesh uses."""
    materials: dict[str, Material] = {}
    for keyword, words in statements(path):
        if keyword == "mtllib" and (file := _find(path.parent, words)):
            materials |= read_mtl(file)
    names = np.array(mesh.materials)
    return [
        Object(replace(mesh, faces=mesh.faces[names == name]), materials.get(name, _plain()))
        for name in dict.fromkeys(mesh.materials)
    ]


def _add_lighting(scene: Scene) -> None:
    """A warm key light from above, a cool fill light from the side, and smooth edges."""
    key = Light(np.array([0.9, 0.85, 0.75]), to_light=np.array([-0.1, 1.0, 0.65]))
    fill = Light(np.array([0.2, 0.25, 0.35]), to_light=np.array([1.0, 0.1, -0.2]))
    scene.lights, scene.ambient = [key, fill], np.full(3, 0.1)
    scene.srgb, scene.supersampling = True, 2
