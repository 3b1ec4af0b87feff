"""The results of a project's checks, as text and as HTML."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from rasterlib.arrays import Array
from rasterlib.course.figures.palette import GREEN, GREY, RED
from rasterlib.course.figures.panels import Zoom, panels
from rasterlib.course.figures.text import prose
from rasterlib.course.project.features import MILESTONES
from rasterlib.course.project.scene_files import png_bytes
from rasterlib.course.project.scenes.feature import Case, Feature
from rasterlib.saving import StrPath, write_files

WORDS = {
    "passed": "passed",
    "failed": "wrong picture",
    "unwritten": "not written yet",
    "error": "error",
    "timeout": "out of time",
    "forbidden": "uses rasterlib",
    "skipped": "not run",
}
COLOURS = {"passed": GREEN, "unwritten": GREY, "skipped": GREY}
CODE = (
    "margin:4px 0;padding:6px 10px;background:rgba(128,128,128,.12);border:0;font-size:12px;"
    "white-space:pre-wrap;overflow-wrap:anywhere;max-height:22em;overflow-y:auto"
)


@dataclass(eq=False)
class Result:
    """The result of one check. Its status is a key of WORDS."""

    feature: Feature
    status: str
    message: str = ""
    cause: str = ""  # the name of the fault or symptom that the message describes
    output: str = ""  # what the program printed, and its traceback
    seconds: float = 0.0
    yours: Array | None = None
    expected: Array | None = None
    difference: Array | None = None
    arguments: tuple[str, ...] = ()  # those of `python -m myrenderer`

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def points(self) -> int:
        return self.feature.points * self.passed

    @property
    def pictures(self) -> dict[str, Array]:
        named = {"yours": self.yours, "expected": self.expected, "difference": self.difference}
        return {name: picture for name, picture in named.items() if picture is not None}

    def __repr__(self) -> str:
        return f"{self.feature.id}: {WORDS[self.status]}. {self.message}".strip()


@dataclass(eq=False)
class Report:
    results: list[Result]
    seed: int

    @property
    def passed(self) -> bool:
        return bool(self.results) and all(result.passed for result in self.results)

    @property
    def points(self) -> int:
        return sum(result.points for result in self.results)

    @property
    def out_of(self) -> int:
        return sum(result.feature.points for result in self.results)

    def __getitem__(self, name: str) -> Result:
        return {result.feature.id: result for result in self.results}[name]

    def milestone(self, number: int) -> "Report":
        return Report([r for r in self.results if r.feature.milestone == number], self.seed)

    def sections(self) -> Iterator[tuple[str, list[Result]]]:
        """The heading and the results of each milestone that was checked."""
        for number, milestone in MILESTONES.items():
            if (part := self.milestone(number)).results:
                passed, count = sum(result.passed for result in part.results), len(part.results)
                score = f"{passed} of {count} checks passed, {part.points} of {part.out_of} points"
                yield f"Milestone {number}, {milestone.title}: {score}", part.results

    def same_as(self, result: Result) -> Result | None:
        """An earlier failure with the same message, which need not be told twice."""
        first = next(other for other in self.results if other.message == result.message)
        return None if first is result else first

    def text(self) -> str:
        lines = []
        for heading, results in self.sections():
            lines.append(heading)
            for result in results:
                line = f"  {WORDS[result.status]:<16}{result.feature.id:<20}{result.feature.title}"
                if result.passed:
                    lines.append(line)
                elif first := self.same_as(result):
                    lines.append(f"{line} (as {first.feature.id})")
                else:
                    details = f"{textwrap.fill(result.message, 90)}\n{result.output}".rstrip()
                    lines += [line, textwrap.indent(details, " " * 6)]
            lines.append("")
        return "\n".join([*lines, f"The scenes were made from seed {self.seed}."])

    def html(self) -> str:
        body = "".join(
            f'<div style="margin:10px 0 4px"><strong>{escape(heading)}</strong></div>'
            + "".join(map(self.result_html, results))
            for heading, results in self.sections()
        )
        seed = f'<div style="font-size:.9em">The scenes were made from seed {self.seed}.</div>'
        return f'<div class="rl-project-report">{body}{seed}</div>'

    def result_html(self, result: Result) -> str:
        """One line that unfolds. It starts open if it has something new to say."""
        feature, status = result.feature, result.status
        summary = f"<code>{feature.id}</code> {escape(feature.title)}: <b>{WORDS[status]}</b>"
        body = f'<div style="margin:4px 0">{prose(result.message)}</div>' if result.message else ""
        if result.output and not result.passed:
            body += f'<pre style="{CODE}">{escape(result.output)}</pre>'
        where = "" if result.passed else f" Look in {feature.where}."
        body += f'<div style="margin:4px 0;font-size:.9em">{prose(feature.about + where)}</div>'
        body += pictures_html(result)
        is_new = not result.passed and not self.same_as(result)
        style = f"border-left:4px solid {COLOURS.get(status, RED)};padding:2px 12px;margin:2px 0"
        return (
            f'<details class="rl-{status}" style="{style}"{" open" * is_new}>'
            f'<summary style="display:list-item;cursor:pointer">{summary}</summary>{body}</details>'
        )

    def page(self) -> str:
        style = "font:16px/1.45 system-ui,sans-serif;max-width:52em;margin:2em auto;padding:0 1em"
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f'<title>Project checks</title><body style="{style}">{self.html()}</body></html>'
        )

    def save(self, folder: StrPath) -> Path:
        """Write report.html, and a folder for each failure with its scene and its pictures."""
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        files = {folder / "report.html": self.page().encode()}
        for result in self.results:
            own = folder / result.feature.id
            if result.status not in ("passed", "unwritten", "skipped") or own.is_dir():
                write_case(result.feature.case(self.seed), own)
                for name in {"yours", "expected", "difference"} - set(result.pictures):
                    (own / f"{name}.png").unlink(missing_ok=True)  # it is from an earlier check
                files |= {own / f"{k}.png": png_bytes(v) for k, v in result.pictures.items()}
        write_files(files)
        return folder / "report.html"

    __repr__ = text
    _repr_html_ = html


def pictures_html(result: Result) -> str:
    pictures = {"yours": result.yours} if result.passed else result.pictures
    titles = {"difference": "difference (red: wrong)"}
    if result.feature.id.endswith(".model"):
        titles["expected"] = "one good picture"
    shown = {
        titles.get(name, name): Zoom(picture, max(256 // picture.shape[1], 1))
        for name, picture in pictures.items()
        if picture is not None
    }
    return panels(shown, result.feature.about) if shown else ""


def write_case(case: Case, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    write_files({folder / name: content for name, content in case.files.items()})
    return folder / case.arguments[0]
