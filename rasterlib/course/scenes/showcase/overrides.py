"""The parts of the showcase's renderer that can be replaced, to time them or to plant a fault."""

from collections.abc import Callable
from typing import Any, NamedTuple

import rasterlib as rl
from rasterlib.arrays import Array


class Kit(NamedTuple):
    """`Kit(lambert=mine)` replaces one part. Each is called as the library's is.

    `stages` goes to every draw. `sample` is given a Texture, (n, 2) coordinates, and their
    derivatives or None. The flames, the flare and the gold's cube map are sampled inside
    `effects`, and so always by the library.
    """

    stages: rl.Stages | None = None
    sample: Callable[..., Array] = rl.Texture.sample
    lambert: Callable[..., Array] = rl.lambert  # (normal, to_light), giving (n, 1)
    threads: int | None = None

    @property
    def state(self) -> dict[str, Any]:
        """The keyword arguments that every draw is given."""
        return {"stages": self.stages, "threads": self.threads}
