"""Bresenham's algorithm, against exact arithmetic."""

import itertools
import math
from fractions import Fraction

import pytest

import rasterlib as rl
from rasterlib.pipeline import lines


def nearest_pixels(a, b):
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    return [
        [
            math.floor(p + Fraction((q - p) * i, steps or 1) + Fraction(1, 2))
            for p, q in zip(a, b, strict=True)
        ]
        for i in range(steps + 1)
    ]


def test_bresenham_is_exact_rounding_in_every_direction():
    ends = [*itertools.product(range(-9, 10), repeat=2), (1000, -377), (-512, 1024)]
    for end in ends:
        assert rl.line_pixels((2, -1), end).tolist() == nearest_pixels((2, -1), end)
        assert rl.line_pixels(end, (2, -1)).tolist() == nearest_pixels((2, -1), end)[::-1]


@pytest.mark.parametrize("batch", [3, lines.BATCH_PIXELS])
def test_lines_fade_and_stop_at_the_border(monkeypatch, batch):
    monkeypatch.setattr(lines, "BATCH_PIXELS", batch)
    fb = rl.Framebuffer(4, 2, srgb=False)
    rl.draw_lines(fb, [(-1, 0), (0, 1)], [(4, 0), (0, 9)], (0, 1, 0), (1, 1, 0))
    assert fb.image()[..., 0].tolist() == [[51, 102, 153, 204], [0, 0, 0, 0]]
    assert fb.image()[..., 3].tolist() == [[255] * 4, [255, 0, 0, 0]]
