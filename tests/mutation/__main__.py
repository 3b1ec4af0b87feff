"""Measure the feedback on mutants of every solution: python -m tests.mutation."""

import argparse
import json
import os
import statistics
from collections import Counter

from rasterlib.course.exercises import all_exercises
from tests.mutation.trial import trials

GROUPS = "shared", "held out", "pairs"
LOUD = "error with its line", "type or shape"
QUIET = "known", "two known", "variant", "two variants", "statement"
PASSING = "equivalent", "wrong but passes"


def summary(found):
    """A column for each group of mutants, and a row for each sort of feedback."""
    columns = [
        Counter(t.told if t.true else "false on other seeds" for t in found if t.group == group)
        for group in GROUPS
    ]
    print(f"{'':44}", *(f"{group:>9}" for group in GROUPS))
    for row in *LOUD, *QUIET, "nothing specific", "false on other seeds", *PASSING:
        print(f"{row:44}", *(f"{column[row]:9}" for column in columns))
    for title, good, left_out in (
        ("true and specific, of all that fail", LOUD + QUIET, PASSING),
        ("the same, less errors and wrong shapes", QUIET, PASSING + LOUD),
    ):
        totals = [c.total() - sum(c[row] for row in left_out) for c in columns]
        shares = (sum(c[r] for r in good) / max(n, 1) for c, n in zip(columns, totals, strict=True))
        print(f"{title:44}", *(f"{share:9.1%}" for share in shares))
    seconds = [t.seconds for t in found if t.message]
    cuts = statistics.quantiles(seconds, n=20)
    print(f"Judging, CPU s: median {cuts[9]:.3f}, 95% {cuts[18]:.2f}, most {max(seconds):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help='such as 07 or "07.2"; by default, all')
    parser.add_argument("--count", type=int, default=16, help="single mutants for each exercise")
    parser.add_argument("--every", type=int, default=1, help="take every nth exercise only")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--log", default=os.devnull, help="gets each mutant and its feedback, as JSON lines"
    )
    args = parser.parse_args()
    chosen = [e for e in all_exercises() if e.id.startswith(tuple(args.ids or [""]))]
    found = []
    with open(args.log, "w", buffering=1) as log:
        for exercise in chosen[:: args.every]:
            for trial in trials(exercise, args.count, args.seed):
                found.append(trial)
                print(json.dumps(trial._asdict()), file=log)
    summary(found)


if __name__ == "__main__":
    main()
