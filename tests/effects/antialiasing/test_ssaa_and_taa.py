"""Supersampling and temporal accumulation."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects
from rasterlib.effects.antialiasing.taa import halton


def test_half_black_and_half_white_is_188():
    board = np.repeat(255 * np.eye(2, dtype=np.uint8)[..., None], 3, axis=2)
    assert effects.downsample(board).image().tolist() == [[[188, 188, 188, 255]]]


@pytest.mark.parametrize("factor", [1, 2, 3, 6])
def test_downsampling_weights_each_colour_by_its_alpha(factor):
    light = np.random.default_rng(factor).uniform(0.01, 1, (12, 18, 4)) * (5, 5, 5, 1)
    blocks = light.reshape(12 // factor, factor, 18 // factor, factor, 4)
    colour = (blocks[..., :3] * blocks[..., 3:]).sum((1, 3)) / blocks[..., 3:].sum((1, 3))
    out = effects.downsample(light, factor).linear()
    assert np.allclose(out, np.dstack([colour, blocks[..., 3].mean((1, 3))]), rtol=1e-5)


def test_halton_mirrors_the_digits():
    assert [halton(i, 2) for i in range(1, 6)] == [1 / 2, 1 / 4, 3 / 4, 1 / 8, 5 / 8]
    assert [halton(i, 3) for i in range(1, 5)] == pytest.approx([1 / 3, 2 / 3, 1 / 9, 4 / 9])


def test_jitter_shifts_near_and_far_alike_and_spreads_over_the_pixel():
    clip = rl.transform(rl.perspective(1, 2, 0.1, 100), [(0.1, 0.2, -1), (9, -4, -60)])
    jittered = [rl.transform(effects.jitter(frame, 80, 40), clip) for frame in range(36)]
    moved = np.array([rl.project(c, 80, 40) for c in jittered]) - rl.project(clip, 80, 40)
    assert np.allclose(moved[:, 0], moved[:, 1])
    assert np.allclose(moved[1, 0], (-1 / 4, 1 / 6, 0))
    cells = np.floor((moved[:, 0, :2] + 0.5 + 1e-9) * (4, 9)).astype(int)
    assert set(map(tuple, cells.tolist())) == set(np.ndindex(4, 9))


def test_the_running_mean_is_the_mean():
    frames, mean = np.random.default_rng(0).random((200, 3, 4, 3)), effects.Accumulator()
    for frame in frames:
        mean.add(frame)
    assert mean.count == 200
    assert np.allclose(mean.picture().linear()[..., :3], frames.mean(0), atol=1e-5)


def test_a_short_memory_lets_old_frames_fade():
    mean, seen = effects.Accumulator(memory=2), []
    for light in 1.0, 0.0, 0.0, 0.0:
        mean.add(np.full((1, 1, 3), light))
        seen.append(mean.picture().linear()[0, 0, 0])
    assert seen == [1, 1 / 2, 1 / 4, 1 / 8]


def test_a_frame_of_another_size_loses_nothing_and_fits_after_clearing():
    mean = effects.Accumulator()
    mean.add(np.ones((2, 3, 3)))
    with pytest.raises(ValueError, match="is 2×3; it needs to be 3×2"):
        mean.add(np.zeros((3, 2, 3)))
    assert (mean.count, mean.picture().linear().min()) == (1, 1)
    mean.clear()
    mean.add(np.zeros((3, 2, 3)))
    assert mean.picture().linear()[..., :3].max() == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: effects.downsample(np.zeros((4, 6, 3)), 4), "6×4; both sides"),
        (lambda: effects.downsample(np.zeros((4, 6, 3)), 0), "factor is 0"),
        (lambda: effects.supersample(print, 8, 8, 1.5), "factor is 1.5"),
        (lambda: effects.supersample(print, 1920, 1080, 16), "from 1 to 8"),
        (lambda: effects.supersample(print, 0, 8), "width is 0"),
        (lambda: effects.jitter(-1, 8, 8), "frame is -1"),
        (lambda: effects.jitter(0, 8, 0), "height is 0"),
        (lambda: effects.Accumulator(0), "memory is 0"),
        (lambda: effects.Accumulator().picture(), "add a frame first"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
