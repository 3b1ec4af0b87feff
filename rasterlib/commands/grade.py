"""`rasterlib grade`: mark a class's notebooks."""

import secrets
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from statistics import mean

from rasterlib.arrays import whole
from rasterlib.course.answers.notebooks import Notebook, unknown_exercises
from rasterlib.course.exercises.definition import Exercise
from rasterlib.course.exercises.judge import counted
from rasterlib.course.exercises.registry import add_exercises, chapter_exercises
from rasterlib.course.source import chosen_chapters
from rasterlib.files.access import printable
from rasterlib.grading.batch import mark_class
from rasterlib.grading.marks import Grade, Grades, needs_a_look
from rasterlib.grading.overrides import TEMPLATE, overridden, read_overrides
from rasterlib.grading.reports.grade_folder import reports, write_reports
from rasterlib.grading.sandbox.bubblewrap import require_hidden
from rasterlib.grading.sandbox.limits import Limits
from rasterlib.grading.sandbox.runner import Runner, Settings
from rasterlib.grading.submissions.folders import HIDDEN
from rasterlib.grading.submissions.intake import Intake, Submission, read_submissions
from rasterlib.grading.submissions.roster import Roster, Student, read_roster
from rasterlib.saving import write_file
from rasterlib.threads import CORES


def configure(parser: ArgumentParser) -> None:
    usual, add = Limits(), parser.add_argument
    # fmt: off
    add("submissions", metavar="SUBMISSIONS", type=Path,
        help="a folder with one folder for each student, or the zip from Canvas or Moodle")
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="where the grades go")
    add("--chapters", metavar="NN", nargs="+", help="default: all that anyone handed in")
    add("--roster", metavar="CSV", type=Path,
        help="the class: your own list, or an export from Canvas or Moodle")
    add("--student-depth", metavar="N", type=int,
        help="the Nth name in each file's path is the student; for a layout with two readings")
    add("--exercises", metavar="FILE", type=Path, help="a Python file of your own exercises")
    add("--title", help="the assignment's name in the gradebook (default: from the chapters)")
    add("--seed", help="any secret text (default: a new one, kept in DIR/seed.txt)")
    add("--time-limit", metavar="S", type=int, default=usual.seconds,
        help="seconds of processor time for each answer (default: %(default)s)")
    add("--memory-limit", metavar="MB", type=int, default=usual.megabytes,
        help="for each answer, Python and its libraries included (default: %(default)s)")
    add("--jobs", metavar="N", type=int, default=min(CORES, 8),
        help="how many students to grade at once (default: %(default)s)")
    add("--no-sandbox", action="store_true",
        help="let the students' code do whatever you can; only for a throwaway machine")
    # fmt: on


def run(args: Namespace) -> int:
    source, folder = args.submissions.expanduser(), args.output.expanduser()
    jobs = whole("--jobs", args.jobs, 1, 60)
    limits = Limits(
        whole("--time-limit", args.time_limit, 1, 3600),
        whole("--memory-limit", args.memory_limit, 1024, 1 << 20),
    )
    if folder.exists() and (not folder.is_dir() or folder.resolve() == source.resolve()):
        raise ValueError(f"{folder} cannot hold the grades; give them a folder of their own")
    own = str(args.exercises.expanduser().resolve()) if args.exercises else None
    if own:
        add_exercises(own)
    settings = Settings(limits, not args.no_sandbox, own)
    roster = read_roster(args.roster.expanduser()) if args.roster else Roster()
    intake = take_in(source, folder, roster, args.student_depth)
    submissions = {student: sent.notebooks for student, sent in intake.submissions.items()}
    chapters = chapters_to_grade(submissions, args.chapters)
    exercises = [exercise for chapter in chapters for exercise in chapter_exercises(chapter)]
    require_known_exercises(submissions, exercises)
    overrides_file = folder / "overrides.csv"
    overrides = read_overrides(overrides_file, [*submissions, *intake.absent], roster, exercises)
    submissions |= {student: [] for student in overrides if student not in submissions}
    if settings.sandboxed:
        require_hidden(source, folder, *([Path(own)] if own else []))
        require_sandbox(settings)

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    secret = kept_seed(folder / "seed.txt", args.seed)
    if not overrides_file.exists():
        write_file(overrides_file, TEMPLATE)
    print("Loading the renderer. The first time, it takes a while to compile.", flush=True)
    try:
        marks = mark_class(submissions, exercises, secret, settings, folder / ".marks", jobs)
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on from here.")
        raise
    nothing = Submission([], [])
    grades = {
        s: overridden(Grade(marks[s], intake.submissions.get(s, nothing)), overrides.get(s, []))
        for s in submissions
    }
    title = args.title or f"rasterlib {' '.join(chapters)}"
    kept = write_reports(folder, reports(grades, intake, title, roster.maximum))
    show(outcome(folder, grades, intake, kept))
    if not roster.maximum and any(student.system == "moodle" for student in grades):
        most = sum(exercise.points for exercise in exercises)
        print(
            f"moodle.csv is for individual submissions with a maximum grade of {most}."
            " For groups or another maximum, give Moodle's grading worksheet as --roster."
        )
    return 0


