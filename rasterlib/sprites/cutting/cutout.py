"""A sprite's mesh, and the measure of how well it fits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array
from rasterlib.geometry.mesh import Mesh
from rasterlib.sprites.cutting.outlines import ring_area
from rasterlib.sprites.cutting.triangulation import triangulate
from rasterlib.sprites.mask import as_mask


@dataclass(frozen=True, eq=False, repr=False)
class Cutout:
    """Triangles that cover a sprite. (0, 0) is the image's top-left corner, and y runs down."""

    vertices: Array  # (n, 2) x, y in pixels
    triangles: Array  # (m, 3) rows of `vertices`, counter-clockwise on screen
    rings: tuple[Array, ...]  # the mesh's boundary: one for each island and each hole
    size: tuple[int, int]  # the image's width and height
    visible: int  # how many of its pixels can be seen

    @classmethod
    def from_rings(cls, rings: Iterable[ArrayLike], mask: ArrayLike) -> Self:
        """The mesh that fills `rings`, measured against a mask of the visible pixels."""
        boundary, mask = tuple(map(np.asarray, rings)), as_mask(mask)
        height, width = mask.shape
        return cls(*triangulate(boundary), boundary, (width, height), int(np.count_nonzero(mask)))

    @property
    def area(self) -> float:
        """The pixels that drawing the mesh shades."""
        return float(sum(map(ring_area, self.vertices[self.triangles])))

    @property
    def waste(self) -> float:
        """The share of the transparent pixels that are still drawn: 1 for the quad, 0 at best."""
        transparent = self.size[0] * self.size[1] - self.visible
        return (self.area - self.visible) / transparent if transparent else 0.0

    @property
    def saving(self) -> float:
        """The share of the quad's pixels that are no longer drawn."""
        return 1 - self.area / (self.size[0] * self.size[1])

    @property
    def note(self) -> str:
        """Why there was nothing to cut, if that is so."""
        if self.visible == 0:
            return "no pixel is visible, so the mesh is empty"
        if self.visible == self.size[0] * self.size[1]:
            return "no alpha channel or no transparent pixel, so the mesh is the full quad"
        return ""

    def mesh(self) -> Mesh:
        """A mesh to draw. `position` is in pixels, with y up from the bottom-left corner."""
        x, y = self.vertices.T
        position = np.column_stack([x, self.size[1] - y, 0 * x]).astype(np.float32)
        uv = position[:, :2] / np.array(self.size, np.float32)
        return Mesh(self.triangles, position=position, uv=uv)

    def __repr__(self) -> str:
        fit = self.note or f"waste {self.waste:.1%}, saving {self.saving:.1%}"
        return (
            f"<Cutout of {self.size[0]} × {self.size[1]}: {len(self.triangles)} triangles, {fit}>"
        )
