"""The processes that run a student's code, and their limits. Start with `runner.py`."""
