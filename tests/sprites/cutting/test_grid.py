"""The grid method: its invariants, the rule of each step, and its worked examples."""

import csv
import functools
import itertools

import numpy as np
import pytest
import shapely

import rasterlib as rl
from rasterlib import sprites
from rasterlib.course import scenes
from tests.sprites.invariants import check, difference_from_quad, random_mask, sprite, squares


def drawing(*rows):
    return np.array([[c == "#" for c in row] for row in rows])


def region(rings):
    return functools.reduce(shapely.symmetric_difference, map(shapely.Polygon, rings))


def is_sound(rings, mask):
    apart = shapely.MultiLineString([[*ring, ring[0]] for ring in rings]).is_simple
    return apart and region(rings).covers(shapely.union_all(squares(mask)))


def changed(rings, r, ring):
    return [*rings[:r], ring, *rings[r + 1 :]]


@pytest.mark.parametrize("cell", [*range(1, 13), 16, 23, 48, 100])
def test_the_invariants_hold_for_every_grid_x_and_step(cell):
    for i, (x, step) in enumerate(itertools.product((0, 0.5, 3, 10, 1e9), (0, 1, 2, 5))):
        mask, margin = random_mask(100 * cell + i), (0, 0.5, 0, 2, 0, 0, 0)[i % 7]
        cutout = sprites.cut_on_grid(sprite(mask), cell, x, step, margin)
        check(cutout, mask, margin)
        assert cutout.vertices.dtype.kind == "i"
        assert len(cutout.triangles) == sum(
            len(ring) - 2 * np.sign(sprites.ring_area(ring)) for ring in cutout.rings
        )


@pytest.mark.parametrize("seed", range(12))
def test_the_mesh_draws_what_the_quad_draws(seed):
    rgba, options = sprite(random_mask(seed, 32)), {"cell": 1 + seed % 6, "step": seed % 3}
    assert difference_from_quad(sprites.cut_on_grid(rgba, margin=0, **options), rgba) == 0
    cutout = sprites.cut_on_grid(rgba, **options)
    assert difference_from_quad(cutout, rgba, filter="bilinear", zoom=4) < 0.1


@pytest.mark.parametrize("seed", range(12))
def test_a_vertex_stays_only_if_the_rule_says_so(seed):
    mask, cell = random_mask(seed, 40), 3 + seed % 4
    mask[0, 0] = True
    limit, traced = (1, 3, 8)[seed % 3] * cell**2, sprites.grid_outline(mask, cell)
    rings = sprites.drop_vertices(traced, mask, limit, start=seed)
    corners = {tuple(p) for ring in traced for p in ring}
    for r, ring in enumerate(rings):
        assert {tuple(p) for p in ring} <= corners
        for i in range(len(ring)) if len(ring) > 3 else ():
            trial = changed(rings, r, np.delete(ring, i, axis=0))
            assert not is_sound(trial, mask) or region(trial).area - region(rings).area > limit


def test_a_notch_of_three_cells_closes_and_a_larger_one_stays():
    for depth, vertices in (3, 5), (4, 6):  # dropping the inner corner adds 2 × depth / 2 cells
        mask = np.ones((6, 6), bool)
        mask[:depth, :2] = False
        (ring,) = sprites.drop_vertices(sprites.grid_outline(mask, 1), mask, 3)
        assert len(ring) == vertices
        assert sprites.ring_area(ring) - mask.sum() == (3 if depth == 3 else 0)


@pytest.mark.parametrize("seed", range(12))
def test_shrinking_only_goes_inward_and_ends_when_no_vertex_can_move(seed):
    mask, step = random_mask(seed, 40), 1 + seed % 3
    mask[0, 0] = True
    before = sprites.drop_vertices(sprites.grid_outline(mask, 7), mask, 3 * 49)
    rings = sprites.shrink(before, mask, step)
    assert region(before).covers(region(rings))
    for r, ring in enumerate(rings):
        for i, dx, dy in itertools.product(range(len(ring)), *[(-step, 0, step)] * 2):
            trial = changed(rings, r, ring.copy())
            trial[r][i] += dx, dy
            if is_sound(trial, mask) and region(rings).covers(region(trial)):
                assert region(trial).area == region(rings).area


def test_a_small_hole_closes_unless_an_island_is_in_it():
    mask = np.ones((9, 9), bool)
    mask[2:7, 2:7] = False
    counts = []
    for x, island in (3, False), (100, False), (100, True):
        mask[4, 4] = island
        cutout = sprites.cut_on_grid(sprite(mask), 1, x, margin=0)
        check(cutout, mask)
        counts.append(len(cutout.rings))
    assert counts == [2, 1, 3]


