"""Atlases, read back from their files and checked with shapely and none of the packer's code."""

import itertools
import json
import math

import numpy as np
import pytest
import rectpack
import shapely
from PIL import Image

import rasterlib as rl
from rasterlib import sprites
from rasterlib.sprites.packing.nesting import arrange
from rasterlib.sprites.packing.placement import shape_of
from rasterlib.sprites.packing.rectangles import arrange_rectangles
from tests.sprites.invariants import random_mask, sprite, squares

CUTS = {}


def blobs(count, largest):
    """Sprites of one colour each."""
    masks = (np.pad(random_mask(i, largest), 2) for i in range(count))
    return {str(i): m[..., None] * np.uint8([9 * i + 9, 80, 40, 255]) for i, m in enumerate(masks)}


def maxrects_area(images, rotation=False):
    """The smallest page that rectpack finds for the visible rectangles, 2 pixels apart."""
    boxes = [Image.fromarray(rgba[..., 3]).getbbox() for rgba in images.values()]
    sizes = [(x1 - x0 + 2, y1 - y0 + 2) for x0, y0, x1, y1 in boxes]
    side, best = math.sqrt(sum(map(math.prod, sizes))), 10**7
    rules = rectpack.MaxRectsBl, rectpack.MaxRectsBssf, rectpack.MaxRectsBaf
    orders = rectpack.SORT_AREA, rectpack.SORT_LSIDE
    for share, rule, order in itertools.product(np.linspace(0.7, 1.6, 24), rules, orders):
        width = round(share * side)
        while True:  # lower the ceiling until they no longer fit
            packer = rectpack.newPacker(pack_algo=rule, sort_algo=order, rotation=rotation)
            packer.add_bin(width, (best - 1) // (width - 2) + 2)
            for size in sizes:
                packer.add_rect(*size)
            packer.pack()
            if len(placed := packer.rect_list()) < len(sizes):
                break
            corners = [(x + w - 2, y + h - 2) for _, x, y, w, h, _ in placed]
            best = int(np.max(corners, axis=0).prod())
    return best


def saved(images, folder, **options):
    """Each page's JSON and pixels."""
    files = rl.save_atlas(sprites.pack(images, **options), folder / "atlas")
    sheets = [json.loads(file.read_text()) for file in files if file.suffix == ".json"]
    return [(s, np.array(Image.open(folder / s["meta"]["image"]))) for s in sheets]


def on_page(entry, x, y):
    frame, kept = entry["frame"], entry["spriteSourceSize"]
    x, y = x - kept["x"], y - kept["y"]
    u, v = (frame["h"] - y, x) if entry["rotated"] else (x, y)
    return frame["x"] + u, frame["y"] + v


def mesh(entry, field):
    corners = np.reshape(entry[field], (-1, 2))[np.array(entry["triangles"], int).reshape(-1, 3)]
    return shapely.union_all(shapely.polygons(corners.astype(float)))


def rectangle(entry):
    x, y, w, h = (entry["frame"][key] for key in "xywh")
    return shapely.box(x, y, *((x + h, y + w) if entry["rotated"] else (x + w, y + h)))


def bilinear(image, x, y):
    """A clamped texture's premultiplied colour at some points."""
    x0, y0, total = np.floor(x - 0.5).astype(int), np.floor(y - 0.5).astype(int), 0
    for i, j in itertools.product((x0, x0 + 1), (y0, y0 + 1)):
        texel = image[j.clip(0, len(image) - 1), i.clip(0, image.shape[1] - 1)].astype(float)
        texel[:, :3] *= texel[:, 3:] / 255
        total = total + texel * ((1 - abs(x - 0.5 - i)) * (1 - abs(y - 0.5 - j)))[:, None]
    return total


def check_sprite(entry, page, rgba, nest, filtered):
    height, width = rgba.shape[:2]
    assert entry["sourceSize"] == {"w": width, "h": height}
    assert entry["verticesUV"] == [list(on_page(entry, x, y)) for x, y in entry["vertices"]]
    x, y, w, h = (entry["spriteSourceSize"][key] for key in "xywh")
    assert entry["trimmed"] == ((w, h) != (width, height))
    kept, polygon = shapely.box(x, y, x + w, y + h), mesh(entry, "vertices")
    assert shapely.box(0, 0, width, height).covers(kept)
    assert polygon.is_empty or kept.covers(polygon)
    assert shapely.area(shapely.difference(squares(rgba[..., 3] > 0), polygon)).sum() < 1e-7

    drawn = polygon if nest else kept
    rows, columns = np.mgrid[:height, :width]
    inside = shapely.intersects_xy(drawn, columns + 0.5, rows + 0.5)
    u, v = on_page(entry, columns[inside] + 0.5, rows[inside] + 0.5)
    found, source = page[v.astype(int), u.astype(int)], rgba[inside]
    assert (found[:, 3] == source[:, 3]).all()
    assert (found == source)[source[:, 3] > 0].all()
    if filtered:
        x, y = np.random.default_rng(0).uniform(0, (width, height), (4000, 2)).T
        inside, found = shapely.intersects_xy(drawn, x, y), np.zeros((4000, 4))
        found[inside] = bilinear(page, *on_page(entry, x[inside], y[inside]))
        assert abs(found - bilinear(rgba, x, y)).max() < 1e-6


def check(images, folder, nest=False, padding=2, max_size=2048, **options):
    pages = saved(images, folder, nest=nest, padding=padding, max_size=max_size, **options)
    assert sorted(name for sheet, _ in pages for name in sheet["frames"]) == sorted(images)
    for sheet, page in pages:
        (height, width), entries = page.shape[:2], sheet["frames"].values()
        assert sheet["meta"]["size"] == {"w": width, "h": height}
        assert max(width, height) <= max_size
        left, top, right, bottom = shapely.union_all([rectangle(e) for e in entries]).bounds
        spare = padding is None and int(right * bottom).bit_count() == 1  # see the Phaser test
        assert left == top == 0 <= width - right + height - bottom <= spare
        shapes = [mesh(e, "verticesUV") if nest else rectangle(e) for e in entries]
        shapes = {shape.wkb: shape for shape in shapes}.values()  # identical sprites share one
        for a, b in itertools.combinations([s for s in shapes if not s.is_empty], 2):
            assert a.distance(b) >= (padding or 0) - 1e-9 and a.intersection(b).area < 1e-9
        for name, entry in sheet["frames"].items():
            filtered = padding not in (0, 1) and "margin" not in options
            check_sprite(entry, page, images[name], nest, filtered)
    return pages


@pytest.mark.parametrize("seed", range(12))
def test_random_sprites_come_back_unchanged(seed, tmp_path):
    images = {str(i): sprite(random_mask(10 * seed + i, 32), i) for i in range(7)}
    images["empty"], images["tile"] = sprite(np.zeros((5, 9))), sprite(np.ones((6, 11)))
    options = [{}, {"padding": 0}, {"padding": 5}, {"max_size": 32}, {"margin": 0, "padding": 1}]
    check(images, tmp_path, nest=seed % 2 == 1, triangles=5, **options[seed % 5])


def test_slanted_sprites_nest_and_stay_two_pixels_apart(tmp_path):
    y, x = np.mgrid[:40, :40]
    images = {str(i): sprite(abs(x - y * (1 - i / 40)) < 3, i) for i in range(8)}
    [(sheet, page)] = check(images, tmp_path, nest=True, triangles=4)
    assert page.size / 4 < 0.6 * sum(rectangle(e).area for e in sheet["frames"].values())


@pytest.mark.parametrize("seed", range(8))
def test_default_frames_may_touch_but_filter_as_their_own_textures_do(seed, tmp_path):
    rng = np.random.default_rng(seed)
    borders = 3 * (rng.random((9, 2, 2)) < [1, 0.9, 0.7, 0.3][seed % 4])
    masks = [np.pad(np.ones(rng.integers(1, 9, 2)), border) for border in borders]
    images = {str(i): sprite(mask, i) for i, mask in enumerate(masks)}
    check(images, tmp_path, padding=None, rotate=seed > 3, max_size=[2048, 20, 10][seed % 3])
    check(images, tmp_path, padding=3, rotate=True)


@pytest.mark.parametrize("nest", [False, True])
def test_identical_frames_are_stored_once_wherever_they_lie(nest, tmp_path):
    ball = sprite(np.pad(np.tri(6), 2))
    images = {str(i): np.pad(ball, ((i, 0), (0, i), (0, 0))) for i in range(8)}
    images["3"][0, 0, :3] = 99  # a colour that cannot be seen
    [(_, page)] = check(images, tmp_path, nest=nest)
    assert page.shape == (8, 8, 4)
    images["3"][8, 3, 0] ^= 1
    [(_, page)] = check(images, tmp_path, nest=nest)
    assert (page[..., 3] > 0).sum() == 2 * 21


def test_rectangles_are_rotated_only_on_request(tmp_path):
    images = {"wide": sprite(np.ones((4, 30))), "tall": sprite(np.ones((30, 4)))}
    [(_, page)] = check(images, tmp_path, max_size=30, rotate=True)
    assert sorted(page.shape[:2]) == [10, 30]
    pages = check(images, tmp_path, max_size=30)
    assert [e["rotated"] for sheet, _ in pages for e in sheet["frames"].values()] == [False] * 2


def test_pages_are_filled_to_their_edges(tmp_path):
    pages = check({str(i): sprite(np.ones((9, 9)), i) for i in range(19)}, tmp_path, max_size=31)
    assert [len(sheet["frames"]) for sheet, _ in pages] == [9, 9, 1]
    assert pages[1][0]["meta"]["related_multi_packs"] == ["atlas.json", "atlas-2.json"]


@pytest.mark.parametrize("nest", [False, True])
def test_no_other_colour_lies_beside_a_visible_pixel(nest):
    images = blobs(8, 40)
    [page] = sprites.pack(images, nest=nest, triangles=6)
    for name, frame in page.frames.items():
        y, x = np.nonzero(images[name][..., 3])
        for dx, dy in itertools.product((-0.5, 0.5, 1.5), repeat=2):
            u, v = frame.to_page(np.column_stack([x + dx, y + dy])).astype(int).T
            beside = page.image[v.clip(0, len(page.image) - 1), u.clip(0, page.image.shape[1] - 1)]
            assert (beside[:, :3] == images[name][y, x, :3]).all()


def test_bleeding_takes_the_nearest_colour():
    rgba = sprite(np.random.default_rng(0).random((20, 30)) < 0.03)
    bled, seen = sprites.bleed(rgba), np.argwhere(rgba[..., 3])
    assert (bled[..., 3] == rgba[..., 3]).all()
    for pixel in np.ndindex(20, 30):
        steps = abs(seen - pixel).sum(axis=1)
        nearest = rgba[tuple(seen[steps == steps.min()].T)]
        assert bled[pixel][:3].tolist() in nearest[:, :3].tolist()


def test_a_threshold_trims_faint_pixels_and_an_rgb_image_is_opaque():
    haze = np.full((20, 20, 4), 3, np.uint8)
    dot = haze.copy()
    dot[8:10, 5:9] = 255
    [page] = sprites.pack({"dot": dot, "haze": haze, "rgb": dot[..., :3]}, threshold=3)
    assert [f.box for f in page.frames.values()] == [(4, 7, 6, 4), (0, 0, 1, 1), (0, 0, 20, 20)]
    alphas = [page.image[f.y, f.x, 3] for f in page.frames.values()]
    assert alphas[1:] == [0, 255]


def test_the_same_input_gives_the_same_atlas():
    [first], [second] = (sprites.pack(blobs(6, 32), nest=True, triangles=4) for _ in range(2))
    assert np.array_equal(first.image, second.image)


def test_a_thousand_rectangles_fill_their_pages():
    sizes = np.random.default_rng(0).integers(4, 40, (1000, 2))
    shapes = [[shape_of(np.ones(s, bool), 0) for s in (size, size[::-1])] for size in sizes]
    pages = list(arrange_rectangles(sizes, 256, 0, False))
    for places in pages:
        corners = np.array(list(places.values()))[:, :2]
        page = shapely.union_all(shapely.box(*corners.T, *(corners + sizes[list(places)]).T))
        assert page.area == sizes[list(places)].prod(axis=1).sum() and max(page.bounds) <= 256
    assert sorted(i for places in pages for i in places) == list(range(1000))
    layouts = list(arrange(shapes, 256))
    assert sorted(i for layout in layouts for i in layout) == list(range(1000))
    for layout in layouts:
        boxes = [
            shapely.box(s.x, s.y, s.x + s.shape.width, s.y + s.shape.height)
            for s in layout.values()
        ]
        assert shapely.union_all(boxes).area == sizes[list(layout)].prod(axis=1).sum()
    assert len(layouts) == len(pages) == np.ceil(sizes.prod(axis=1).sum() / 256**2)


def cut_once(rgba, *options):
    """`sprites.cut`, remembered, since one set of sprites holds the other."""
    key = rgba.shape, rgba.tobytes(), options
    if key not in CUTS:
        CUTS[key] = sprites.cut(rgba, *options)
    return CUTS[key]


@pytest.mark.parametrize(("left_out", "count", "target"), [("particle", 31, 0.8), ("?", 40, 0.9)])
def test_nesting_beats_maxrects_on_the_corpus(
    corpus, tmp_path, monkeypatch, left_out, count, target
):
    monkeypatch.setattr("rasterlib.sprites.packing.pieces.cut", cut_once)
    paths = [p for p in sorted(corpus.glob("sprites/*.png")) if left_out not in p.name]
    images = {path.name: rl.load_image(path) for path in paths}
    [(_, page)] = check(images, tmp_path, nest=True)
    assert len(images) == count
    assert page.size / 4 <= target * maxrects_area(images, rotation=True)


@pytest.mark.parametrize("count", [2, 5, 18])
@pytest.mark.parametrize(("low", "high"), [(1, 6), (16, 17), ((2, 30), (5, 90)), (8, 60)])
def test_the_default_page_is_no_larger_than_maxrects_makes_it(count, low, high):
    sizes = np.random.default_rng(count).integers(low, high, (count, 2))
    images = {str(i): sprite(np.ones(size), i) for i, size in enumerate(sizes)}
    [page] = sprites.pack(images)
    (height, width), least = page.image.shape[:2], maxrects_area(images)
    wraps = least.bit_count() == 1  # Phaser would repeat that page, so ours has one more line
    assert width * height <= least + wraps * min(width, height)


@pytest.mark.parametrize(("count", "side", "max_size"), [(1, 16, 64), (4, 15, 32), (2, 7, 16)])
def test_phaser_would_not_repeat_a_page_of_tiles(count, side, max_size):
    images = {str(i): sprite(np.ones((side, side)), i) for i in range(count)}
    for page in sprites.pack(images, max_size=max_size):
        assert page.image.size.bit_count() > 1 and max(page.image.shape[:2]) <= max_size


def test_margins_take_no_room_between_sprites():
    [page] = sprites.pack({str(i): sprite(np.pad(np.ones((6, 6)), 3), i) for i in range(12)})
    assert page.image[..., 3].size == 12 * (6 + 2) ** 2


@pytest.mark.parametrize(
    ("image", "options", "message"),
    [
        (np.ones((4, 4, 4)), {}, r"hero: the image is \(4, 4, 4\) float64"),
        (np.ones((4, 4), np.uint8), {}, "hero: .* needs .height, width, 4. uint8"),
        (np.ones((0, 4, 4), np.uint8), {}, "hero: the image is 4 × 0"),
        (np.ones((4, 9, 4), np.uint8), {"max_size": 8}, "hero: it is 9 × 4 when trimmed"),
        (np.ones((4, 4, 4), np.uint8), {"padding": -1}, "padding is -1"),
        (np.ones((4, 4, 4), np.uint8), {"max_size": 10**6}, "max_size is 1000000"),
        (np.ones((4, 4, 4), np.uint8), {"triangles": 1}, "triangles is 1"),
    ],
)
def test_bad_input_is_named(image, options, message):
    with pytest.raises(ValueError, match=message):
        sprites.pack({"hero": image}, **options)


def test_no_images_make_no_pages_and_a_list_is_refused():
    assert sprites.pack({}) == []
    with pytest.raises(TypeError, match="a dict of images by name"):
        sprites.pack([sprite(np.ones((2, 2)))])
