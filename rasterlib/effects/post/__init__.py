"""Post-processing: tone mapping, blur, bloom, masks and lens flare (chapter 20)."""
