"""A right answer, put through an adapter, does what the library's stage does."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course import Camera, scenes
from rasterlib.course.exercises.registry import find
from rasterlib.course.source import solution_source
from rasterlib.course.stage_adapters import (
    depth_test_with,
    rasterize_with,
    weights_with,
    write_with,
)
from rasterlib.pipeline.blending import BLENDS

SAMPLES = pytest.mark.parametrize("samples", [1, 4])


def solved(exercise_id):
    names = {"np": np, "rl": rl}
    exec(solution_source(exercise_id), names)
    return names[find(exercise_id).name]


@pytest.fixture(params=["solution", "reference"])
def answer(request):
    """Either thing that `yours` may return."""
    return solved if request.param == "solution" else lambda id: find(id).reference


def heap(seed=0):
    """Overlapping triangles of both windings, with many ties, some partly off the picture."""
    rng = np.random.default_rng(seed)
    corners = rng.integers(-40, 200, (40, 3, 2)) / 8
    depth, w = rng.uniform(0, 1, (40, 3)), rng.uniform(1, 9, (40, 3))
    return rl.Triangles.from_pixels(corners, 20, 16, depth, w)


def listed(batches):
    rows = np.vstack([np.column_stack([f.triangle, f.y, f.x, f.coverage]) for f in batches])
    return rows[rows[:, 3] > 0].tolist()


@SAMPLES
@pytest.mark.parametrize("rows", [range(16), range(5, 9)])
def test_fill_finds_the_same_samples_in_the_same_order(answer, samples, rows):
    triangles = heap()
    work = triangles, rl.cull(triangles, None), rows, samples, 200
    batches = list(rasterize_with(answer("07.3"))(*work))
    assert len(batches) > 1
    assert listed(batches) == listed(rl.rasterize(*work))


def test_weights_are_the_librarys(answer):
    (fragments,) = rl.rasterize(heap())
    affine, correct = weights_with(answer("08.1")), weights_with(answer("08.1"), answer("08.4"))
    assert np.allclose(affine(fragments), rl.screen_weights(fragments), atol=1e-5)
    assert np.allclose(correct(fragments), rl.perspective_weights(fragments), atol=1e-5)


@SAMPLES
@pytest.mark.parametrize(
    "depth",
    [rl.Depth(), rl.Depth(write=False), rl.Depth(bias=0.1, slope_bias=1), rl.Depth("greater")],
    ids=repr,
)
def test_the_depth_test_passes_and_stores_the_same(answer, samples, depth):
    results = []
    for test in rl.depth_test, depth_test_with(answer("09.2")):
        fb, (fragments,) = rl.Framebuffer(20, 16, samples), rl.rasterize(heap(), samples=samples)
        fb.clear(depth=0.7)
        test(fb, fragments, depth, None)
        results.append((fragments.coverage.tolist(), fb.sample_depths.tolist()))
    assert results[0] == results[1]
    assert 0 < np.count_nonzero(fragments.coverage) < len(fragments)


@SAMPLES
@pytest.mark.parametrize("kind", [{}, {"srgb": False}, {"hdr": True}], ids=str)
@pytest.mark.parametrize("blend", ["alpha", "additive"])
def test_overlapping_fragments_blend_the_same(answer, samples, kind, blend):
    pictures = []
    for write in rl.write_colours, write_with(answer("10.4")):
        fb = rl.Framebuffer(20, 16, samples, **kind)
        (fragments,) = rl.rasterize(heap(), samples=samples)
        fb.clear((0.2, 0.5, 0.1, 0.5))
        write(fb, fragments, np.random.default_rng(1).random((len(fragments), 4)), BLENDS[blend])
        pictures.append(fb.image().astype(int))
    assert np.abs(pictures[0] - pictures[1]).max() <= 1


def picture(stages=None, samples=1):
    mesh = rl.merge([rl.shapes.knot(columns=24, rows=5), rl.shapes.plane(30)])
    matrix = Camera(distance=4).matrix()
    return scenes.picture(mesh, matrix, 48, 36, samples=samples, stages=stages)


@SAMPLES
def test_all_three_together_draw_the_librarys_picture(answer, samples):
    stages = rl.Stages(
        rasterize=rasterize_with(answer("07.3")),
        weights=weights_with(answer("08.1"), answer("08.4")),
        test=depth_test_with(answer("09.2")),
    )
    ours, theirs = picture(stages, samples), picture(samples=samples)
    assert np.allclose(ours.sample_depths, theirs.sample_depths, rtol=0, atol=1e-7)
    assert np.abs(ours.image().astype(int) - theirs.image()).max() <= 1


@pytest.mark.parametrize(
    "stages",
    [
        rl.Stages(rasterize=rasterize_with(lambda _, w, h: np.zeros((h, w)))),
        rl.Stages(weights=weights_with(lambda a, b, c, p: [(1, 0, 0)] * len(p))),
        rl.Stages(test=depth_test_with(lambda depths, x, y, z: [True] * len(z))),
    ],
    ids=["fill", "weights", "depth test"],
)
def test_it_is_the_answer_that_decides(stages):
    assert np.abs(picture(stages).image().astype(int) - picture().image()).max() > 20
