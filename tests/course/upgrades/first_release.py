"""The notebooks that the first release wrote, which `released/notebooks.tar.xz` holds unchanged.

    learner/    rasterlib notebooks learner
    solved/     rasterlib notebooks solved --solutions
    open/       rasterlib notebooks open --chapters 07 --exercises extra.py
    withheld/   the same, with --withhold-solutions

`python -m tests.course.upgrades.first_release` writes the package's table of their digests.
"""

import gzip
import json
import tarfile
from functools import cache
from pathlib import Path

from nbformat.v4 import to_notebook_json

from rasterlib.course.upgrades import stamps


@cache
def files():
    with tarfile.open(Path(__file__).parent / "released" / "notebooks.tar.xz") as archive:
        return {item.name: archive.extractfile(item).read() for item in archive if item.isfile()}


def names(folder="learner"):
    return [name.partition("/")[2] for name in files() if name.startswith(f"{folder}/")]


def released(name, folder="learner"):
    return to_notebook_json(json.loads(files()[f"{folder}/{name}"]))


def table():
    return {
        name.partition("_")[0]: {
            edition: stamps.original_of(released(name, edition))
            for edition in ("learner", "solved")
        }
        for name in names()
    }


if __name__ == "__main__":
    stamps.FIRST_RELEASE.write_bytes(gzip.compress(json.dumps(table()).encode(), mtime=0))
