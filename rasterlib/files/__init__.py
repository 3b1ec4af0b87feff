"""Readers of model files and image files."""
