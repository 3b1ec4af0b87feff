"""Running the fragment stages of a draw, band by band, on several threads."""

from collections.abc import Callable
from functools import partial

from rasterlib.pipeline.runtime.bands import Band, sort_into_bands
from rasterlib.pipeline.runtime.recording import recorded
from rasterlib.pipeline.runtime.row_rule import threads_for
from rasterlib.pipeline.state import Draw
from rasterlib.threads import for_each


def for_each_band(work: Callable[[Draw, Band], None], draw: Draw) -> None:
    """Call `work(draw, band)` for each band of rows that the draw's triangles reach."""
    threads = threads_for(draw)  # this also checks the row rule
    with recorded(draw) as state:
        one_band = partial(work, draw if state is draw.state else draw._replace(state=state))
        for bands in sort_into_bands(draw.triangles, draw.kept, draw.fb.samples, state.threads):
            for_each(one_band, bands, threads)
