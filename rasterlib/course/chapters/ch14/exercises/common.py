"""The clamp that stops a surface from receiving negative light."""

import numpy as np

from rasterlib.arrays import Array


def clamp(cosine: Array) -> Array:
    return np.maximum(cosine, 0)
