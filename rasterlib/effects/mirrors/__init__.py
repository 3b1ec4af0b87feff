"""Planar mirrors, drawn with the stencil buffer (chapter 19)."""
