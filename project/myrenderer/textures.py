"""Textures. The coordinates (0, 0) are the image's bottom-left corner, and (1, 1) its top right.

`texels` is (height, width, 4) floats, top row first. `uv` is (n, 2), and a sample is (n, 4).
`wrap` is "repeat" or "clamp", and says which texel an index outside the image reads.
"""

import numpy as np

from .scene import Array


def srgb_to_linear(encoded: Array) -> Array:
    """Milestone 3. Decode sRGB values from 0 to 1."""
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def linear_to_srgb(light: Array) -> Array:
    """Milestone 3. Encode linear values from 0 to 1."""
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def decode(pixels: Array) -> Array:
    """Milestone 3. An 8-bit sRGB image as linear texels. Its alpha is already linear."""
    texels = pixels / 255
    texels[:, :, :3] = srgb_to_linear(texels[:, :, :3])
    return texels


def _size(texels: Array) -> tuple[int, int]:
    return texels.shape[1], texels.shape[0]


def _fetch(texels: Array, i: Array, j: Array, wrap: str) -> Array:
    """The texels in columns i, and in rows j counted from the bottom."""
    width, height = _size(texels)
    if wrap == "clamp":
        i, j = np.clip(i, 0, width - 1), np.clip(j, 0, height - 1)
    return texels[height - 1 - j % height, i % width]


def _lerp(a: Array, b: Array, t: Array) -> Array:
    return a + t[:, None] * (b - a)


def nearest(texels: Array, uv: Array, wrap: str) -> Array:
    """Milestone 3. The texel that holds each point."""
    i, j = np.floor(uv * _size(texels)).astype(int).T
    return _fetch(texels, i, j, wrap)


def bilinear(texels: Array, uv: Array, wrap: str) -> Array:
    """Milestone 3. The weighted mean of the four texels whose centres surround each point."""
    x, y = (uv * _size(texels) - 0.5).T
    i, j = np.floor([x, y]).astype(int)
    lower = _lerp(_fetch(texels, i, j, wrap), _fetch(texels, i + 1, j, wrap), x - i)
    upper = _lerp(_fetch(texels, i, j + 1, wrap), _fetch(texels, i + 1, j + 1, wrap), x - i)
    return _lerp(lower, upper, y - j)


def mip_chain(texels: Array) -> list[Array]:
    """Milestone 3. The mipmap levels, from `texels` itself down to one texel.

    Each level has half the width and height of the one before, rounded down, but at least 1.
    A texel is the mean of those that it covers.
    """
    levels = [texels]
    while texels.shape[:2] != (1, 1):
        if texels.shape[0] > 1:
            texels = (texels[:-1:2] + texels[1::2]) / 2
        if texels.shape[1] > 1:
            texels = (texels[:, :-1:2] + texels[:, 1::2]) / 2
        levels.append(texels)
    return levels


def level_of_detail(across: Array, down: Array, width: int, height: int) -> Array:
    """Milestone 3. The (n,) mipmap level, from the two (n, 2) derivatives of uv.

    It is log2 of the longer derivative's length in texels, but never below 0.
    """
    lengths = np.linalg.norm(np.array([across, down]) * (width, height), axis=2)
    return np.log2(np.fmax(lengths.max(axis=0), 1))


def trilinear(levels: list[Array], uv: Array, lod: Array, wrap: str) -> Array:
    """Milestone 3. Bilinear samples of the two levels around each (n,) `lod`, interpolated."""
    lod = np.minimum(lod, len(levels) - 1)
    samples = np.zeros((len(uv), 4))
    for level, texels in enumerate(levels):
        weight = 1 - np.abs(lod - level)
        used = weight > 0
        samples[used] += weight[used, None] * bilinear(texels, uv[used], wrap)
    return samples


def sample(
    texels: Array, uv: Array, derivatives: tuple[Array, Array], filter: str, wrap: str
) -> Array:
    """Milestone 3. Read a texture with the "nearest", "bilinear" or "trilinear" filter."""
    if filter != "trilinear":
        return (nearest if filter == "nearest" else bilinear)(texels, uv, wrap)
    return trilinear(mip_chain(texels), uv, level_of_detail(*derivatives, *_size(texels)), wrap)
