"""How well the project's checks judge: `python -m benchmarks.project --help`."""
