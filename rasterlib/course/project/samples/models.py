"""The sample models, as the text of OBJ files."""

from math import pi

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import scenes

BOAT = """\
# A flat sailing boat that faces +z. Its x and y are between -1 and 1.

# The hull: one face with four corners
v -0.85 -0.42 0
v -0.6 -0.78 0
v 0.52 -0.78 0
v 0.88 -0.42 0
f 1 2 3 4

# The large sail: three triangles
v -0.7 -0.33 0
v 0.08 -0.33 0
v 0.08 0.68 0
v -0.27 0.43 0
v -0.55 0.08 0
f 5 6 9
f 6 8 9
f 6 7 8

# The small sail. A negative index counts back from this line.
v 0.16 -0.33 0
v 0.78 -0.33 0
v 0.16 0.56 0
f -3 -2 -1

# The flag
v 0.08 0.72 0
v 0.08 0.92 0
v -0.26 0.82 0
f -3 -2 -1
"""
TEAPOT_MATERIAL = "newmtl porcelain\nKd 1 1 1\nmap_Kd ../textures/porcelain.png\n"


def model_files() -> dict[str, str]:
    shapes = rl.shapes
    meshes = {
        "avenue": avenue(),
        "colour_wheel": colour_wheel(),
        "cube": shapes.cube(),
        "floor": shapes.plane(),
        "house": house(),
        "island": island(),
        "knot": shapes.knot(0.26, 96, 10),
        "lighthouse": lighthouse(),
        "sea": sea(),
        "sphere": shapes.sphere(1, 24, 12),
        "square": shapes.quad(),
        "tiled_floor": repeated(shapes.plane(), 16),
        "tiled_square": repeated(shapes.quad(), 3),
        "tree": tree(),
    }
    files = {f"models/{name}.obj": obj_text(mesh) for name, mesh in meshes.items()}
    return files | {
        "models/boat.obj": BOAT,
        "models/teapot.obj": obj_text(scenes.teapot(8), "mtllib teapot.mtl", "usemtl porcelain"),
        "models/teapot.mtl": TEAPOT_MATERIAL,
    }


def obj_text(mesh: rl.Mesh, *heading: str) -> str:
    """A mesh with `colour` is written with that alone; any other, with `uv` and `normal`."""

    def rows(keyword: str, values: Array) -> list[str]:
        rounded = (np.round(values.astype(float), 4) + 0.0).tolist()
        return [" ".join([keyword, *(f"{value:g}" for value in row)]) for row in rounded]

    if hasattr(mesh, "colour"):
        vertices, corner = rows("v", np.hstack([mesh.position, mesh.colour])), "{0}"
    else:
        vertices = rows("v", mesh.position) + rows("vt", mesh.uv) + rows("vn", mesh.normal)
        corner = "{0}/{0}/{0}"
    faces = ["f " + " ".join(map(corner.format, face)) for face in (mesh.faces + 1).tolist()]
    return "\n".join([*heading, *vertices, *faces, ""])


