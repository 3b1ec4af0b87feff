"""Models with materials, and how to frame, light and draw them."""
