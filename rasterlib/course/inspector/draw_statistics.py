"""How much of one draw gets through each stage, and the buffers as it leaves them."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from rasterlib.arrays import Array, whole
from rasterlib.course.inspector.replay import Replay
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.framebuffer import Framebuffer
from rasterlib.pipeline.state import Draw, State


class DrawStatistics(NamedTuple):
    """A draw, with its framebuffer as it left it. The arrays count fragments at each pixel."""

    draw: Draw
    rasterized: Array
    passed: Array  # by the stencil and depth tests, and not discarded
    shaded: Array  # and written; an opaque draw skips those that it goes on to cover
    overdraw: Array  # rasterized by this draw and by those before it


class Tally:
    """A count at each pixel, kept as its steps along each row so that a span costs two."""

    def __init__(self, fb: Framebuffer) -> None:
        self.steps = np.zeros((fb.height, fb.width + 1), np.int32)

    def add(self, fragments: Fragments) -> None:
        _, y, x, length = fragments.survivors().spans.T
        np.add.at(self.steps, (y, x), np.int32(1))
        np.add.at(self.steps, (y, x + length), np.int32(-1))

    def counts(self) -> Array:
        return self.steps[:, :-1].cumsum(axis=1, dtype=np.int32)


def gather_statistics(replay: Replay, chosen: int) -> DrawStatistics:
    """Follow the draw with this number through the stages."""
    chosen = whole("draw", chosen, 1, len(replay.numbers))
    earlier, rasterized, passed, shaded = (Tally(replay.fb) for _ in range(4))
    found = []

    @contextmanager
    def watch(number: int, draw: Draw) -> Iterator[State]:
        own = draw.state.stages

        def rasterize(*arguments: Any) -> Iterator[Fragments]:
            for fragments in own.rasterize(*arguments):
                (rasterized if number == chosen else earlier).add(fragments)
                yield fragments

        def test(fb: Framebuffer, fragments: Fragments, *rules: Any) -> None:
            own.test(fb, fragments, *rules)
            passed.add(fragments)

        def write(fb: Framebuffer, fragments: Fragments, *how: Any) -> None:
            own.write(fb, fragments, *how)
            shaded.add(fragments)

        stages = own._replace(rasterize=rasterize) if number <= chosen else own
        if number == chosen:
            stages = stages._replace(test=test, write=write)
        yield draw.state._replace(stages=stages)
        if number == chosen:
            found.append(draw._replace(fb=deepcopy(draw.fb)))

    replay.run(watch)
    made = rasterized.counts()
    return DrawStatistics(found[0], made, passed.counts(), shaded.counts(), made + earlier.counts())
