"""The showcase's textures, from formulas and noise."""

from functools import cache
from math import pi
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.effects.sky.clouds import noise
from rasterlib.effects.sky.skybox import ramp

SIZE = 128
V, U = (np.indices((SIZE, SIZE)) + 0.5) / SIZE


class SurfaceMaps(NamedTuple):
    """A grey that multiplies a surface's own colour, its normal map, and how much it glints."""

    shade: rl.Texture
    normals: rl.Texture
    gloss: float


def carved(height: Array, depth: float, darkest: float, gloss: float) -> SurfaceMaps:
    """The material with this height map, darker in its hollows."""
    height = (height - height.min()) / np.ptp(height)
    normals = effects.normal_map(rl.Texture(height), depth)
    return SurfaceMaps(rl.Texture(darkest + (1 - darkest) * height), normals, gloss)


@cache
def materials() -> dict[str, SurfaceMaps]:
    """Roof tiles, stone blocks, rock and lacquered wood."""
    grain = noise(SIZE, 1, 4, 1.5)
    tiles = np.abs(np.sin(4 * pi * U)) + 0.12 * (3 * V % 1) + 0.05 * grain
    along, up = (2 * U + np.floor(4 * V) / 2) % 1, 4 * V % 1
    joints = np.minimum(2 * np.minimum(along, 1 - along), np.minimum(up, 1 - up))
    return {
        "tiles": carved(tiles, 0.06, 0.25, 0.2),
        "stone": carved(ramp(joints, 0, 0.16) + 0.12 * grain, 0.035, 0.25, 0.1),
        "rock": carved(0.2 * grain - np.abs(noise(SIZE, 2, 3, 2.1)), 0.16, 0.3, 0.08),
        "wood": carved(grain, 0.004, 0.75, 0.07),
    }


@cache
def lattice() -> rl.Texture:
    """A paper screen in a wooden frame, brightest in the middle."""
    bars = np.minimum(np.abs((4 * U + 0.5) % 1 - 0.5) / 4, np.abs((5 * V + 0.5) % 1 - 0.5) / 5)
    lamp = 0.25 + 0.75 * np.exp(-5 * (U - 0.5) ** 2 - 5 * (V - 0.62) ** 2)
    return rl.Texture(lamp * (0.02 + 0.98 * ramp(bars, 0.016, 0.026)))


@cache
def ripples() -> rl.Texture:
    """The normal map of the lake."""
    return effects.normal_map(rl.Texture(noise(256, 4, 12, 2.9)), 0.002)


def cut_out(shade: Image.Image, alpha: Image.Image) -> rl.Texture:
    """A grey picture with a shape, made smaller to smooth its edges."""
    grey, cover = (np.asarray(image.reduce(4), np.float32) / 255 for image in (shade, alpha))
    return rl.Texture(np.dstack([grey, grey, grey, cover]), wrap="clamp")


@cache
def blossom() -> rl.Texture:
    """A spray of five-petalled flowers, paler towards its top."""
    rng, images = np.random.default_rng(2), [Image.new("L", (512, 512), v) for v in (170, 0)]
    shade, alpha = map(ImageDraw.Draw, images)
    for _ in range(70):
        centre = 256 + 215 * rng.random() ** 0.65 * np.exp(2j * pi * rng.random()) + 256j
        grey = int(np.clip(rng.normal(255 - centre.imag / 4, 30), 60, 255))
        for petal in centre + 13 * np.exp(2j * pi * (np.arange(5) / 5 + rng.random())):
            box = petal.real - 10, petal.imag - 10, petal.real + 10, petal.imag + 10
            shade.ellipse(box, grey)
            alpha.ellipse(box, 255)
    return cut_out(*images)


@cache
def fir() -> rl.Texture:
    """A fir tree: a trunk, and drooping boughs that shorten towards the top."""
    rng, alpha = np.random.default_rng(5), Image.new("L", (512, 1024))
    pen = ImageDraw.Draw(alpha)
    pen.polygon([(256, 5), (270, 1024), (242, 1024)], 255)
    for y in np.linspace(40, 860, 110):
        reach = rng.choice([-1, 1]) * y * rng.uniform(0.12, 0.28)
        pen.polygon([(256, y - 25), (256 + reach, y + abs(reach) / 3), (256, y + 30)], 255)
    return cut_out(Image.new("L", alpha.size, 255), alpha)
