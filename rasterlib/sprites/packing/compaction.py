"""Making a page smaller: move one edge in, then relocate the shapes until none overlap."""

import numpy as np

from rasterlib.arrays import Array
from rasterlib.sprites.packing.overlap import Arrangement, relocate

PATIENCE = 400  # rounds of moves before a push is taken back
SAMPLES = 24  # random places that a shape tries in one move


def compact(state: Arrangement, moves: int) -> Array:
    """The places on the smallest page that about so many moves can reach."""
    dice, push, best = np.random.default_rng(0), 0.008, state.places.copy()
    while moves > 0:
        state.places[:] = best
        corners, sizes = state.places[:, :2], state.poses[best[:, 2], :2]
        page, axis = (corners + sizes).max(axis=0), dice.integers(2)
        step = 1 + int(push * page[axis])
        page[axis] -= step
        moves -= len(best)
        if page[axis] < sizes[:, axis].max():
            continue
        beyond = corners[:, axis] + sizes[:, axis] / 2 > dice.uniform(0, page[axis])
        corners[beyond, axis] -= step
        corners[:] = corners.clip(0, page - sizes)
        apart, used = separate(state, int(page[0]), int(page[1]), moves, dice)
        best, push = (state.places.copy(), push) if apart else (best, 0.85 * push)
        moves -= used
    return best


def separate(
    state: Arrangement, width: int, height: int, moves: int, dice: np.random.Generator
) -> tuple[bool, int]:
    """Whether the shapes came apart, and in how many moves. An overlap that lasts weighs more."""
    bulk = state.poses[state.places[:, 2], :2].prod(axis=1) ** 0.25  # small shapes give way
    least, weights, used = np.outer(bulk, bulk), state.weights, 0
    weights[:], shared = least, np.ones(least.shape, int)
    for _ in range(PATIENCE):
        for i in dice.permutation(np.flatnonzero(shared.any(axis=1))).tolist():
            if shared[i].any():
                relocate(state, i, width, height, dice.random((SAMPLES, 2)), shared)
                used += 1
        if not shared.any() or used >= moves:
            break
        growth = np.where(shared, 1.04 + 0.08 * np.sqrt(shared / shared.max()), 0.98)
        np.maximum(weights * growth, least, out=weights)
    return not shared.any(), used
