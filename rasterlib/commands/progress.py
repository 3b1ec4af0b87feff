"""`rasterlib progress`: what passes and what is left, from a learner's saved notebooks."""

import secrets
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rasterlib.course.answers.marking import mark
from rasterlib.course.answers.notebooks import unknown_exercises
from rasterlib.course.answers.saved import notebooks_in
from rasterlib.course.exercises.definition import Exercise
from rasterlib.course.exercises.judge import Verdict
from rasterlib.course.exercises.registry import add_exercises, chapter_exercises
from rasterlib.course.exercises.report import failing, headline
from rasterlib.course.source import chapter_cells, chosen_chapters
from rasterlib.grading.sandbox.runner import Runner, Settings

USUAL = Path("my-course")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?",
        help=f"where your notebooks are (default: {USUAL} if it is here, or else this folder)",
    )  # fmt: skip
    parser.add_argument("--chapters", metavar="NN", nargs="+", help="default: all that you have")
    parser.add_argument("--exercises", metavar="FILE", type=Path, help="your instructor's own")


def run(args: Namespace) -> int:
    folder = (args.folder or (USUAL if USUAL.is_dir() else Path())).expanduser()
    own = str(args.exercises.expanduser().resolve()) if args.exercises else None
    if own:
        add_exercises(own)
    notebooks = notebooks_in(folder)
    held = {chapter for notebook in notebooks for chapter in notebook.chapters}
    chapters = [c for c in chosen_chapters(args.chapters) if args.chapters or c in held]
    exercises = [exercise for chapter in chapters for exercise in chapter_exercises(chapter)]
    if not exercises:
        raise ValueError(
            f"there are no chapters in {folder.resolve()}; `rasterlib lab` writes them"
        )

    settings, results = Settings(exercises=own), []
    try:
        with Runner(settings) as runner:
            runner.start()
    except OSError:
        settings = settings._replace(sandboxed=False)
        print("This machine has no sandbox, so the answers run as they do in a notebook.\n")
    with Runner(settings) as runner:
        for chapter in filter(chapter_exercises, chapters):
            secret, siblings = secrets.token_hex(), chapter_exercises(chapter)
            results += [(e, mark(e, notebooks, runner.run, secret)[0]) for e in siblings]
            print(describe(results[-len(siblings) :]), flush=True)
    for notebook in notebooks:
        if notebook.trouble and not notebook.chapters:
            print(notebook.trouble)
    if unknown := sorted(unknown_exercises(notebooks, exercises)):
        print(f"Not checked without your instructor's file (--exercises): {', '.join(unknown)}.")
    left = [exercise for exercise, verdict in results if verdict.status != "passed"]
    onward = f"Next: {left[0].id} {left[0].name}." if left else "Nothing is left."
    print(f"\nPassing: {len(results) - len(left)} of {len(results)}. {onward}")
    return 0


def describe(results: list[tuple[Exercise, Verdict]]) -> str:
    """One chapter: a line for the whole, and then what is left if it has been started."""
    chapter, statuses = results[0][0].id[:2], [verdict.status for _, verdict in results]
    bar = "".join({"passed": "#", "blank": "."}.get(status, "x") for status in statuses)
    count = f"{statuses.count('passed')} of {len(results)}"
    lines = [f"{chapter}  {title(chapter):<32} {bar:<8} {count}"]
    if set(statuses) in ({"blank"}, {"unreadable"}):
        said = [results[0][1].message]
    else:
        said = [what_is_left(e, v) for e, v in results if v.status != "passed"]
    for words in filter(None, said):
        lines.append(textwrap.fill(words, 96, initial_indent=" " * 4, subsequent_indent=" " * 9))
    return "\n".join(lines)


def what_is_left(exercise: Exercise, verdict: Verdict) -> str:
    case = failing(exercise, verdict.case, verdict.call) if verdict.case else ""
    return f"{headline(exercise, verdict)} {verdict.message} {case}".strip()


def title(chapter: str) -> str:
    """The words of a chapter's first heading."""
    return chapter_cells(chapter)[0]["source"].partition("\n")[0].lstrip("#0123456789.·: ")
