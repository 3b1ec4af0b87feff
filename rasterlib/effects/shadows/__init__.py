"""Planar shadows, shadow volumes and shadow maps (chapter 18)."""
