"""Skyboxes, clouds, billboards, particles and environment mapping (chapter 17)."""