@pytest.mark.parametrize(
    "rows", [("#.", ".#"), ("#....", "#....", ".#...", "..###"), ("...", ".#.", "..."), ("#",)]
)
def test_tiny_shapes_are_covered(rows):
    for cell, margin in itertools.product((None, 1, 2, 3), (0, 0.5)):
        mask = drawing(*rows)
        check(sprites.cut_on_grid(sprite(mask), cell, margin=margin), mask, margin)


def test_with_nothing_to_cut_it_says_so():
    empty, full = (sprites.cut_on_grid(np.zeros((40, 61, n), np.uint8)) for n in (4, 3))
    assert (len(empty.triangles), len(full.triangles)) == (0, 2)
    assert "no pixel is visible" in repr(empty) and "no alpha channel" in repr(full)


def test_eighteen_points_give_sixteen_triangles():
    angles = -np.arange(18) * np.pi / 9
    star = np.resize([40, 15], 18)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    assert len(sprites.triangulate([star])[1]) == 16


def test_the_worked_measure():
    mask = (np.arange(224 * 301) < 21_140).reshape(224, 301)
    ring = [(0, 0), (0, 152), (135, 152), (301, 0)]
    cutout = sprites.Cutout.from_rings([ring], mask)
    assert cutout.area == 33_136
    assert round(100 * (1 - cutout.visible / (301 * 224))) == 69
    assert round(100 * (1 - cutout.waste)) == 74


@pytest.mark.parametrize(
    "bad", [{"cell": 0}, {"cell": 2.5}, {"x": -1}, {"x": np.nan}, {"step": -1}, {"step": 0.5}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} "):
        sprites.cut_on_grid(scenes.sprite("key"), **bad)


@pytest.mark.parametrize(
    ("rings", "words"),
    [
        ([[(0, 0), (0, 9), (4, 4), (4, 0)]], "within 4 × 4"),
        ([[(0, 0), (0, 3.5), (4, 4), (4, 0)]], "pixel corners"),
        ([[(0, 0), (0, np.nan), (4, 4), (4, 0)]], "pixel corners"),
        ([[(0, 0), (4, 4), (0, 4), (4, 0)]], "touch or cross"),
        ([[(0, 0), (0, 4), (4, 4)]], "every visible pixel"),
        ([[(0, 0), (4, 0), (4, 4), (0, 4)]], "counter-clockwise"),
        ([], "every visible pixel"),
    ],
)
def test_unsound_rings_are_refused(rings, words):
    mask = np.pad(np.ones((2, 2), bool), 1)
    with pytest.raises(ValueError, match=words):
        sprites.shrink(rings, mask)
    with pytest.raises(ValueError, match=words):
        sprites.drop_vertices(rings, mask, 1)


def test_an_endless_outline_is_refused():
    with pytest.raises(ValueError, match="larger cell"):
        sprites.grid_outline(np.random.default_rng(0).random((400, 400)) < 0.5, 1)


@pytest.mark.parametrize("name", scenes.SPRITES)
def test_the_courses_sprites_are_smooth_whole_and_covered(name):
    rgba = scenes.sprite(name)
    alpha = rgba[..., 3]
    assert len(np.unique(alpha)) > 10
    assert not (alpha[[0, -1]].any() or alpha[:, [0, -1]].any())
    check(sprites.cut_on_grid(rgba), alpha > 0, 0.5)


BUDGETS = 4, 8, 16, 32


def best_grid(rgba):
    """For each budget of triangles, the least waste on any of fourteen grids."""
    cells = np.ceil(max(rgba.shape) / np.geomspace(2, 40, 14)).astype(int)
    cuts = [sprites.cut_on_grid(rgba, cell, margin=0) for cell in set(cells)]
    return [min((c.waste for c in cuts if len(c.triangles) <= n), default=1) for n in BUDGETS]


def test_the_corpus_is_covered_and_cut_as_tightly_as_its_baseline(corpus):
    with open(corpus / "sprites" / "baselines.csv", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["method"] == "grid method"]
    wastes = []
    for i, row in enumerate(rows):
        rgba = rl.load_image(corpus / "sprites" / row["sprite"])
        check(sprites.cut_on_grid(rgba), rgba[..., 3] > 0, 0.5)
        check(sprites.cut_on_grid(rgba, 2 + i % 9, i % 5, i % 3, margin=0), rgba[..., 3] > 0)
        wastes.append(best_grid(rgba))
    baseline = [[float(row[f"waste_{n}"]) for n in BUDGETS] for row in rows]
    assert len(rows) == 40
    assert (100 * np.mean(wastes, axis=0) <= np.mean(baseline, axis=0)).all()
