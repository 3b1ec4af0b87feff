"""Bump, normal, parallax and displacement mapping (chapter 16)."""
