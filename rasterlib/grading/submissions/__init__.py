"""What was handed in, and whose each file is. Nothing is run. Start with `intake.py`."""