def repeated(mesh: rl.Mesh, times: int) -> rl.Mesh:
    """The mesh, with this many copies of the texture each way. One copy is at the centre."""
    return mesh.replace(uv=mesh.uv * times - times // 2)


def shown(colour: str) -> Array:
    """A web colour for milestones 1 and 2, whose pictures are not encoded as sRGB."""
    return np.array(ImageColor.getrgb(colour)) / 255


def coloured(mesh: rl.Mesh, colour: str) -> rl.Mesh:
    colours = np.tile(shown(colour), (mesh.vertex_count, 1))
    return rl.Mesh(mesh.faces, position=mesh.position, colour=colours)


def baked(mesh: rl.Mesh) -> rl.Mesh:
    """The mesh with sunlight in its vertex colours, so that it looks solid with no lighting."""
    flat = mesh.faceted()
    light = 0.74 + 0.3 * flat.normal @ np.array([[-0.45], [0.7], [0.55]])
    return flat.replace(colour=np.minimum(flat.colour * light, 1))


def house() -> rl.Mesh:
    mesh = scenes.house()
    return baked(mesh.replace(colour=rl.linear_to_srgb(mesh.colour)))


def band(lower: ArrayLike, upper: ArrayLike, colour: str, sides: int) -> rl.Mesh:
    """The surface between two rings around the y axis. Each ring is (radius, y)."""
    a, b = np.array(lower), np.array(upper)
    return coloured(
        rl.shapes.lathe(lambda v: tuple((a + v[:, None] * (b - a)).T), sides, 1), colour
    )


def tree() -> rl.Mesh:
    parts = [
        band((0.09, -0.2), (0.07, 0.3), "#7a5236", 5),
        band((0.46, 0.3), (0, 1.05), "#1f7a4d", 6),
        band((0.34, 0.75), (0, 1.45), "#2f9a5c", 6),
    ]
    return baked(rl.merge(parts))


def avenue() -> rl.Mesh:
    """Two rows of equal trees along -z, on a floor that also reaches behind z = 5."""
    floor = rl.shapes.plane(24, 12).transformed(rl.translate((0, 0, -2)) @ rl.scale((0.7, 1, 1)))
    one = tree().transformed(rl.scale(1.5))
    trees = [one.transformed(rl.translate((x, 0, z))) for x in (-1.9, 1.9) for z in (0, -4, -12)]
    parts = [floor, *trees]
    return rl.merge(coloured(part, "white") for part in parts)


def lighthouse() -> rl.Mesh:
    white, red = "#fdf8ec", "#e0452f"
    rings = [
        (0.46, -0.3), (0.41, 0.5), (0.37, 1.0), (0.33, 1.5), (0.29, 2.0), (0.44, 2.12),
        (0.22, 2.14), (0.22, 2.5), (0.36, 2.5), (0, 2.9),
    ]  # fmt: skip
    colours = white, red, white, red, "#3a4452", "#3a4452", "#ffe27a", "#3a4452", red
    bands = zip(rings[:-1], rings[1:], colours, strict=True)
    return baked(rl.merge(band(lower, upper, colour, 8) for lower, upper, colour in bands))


def island() -> rl.Mesh:
    """Sand, then rock, and a flat top of grass at y = 0.6. It is about 9 units across."""
    sides = 16
    radii, heights = (4.7, 3.9, 3.6, 3.2, 0), (-0.1, 0.14, 0.5, 0.6, 0.6)
    colours = "#f3dca2", "#a3968a", "#69ad4c", "#7cc257"
    rings = list(zip(radii, heights, strict=True))
    bands = zip(rings[:-1], rings[1:], colours, strict=True)
    mesh = rl.merge(band(lower, upper, colour, sides) for lower, upper, colour in bands)
    x, y, z = mesh.position.T
    angle = np.arctan2(z, x)
    stretch = 1 + 0.08 * np.sin(3 * angle) + 0.05 * np.cos(5 * angle + 4 * y)
    return baked(mesh.replace(position=np.column_stack([x * stretch, y, 0.8 * z * stretch])))


def colour_wheel() -> rl.Mesh:
    """Six triangles around a white centre, facing +z."""
    angles = np.arange(6) * pi / 3
    rim = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(6)])
    colours = [(1, 1, 1), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1)]
    faces = [(0, 1 + i, 1 + (i + 1) % 6) for i in range(6)]
    return rl.Mesh(faces, position=np.vstack([(0, 0, 0), rim]), colour=np.array(colours, float))


def sea() -> rl.Mesh:
    """Two triangles on y = 0, dark blue at +z and light blue at -z."""
    floor = rl.shapes.plane()
    far = floor.position[:, 2:] < 0
    colour = np.where(far, shown("#8fd0e8"), shown("#0b5f96"))
    return rl.Mesh(floor.faces, position=floor.position, colour=colour)
