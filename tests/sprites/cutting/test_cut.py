"""`sprites.cut`: its invariants, its awkward cases and its tightness."""

import csv
import itertools

import numpy as np
import pytest
import shapely
from PIL import Image

import rasterlib as rl
from rasterlib import sprites
from rasterlib.course import scenes
from tests.sprites.invariants import check, difference_from_quad, random_mask, sprite

TARGETS = {4: 42, 8: 23, 16: 10, 32: 5.2}


def checked(mask, triangles, margin=0):
    cutout = sprites.cut(sprite(mask), triangles, margin)
    check(cutout, mask, margin, triangles)
    return cutout


def drawing(*rows):
    return np.array([[c == "#" for c in row] for row in rows])


def ring(inner, outer=30):
    distance = np.hypot(*np.ogrid[-32:32, -32:32])
    return (inner <= distance) & (distance < outer)


@pytest.mark.parametrize("seed", range(40))
def test_the_invariants_hold(seed):
    triangles, margin = (2, 3, 4, 7, 12, 16, 25)[seed % 7], (0, 0.5, 0, 1, 2.3)[seed % 5]
    checked(random_mask(seed), triangles, margin)


@pytest.mark.parametrize("seed", range(40, 52))
def test_the_mesh_draws_what_the_quad_draws(seed):
    rgba = sprite(random_mask(seed, 32))
    assert difference_from_quad(sprites.cut(rgba, 8, margin=0), rgba) == 0
    cutout = sprites.cut(rgba, 8)
    assert difference_from_quad(cutout, rgba, filter="bilinear", zoom=4) < 0.1
    # Turned, each mesh's vertices are snapped differently, by up to 1/512 of a pixel.
    assert difference_from_quad(cutout, rgba, filter="bilinear", zoom=5.3, turn=seed) < 0.5


def test_no_smaller_margin_is_safe_under_bilinear_filtering():
    rgba = sprite(ring(0, 20))
    assert difference_from_quad(sprites.cut(rgba, margin=0.2), rgba, filter="bilinear", zoom=8) > 1


def test_the_mesh_faces_the_viewer_and_carries_the_image():
    rgba = sprite(ring(12)[:, 10:])
    rgba[..., 3] = 255 * (rgba[..., 3] > 0)
    fb, texture = rl.Framebuffer(54, 64), rl.Texture(rgba, "nearest")
    rl.draw(
        fb,
        sprites.cut(rgba).mesh(),
        lambda v: (rl.transform(rl.orthographic(0, 54, 0, 64, -1, 1), v.position), {"uv": v.uv}),
        lambda f: texture.sample(f.uv),
        blend="alpha",
    )
    assert (fb.image() == rgba * (rgba[..., 3:] > 0)).all()


@pytest.mark.parametrize(
    "rows",
    [("#.", ".#"), ("....", ".#..", "..#.", "...."), ("#....", "#....", ".#...", "..###"),
     ("...", ".#.", "..."), ("#",), ("#.#.#.#",)],
)  # fmt: skip
def test_tiny_shapes_are_covered(rows):
    for triangles, margin in itertools.product((2, 3, 5), (0, 0.5)):
        checked(drawing(*rows), triangles, margin)
    assert checked(drawing(*rows), 16).waste == 0


def test_a_hole_is_cut_out_when_that_pays():
    assert len(checked(ring(24), 16).rings) == 2
    assert len(checked(ring(24), 4).rings) == 1
    assert len(checked(ring(2), 16).rings) == 1


def test_islands_stay_apart_when_that_pays():
    mask = np.zeros((90, 90), bool)
    mask[:20, :20] = mask[70:, 70:] = mask[70:, :20] = np.hypot(*np.ogrid[-10:10, -10:10]) < 9
    assert len(checked(mask, 6).rings) == 3


def test_a_hundred_islands_fit_in_four_triangles():
    mask = np.zeros((60, 60), bool)
    mask[2::6, 2::6] = True
    assert checked(mask, 4).area <= 55 * 55


def test_a_notched_rectangle_has_no_vertex_in_its_opaque_part():
    mask = np.pad(np.ones((20, 30), bool), 3)
    mask[:12, 14:20] = False
    opaque = shapely.box(3, 3, 33, 23) - shapely.box(14, 0, 20, 12)
    for triangles in 2, 4, 5, 6, 32:
        assert not shapely.contains_xy(opaque, checked(mask, triangles).vertices).any()
    assert checked(mask, 6).waste == 0


@pytest.mark.parametrize(("border", "margin"), [(0, 0), (0, 0.5), (3, 0), (3, 0.5)])
def test_a_rectangle_takes_two_triangles(border, margin):
    assert len(checked(np.pad(np.ones((9, 14), bool), border), 32, margin).triangles) == 2


