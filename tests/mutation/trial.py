"""Judging mutants, and testing each diagnosis on cases that the judge never saw."""

import copy
import random
import time
import warnings
from itertools import combinations
from typing import NamedTuple
from unittest import mock

import numpy as np

from rasterlib.course.exercises import judge as judging
from rasterlib.course.exercises.attempt import outcomes, plain
from rasterlib.course.exercises.diagnosis.causes import Evidence
from rasterlib.course.exercises.diagnosis.differences import statements
from tests.mutation.mutants import (
    HELD_OUT,
    SHARED,
    function_from,
    mutated,
    mutations,
    solution_tree,
)

FRESH = 3  # seeds on which a diagnosis must also hold
STATEMENT = "In the cases tried, "


class Trial(NamedTuple):
    exercise: str
    group: str  # "shared", "held out" or "pairs"
    kind: str
    source: str
    told: str  # which sort of feedback it got; or "equivalent", or "wrong but passes"
    true: bool
    message: str
    seconds: float


def results(exercise, answer, cases):
    """Each case's result, or the type of its error."""
    found = []
    for case in copy.deepcopy(cases):
        try:
            with np.errstate(all="ignore"):
                found.append(plain(exercise.run(answer, case)))
        except Exception as error:
            found.append(type(error))
    return found


def equal(a, b, tolerance):
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        close = a.shape == b.shape and np.allclose(a, b, tolerance, tolerance, equal_nan=True)
        return close or a.size == b.size == 0
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(equal(a[k], b[k], tolerance) for k in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(equal(x, y, tolerance) for x, y in zip(a, b, strict=True))
    return type(a) is type(b) and a == b


def assess(exercise, answer, seed):
    """The sort of feedback that an answer gets, whether it holds on other seeds, and its words."""
    cases, diagnoses, diagnose = exercise.cases_for(seed), [None], judging.diagnose
    fresh = [case for n in range(FRESH) for case in exercise.cases_for(seed + 1000 + n)]

    def behaves_as(model):
        found = (results(exercise, function, fresh) for function in (answer, model))
        return equal(*found, exercise.tolerance)

    def spy(*args):
        diagnoses.append(diagnose(*args))
        return diagnoses[-1]

    got = outcomes(exercise, answer, cases)
    with mock.patch.object(judging, "diagnose", spy):
        start = time.process_time()
        verdict = judging.judge(exercise, cases, got)
        seconds = time.process_time() - start
    message, diagnosis = verdict.message, diagnoses[-1]
    if verdict.status == "passed":
        told = "equivalent" if behaves_as(exercise.reference) else "wrong but passes"
        return told, True, "", seconds

    true = not diagnosis or any(map(behaves_as, diagnosis.models))
    if STATEMENT in message:
        both = cases + fresh
        runs = (outcomes(exercise, function, both) for function in (answer, exercise.reference))
        pairs = judging.results(Evidence(exercise, both, *runs))
        holding = statements(pairs, exercise.tolerance) if pairs else []
        true = true and any(f"{STATEMENT}{words}." in message for words in holding)
    if message.startswith("Your answer stopped"):
        told = "error with its line" if ", at line " in message else "nothing specific"
    elif diagnosis:
        told = diagnosis.kind
    elif message.startswith("Your answer") and not message.startswith(judging.CONSTANT):
        told = "type or shape"
    elif STATEMENT in message:
        told = "statement"
    else:
        told = "nothing specific"
    return told, true, message, seconds


def trials(exercise, count, seed):
    """`count` mutants of shared kinds, half as many of held-out kinds, and half as many pairs."""
    rng, tree = random.Random(f"{seed} {exercise.id}"), solution_tree(exercise)
    everything = mutations(tree)

    def sample(kinds, size):
        """Kinds take turns, so that the many changes of a name do not fill the sample."""
        piles = [[m for m in everything if m[0] == kind] for kind in rng.sample(kinds, len(kinds))]
        piles = [rng.sample(pile, len(pile)) for pile in piles]
        return [pile[i] for i in range(size) for pile in piles if i < len(pile)][:size]

    def trial(group, *chosen):
        source = mutated(tree, *chosen)
        with warnings.catch_warnings(action="ignore"):
            found = assess(exercise, function_from(exercise, source), rng.randrange(1 << 30))
        return Trial(exercise.id, group, " + ".join(m[0] for m in chosen), source, *found)

    singles = [(m, trial("shared", m)) for m in sample(SHARED, count)]
    yield from (result for _, result in singles)
    yield from (trial("held out", m) for m in sample(HELD_OUT, count // 2))
    quiet = [m for m, t in singles if t.message and not t.message.startswith("Your answer")]
    pairs = list(combinations(quiet, 2))
    for a, b in rng.sample(pairs, min(count // 2, len(pairs))):
        if mutated(tree, a, b) not in (mutated(tree, a), mutated(tree, b)):
            yield trial("pairs", a, b)
