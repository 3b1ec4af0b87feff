"""The conversion of a case's arrays to the batch that a shader receives."""

from types import SimpleNamespace

from rasterlib.arrays import Array
from rasterlib.pipeline.vertex_shading import Batch

Output = tuple[Array, dict[str, Array]]


def as_batch(arrays: SimpleNamespace) -> Batch:
    """A case's arrays, as `rl.draw` would hand them to a shader."""
    return Batch(vars(arrays), slice(None), len(next(iter(vars(arrays).values()))))
