"""Scenes that test visibility: a still life, crossing sticks, cards, a signboard and a hut."""

from collections.abc import Sequence
from functools import cache
from math import tau
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import Camera, Sketch, Space, Zoom, scenes
from rasterlib.course.figures.palette import BLUE, GREEN, INK, ORANGE, RED, SKY

WIDTH, HEIGHT = 360, 250
CAMERA = Camera(0.1, 0.4, 6.4, (-0.2, 0.7, 0))
STICK_COLOURS = {"orange": ORANGE, "blue": BLUE, "green": GREEN}

HUT = """\
v -1 0 1
v 1 0 1
v 1 1.4 1
v -1 1.4 1
v 0 2.3 1
f 1 2 3 5 4
v 1 0 -1
v 1 1.4 -1
f 2 6 7 3
v 0 2.3 -1
f -1 -4 -6 -2
"""


@cache
def still_life() -> rl.Mesh:
    """A floor, a teapot with a ring through its handle, a ball and a house, in that order."""
    ring = rl.translate((-1.85, 0.58, 0.5)) @ rl.rotate("z", 0.5) @ rl.rotate("x", 0.55)
    house = rl.translate((1.35, 0, -1.6)) @ rl.rotate("y", -0.4) @ rl.scale(1.5)
    ball = rl.translate((-1.55, 0.7, -1.4))
    return rl.merge([
        scenes.painted(rl.shapes.plane(5.6), "#7f8b99"),
        scenes.painted(scenes.teapot(10).transformed(rl.translate((0, 0.8, 0.5))), "#ffc25e"),
        scenes.painted(rl.shapes.torus(0.62, 0.09, 32, 10).transformed(ring), SKY),
        scenes.painted(rl.shapes.sphere(0.7, 28, 14).transformed(ball), GREEN),
        scenes.house().transformed(house),
    ])  # fmt: skip


def picture(mesh: rl.Mesh, depth_test: bool = True) -> rl.Framebuffer:
    """A mesh, seen by the chapter's camera."""
    matrix = CAMERA.matrix(WIDTH / HEIGHT)
    return scenes.picture(mesh, matrix, WIDTH, HEIGHT, depth="less" if depth_test else None)


def blank(width: int = WIDTH, height: int = HEIGHT, samples: int = 1) -> rl.Framebuffer:
    """A framebuffer that has been cleared to the course's backdrop."""
    return scenes.blank(width, height, samples)


def sticks(order: Sequence[str], depth_test: bool = False) -> Zoom:
    """Three thin triangles, each with its tip on top of the next one's base."""
    fb, stick = (
        blank(176, 150, 4),
        np.array([(-0.8, -0.68, 0.5), (0.98, -0.42, -0.5), (-0.8, -0.1, 0.5)]),
    )
    for name in order:
        turn = rl.rotate("z", list(STICK_COLOURS).index(name) * tau / 3)
        place = rl.translate((0, -0.16, 0)) @ rl.scale((0.83, 0.97, 1)) @ turn
        colours = np.tile(rl.rgb(STICK_COLOURS[name]), (3, 1))
        rl.draw(
            fb,
            rl.Mesh([(0, 1, 2)], clip=rl.transform(place, stick), colour=colours),
            lambda v: (v.clip, {"colour": v.colour}),
            lambda f: f.colour,
            depth="less" if depth_test else None,
        )
    return Zoom(fb)


def crossing_pair() -> list[tuple[rl.Fragments, Array]]:
    """The fragments and depths of two triangles that pierce each other, on 8 × 6 pixels."""
    pair = []
    for corners, depth in (
        ([(0, 0), (8, 3), (0, 6)], [0.1, 0.9, 0.1]),
        ([(8, 0), (8, 6), (0, 3)], [0.1, 0.1, 0.9]),
    ):
        (fragments,) = rl.rasterize(rl.Triangles.from_pixels(corners, 8, 6, depth))
        pair.append((fragments, rl.screen_weights(fragments) @ depth))
    return pair


def wall_and_cards() -> tuple[rl.Framebuffer, rl.Fragments]:
    """A wall at depth 0.5, and the fragments of three triangles at depths 0.3, 0.5 and 0.7."""
    fb = rl.Framebuffer(390, 130)
    fb.clear(rl.rgb("#3c4859"), depth=0.5)
    corners = np.array([(15, 112), (115, 112), (65, 18)]) + np.array([0, 130, 260])[
        :, None, None
    ] * (1, 0)
    (fragments,) = rl.rasterize(rl.Triangles.from_pixels(corners, 390, 130, [[0.3], [0.5], [0.7]]))
    return fb, fragments


@cache
def signboard() -> rl.Mesh:
    """A board 100 units ahead, then a round poster 0.05 in front of it."""
    poster = rl.shapes.turned([(3, 0), (0, 0)], 24).transformed(rl.rotate("x", tau / 4))
    poster = scenes.painted(poster.transformed(rl.translate((0, 0, 0.05))), "#ffc25e")
    board = scenes.painted(rl.shapes.quad(8).transformed(rl.scale((1.6, 1, 1))), SKY)
    place = rl.translate((0, 0, -100)) @ rl.rotate("y", -0.4) @ rl.rotate("x", -0.15)
    return rl.merge([board, poster]).transformed(place)


def signboard_through(near: float, far: float) -> Zoom:
    """That board, through a long lens with these planes."""
    lens = rl.perspective(0.1, 1.5, near, far)
    return Zoom(scenes.picture(signboard(), lens, 360, 240, samples=1))


def hut(face_triangles: Any) -> Sketch:
    """Three faces of a hut, as `face_triangles(line, seen)` cuts them up, over their outlines."""
    points: list[list[float]] = []
    faces = []
    for line in HUT.splitlines():
        if line.startswith("v"):
            points.append([float(word) for word in line.split()[1:]])
        else:
            faces.append(np.array(face_triangles(line, len(points))))
    corners, space = np.array(points), Space(1.8, 0.75, 0.3, (0, 1.1, 0), 250)
    for triangles, colour in zip(faces, (ORANGE, BLUE, RED), strict=True):
        for triangle in triangles:
            space.polygon(corners[triangle], colour, 0.45, 1)
    for outline in [0, 1, 2, 4, 3, 0], [1, 5, 6, 2], [6, 7, 4]:
        space.line(corners[outline], INK, 1.2, dashed=True)
    return space.points(corners, INK, [str(i + 1) for i in range(len(corners))], 3)
