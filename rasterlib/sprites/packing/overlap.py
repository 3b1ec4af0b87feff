"""Moving one shape to where it overlaps the others least."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array, dense
from rasterlib.jit import inline, kernel, unsigned
from rasterlib.sprites.packing.placement import Shape

COMPASS = (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)


class Arrangement(NamedTuple):
    """Shapes that may overlap, in arrays that a kernel can read. A pose is one way up of one."""

    places: Array  # for each shape: x, y and its pose
    weights: Array  # for each pair of shapes: how much their overlap matters
    poses: Array  # for each pose: width, height, its first run, its last + 1, its first sum
    runs: Array  # of every pose, each from the top down
    sums: Array  # for each row of every pose: how many of its pixels are left of each x


def arrangement_of(poses: Sequence[Shape], places: Array) -> Arrangement:
    """The arrays for these poses, with all weights 1."""
    table, runs, sums, run, total = [], [], [], 0, 0
    for pose in poses:
        y, x, length = pose.runs.T
        edges = np.zeros((pose.height, pose.width + 2), np.int16)
        edges[y, x + 1], edges[y, x + length + 1] = 1, -1
        sums.append(edges.cumsum(axis=1).cumsum(axis=1).astype(np.int16).ravel())
        runs.append(pose.runs[np.argsort(y, kind="stable")])
        table.append((pose.width, pose.height, run, run + len(y), total))
        run, total = run + len(y), total + edges.size
    weights = np.ones((len(places), len(places)))
    return Arrangement(
        places, weights, dense(table, int), np.concatenate(runs), np.concatenate(sums)
    )


@inline
def overlap(state: Arrangement, x: int, y: int, pose: int, j: int) -> int:
    """How many pixels a pose at (x, y) shares with shape j."""
    places, _, poses, runs, sums = state
    x, y, other = x - places[j, 0], y - places[j, 1], places[j, 2]
    width, height, shared = poses[other, 0], poses[other, 1], 0
    if -poses[pose, 0] < x < width and -poses[pose, 1] < y < height:
        for k in range(unsigned(poses[pose, 2]), unsigned(poses[pose, 3])):
            if y + runs[k, 0] >= height:
                break
            if y + runs[k, 0] >= 0:
                row, left = poses[other, 4] + (y + runs[k, 0]) * (width + 2), x + runs[k, 1]
                shared += sums[unsigned(row + min(max(left + runs[k, 2], 0), width))]
                shared -= sums[unsigned(row + min(max(left, 0), width))]
    return shared


@kernel
def penalty(state: Arrangement, i: int, x: int, y: int, pose: int, enough: float) -> float:
    """The weighted overlap of shape i with all the others, or as much of it as passes `enough`."""
    total = 0.0
    for j in range(len(state.places)):
        shared = 0 if j == i else overlap(state, x, y, pose, j)
        if shared > 0:
            total += state.weights[i, j] * math.sqrt(shared)
            if total >= enough:
                break
    return total


@kernel
def descend(
    state: Arrangement, i: int, x: int, y: int, pose: int, width: int, height: int
) -> tuple[float, int, int, int]:
    """Step downhill from (x, y), in ever shorter steps, without leaving the page."""
    w, h = state.poses[pose, 0], state.poses[pose, 1]
    least, step = penalty(state, i, x, y, pose, math.inf), 1 + min(w, h) // 8
    while step > 0 and least > 0:
        before = least
        for dx, dy in COMPASS:
            u, v = min(max(x + step * dx, 0), width - w), min(max(y + step * dy, 0), height - h)
            found = penalty(state, i, u, v, pose, least)
            if found < least:
                least, x, y = found, u, v
        if least == before:
            step //= 3 if step > 2 else 2
    return least, x, y, pose


@kernel
def relocate(
    state: Arrangement, i: int, width: int, height: int, dice: Array, shared: Array
) -> None:
    """Move shape i downhill from where it is or from the best random place; update `shared`."""
    places, turns = state.places, len(state.poses) // len(state.places)
    best = descend(state, i, places[i, 0], places[i, 1], places[i, 2], width, height)
    if best[0] > 0:
        least, x, y, pose = math.inf, best[1], best[2], best[3]
        for k in range(len(dice)):
            turn = i * turns + k % turns
            across, down = width + 1 - state.poses[turn, 0], height + 1 - state.poses[turn, 1]
            u, v = int(dice[k, 0] * across), int(dice[k, 1] * down)
            found = penalty(state, i, u, v, turn, least)
            if found < least and min(across, down) > 0:
                least, x, y, pose = found, u, v, turn
        far = descend(state, i, x, y, pose, width, height)
        best = far if far[0] < best[0] else best
    _, places[i, 0], places[i, 1], places[i, 2] = best
    for j in range(len(places)):
        shared[i, j] = shared[j, i] = overlap(state, best[1], best[2], best[3], j) * (j != i)