def test_half_a_pixel_of_margin_is_tighter_than_a_whole_one():
    mask = np.pad(drawing("#..", "##.", "###"), 2)
    assert checked(mask, 16, 0.5).area < checked(mask, 16, 1).area


def test_with_nothing_to_cut_it_says_so():
    empty, full = sprites.cut(np.zeros((4, 6, 4), np.uint8)), sprites.cut(np.zeros((4, 6, 3)))
    check(empty, np.zeros((4, 6), bool), budget=0)
    check(full, np.ones((4, 6), bool), budget=2)
    assert "no pixel is visible" in repr(empty) and "no alpha channel" in repr(full)


def test_an_image_is_cut_the_same_in_any_form():
    mask = ring(12)[::4, ::3]
    rgba = mask[..., None] * np.array([200, 100, 50, 255], np.uint8)
    wide, image = rgba * np.uint16(257), Image.fromarray(rgba)
    forms = [
        rgba / 255, rgba / np.float32(254.9999), wide, wide.astype(">u2"), rgba.tolist(), mask,
        rgba[..., 2:], rgba.repeat(2, axis=1)[:, ::2], image, image.quantize(), image.convert("LA"),
    ]  # fmt: skip
    expected = checked(mask, 3).vertices
    for form in forms:
        assert np.array_equal(sprites.cut(form, triangles=3, margin=0).vertices, expected)
    for opaque in rgba[..., 0], image.convert("L"), image.convert("CMYK"):
        assert sprites.cut(opaque).area == mask.size
    [page] = sprites.pack({"inks": image.convert("CMYK")}, rotate=False)
    assert np.array_equal(page.image, image.convert("RGB").convert("RGBA"))


def test_the_threshold_lets_a_faint_glow_go():
    rgba = sprite(ring(0, 10))
    rgba[..., 3] = np.maximum(rgba[..., 3], 5)
    assert sprites.cut(rgba, threshold=4).saving == 0
    cutout = sprites.cut(rgba, threshold=5)
    check(cutout, ring(0, 10), 0.5, 16)
    assert cutout.saving > 0.9


def test_it_gives_the_same_answer_each_time_and_leaves_the_image_alone():
    rgba = rl.arrays.frozen(sprite(random_mask(7)))
    first, _, again = sprites.cut(rgba), sprites.cut(rgba[::-1]), sprites.cut(rgba.copy("F"))
    assert np.array_equal(first.vertices[first.triangles], again.vertices[again.triangles])


def test_a_large_speckled_sprite_is_covered():
    mask = np.zeros((701, 903), bool)
    mask[tuple(np.random.default_rng(0).integers(0, mask.shape, (1000, 2)).T)] = True
    checked(mask, 12, 0.5)


@pytest.mark.parametrize(
    "bad", [{"triangles": 1}, {"triangles": 8.5}, {"triangles": 10**6}, {"margin": -1},
            {"margin": np.inf}, {"threshold": 0.5}, {"threshold": 255}],
)  # fmt: skip
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        sprites.cut(sprite(ring(5)), **bad)


@pytest.mark.parametrize("seed", range(8))
def test_it_does_as_well_as_the_polygon_that_a_sprite_was_drawn_from(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(5, 19))
    angles = (np.arange(n) + rng.uniform(0, 0.7, n)) * 2 * np.pi / n
    points = 64 + rng.uniform(25, 63, (n, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
    known = shapely.Polygon(points.round())
    y, x = np.mgrid[:128, :128]
    mask = shapely.covers(known, shapely.box(x, y, x + 1, y + 1))
    assert checked(mask, n - 2).area <= 1.01 * known.area


@pytest.mark.parametrize("name", scenes.SPRITES)
def test_it_beats_the_grid_method_outside_the_corpus(name):
    rgba = scenes.sprite(name)
    rival = sprites.cut_on_grid(rgba)
    cutout = sprites.cut(rgba, len(rival.triangles))
    check(cutout, rgba[..., 3] > 0, 0.5, len(rival.triangles))
    assert cutout.waste < 0.8 * rival.waste


@pytest.mark.parametrize("triangles", TARGETS)
def test_the_corpus_meets_its_target(corpus, triangles):
    with open(corpus / "sprites" / "baselines.csv", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["method"] == "engine recipe"]
    wastes = []
    for row in rows:
        rgba = rl.load_image(corpus / "sprites" / row["sprite"])
        cutout = sprites.cut(rgba, triangles, margin=0)
        check(cutout, rgba[..., 3] > 0, budget=triangles)
        wastes.append(100 * cutout.waste)
        assert wastes[-1] <= float(row[f"waste_{triangles}"]) + 0.05, row["sprite"]
    assert len(wastes) == 40
    assert np.mean(wastes) <= TARGETS[triangles]
