"""A picture depends on the scene alone, and a shader whose rows depend on each other is refused."""

# ruff: noqa: NPY002 (learners use the global generator too)

import random
import subprocess
import sys
from collections import Counter
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rasterlib as rl
from rasterlib.pipeline.runtime import trials
from tests.pipeline.drawing import SQUARE, drawn

CAMERA = rl.perspective(0.9, 4 / 3, 1, 9) @ rl.look_at((0, 2, 2.5), (0, 0, 0))
RING = rl.shapes.torus()
SIZES = [(8, 6), (640, 480)]
HASH, TURN = np.float32((12.9898, 78.233)), np.float32(np.arange(6).reshape(2, 3) / 7)


def ring(fragment, size=(400, 300), **state):
    return drawn(RING, fragment, CAMERA, size, **state)


def discard_far(f):
    f.discard(f.depth > np.median(f.depth))
    return 1, 1, 1


WRONG = {
    "min": lambda f: f.depth - f.depth.min(),
    "max": lambda f: f.depth / max(f.depth[:, 0]),
    "range": lambda f: (f.depth - f.depth.min()) / np.ptp(f.depth),
    "mean": lambda f: f.uv[:, :1] > f.uv.mean(),
    "sum": lambda f: f.uv[:, :1] / f.uv[:, 0].sum(),
    "sort": lambda f: np.sort(f.uv[:, :1], axis=0),
    "cumsum": lambda f: f.uv[:, :1].cumsum(axis=0) % 1,
    "roll": lambda f: np.roll(f.uv[:, :1], 1, axis=0),
    "reversed": lambda f: f.uv[::-1, :1],
    "gradient": lambda f: abs(np.gradient(f.depth, axis=0)) * 50,
    "len": lambda f: f.uv[:, :1] * 10 / len(f.uv),
    "len of a large batch": lambda f: (len(f) / 100_000, 0, 0),
    "linspace": lambda f: np.linspace(0, 1, len(f))[:, None],
    "arange": lambda f: np.arange(len(f))[:, None] % 2,
    "first row": lambda f: (*f.uv[0], 0),
    "last row": lambda f: f.uv[-1:, [0, 1, 1]],
    "norm": lambda f: f.uv[:, [0, 1, 1]] / np.linalg.norm(f.uv),
    "float": lambda f: (float(np.asarray(f.xy).max()) / 1000, 0, 0),
    "any": lambda f: (1, 0, 0) if (f.uv[:, 0] > 0.5).any() else (0, 0, 1),
    "with noise": lambda f: np.random.random((len(f), 3)) * f.depth.min(),
    "discard": discard_far,
}


@pytest.mark.parametrize("name", WRONG)
@pytest.mark.parametrize("size", SIZES)
def test_a_shader_that_breaks_the_rule_is_refused_every_time(name, size):
    def fog(f):
        return WRONG[name](f)

    fb = rl.Framebuffer(*size)
    for threads in 1, 4, 1:
        with pytest.raises(ValueError, match='fragment shader "fog" breaks the row rule'):
            ring(fog, fb=fb, threads=threads, discard=name == "discard")
    assert (fb.depth == 1).all()


def test_the_error_names_the_cause():
    with pytest.raises(ValueError, match="Look for min without axis=1"):
        ring(WRONG["min"])
    with pytest.raises(ValueError, match="depends on the number of rows"):
        ring(WRONG["len"])


def test_a_shader_that_passed_is_tried_again_when_a_switch_or_a_helper_changes(monkeypatch):
    def fragment(f):
        return helper(f) / (f.depth.max() if stretch else 1)

    for helper, stretch in (WRONG["min"], False), (lambda f: f.depth, True):
        wrong = helper, stretch
        helper, stretch = (lambda f: f.depth), False
        ring(fragment)
        monkeypatch.setattr(trials.SCHEDULE, "next_time", float("inf"))
        helper, stretch = wrong
        with pytest.raises(ValueError, match="row rule"):
            ring(fragment)


def shortcut(f):
    colour, mask = np.zeros((len(f), 3), np.float32), f.uv[:, 0] > 0.6
    if mask.any():
        colour[mask] = np.sin(f.uv[mask] @ TURN * 100) * 43758.5453 % 1
    return colour


def all_dark(f):
    light = f.uv[:, :1] - 0.5
    return (0, 0, 0) if (light < 0).all() else light


def all_discarded(f):
    f.discard(hole := f.uv[:, 0] < 0.5)
    return (0, 0, 0) if hole.all() else f.uv[:, :1]


