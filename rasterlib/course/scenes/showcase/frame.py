"""One frame of the showcase, pass by pass."""

import math

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.interactive.controls import Camera, Orbit
from rasterlib.course.scenes.showcase.builder import UP
from rasterlib.course.scenes.showcase.overrides import Kit
from rasterlib.course.scenes.showcase.shaders import TO_SUN
from rasterlib.course.scenes.showcase.world import LEVEL, world

START = Camera(yaw=0.3, pitch=-0.02, distance=22, target=(1.3, 2.3, 0))
FOV_Y = 0.62
LIBRARY = Kit()
LOWEST = 0.4  # the eye stays this far above the water


def orbit() -> Orbit:
    """The control for an interactive figure of the showcase."""
    return Orbit(START.yaw, START.pitch, START.distance, START.target, pitches=(-0.06, 0.22))


def eye_position(camera: Camera) -> Array:
    """Where the camera is, but never under the water."""
    swing = rl.rotation(UP, camera.yaw) @ rl.rotation((1, 0, 0), -camera.pitch)
    return np.maximum(camera.target + swing @ (0, 0, camera.distance), (-np.inf, LOWEST, -np.inf))


def render(
    camera: Camera = START, width: int = 640, height: int = 360, *, time: float = 0.0,
    samples: int = 4, kit: Kit = LIBRARY,
) -> rl.Framebuffer:  # fmt: skip
    """The finished picture. `time`, in seconds, moves the water and the flames.

    The first frame with each kit, and at each size, also builds the scene.
    """
    return develop(expose(camera, width, height, time=time, samples=samples, kit=kit))


def expose(
    camera: Camera, width: int, height: int, *, time: float = 0.0, samples: int = 4,
    kit: Kit = LIBRARY,
) -> rl.Framebuffer:  # fmt: skip
    """The light that reaches the camera, in an HDR buffer."""
    fb = rl.Framebuffer(width, height, samples, hdr=True)
    scene = world(kit, min(math.ceil(height / 120), 8))
    view = rl.look_at(eye_position(camera), camera.target, UP)
    projection = rl.perspective(FOV_Y, width / height, 0.5, 3000.0)

    mirrored, below = (
        rl.Framebuffer(width, height, hdr=True),
        view @ effects.reflection_matrix(LEVEL),
    )
    scene.draw_solids(mirrored, below, projection)
    scene.draw_rest(mirrored, below, projection, time)

    scene.draw_solids(fb, view, projection)
    scene.draw_lake(fb, view, projection, mirrored.texture(), time)
    scene.draw_rest(fb, view, projection, time)

    effects.draw_lens_flare(fb, projection @ view, TO_SUN, (0.6, 0.36, 0.2), **kit.state)
    return fb


def develop(fb: rl.Framebuffer) -> rl.Framebuffer:
    """From light to a picture: bloom, darker corners and tone mapping."""
    levels = max(round(math.log2(fb.height / 12)), 1)  # a larger picture adds only finer glows
    return effects.tone_map(
        effects.masked(effects.bloom(fb, 0.9, 0.15 * levels, levels), vignette(fb))
    )


def vignette(fb: rl.Framebuffer) -> Array:
    """A mask that darkens the corners a little, as a lens does."""
    x, y = (np.linspace(-1, 1, side, dtype=np.float32) for side in (fb.width, fb.height))
    return 1 - 0.2 * (x**2 + y[:, None] ** 2)
