"""Meshes that fit a sprite's visible pixels, and atlases that hold many sprites."""

from rasterlib.sprites.animation_files import load_animation
from rasterlib.sprites.animations import Animation
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.cutting.optimiser import cut
from rasterlib.sprites.cutting.outlines import outline, ring_area
from rasterlib.sprites.cutting.triangulation import triangulate
from rasterlib.sprites.grid import cut_on_grid, drop_vertices, grid_outline, shrink
from rasterlib.sprites.mask import downscale, grow, visible
from rasterlib.sprites.packing.alpha_bleeding import bleed
from rasterlib.sprites.packing.atlas import Frame, Page, pack

# isort: split
# Learners' stored copies of notebook 22 import these modules from here, under these names.
from rasterlib.sprites.cutting import annealing, moves  # noqa: F401
from rasterlib.sprites.cutting import coverage as covering  # noqa: F401
from rasterlib.sprites.cutting import edge_collapse as collapsing  # noqa: F401
from rasterlib.sprites.cutting import segments as plane  # noqa: F401
from rasterlib.sprites.packing import placement as fitting  # noqa: F401

__all__ = [
    "Animation",
    "Cutout",
    "Frame",
    "Page",
    "bleed",
    "cut",
    "cut_on_grid",
    "downscale",
    "drop_vertices",
    "grid_outline",
    "grow",
    "load_animation",
    "outline",
    "pack",
    "ring_area",
    "shrink",
    "triangulate",
    "visible",
]
