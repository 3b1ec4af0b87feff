"""Marking a whole class: one job for each student, and one sandbox for each job."""

import contextlib
import hashlib
import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from rasterlib.course.answers.marking import mark, points, seed_for
from rasterlib.course.answers.notebooks import Notebook, copied_solution
from rasterlib.course.exercises.attempt import Stopped, outcomes
from rasterlib.course.exercises.definition import Exercise
from rasterlib.course.exercises.judge import Verdict, judge
from rasterlib.course.exercises.registry import add_exercises, find
from rasterlib.course.exercises.report import report
from rasterlib.course.source import PACKAGE
from rasterlib.course.warmup import warm_up
from rasterlib.grading.marks import OUR_FAULT, Mark, digest, recall
from rasterlib.grading.sandbox.limits import Limits, limited
from rasterlib.grading.sandbox.replies import write_outcomes
from rasterlib.grading.sandbox.runner import Runner, Settings
from rasterlib.grading.submissions.roster import Student
from rasterlib.saving import write_file

DRAWING = Limits(seconds=10, megabytes=8192)


def mark_class(
    submissions: dict[Student, list[Notebook]],
    exercises: Sequence[Exercise],
    secret: str,
    settings: Settings,
    kept: Path,
    jobs: int,
) -> dict[Student, list[Mark]]:
    """Everyone's marks. Those in the folder `kept` are reused, if all they rest on is the same."""
    ids = [exercise.id for exercise in exercises]
    basis = ids, secret, settings, source_digest(ids, settings), rehearse(exercises, secret)
    paths = {s: kept / f"{digest([basis, s, n])}.json" for s, n in submissions.items()}
    marks = {student: found for student, path in paths.items() if (found := recall(path))}
    kept.mkdir(exist_ok=True)
    waiting = [student for student in submissions if student not in marks]
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), begin, (settings,))
    try:
        futures = {
            pool.submit(mark_student, submissions[s], ids, secret, settings, paths[s]): s
            for s in waiting
        }
        counts = {"initial": len(marks), "total": len(submissions)}
        for future in tqdm(as_completed(futures), "Grading", unit=" students", **counts):
            marks[futures[future]] = future.result()
    except BrokenExecutor as error:
        raise OSError("a grading process was ended; run the same command to go on") from error
    finally:
        pool.shutdown(cancel_futures=True)
    return {student: marks[student] for student in submissions}


def source_digest(ids: list[str], settings: Settings) -> str:
    """A digest of the code that decides marks, so that a change to it marks afresh."""
    chapters = sorted({f"course/chapters/ch{id_[:2]}" for id_ in ids})
    folders = "course/exercises", "course/answers", "grading", *chapters
    paths = [path for f in folders for path in sorted(PACKAGE.glob(f"{f}/**/*.py"))]
    paths += [Path(settings.exercises)] if settings.exercises else []
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def rehearse(exercises: Sequence[Exercise], secret: str) -> str:
    """Compile the kernels, which a sandbox cannot keep. Return a digest of the right results."""
    warm_up()
    right = hashlib.sha256()
    for exercise in exercises:
        try:
            cases = exercise.cases_for(seed_for(exercise, secret))
            expected = outcomes(exercise, exercise.reference, cases)
            judge(exercise, cases, expected)
        except Exception as error:
            raise ValueError(f"exercise {exercise.id} cannot be graded: {error}") from error
        right.update(write_outcomes(expected))
    return right.hexdigest()


def begin(settings: Settings) -> None:
    """Make a process of the pool end at Ctrl+C, or as soon as its parent does."""

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
    if settings.exercises:
        add_exercises(settings.exercises)


def mark_student(
    notebooks: list[Notebook], ids: list[str], secret: str, settings: Settings, record: Path
) -> list[Mark]:
    marks = []
    with Runner(settings) as runner:
        for exercise in map(find, ids):
            try:
                verdict, draft = mark(exercise, notebooks, runner.run, secret)
            except OSError:  # the machine's trouble: stop, and resume later
                raise
            except Exception as error:
                verdict, draft = Verdict("error", 0, 0, f"{OUR_FAULT}: {error!r:.200}."), None
            file = next((n.name for n in notebooks if draft and n.cells is draft.cells), "")
            copied = copied_solution(exercise, notebooks)
            marks.append(explained(exercise, verdict)._replace(file=file, copied=copied))
    write_file(record, json.dumps(marks))
    return marks


def explained(exercise: Exercise, verdict: Verdict) -> Mark:
    """A verdict with its points, and the report that the self-check would give."""
    plain = report(exercise, replace(verdict, pair=None), offer_hint=False)
    markup = plain.markup
    if verdict.pair and verdict.status != "passed":
        # Wild numbers can make a picture endless, so it is drawn apart, and left out if it fails.
        with contextlib.suppress(Stopped):
            drawn = limited(lambda: report(exercise, verdict, False).markup.encode(), DRAWING)
            markup = drawn.decode()
    words = verdict.message or ("Not answered." if verdict.status == "blank" else "")
    earned = points(exercise, verdict), exercise.points
    return Mark(exercise.id, exercise.name, verdict.status, *earned, verdict.mistake, words, markup)
