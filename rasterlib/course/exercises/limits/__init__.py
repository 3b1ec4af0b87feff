"""Limits on an answer's time, memory and calls, within its process. See `supervision.py`."""
