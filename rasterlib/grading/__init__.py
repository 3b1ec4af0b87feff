"""Grading a class. A student's code runs in a sandbox, and its results are judged outside.

submissions/   what was handed in, and whose each file is
sandbox/       the processes that run a student's code, and their limits
assignment.py  the chapters and milestones that count
batch.py       one job for each student
projects.py    a project's marks
authorship.py  which of its milestones are begun, or copied
marks.py       what a student earned
overrides.py   the instructor's changes to that
reports/       the grade folder: gradebooks, feedback pages, the summary and the gallery
"""
