"""The files of the grade folder. Start with `grade_folder.py`."""
