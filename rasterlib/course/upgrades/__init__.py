"""Bringing a folder of notebooks up to date, with the learner's work carried over.

`folders` is the way in. For each notebook, `stamps` says how its cells were first written,
`matching` finds them again, and `merge` puts the learner's work into the new chapter, with the
code that it needs (`dependencies`) and with today's imports (`moved_names`). `backups` keeps the
old file, and `report` says what happened.
"""
