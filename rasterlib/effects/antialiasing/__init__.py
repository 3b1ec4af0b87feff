"""Anti-aliasing: supersampling, FXAA, MLAA, temporal accumulation and smooth lines (chapter 11)."""
