"""Filtering a texture so that its invisible texels add no colour."""

from typing import Any

import numpy as np

from rasterlib.arrays import Array
from rasterlib.surface.texture import Texture


class AlphaWeighted(Texture):
    """A copy of an RGBA texture, filtered with premultiplied alpha. Samples have straight alpha.

    With a `cutoff`, as for alpha testing, a texel's weight is 1 if it passes and 0 if it does not.
    """

    def __init__(self, texture: Texture, cutoff: float | None = None) -> None:
        texels = texture.levels[0].copy()
        if cutoff is not None:
            texels[..., 3] = texels[..., 3] >= cutoff
        texels[..., :3] *= texels[..., 3:]
        super().__init__(texels, texture.filter, texture.wrap, anisotropy=texture.anisotropy)
        self.alpha_source = None if cutoff is None else texture

    def sample(self, *where: Any, **level: Any) -> Array:
        colours = super().sample(*where, **level)
        colours[:, :3] /= np.maximum(colours[:, 3:], np.float32(1e-12))
        if self.alpha_source is not None:
            colours[:, 3] = self.alpha_source.sample(*where, **level)[:, 3]
        return colours
