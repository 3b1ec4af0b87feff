"""Run these with `python -m unittest`, in the folder that holds README.md."""
