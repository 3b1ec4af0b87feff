"""Drawing the showcase with a learner's answers, and keeping account of whose code ran."""

import io
import time
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.answers.saved import your_answers
from rasterlib.course.chapters.ch23.parts import PARTS, kit_from
from rasterlib.course.exercises.attempt import describe_error
from rasterlib.course.exercises.definition import Answer
from rasterlib.course.exercises.registry import find
from rasterlib.course.figures.text import table
from rasterlib.course.interactive import Camera
from rasterlib.course.scenes import showcase
from rasterlib.course.source import notebook_folder

PATIENCE = 20  # seconds, for an answer's check and for any one call of it
REASONS = {
    "blank": "no answer yet",
    "partial": "partly right",
    "wrong": "fails its check",
    "error": "stops with an error",
    "timeout": "does not finish",
    "unreadable": "its notebook cannot be read",
}


class Answers(NamedTuple):
    """The functions that will draw, by id, and the reason for each that is missing."""

    passing: Mapping[str, Answer]
    missing: Mapping[str, str]
    whose: str = "yours"

    def __repr__(self) -> str:
        count = f"{len(self.passing)} of the {len(PARTS)}"
        if self.whose != "yours":
            return f"This folder has no notebooks, so the solutions will draw {count} parts."
        rest = f" The library stands in for {', '.join(self.missing)}." if self.missing else ""
        return f"Your answers pass for {count} parts.{rest}"


def answers_in(folder: str | Path = ".") -> Answers:
    """Check the answers saved in a folder. If it has no notebooks at all, take the solutions."""
    folder = Path(folder).expanduser()
    bare = folder.is_dir() and not any(folder.glob("[!.]*.ipynb"))
    passing, missing = {}, {}
    for id_, found in your_answers(notebook_folder() if bare else folder, PARTS, PATIENCE).items():
        if found.answer:
            passing[id_] = found.answer
        elif found.status == "blank" and found.message:
            missing[id_] = f"no notebook for chapter {id_[:2]}"
        else:
            missing[id_] = REASONS[found.status]
    return Answers(passing, missing, "the solution" if bare else "yours")


class BrokeDown(BaseException):
    """An answer that passed its check could not cope with the scene. It holds the id, and why."""


@dataclass(eq=False)
class Counted:
    """An answer, with a tally of its calls and its time, held to the shape that the scene needs."""

    id: str
    answer: Answer
    calls: int = 0
    seconds: float = 0.0

    def __call__(self, *arguments: Any) -> Array:
        shape, start = PARTS[self.id].shape(*arguments), time.perf_counter()
        try:
            result = np.asarray(self.answer(*arguments), float)
            result = result.reshape(shape) if -1 in shape else result
            if result.shape != shape and -1 not in shape:
                raise ValueError(f"it gave shape {result.shape}, and needs {shape}")
        except (Exception, SystemExit) as error:
            raise BrokeDown(self.id, describe_error(error)) from error
        self.calls, self.seconds = self.calls + 1, self.seconds + time.perf_counter() - start
        return result


class Drawing(NamedTuple):
    """A picture, and the answers that drew it."""

    picture: rl.Framebuffer
    ran: Mapping[str, Counted]
    answers: Answers
    seconds: float

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """For each part: its name, its job, whose code ran, how often, and for how long."""
        for id_, part in PARTS.items():
            name, ran = f"{id_} {find(id_).name}", self.ran.get(id_)
            if ran is None:
                yield name, part.job, f"library: {self.answers.missing[id_]}", 0, ""
            else:
                whose = self.answers.whose if ran.calls else "not needed in this view"
                yield name, part.job, whose, ran.calls, f"{1000 * ran.seconds:,.1f}"

    def credits(self) -> None:
        """Show whose code ran."""
        table(("answer", "in the scene, it", "whose code ran", "calls", "ms"), self.rows())


def draw_with(
    answers: Answers, camera: Camera = showcase.START, width: int = 368, height: int = 207,
    samples: int = 1,
) -> Drawing:  # fmt: skip
    """Build the scene and draw it. If an answer breaks down, begin again without it."""
    ran = {id_: Counted(id_, answer) for id_, answer in answers.passing.items()}
    start = time.perf_counter()
    try:
        # A print that was left in an answer would run tens of thousands of times.
        with redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            picture = showcase.render(camera, width, height, samples=samples, kit=kit_from(ran))
    except BrokeDown as broken:
        culprit, why = broken.args
        fewer = answers._replace(
            passing={id_: answer for id_, answer in answers.passing.items() if id_ != culprit},
            missing={**answers.missing, culprit: f"yours passes, but stopped here with {why}"},
        )
        return draw_with(fewer, camera, width, height, samples)
    return Drawing(picture, ran, answers, time.perf_counter() - start)
