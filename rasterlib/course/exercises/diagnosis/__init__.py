"""Naming what is wrong with an answer. Start with `causes.py`."""
