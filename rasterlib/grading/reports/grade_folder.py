"""The grade folder: what a run writes there, and how it keeps what someone has edited."""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

from rasterlib.grading.marks import Grades, file_names
from rasterlib.grading.reports import gradebooks
from rasterlib.grading.reports.feedback import feedback_page
from rasterlib.grading.reports.gallery import gallery_page
from rasterlib.grading.reports.summary import summary_page
from rasterlib.grading.submissions.intake import Intake
from rasterlib.grading.tables import as_csv
from rasterlib.saving import write_files

CHECKSUMS = ".checksums.json"  # of the files as they were written, to tell which were edited
PER_STUDENT = "feedback/*.html", "gradescope/*/results.json", "gallery.html"


def reports(grades: Grades, intake: Intake, title: str, maximum: float | None) -> dict[str, str]:
    """The text of each file, by its path in the grade folder."""
    now, names = datetime.now().astimezone(), file_names(grades)
    texts = {
        "grades.csv": as_csv(gradebooks.grade_rows(grades)),
        "files.csv": as_csv(gradebooks.file_rows(grades, intake.unowned)),
        "canvas.csv": as_csv(gradebooks.canvas_rows(grades, title)),
        "moodle.csv": as_csv(gradebooks.moodle_rows(grades, title, maximum, now)),
        "summary.html": summary_page(grades, intake, title),
    }
    if any(grade.scene.picture for grade in grades.values()):
        texts["gallery.html"] = gallery_page(grades, title)
    for student, grade in grades.items():
        texts[f"feedback/{names[student]}.html"] = feedback_page(student, grade, title)
        texts[f"gradescope/{names[student]}/results.json"] = gradebooks.gradescope_results(grade)
    return texts


def write_reports(folder: Path, texts: Mapping[str, str]) -> list[str]:
    """Replace the last run's files. Return a line about each one that is kept in `earlier`."""
    new = {name: text.encode(errors="replace") for name, text in texts.items()}
    paths = {folder / name for name in new} | {p for glob in PER_STUDENT for p in folder.glob(glob)}
    old = {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()}
    written = read_checksums(folder)
    kept, lines = {}, []
    for name, data in old.items():
        if name not in new:
            why = "belongs to no student of this run"
        elif data == new[name]:
            continue
        elif name not in written:
            why = "may have been edited"
        elif written[name] != checksum(data):
            why = "was edited"
        elif name == "grades.csv":
            why = "has changed"
        else:
            continue
        place = free_place(folder / "earlier" / name)
        kept[place] = data
        lines.append(f"{name} {why}. It is kept as {place.relative_to(folder).as_posix()}.")
    save(kept)
    checksums = json.dumps({name: checksum(data) for name, data in new.items()}, indent=0)
    changed = {folder / name: data for name, data in new.items() if old.get(name) != data}
    save({folder / CHECKSUMS: checksums.encode(), **changed})
    for path in (folder / name for name in old if name not in new):
        path.unlink()
        with contextlib.suppress(OSError):  # unless it holds something else
            path.parent.rmdir()
    return lines


def save(contents: Mapping[Path, bytes]) -> None:
    for path in contents:
        path.parent.mkdir(parents=True, exist_ok=True)
    write_files(contents)


def free_place(path: Path) -> Path:
    places = (path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(place for place in places if not place.exists())


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_checksums(folder: Path) -> dict[str, str]:
    """With none, every file counts as edited, so nothing can be lost."""
    try:
        return dict(json.loads((folder / CHECKSUMS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
