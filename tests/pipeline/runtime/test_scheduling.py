import _thread
import threading

import numpy as np
import pytest

from rasterlib.threads import for_each, slices
from tests.pipeline.drawing import SQUARE, drawn


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_every_job_is_done_once(threads):
    done = []
    for_each(done.append, range(500), threads)
    assert sorted(done) == list(range(500))


def test_an_error_on_a_helper_thread_reaches_the_caller():
    both_busy, caller = threading.Barrier(2, timeout=30), threading.current_thread()

    def work(job):
        both_busy.wait()
        if threading.current_thread() is not caller:
            raise KeyError(job)

    with pytest.raises(KeyError):
        for_each(work, range(2), 2)


def test_slices_cover_everything():
    assert slices(5, 2) == [slice(0, 2), slice(2, 4), slice(4, 5)]
    assert slices(0, 2) == []


def test_a_shader_may_draw_and_sees_the_callers_numpy_settings():
    def fragment(f):
        assert np.geterr()["divide"] == "ignore"
        return tuple(drawn(SQUARE, size=(400, 400), threads=64).linear()[0, 0])

    with np.errstate(divide="ignore"):
        assert drawn(SQUARE, fragment, size=(600, 400), threads=64).image().min() == 255


@pytest.mark.parametrize("caller_loops", [True, False])
def test_stop_ends_an_endless_loop_on_every_thread(caller_loops):
    caller, looping, ended = threading.current_thread(), threading.Event(), threading.Event()

    def fragment(f):
        if threading.current_thread() is caller:
            if len(f) > 1000:  # the draw itself, which comes after a small trial
                assert looping.wait(30)
                while caller_loops:
                    pass
            return 1, 1, 1
        try:
            looping.set()
            _thread.interrupt_main()
            while True:
                pass
        finally:
            ended.set()

    with pytest.raises(KeyboardInterrupt):
        drawn(SQUARE, fragment, size=(600, 400), threads=2)
    assert ended.is_set()
    assert drawn(SQUARE, size=(600, 400), threads=2).image().min() == 255
