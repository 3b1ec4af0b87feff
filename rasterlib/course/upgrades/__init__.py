"""Bringing a folder of notebooks up to date, with the learner's work carried over.

Start at `folders`. It reads each notebook (`copies`), whose stamp says how its cells were first
written (`stamps`). `matching` finds those cells again, and `merge` puts the learner's work into the
new chapter, with its `metadata`, the code that it needs (`dependencies`) and today's imports
(`moved_names`). `backups` keeps the old file, and `report` says what happened.
"""
