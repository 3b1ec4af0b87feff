"""From sprites to an atlas. `atlas` runs the steps; `layout` chooses `rectangles` or `nesting`."""
