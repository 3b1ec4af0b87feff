"""The showcase: a pagoda on a mountain lake at sunset, drawn with most of the course's effects."""

from rasterlib.course.scenes.showcase.frame import START, develop, expose, orbit, render
from rasterlib.course.scenes.showcase.overrides import Kit

__all__ = ["START", "Kit", "develop", "expose", "orbit", "render"]
