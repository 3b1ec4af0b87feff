"""The files that go to one run of the learner's program: its own, and those of a scene."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rasterlib.course.project.scene_files import Files, named_files

MAX_PROGRAM_BYTES = 8 << 20
MAX_SCENE_BYTES = 48 << 20
MAX_FILES = 1000


class ProjectError(ValueError):
    """The project cannot be run at all."""


def program_files(folder: Path) -> Files:
    """All that is in myrenderer/, and the Python files beside it."""
    require_package(folder)
    paths = [*folder.glob("*.py"), *files_under(folder / "myrenderer")]
    return contents(paths, folder, [folder], MAX_PROGRAM_BYTES, "myrenderer/")


def require_package(folder: Path) -> None:
    if not folder.is_dir():
        raise ProjectError(f"there is no folder {folder}")
    if (folder / "myrenderer/__main__.py").is_file():
        return
    if (folder / "__main__.py").is_file():
        raise ProjectError(
            f"{folder} is the package itself. It needs the name myrenderer, and the project is the "
            "folder that holds it"
        )
    for depth in "*", "*/*":
        for main in sorted(folder.glob(f"{depth}/myrenderer/__main__.py")):
            raise ProjectError(f"{folder} has no myrenderer/ in it, but {main.parents[1]} has")
    if (folder / "myrenderer").is_dir():
        raise ProjectError(f"{folder / 'myrenderer'} has no __main__.py, so Python cannot run it")
    raise ProjectError(f"{folder} has no myrenderer/ in it, so it is not a project")


def files_under(package: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(package):
        folders[:] = [name for name in folders if name != "__pycache__" and name[0] != "."]
        yield from (Path(parent, name) for name in names if name[0] != ".")


def input_files(file: Path, project: Path) -> tuple[str, Files]:
    """A scene or a model, with the files that it names; and its own name among them."""
    file = Path(os.path.abspath(file))
    if not file.is_file():
        raise ProjectError(f"there is no file {file}")
    allowed = [project, file.parent]
    paths = [file]
    for path in paths:  # the list grows as each file names others
        require_inside(path, allowed)
        named = (Path(os.path.abspath(path.parent / name)) for name in names_in(path))
        paths += [new for new in dict.fromkeys(named) if os.path.isfile(new) and new not in paths]
    root = Path(os.path.commonpath([path.parent for path in paths]))
    files = contents(paths, root, allowed, MAX_SCENE_BYTES, f"{file.name} with its files")
    return file.relative_to(root).as_posix(), files


def names_in(path: Path) -> list[str]:
    suffix = path.suffix.lower()
    if suffix not in (".json", ".obj", ".mtl") or path.stat().st_size > MAX_SCENE_BYTES:
        return []
    if suffix == ".json":
        try:
            return list(named_files(json.loads(path.read_bytes())))
        except (ValueError, RecursionError) as error:
            raise ProjectError(f"{path} is not valid JSON: {error}") from None
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace("\\", "/")
    rests = re.findall(r"^[ \t]*(?:mtllib|map_\w+|bump|norm)[ \t]+([^#\n]*)", text, re.MULTILINE)
    return [name for rest in rests for name in (rest.strip(), *rest.split())]


def require_inside(path: Path, folders: list[Path]) -> None:
    real = Path(os.path.realpath(path))
    if not any(real.is_relative_to(folder.resolve()) for folder in folders):
        raise ProjectError(f"{path} leads outside the project; put a copy of the file inside it")


def contents(paths: Iterable[Path], root: Path, allowed: list[Path], most: int, what: str) -> Files:
    files: Files = {}
    size = 0
    for path in paths:
        require_inside(path, allowed)
        if path.is_file():
            size += path.stat().st_size
            if size > most or len(files) == MAX_FILES:
                limit = f"{most >> 20} MB in {MAX_FILES:,} files"
                raise ProjectError(f"{what} is too large; the limit is {limit}")
            try:
                files[path.relative_to(root).as_posix()] = path.read_bytes()
            except OSError as error:
                raise ProjectError(f"{path} cannot be read: {error.strerror}") from None
    return files
