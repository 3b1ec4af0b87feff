import pytest

from rasterlib.course.exercises import registry, tutor


@pytest.fixture(autouse=True)
def no_instructor(monkeypatch):
    monkeypatch.setattr(registry, "added", {})
    monkeypatch.setattr(tutor, "added", registry.added)
    monkeypatch.setattr(tutor, "withheld", False)
    monkeypatch.setattr(tutor, "checked", {})
