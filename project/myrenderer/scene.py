"""What a scene file holds. This file is given: you do not need to change it.

A scene file is JSON. Its keys are the fields below, and a key that is left out gets its default.
File names are relative to the scene file. Colours are linear (red, green, blue), where 1 is white.
Angles are in radians. M1 to M4 say which milestone first uses a field; until then, ignore it.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL import Image

from .mesh import Mesh, read_obj

Array = np.ndarray
Shading = Literal["unlit", "normals", "gouraud", "phong", "toon"]


def vector(*default: float) -> Any:
    return field(default_factory=lambda: np.array(default, float))


@dataclass
class Camera:  # M1
    eye: Array = vector(0, 0, 5)
    target: Array = vector(0, 0, 0)
    up: Array = vector(0, 1, 0)
    near: float = 0.1
    far: float = 100.0
    fov_y: float = 0.8  # the vertical field of view, from the bottom edge to the top edge
    view_height: float | None = None  # if set, the camera is orthographic and sees this height


@dataclass
class Material:
    colour: Array = vector(1, 1, 1)  # M1
    shading: Shading = "unlit"  # M2: unlit, normals. M3: the others. See shaders.py
    two_sided: bool = False  # M2: do not cull back faces
    texture: Array | None = None  # M3: an sRGB image, as (height, width, 4) uint8
    filter: Literal["nearest", "bilinear", "trilinear"] = "trilinear"  # M3
    wrap: Literal["repeat", "clamp"] = "repeat"  # M3
    specular: float = 0.0  # M3: the strength of the highlight
    shininess: float = 32.0  # M3: the exponent of the highlight
    alpha: float = 1.0  # M3: multiplies the texture's alpha
    alpha_cutoff: float = 0.0  # M3: the alpha test discards fragments whose alpha is below this
    blend: Literal["alpha", "additive"] | None = None  # M3
    normal_map: Array | None = None  # M4: an image like `texture`, but linear, in tangent space
    casts_shadow: bool = True  # M4: has no effect on a blended object, which never casts one
    reflectivity: float = 0.0  # M4: above 0, the object is the scene's one flat mirror


@dataclass
class Object:  # M1: the mesh is scaled, then rotated about the axis, then moved to the position
    mesh: Mesh
    material: Material = field(default_factory=Material)
    scale: Array = vector(1, 1, 1)  # three positive factors
    axis: Array = vector(0, 1, 0)  # of any length
    angle: float = 0.0  # counter-clockwise, when the axis points at you
    position: Array = vector(0, 0, 0)


@dataclass
class Light:  # M3
    colour: Array = vector(1, 1, 1)
    to_light: Array = vector(0, 1, 0)  # the direction towards a directional light; of any length
    position: Array | None = None  # if set, it is a point light, and gives colour / distance²
    shadow_map: int = 0  # M4: the width of a directional light's shadow map; 0 for no shadows


@dataclass
class Scene:
    width: int = 512  # M1
    height: int = 512  # M1
    background: Array = vector(0, 0, 0)  # M1
    camera: Camera = field(default_factory=Camera)  # M1
    objects: list[Object] = field(default_factory=list)  # M1
    wireframe: bool = False  # M1: draw only the edges. M2: if false, draw filled triangles
    srgb: bool = False  # M3: encode the finished picture as sRGB
    lights: list[Light] = field(default_factory=list)  # M3
    ambient: Array = vector(0, 0, 0)  # M3
    supersampling: int = 1  # M3: each pixel is the mean of this × this samples
    skybox: list[Array] = field(default_factory=list)  # M4: none, or six square sRGB images
    bloom: float = 0.0  # M4: the strength of the glow; 0 for none
    bloom_threshold: float = 1.0  # M4
    bloom_sigma: float = 4.0  # M4: in pixels of the finished picture
    tone_mapping: Literal["reinhard", "filmic"] | None = None  # M4


def load_image(path: Path) -> Array:
    """An image file as (height, width, 4) uint8: red, green, blue and alpha, top row first."""
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def load_scene(path: Path) -> Scene:
    """Read a scene file, with the meshes and images that it names."""

    def convert(key: str, value: Any) -> Any:
        match key, value:
            case "camera", dict():
                return build(Camera, value)
            case "material", dict():
                return build(Material, value)
            case "objects" | "lights", list():
                return [build(Object if key == "objects" else Light, item) for item in value]
            case "mesh", str():
                return read_obj(path.parent / value)
            case "texture" | "normal_map", str():
                return load_image(path.parent / value)
            case "skybox", list():
                return [load_image(path.parent / name) for name in value]
        return np.array(value, float) if isinstance(value, list) else value

    def build(kind: type, values: dict[str, Any]) -> Any:
        return kind(**{key: convert(key, value) for key, value in values.items()})

    scene = build(Scene, json.loads(path.read_bytes()))
    if sum(item.material.reflectivity > 0 for item in scene.objects) > 1:
        raise ValueError(f"{path} has several objects with a reflectivity; only one may have it")
    return scene
