"""What became of each notebook in a folder, in words for its owner."""

from pathlib import Path
from typing import Literal, NamedTuple

from rasterlib.course.upgrades.merge import Summary

Outcome = Literal["added", "refreshed", "upgraded", "current", "newer", "foreign", "failed"]
HEADINGS: dict[Outcome, str] = {
    "added": "Added:",
    "refreshed": "Replaced by a newer version, since you had not edited them:",
    "upgraded": "Upgraded to a newer version, with your work carried over:",
    "newer": "These are from a newer rasterlib, so they are unchanged. Install it to run them:",
    "foreign": (
        "These are damaged, or are not from this edition, so they are unchanged. "
        "For a fresh copy,\nrename the file and run this command again:"
    ),
    "failed": "These could not be written, so they are unchanged. Run this command again later:",
}
RELOAD = "If one of these is open in JupyterLab, choose File > Reload Notebook from Disk."


class Result(NamedTuple):
    """What became of one file."""

    path: Path
    outcome: Outcome
    summary: Summary | None = None
    backup: Path | None = None
    reason: str = ""  # why it failed


def describe(folder: Path, results: list[Result]) -> str:
    outcomes = {result.outcome for result in results}
    if outcomes == {"added"}:
        return f"Wrote {counted(len(results), 'notebook')} to {folder}."
    lines = []
    for outcome, heading in HEADINGS.items():
        if outcome in outcomes:
            lines.append(heading)
            lines += [f"    {line}" for r in results if r.outcome == outcome for line in details(r)]
        if outcome == "upgraded" and outcomes & {"refreshed", "upgraded"}:
            lines.append(RELOAD)
    first = f"The course is in {folder}{'.' if lines else ', and is up to date.'}"
    return "\n".join([first, *lines])


def details(result: Result) -> list[str]:
    name, summary = result.path.name, result.summary
    if not (summary and result.backup):
        return [f"{name}: {result.reason}" if result.reason else name]
    work = f"{counted(summary.answers, 'answer')} and {counted(summary.added, 'added cell')}"
    return [
        f"{name}: {work}. The old file is {result.backup.relative_to(result.path.parent)}",
        *(f"    Your edit is only in the old file, in {cell}" for cell in summary.dropped),
        *(
            f"    Exercise {exercise} is no longer in the chapter. Your answer is an ordinary cell."
            for exercise in summary.retired
        ),
        *(f"    Your code uses {name}, which rasterlib no longer has." for name in summary.removed),
    ]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
