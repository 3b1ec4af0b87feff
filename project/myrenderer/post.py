"""Post-processing. `light` is a whole picture: (height, width, 3) linear floats, 0 or more."""

import numpy as np

from .scene import Array


def downsample(light: Array, factor: int) -> Array:
    """Milestone 3. The mean of each block of factor × factor pixels."""
    height, width, _ = light.shape
    return light.reshape(height // factor, factor, width // factor, factor, 3).mean(axis=(1, 3))


def too_bright(light: Array, threshold: float) -> Array:
    """Milestone 4. The light above a threshold, with its hue unchanged.

    Each pixel is scaled so that its largest channel loses `threshold`, or else becomes black.
    """
    peak = np.maximum(light.max(axis=2, keepdims=True), 1e-9)
    return light * np.maximum(peak - threshold, 0) / peak


def blur(light: Array, sigma: float) -> Array:
    """Milestone 4. A Gaussian blur that reaches 3 sigma or more. Edge pixels repeat outward."""
    reach = int(np.ceil(3 * sigma))
    offsets = np.arange(-reach, reach + 1)
    weights = np.exp(-(offsets**2) / (2 * sigma**2))
    weights /= weights.sum()
    for axis in 0, 1:  # a Gaussian is separable: blur down, and then across
        indices, total = np.arange(light.shape[axis]), np.zeros(light.shape)
        for offset, weight in zip(offsets, weights, strict=True):
            total += weight * light.take(indices + offset, axis, mode="clip")
        light = total
    return light


def bloom(light: Array, strength: float, threshold: float, sigma: float) -> Array:
    """Milestone 4. The picture, plus `strength` × a blur of the light that is too bright."""
    return light + strength * blur(too_bright(light, threshold), sigma)


def tone_map(light: Array, curve: str) -> Array:
    """Milestone 4. Compress each channel x towards the range from 0 to 1.

    "reinhard" is x / (1 + x). "filmic" is x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14), which
    is Krzysztof Narkowicz's fit to the ACES curve.
    """
    if curve == "reinhard":
        return light / (1 + light)
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14)
