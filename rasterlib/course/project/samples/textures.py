"""The sample textures, as the bytes of PNG files."""

import numpy as np
from PIL import ImageColor

from rasterlib.arrays import Array
from rasterlib.course import scenes
from rasterlib.course.project.scene_files import png_bytes

COTTAGE = (
    "......yy",
    "...r..yy",
    "..rrr...",
    ".rrrrr..",
    ".wwwww..",
    ".wbwdw..",
    ".wwwdw..",
    "g" * 8,
)
COTTAGE_COLOURS = {
    ".": "#7cc4f0", "y": "#ffd83d", "r": "#d5452b", "w": "#fbf1dc", "b": "#1c5fa8", "d": "#6b4226",
    "g": "#3f9c4a",
}  # fmt: skip
SKY_SIDES = {  # the direction to the centre of each image, and the direction that is up in it
    "right": ((1, 0, 0), (0, 1, 0)), "left": ((-1, 0, 0), (0, 1, 0)),
    "top": ((0, 1, 0), (0, 0, 1)), "bottom": ((0, -1, 0), (0, 0, -1)),
    "back": ((0, 0, 1), (0, 1, 0)), "front": ((0, 0, -1), (0, 1, 0)),
}  # fmt: skip


def texture_files() -> dict[str, bytes]:
    brick_colours, brick_normals = bricks()
    images = {
        "bricks": brick_colours,
        "bricks_normal": brick_normals,
        "cottage": np.array([[colour(COTTAGE_COLOURS[key]) for key in row] for row in COTTAGE]),
        "lattice": lattice(),
        "porcelain": scenes.porcelain(256),
        "tiles": scenes.checker(4, 128, "#e9e2d2", "#39566e"),
    }
    images |= {f"sky_{name}": sky(*view) for name, view in SKY_SIDES.items()}
    return {
        f"textures/{name}.png": png_bytes(np.rint(image).astype(np.uint8))
        for name, image in images.items()
    }


def colour(code: str) -> Array:
    return np.array(ImageColor.getrgb(code), float)


def mix(a: Array, b: Array, share: Array) -> Array:
    return a + np.clip(share, 0, 1)[..., None] * (b - a)


def texel_centres(size: int) -> tuple[Array, Array]:
    """The u and the v of each texel of a square image. Row 0 is at the top, where v is 1."""
    rows, columns = (np.indices((size, size)) + 0.5) / size
    return columns, 1 - rows


def bricks(size: int = 256) -> tuple[Array, Array]:
    """A brick wall, and its normal map, whose green points up the image."""
    u, v = texel_centres(size)
    row, up = np.divmod(8 * v, 1)
    column, across = np.divmod(4 * u + row / 2, 1)
    to_joint = np.minimum(2 * np.minimum(across, 1 - across), np.minimum(up, 1 - up))
    height = np.sin(np.clip((to_joint - 0.04) / 0.16, 0, 1) * np.pi / 2)
    tint = (np.sin(12.9 * (column % 4) + 78.2 * row) * 437.5) % 1
    clay = mix(colour("#a8492f"), colour("#d08a58"), tint)
    down, right = np.gradient(3 * height)
    normal = np.dstack([-right, down, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    return mix(colour("#a39a8c"), clay, 4 * height), 127.5 * (normal + 1)


def lattice(size: int = 128) -> Array:
    """Crossed wooden strips in a frame. The alpha is 0 between them."""
    u, v = texel_centres(size)
    strips = np.minimum(np.abs(4 * (u + v) % 1 - 0.5), np.abs(4 * (u - v) % 1 - 0.5)) < 0.14
    frame = np.maximum(np.abs(u - 0.5), np.abs(v - 0.5)) > 0.45
    wood = mix(colour("#d9a760"), colour("#8a5a2e"), 1.0 * frame)
    return np.dstack([wood, 255 * (strips | frame)])


def sky(ahead: tuple[int, ...], up: tuple[int, ...], size: int = 256) -> Array:
    """One side of a skybox: an evening sky with clouds, above three ranges of hills."""
    u, v = texel_centres(size)
    direction = ahead + np.dstack([2 * u - 1, 2 * v - 1]) @ [np.cross(ahead, up), up]
    x, y, z = np.moveaxis(direction / np.linalg.norm(direction, axis=2, keepdims=True), 2, 0)
    image = mix(colour("#ffb46b"), colour("#b8688f"), y / 0.2)
    image = mix(image, colour("#27306b"), (y - 0.12) / 0.42)
    east, south = x / (np.abs(y) + 0.12), z / (np.abs(y) + 0.12)
    waves = np.sin(2.3 * south + np.sin(1.1 * east)) + 0.6 * np.sin(1.7 * east + 5.1 * south)
    image = mix(image, colour("#f7a98c"), 0.7 * (waves - 0.6) * np.clip(8 * y - 0.6, 0, 1))
    bearing = np.arctan2(x, -z)
    for k, code in enumerate(["#8d6494", "#5a4778", "#2e2a50"]):
        ridge = sum(np.sin(n * bearing + n * n * (k + 1)) / n for n in (3, 5, 8, 13, 23))
        image = mix(image, colour(code), (0.06 - 0.05 * k + 0.07 * ridge - y) * size / 2)
    return image
