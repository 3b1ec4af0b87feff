"""Common mistakes in a renderer, each as a change to the reference."""

from rasterlib.course.project.faults import effects, lit, solid, wireframe
from rasterlib.course.project.faults.fault import Fault

FAULTS = [*wireframe.FAULTS, *solid.FAULTS, *lit.FAULTS, *effects.FAULTS]

__all__ = ["FAULTS", "Fault"]