def converging(f):
    root = np.ones_like(f.depth)
    while abs(root * root - f.depth).max() > 1e-4:
        root = (root + f.depth / root) / 2
    return root


RIGHT = [
    shortcut, all_dark, all_discarded, converging,
    lambda f: f.uv @ TURN,
    lambda f: (np.sin(f.xy @ HASH) * 43758.5453 % 1)[:, None],
    lambda f: (np.sin(f.xy @ HASH) * 43758.5453 % 1)[:, None] > 0.9,
    lambda f: np.sort(f.uv[:, [0, 1, 1]], axis=1) / f.uv.max(axis=1, keepdims=True),
    lambda f: np.log(f.uv[:, :1] - 0.5),
    lambda f: np.full((len(f), 3), 0.5),
    lambda f: np.eye(3)[f.face % 3],
    lambda f: np.array([(u, v, 0) for u, v in f.uv[:, :2].tolist()]),
    lambda f: np.random.default_rng(0).random((3, len(f))).T,
]  # fmt: skip


@pytest.mark.parametrize("fragment", RIGHT)
@pytest.mark.parametrize("size", [(8, 6), (320, 240)])
def test_a_right_shader_is_accepted_and_gives_one_picture(fragment, size, monkeypatch):
    monkeypatch.setattr(trials, "SCHEDULE", trials.Schedule())
    with np.errstate(all="ignore"):
        one, many = (ring(fragment, size, threads=n, discard=True).image() for n in (1, 8))
    assert one.any()
    assert_array_equal(one, many)


class Grain:
    def __init__(self):
        self.rng = np.random.RandomState(1)

    def __call__(self, f):
        return self.speckle(len(f))

    def speckle(self, n):
        return self.rng.rand(n, 1) < 0.0005


def noisy(kind):
    rng, state = np.random.default_rng(1), [1]
    np.random.seed(1)
    random.seed(1)

    def by_hand(f):
        state[0] = state[0] * 75 % 65537
        return state[0] / 65537, 0, 0

    return {
        "generator": lambda f: rng.random((len(f), 3)),
        "partial": partial(lambda f, normal: normal(size=(len(f), 1)), normal=rng.normal),
        "global": lambda f: np.random.rand(len(f), 3),
        "python": lambda f: f.uv[:, :1] * random.random(),
        "object": Grain(),
        "by hand": by_hand,
    }[kind]


@pytest.mark.parametrize("kind", ["generator", "partial", "global", "python", "object", "by hand"])
def test_seeded_noise_gives_one_picture(kind):
    def twice(threads):
        fragment = noisy(kind)
        drawn(SQUARE, fragment, size=(300, 300), threads=threads)
        return drawn(SQUARE, fragment, size=(300, 300), threads=threads).image().tobytes()

    assert len({twice(threads) for threads in [1, 2, 8] * 3}) == 1


SEVEN_CORES = "import os; os.sched_getaffinity = lambda _: range(7)"
PROGRAM = """
import hashlib, numpy as np, rasterlib as rl
fb, rng = rl.Framebuffer(640, 480), np.random.default_rng(0)
rl.draw(fb, rl.shapes.quad(), lambda v: rl.transform(np.eye(4), v.position),
        lambda f: rng.random((3, len(f))).T)
print(hashlib.sha256(fb.image()).hexdigest())
"""


def test_the_number_of_cores_does_not_change_the_picture(capsys):
    exec(PROGRAM, {})
    there = subprocess.check_output([sys.executable, "-c", SEVEN_CORES + PROGRAM], text=True)
    assert capsys.readouterr().out == there


TOTAL = 0


def test_a_trial_leaves_no_trace(capsys):
    class Tally:
        rows = 0

        def add(self, n):
            self.rows += n

    count, sizes, faces, tally, overdraw = 0, [], Counter(), Tally(), np.zeros((24, 32), int)

    def fragment(f):
        global TOTAL
        nonlocal count
        count, TOTAL = count + len(f), TOTAL + len(f)
        sizes.append(len(f))
        faces.update(f.face.tolist())
        tally.add(len(f))
        np.add.at(overdraw, tuple(f.xy.astype(int).T[::-1]), 1)
        print(len(f), f.depth.min())
        return f.depth

    before = TOTAL
    drawn(SQUARE, fragment)
    assert count == TOTAL - before == faces.total() == tally.rows == 768
    assert sizes == [768]
    assert (overdraw == 1).all()
    assert capsys.readouterr().out == "768 0.5\n"
