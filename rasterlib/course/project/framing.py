"""The properties of a good picture of a model, whatever its camera, background and lights."""

import numpy as np

from rasterlib.arrays import Array
from rasterlib.course.project.tolerances import nearby

Complaint = tuple[str, str] | None  # a cause and its message

SMALLEST = 0.25  # of the picture's width or height: the least that the model may span
CHANNELS = "red", "green", "blue"


def model_pixels(picture: Array) -> Array:
    """(h, w): true where the picture is not the usual colour of its border."""
    border = np.vstack([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    return np.abs(picture - np.median(border, axis=0)).max(axis=2) > 2


def framing_complaint(shown: Array) -> Complaint:
    if not shown.any():
        return "empty", (
            "Your picture is one plain colour. The model may have any size and position: take the "
            "camera's target, its distance and its near and far planes from the model's bounds."
        )
    rows, columns = (np.flatnonzero(shown.any(axis=axis)) for axis in (1, 0))
    low, high = np.array([rows[0], columns[0]]), np.array([rows[-1], columns[-1]]) + 1
    on_border = shown.sum() - shown[1:-1, 1:-1].sum()
    if on_border > min(shown.shape) / 4:  # a tight fit may touch the border
        return "cut_off", (
            "The model crosses the border of the picture, or the background is not one colour. "
            "The model needs to fit both the vertical and the horizontal field of view."
        )
    if np.abs((low + high) / shown.shape - 1).max() > 0.3:
        return "off_centre", "The model is far from the middle. Aim at the centre of its bounds."
    if (span := ((high - low) / shown.shape).max()) < SMALLEST:
        return "too_small", (
            f"The model spans {span:.0%} of the picture, and needs {SMALLEST:.0%} or more. "
            "Move the camera nearer."
        )
    return None


def beads_complaint(picture: Array, count: int) -> Complaint:
    shown = model_pixels(picture)
    found = int((np.diff(shown.any(axis=1).astype(int), prepend=0) == 1).sum())
    if (complaint := framing_complaint(shown)) or found == count:
        return complaint
    return "incomplete", (
        f"The model is {count} separate beads, one above another, and your picture shows {found}. "
        "Show all of the model, with y up, from no more than 45° above it."
    )


def filled_complaint(picture: Array, channel: int) -> Complaint:
    shown = model_pixels(picture)
    if complaint := framing_complaint(shown):
        return complaint
    if shown.sum() < 0.65 * shown.any(axis=0).sum() * shown.any(axis=1).sum():  # a disc has 0.79
        return "not_filled", "The ball is not filled. Without `--wireframe`, draw its triangles."
    if has_hue(picture, channel)[shown].mean() < 0.6:
        return "no_vertex_colours", (
            f"The ball's vertices are {CHANNELS[channel]}, and the ball in your picture is not."
        )
    return None


def materials_complaint(picture: Array, painted: int, printed: int) -> Complaint:
    shown = model_pixels(picture)
    if complaint := framing_complaint(shown):
        return complaint
    shares = [has_hue(picture, channel)[shown].mean() for channel in range(3)]
    if shares[painted] < 0.1:
        return "no_material", (
            f"Half of the ball has a material whose `Kd` is {CHANNELS[painted]}, and your picture "
            "does not show it. Give each face the material of the `usemtl` line before it."
        )
    if shares[printed] < 0.04:
        return "no_texture", (
            f"Half of the ball has a `map_Kd` texture with {CHANNELS[printed]} stripes, and your "
            "picture does not show them."
        )
    if shares[3 - painted - printed] > 0.1:
        return "wrong_colours", f"The ball has no {CHANNELS[3 - painted - printed]}, but yours has."
    inside = nearby(np.minimum, has_hue(picture, painted) & shown, 1)  # leaves out smoothed edges
    brightness = picture[inside, painted]
    if brightness.size and np.ptp(np.percentile(brightness, [3, 97])) < 0.05 * brightness.max():
        return "unlit", "The ball is equally bright all over. It needs lights, and lit materials."
    return None


def has_hue(picture: Array, channel: int) -> Array:
    """(h, w): true where one channel is clearly stronger than the other two."""
    return picture[..., channel] > 1.5 * np.delete(picture, channel, axis=2).max(axis=2) + 4
