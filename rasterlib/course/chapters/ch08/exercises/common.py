"""Perspective correction of barycentric coordinates."""

import numpy as np

from rasterlib.arrays import Array


def shares(amounts: Array) -> Array:
    """Each row, scaled to add up to 1."""
    return np.asarray(amounts / amounts.sum(axis=1, keepdims=True))


def corrected(on_screen: Array, w: Array) -> Array:
    return shares(on_screen / w)
