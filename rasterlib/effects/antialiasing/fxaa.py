"""Fast approximate anti-aliasing, after Timothy Lottes: guess at edges from brightness alone."""

from rasterlib.arrays import Array
from rasterlib.effects.pictures import (
    LONGEST_WALK,
    Picture,
    Step,
    contrast_at,
    filtered,
    fraction,
    light_at,
    luma_at,
    put_light,
)
from rasterlib.jit import inline, kernel
from rasterlib.pipeline.framebuffer import Framebuffer


def fxaa(picture: Picture, threshold: float = 0.08, softness: float = 0.5) -> Framebuffer:
    """A finished picture, with each pixel on an edge mixed with its neighbour across that edge.

    An edge is a contrast in luma above `threshold`. `softness` is how far lone pixels are dimmed.
    """
    settings = fraction("threshold", threshold), fraction("softness", softness)
    return filtered(fxaa_rows, picture, *settings)


@kernel
def fxaa_rows(
    pixels: Array, srgb: bool, luma: Array, threshold: float, softness: float, out: Array,
    top: int, bottom: int,
) -> None:  # fmt: skip
    """Find the contrast, face the edge, walk to its ends, and mix."""
    for y in range(top, bottom):
        for x in range(luma.shape[1]):
            contrast = contrast_at(luma, x, y)
            if contrast <= threshold:
                continue
            dx, dy = across_edge(luma, x, y)
            if luma_at(luma, x + dx, y + dy) == luma[y, x]:  # nothing there, or no picture there
                continue
            lone = softness * loneliness(luma, x, y, contrast)
            share = max(stair_share(luma, x, y, (dx, dy)), lone)
            own, other = light_at(pixels[y], x, srgb), light_at(pixels[y + dy], x + dx, srgb)
            put_light(out[y], x, own * (1 - share) + other * share, srgb)


@inline
def across_edge(luma: Array, x: int, y: int) -> Step:
    """The step to the neighbour on the other side of the edge."""
    level = upright = 0.0  # how sharply luma bends down three columns, and along three rows
    for i in range(-1, 2):
        weight = 2 - abs(i)
        level += weight * bend(luma, x + i, y, (0, 1))
        upright += weight * bend(luma, x, y + i, (1, 0))
    dx, dy = (0, 1) if level >= upright else (1, 0)
    ahead = abs(luma_at(luma, x + dx, y + dy) - luma[y, x])
    behind = abs(luma_at(luma, x - dx, y - dy) - luma[y, x])
    return (dx, dy) if ahead >= behind else (-dx, -dy)


@inline
def bend(luma: Array, x: int, y: int, step: Step) -> float:
    """How far three pixels in a line are from a steady slope."""
    dx, dy = step
    sides = luma_at(luma, x - dx, y - dy) + luma_at(luma, x + dx, y + dy)
    return abs(sides - 2 * luma_at(luma, x, y))


@inline
def stair_share(luma: Array, x: int, y: int, across: Step) -> float:
    """The neighbour's share: a half at an end where its colour takes over, and none mid-stair."""
    dx, dy = across
    back, back_lost = walk(luma, x, y, across, (-dy, -dx))
    on, on_lost = walk(luma, x, y, across, (dy, dx))
    distance, lost = (back, back_lost) if back < on else (on, on_lost)
    return 0.5 - distance / (back + on) if lost else 0.0


@inline
def walk(luma: Array, x: int, y: int, across: Step, along: Step) -> tuple[float, bool]:
    """How far the edge runs from this pixel's centre, and whether the other side then wins."""
    dx, dy = across
    own, other = luma[y, x], luma_at(luma, x + dx, y + dy)
    for steps in range(1, LONGEST_WALK + 1):
        x, y = x + along[0], y + along[1]
        change = luma_at(luma, x, y) + luma_at(luma, x + dx, y + dy) - own - other
        if abs(change) >= abs(other - own) / 2:
            return steps - 0.5, (change > 0) == (other > own)
    return LONGEST_WALK + 0.5, False


@inline
def loneliness(luma: Array, x: int, y: int, contrast: float) -> float:
    """From 0 for a pixel like the mean of the eight around it, to 1 for a speck."""
    around = -4.0 * luma[y, x]
    for j in range(-1, 2):
        for i in range(-1, 2):
            around += (2 - abs(i)) * (2 - abs(j)) * luma_at(luma, x + i, y + j)
    t = min(abs(around / 12 - luma[y, x]) / contrast, 1.0)
    return (t * t * (3 - 2 * t)) ** 2  # an S-curve, which leaves a straight edge nearly alone
