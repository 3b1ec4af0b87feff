"""Letting a tool such as the pixel inspector watch every draw, whoever makes it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

from rasterlib.pipeline.state import Draw, State

# A recorder wraps the rest of a draw, and gives it the state, and so the stages, to go on with.
Recorder = Callable[[Draw], AbstractContextManager[State]]
RECORDER: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


def recorded(draw: Draw) -> AbstractContextManager[State]:
    """Show a draw to the recorder. With none, which is nearly always, this does nothing."""
    recorder = RECORDER.get()
    return nullcontext(draw.state) if recorder is None else recorder(draw)
