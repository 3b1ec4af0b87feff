"""Meshes that fit a sprite's visible pixels, and atlases that hold many sprites."""

from rasterlib.sprites.animation_files import load_animation
from rasterlib.sprites.animations import Animation
from rasterlib.sprites.cutting.cutout import Cutout
from rasterlib.sprites.cutting.grid import cut_on_grid, drop_vertices, grid_outline, shrink
from rasterlib.sprites.cutting.optimiser import cut
from rasterlib.sprites.cutting.outlines import outline, ring_area
from rasterlib.sprites.cutting.triangulation import triangulate
from rasterlib.sprites.mask import downscale, grow, visible
from rasterlib.sprites.packing.alpha_bleeding import bleed
from rasterlib.sprites.packing.atlas import Frame, Page, pack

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
