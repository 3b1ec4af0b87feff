"""Reused memory is never lent twice at once, and no more than a fixed amount is kept."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from rasterlib.jit.buffers import LARGEST, MOST_BYTES, buffer
from tests.pipeline.drawing import SQUARE, drawn

SHAPE, SIZE = (3, 50_000), (800, 600)


@pytest.mark.parametrize("shape", [0, 5, (0, 4), SHAPE, LARGEST])
def test_a_buffer_is_an_ordinary_array(shape):
    made, plain = buffer(shape, np.float32), np.empty(shape, np.float32)
    assert (type(made), made.shape, made.dtype) == (np.ndarray, plain.shape, plain.dtype)
    assert made.flags.carray


@pytest.mark.parametrize(
    "keep", [np.transpose, lambda a: a[1, 5:].view(np.uint8), memoryview, lambda a: a.flat]
)
def test_memory_is_lent_again_only_after_its_last_view_is_gone(keep):
    first = buffer(SHAPE, np.float32)
    address, view = first.ctypes.data, keep(first)
    del first
    second = buffer(SHAPE, np.float32)
    assert second.ctypes.data != address
    del view
    assert buffer(SHAPE, np.float32).ctypes.data == address


def test_the_memory_that_is_kept_is_bounded_and_arrays_past_the_bound_stay_whole():
    tracemalloc.start()
    try:
        held = [buffer(LARGEST, np.uint8) for _ in range(3 * MOST_BYTES // LARGEST)]
        for i in range(len(held)):
            held[i][-1] = i
        assert [array[-1] for array in held] == list(range(len(held)))
        del held
        assert tracemalloc.get_traced_memory()[0] < 1.01 * MOST_BYTES
    finally:
        tracemalloc.stop()


def gradient(f):
    return f.uv[:, [0, 1, 0]]


def test_a_shader_may_keep_its_inputs_and_draw_while_it_holds_them():
    kept, flipped = [], SQUARE.replace(uv=1 - SQUARE.uv)

    def keeping(f):
        kept.append((f.uv, f.uv.copy()))
        drawn(flipped, gradient, size=SIZE)
        return gradient(f)

    picture = drawn(SQUARE, keeping, size=SIZE).image()
    assert_array_equal(picture, drawn(SQUARE, gradient, size=SIZE).image())
    assert any(not values.base.flags.owndata for values, _ in kept)  # some memory was lent
    for values, copy in kept:
        assert_array_equal(values, copy)


def test_draws_on_several_threads_at_once_do_not_disturb_each_other():
    def picture(i):
        return drawn(SQUARE.replace(uv=SQUARE.uv / (i + 1)), gradient, size=SIZE).image()

    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(picture, range(6))), list(map(picture, range(6))))
