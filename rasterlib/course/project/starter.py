"""Writing a learner's project folder. Nothing here ever replaces a file."""

import os
from contextlib import ExitStack
from pathlib import Path

from rasterlib.course.project.bases import base_of
from rasterlib.course.project.features import MILESTONES
from rasterlib.course.project.samples import sample_files
from rasterlib.course.source import milestone_paths, project_folder
from rasterlib.saving import draft_of, naming

FOLDER = "my-renderer"  # its name beside the notebooks
SOLVED = max(MILESTONES) + 1  # the base that follows the last milestone is the worked solution
COPIED = "README.md", ".gitignore", "requirements.txt", "*.py", "tests/*.py"


def base_files(milestone: int) -> dict[str, bytes]:
    """The package `myrenderer`, with the milestones before this one solved."""
    return {
        f"myrenderer/{path.name}": base_of(path.read_text(encoding="utf-8"), milestone).encode()
        for path in sorted(project_folder().glob("myrenderer/*.py"))
    }


def project_files(milestone: int) -> dict[str, bytes]:
    """Every file of a new project, by its path within the folder."""
    source = project_folder()
    copied = [path for pattern in COPIED for path in sorted(source.glob(pattern))]
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in copied}
    return files | base_files(milestone) | sample_files()


def write_project(folder: Path, milestone: int = 1) -> None:
    """Make a project in a new or an empty folder: all of it, or after an error none of it."""
    files = project_files(milestone)
    require_empty(folder)
    tops = {name.partition("/")[0] for name in files}
    with ExitStack() as stack:
        if folder.is_dir():  # it stays the same folder, since a terminal may be in it
            drafts = {top: stack.enter_context(draft_of(folder / top)) for top in tops}
        else:
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = stack.enter_context(draft_of(folder))
            drafts = {top: draft / top for top in tops}
        for name, content in files.items():
            top, _, rest = name.partition("/")
            with naming(folder / name):
                path = drafts[top] / rest
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def require_empty(folder: Path) -> None:
    """A new git repository counts as empty."""
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder; choose another name")
    if (folder / "myrenderer").exists():
        raise FileExistsError(
            f"{folder} already holds a project, and nothing was changed. "
            "To start again, or from a base, name a new folder."
        )
    if {path.name for path in folder.iterdir()} - {".git", ".DS_Store", ".ipynb_checkpoints"}:
        raise FileExistsError(f"{folder} is not empty, and nothing was changed. Name a new folder.")


def add_project(notebooks: list[Path], solved: bool) -> Path | None:
    """Put a project beside notebooks that include a milestone, and return it if it is new."""
    milestones = [path for path in notebooks if path.name.partition("_")[0] in milestone_paths()]
    if not milestones or os.path.lexists(folder := milestones[0].with_name(FOLDER)):
        return None
    try:
        write_project(folder, SOLVED if solved else 1)
    except OSError:
        if not (folder / "myrenderer").is_dir():
            raise
        return None  # another run has just written it
    return folder
