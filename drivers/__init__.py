"""Code that drives browsers and JupyterLab, for both the tests and the benchmarks."""
