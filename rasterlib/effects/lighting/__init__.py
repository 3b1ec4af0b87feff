"""Flat, Gouraud and Phong shading, lightmaps and cel shading (chapters 14 and 15)."""
