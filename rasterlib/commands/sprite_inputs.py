"""Which files `rasterlib cut` and `rasterlib pack` take as sprites, and what they call them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rasterlib.files.access import printable
from rasterlib.sprites.animations import natural_order
from rasterlib.sprites.packing.atlas_files import OTHER_IMAGES
from rasterlib.sprites.provenance import Sheet, kind_of, read_sheet

MOST_LISTED = 8  # of the files that are left out for one reason

Found = dict[Path, Path]  # for each file: its name, or its path inside the folder that was given


def find_sprites(inputs: list[Path]) -> Found:
    """Each sprite once. What is left out is printed. A folder with none stays, to be reported."""
    found: dict[tuple[str, ...], tuple[Path, Path]] = {}  # by location
    left_out = defaultdict(list)

    @cache
    def sheets_in(folder: Path) -> list[Sheet]:
        return list(filter(None, map(read_sheet, folder.glob("*.json"))))

    def own(path: Path) -> str | None:
        kind = kind_of(path, sheets_in(path.parent))
        return kind and f"{kind}s that rasterlib wrote"

    # A pattern such as *.png names our own files too. If nothing else is named, they are meant.
    meant = all(map(own, inputs))
    for given in inputs:
        is_folder, taken = os.path.isdir(given), False
        for path, reason in contents(given) if is_folder else [(given, None)]:
            if reason := reason or (None if meant else own(path)):
                left_out[reason].append(str(path))
            else:
                name = path.relative_to(given) if is_folder else Path(path.name)
                found.setdefault(location(path), (path, name))
                taken = True
        if is_folder and not taken:
            found[location(given)] = given, Path(given.resolve().name)
    for reason, paths in left_out.items():
        more = f" and {len(paths) - MOST_LISTED:,} more" * (len(paths) > MOST_LISTED)
        print(printable(f"Left out {reason}: {', '.join(paths[:MOST_LISTED])}{more}"))
    return dict(found.values())


def contents(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """What is in a folder and below it, each with the reason to leave it out, if there is one."""
    for path in sorted(folder.iterdir(), key=lambda path: natural_order(path.name)):
        if path.name.startswith("."):
            yield path, "hidden files and folders"
        elif path.is_dir():
            yield from [(path, "links to folders")] if path.is_symlink() else contents(path)
        elif path.suffix.lower() in (".png", *OTHER_IMAGES):
            yield path, None
        elif path.suffix != ".json":
            yield path, "files of other types"


def location(path: Path) -> tuple[str, ...]:
    """The steps of a file's full path."""
    return Path(os.path.realpath(path.parent), path.name).parts


def unique_names(found: Found) -> dict[str, Path]:
    """The files by name, in natural order. Those of the same name add folders until they differ."""
    steps = {path: max(len(name.parts), 1) for path, name in found.items()}
    while True:
        names = {path: Path(*location(path)[-n:]).as_posix() for path, n in steps.items()}
        counts = Counter(names.values())
        if len(counts) == len(names):
            return {names[p]: p for p in sorted(names, key=lambda p: natural_order(names[p]))}
        for path, name in names.items():
            steps[path] += counts[name] > 1
