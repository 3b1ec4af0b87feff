"""Masks, their outlines, and the triangles that fill them."""

import numpy as np
import pytest
import shapely

from rasterlib import sprites
from tests.sprites.invariants import check, difference_from_quad, random_mask, sprite, squares


@pytest.mark.parametrize("seed", range(40))
def test_the_outline_encloses_exactly_the_mask(seed):
    mask = random_mask(seed, 24)
    rings = sprites.outline(mask)
    cutout = sprites.Cutout.from_rings(rings, mask)
    check(cutout, mask)
    assert sum(map(sprites.ring_area, rings)) == cutout.area == mask.sum()
    assert cutout.waste == 0
    assert difference_from_quad(cutout, sprite(mask)) == 0


def test_a_frame_has_four_corners_each_way_round():
    mask = np.ones((4, 5), bool)
    mask[1:3, 1:4] = False
    rings = sprites.outline(mask)
    assert [(len(ring), sprites.ring_area(ring)) for ring in rings] == [(4, 20), (4, -6)]
    assert len(sprites.triangulate(rings)[1]) == 8


def test_an_island_in_a_lake_keeps_its_own_lake():
    y, x = abs(np.mgrid[-5:6, -5:6])
    mask = np.maximum(x, y) % 2 == 1
    assert sprites.Cutout.from_rings(sprites.outline(mask), mask).area == mask.sum()


@pytest.mark.parametrize("margin", [0, 0.5, 1, 3])
def test_growing_adds_whole_pixels(margin):
    mask = random_mask(3)
    expected = shapely.union_all(squares(mask, np.ceil(margin)))
    assert shapely.union_all(squares(sprites.grow(mask, margin))).equals(expected)


def test_a_cell_counts_if_any_pixel_does():
    mask = np.zeros((5, 7), bool)
    mask[4, 6] = mask[1, 2] = True
    assert sprites.downscale(mask, 3).tolist() == [[True, False, False], [False, False, True]]


@pytest.mark.parametrize(
    "convert", [np.uint8, np.int64, lambda a: np.float32(a / 255), lambda a: np.uint16(a * 257)]
)
def test_visible_means_above_the_threshold_at_any_depth(convert):
    rgba = convert(np.arange(256).repeat(4).reshape(1, 256, 4))
    for threshold in range(255):
        assert sprites.visible(rgba, threshold).sum() == 255 - threshold


@pytest.mark.parametrize(
    ("rgba", "words"),
    [
        (np.zeros((4, 9, 9)), "shape"),
        (np.zeros((0, 4, 4)), "a side needs"),
        (np.zeros((1, 9000, 4)), "8,192"),
        (np.full((2, 2, 4), np.nan), "alpha runs"),
        (np.full((2, 2, 4), 255.0), "0 to 1"),
        ("hero.png", "real numbers"),
    ],
)
def test_a_bad_image_is_named(rgba, words):
    with pytest.raises((ValueError, TypeError), match=words):
        sprites.visible(rgba)
