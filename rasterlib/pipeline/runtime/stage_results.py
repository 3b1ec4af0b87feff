"""Checking what a replaced stage returns, because the kernels after it check no bounds."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rasterlib.arrays import Array, dense, indices, instance, numbers, shaped
from rasterlib.pipeline.clipping import Clipped
from rasterlib.pipeline.fragments import Fragments
from rasterlib.pipeline.runtime.validation import count_fragments
from rasterlib.pipeline.screen import Triangles

if TYPE_CHECKING:
    from rasterlib.pipeline.stages import Stages


def with_checked_results(stages: "Stages") -> "Stages":
    """The same stages, with a check after each one that returns something."""
    for name, stage in stages._asdict().items():
        if not callable(stage):
            raise TypeError(f"the {name} stage is {stage!r:.60}; it needs to be a function")

    def clip(position: Array, faces: Array) -> Clipped:
        return checked_clip(stages.clip(position, faces), position, faces)

    def cull(triangles: Triangles, mode: str | None) -> Array:
        return checked_cull(stages.cull(triangles, mode), len(triangles.faces))

    def rasterize(
        triangles: Triangles, chosen: Array, rows: range, *rest: Any
    ) -> Iterator[Fragments]:
        result = stages.rasterize(triangles, chosen, rows, *rest)
        for fragments in result if isinstance(result, Iterable) else [result]:
            yield checked_fragments(fragments, triangles, rows)

    def weights(fragments: Fragments) -> Array:
        return shaped("the weights stage's result", stages.weights(fragments), len(fragments), 3)

    def interpolate(fragments: Fragments, weights: Array, values: Array) -> Array:
        result = stages.interpolate(fragments, weights, values)
        return shaped("the interpolate stage's result", result, len(fragments), values.shape[1])

    return stages._replace(
        clip=clip, cull=cull, rasterize=rasterize, weights=weights, interpolate=interpolate
    )


def checked_clip(clipped: Clipped, position: Array, faces: Array) -> Clipped:
    """The result of a clip stage, once its arrays are known to agree with each other."""
    its = "the clip stage's"
    instance(f"{its} result", clipped, Clipped)
    parents = shaped(f"{its} parents", clipped.parents, "new", "k")
    cut = shaped(f"{its} position", clipped.position, len(position) + len(parents), 4)
    kept = indices(
        f"{its} faces", shaped(f"{its} faces", clipped.faces, "m", faces.shape[1]), len(cut)
    )
    return Clipped(
        dense(cut, np.float64),
        kept.copy(),
        indices(f"{its} source", shaped(f"{its} source", clipped.source, len(kept)), len(faces)),
        indices(f"{its} parents", parents, len(position)),
        shaped(f"{its} weights", clipped.weights, *parents.shape),
    )


def checked_cull(kept: Array, count: int) -> Array:
    """The result of a cull stage, which may be numbers or a true or false for each, as numbers."""
    name = "the cull stage's result"
    kept = numbers(name, kept)
    kept = np.flatnonzero(shaped(name, kept, count)) if kept.dtype == bool else kept
    return dense(indices(name, kept, count).ravel(), np.int32)


def checked_fragments(fragments: Fragments, triangles: Triangles, rows: range) -> Fragments:
    """The result of a rasterize stage, once it is known to lie inside its band."""
    instance("the rasterize stage's result", fragments, Fragments)
    try:
        count_fragments(triangles, fragments.spans, rows)
    except ValueError as error:
        raise ValueError(f"the rasterize stage's {error}") from None
    return Fragments(triangles, fragments.spans, fragments.coverage)
