"""Exercises: each is defined once, and checked the same way for a learner and for a class."""

from rasterlib.course.exercises.definition import Case, Exercise, Mistake, Rejected
from rasterlib.course.exercises.literals import rerun
from rasterlib.course.exercises.registry import all_exercises, chapter_exercises, find

__all__ = [
    "Case",
    "Exercise",
    "Mistake",
    "Rejected",
    "all_exercises",
    "chapter_exercises",
    "find",
    "rerun",
]
