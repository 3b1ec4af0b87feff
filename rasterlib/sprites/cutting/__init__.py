"""From a sprite to a mesh. `optimiser` runs the steps, which chapter 22 explains."""
