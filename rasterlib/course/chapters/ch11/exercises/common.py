"""A view of each pixel's coverage on a pixel grid."""

import numpy as np
from numpy.typing import ArrayLike

import rasterlib as rl
from rasterlib.course import Sketch, pixel_grid


def shaded(shares: ArrayLike, size: int = 300, numbers: bool = True) -> Sketch:
    """Numbers from 0 to 1 as a grid of pixels, from white to blue."""
    shares = np.asarray(shares, float)
    light = 1 + shares[..., None] * (np.array(rl.rgb("#3d9bd6")) - 1)
    words = np.where(shares > 0.004, shares.round(2), np.nan) if numbers else None
    return pixel_grid(light, words, size=size)
