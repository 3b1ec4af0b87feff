"""Exercise 08.3: derive the position along a segment in space from the position on the screen."""

from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols

EXERCISE = Exercise(
    "08.3",
    "along_plank",
    cases=lambda rng: [
        (0.5, 2, 6),
        (0.75, 2, 6),
        (0.3, 4, 4),
        *map(tuple, rng.uniform((0.1, 1, 1), (0.9, 9, 9), (6, 3)).tolist()),
    ],
    reference=lambda s, w_a, w_b: s * w_a / (s * w_a + (1 - s) * w_b),
    run=on_symbols("s w_a w_b"),
    mistakes=[
        Mistake(
            lambda s, w_a, w_b: s,
            "t equals s only when both ends are equally far away. Otherwise the distances matter.",
        ),
        Mistake(
            lambda s, w_a, w_b: s * w_b / (s * w_b + (1 - s) * w_a),
            "That is the formula from t to s again. Solve it for t: the screen's middle should show"
            " a point nearer the near end.",
        ),
        Mistake(
            lambda s, w_a, w_b: [s * w_a / (s * w_a + (1 - s) * w_b)],
            "`sp.solve` returns a list of solutions. Take the only one out of it.",
        ),
    ],
    hints=[
        'Make a symbol with `t = sp.Symbol("t")`, and write out the formula for s in terms of it.',
        (
            "`sp.solve(sp.Eq(s, formula), t)` undoes the formula. By hand, start by multiplying"
            " both sides by its denominator."
        ),
    ],
    explanation=(
        "The answer is the same formula with the two distances swapped. Divide its top and bottom"
        " by w_a × w_b, and it becomes s / w_b over (1 - s) / w_a + s / w_b: each end's share,"
        " divided by that end's distance."
    ),
)