def take_in(source: Path, folder: Path, roster: Roster, depth: int | None) -> Intake:
    """Find each student's files, and say who got which."""
    if depth is not None:
        depth = whole("--student-depth", depth, 1, 100)
    intake = read_submissions(source, folder, roster, depth)
    show(who_got_which(intake))
    if not intake.submissions:
        raise ValueError(
            f"there are no submissions in {source}; it needs STUDENT/*.ipynb."
            " If a folder there is a student's, give --student-depth"
        )
    return intake


def require_known_exercises(
    submissions: dict[Student, list[Notebook]], exercises: list[Exercise]
) -> None:
    unknown = Counter(i for own in submissions.values() for i in unknown_exercises(own, exercises))
    if forgotten := sorted(i for i, count in unknown.items() if count > len(submissions) / 2):
        raise ValueError(
            f"most notebooks have an exercise {forgotten[0]}; give its file with --exercises"
        )


def chapters_to_grade(
    submissions: dict[Student, list[Notebook]], named: list[str] | None
) -> list[str]:
    """The chapters named, or else those handed in. It says how many students sent each."""
    sent = Counter(c for own in submissions.values() for c in {c for n in own for c in n.chapters})
    chapters = [c for c in chosen_chapters(named) if chapter_exercises(c) and (named or sent[c])]
    if not chapters:
        raise ValueError("no notebook is a chapter with exercises; name one with --chapters")
    for chapter in chapters:
        print(f"Chapter {chapter}: handed in by {sent[chapter]} of {len(submissions)}.", flush=True)
    if not named and min(sent[chapter] for chapter in chapters) < len(submissions) / 2:
        print("Every chapter above counts in everyone's total. To choose, use --chapters.")
    return chapters


def require_sandbox(settings: Settings) -> None:
    try:
        with Runner(settings) as runner:
            runner.start()
    except OSError as error:
        raise OSError(
            f"there is no sandbox, so nothing was graded: {error}.\nIt needs Linux and bubblewrap"
            " 0.8 or later. On a throwaway machine, you can use --no-sandbox."
        ) from error


def kept_seed(path: Path, given: str | None) -> str:
    """The seed given, or that of an earlier run into this folder, or a new one."""
    kept = path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""
    seed = (given or "").strip() or kept or secrets.token_hex(16)
    if kept and seed != kept:
        raise ValueError(f"{path} holds another seed; leave out --seed, or choose another folder")
    if not kept:
        write_file(path, seed + "\n")
        path.chmod(0o600)
    return seed


def who_got_which(intake: Intake) -> list[str]:
    lines = [f"Found {counted(len(intake.submissions), 'student')}:"]
    for student, submission in intake.submissions.items():
        paths = [file.path for file in submission.files if file.notebook]
        others = len(submission.files) - len(paths)
        paths += [f"{counted(others, 'other file')} not used"] * bool(others)
        lines.append(f"    {student.label}: {', '.join(paths) or 'no files'}")
    unowned = [f"{f.path}: {f.unused}" for f in intake.unowned if f.unused != HIDDEN]
    return lines + titled("Not used:", unowned)


def outcome(folder: Path, grades: Grades, intake: Intake, kept: list[str]) -> list[str]:
    average = mean(grade.points for grade in grades.values())
    most = next(iter(grades.values())).max_points
    doubts = [f"{s.label}: {why}" for s, grade in grades.items() if (why := needs_a_look(grade))]
    return [
        f"Graded {counted(len(grades), 'student')}: mean {average:.1f} of {most}.",
        *titled("Look at these before you publish:", doubts),
        *titled("On the roster, and handed in nothing:", [s.label for s in intake.absent]),
        *titled("Replaced. Points and comments last only if they are in overrides.csv:", kept),
        f"The grades are in {folder / 'grades.csv'}. Start with {folder / 'summary.html'}.",
    ]


def titled(title: str, lines: list[str]) -> list[str]:
    return [title, *(f"    {line}" for line in lines)] if lines else []


def show(lines: list[str]) -> None:
    print("\n".join(map(printable, lines)), flush=True)
