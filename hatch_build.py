"""Puts the notebooks and the project in the wheel, so that `rasterlib lab` needs no checkout."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Chapters(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it reads the checkout itself, and a copy would go stale
            return
        for path in Path(self.root, "notebooks").glob("[0-9A-Z]*_*.ipynb"):
            build_data["force_include"][str(path)] = f"rasterlib/_notebooks/{path.name}"
        project = Path(self.root, "project")
        for path in project.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                name = path.relative_to(project).as_posix()
                build_data["force_include"][str(path)] = f"rasterlib/_project/{name}"
