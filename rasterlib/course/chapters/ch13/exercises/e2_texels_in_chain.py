"""Exercise 13.2: derive the number of texels in a mipmap."""

from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols

EXERCISE = Exercise(
    "13.2",
    "texels_in_chain",
    cases=lambda rng: [(2,), (0,), (1,), (7,), *((n,) for n in rng.integers(3, 14, 5).tolist())],
    reference=lambda n: (4 ** (n + 1) - 1) / 3,
    run=on_symbols("n", integer=True, nonnegative=True),
    tolerance=1e-12,
    mistakes=[
        Mistake(
            lambda n: 2 ** (n + 1) - 1,
            "You add up the sides. A level that is 2**k texels wide holds 4**k of them.",
        ),
        Mistake(
            lambda n: sum(4**k for k in range(n + 1)),
            "`n` is a symbol, so a loop cannot count up to it. Make a symbol `k`, and let"
            " `sp.summation` do the adding.",
        ),
        Mistake(
            lambda n: (4**n - 1) / 3,
            "That is the smaller levels alone. Count the full-size picture too.",
        ),
        Mistake(
            lambda n: 4 ** (n + 1) / 3,
            "That is the limit of an endless chain, and a third of a texel too much. This one stops"
            " at 1 × 1.",
        ),
    ],
    hints=[
        "Count from the small end: 1 + 4 + 16 + ... What is the last term?",
        "With `k = sp.symbols('k')`, the term is `4**k`. `sp.summation` includes both ends.",
    ],
    explanation=(
        "The sum is (4 × 4**n - 1) / 3, a hair under 4/3 of the picture's own 4**n texels. Each"
        " level costs a quarter of the one before, and 1/4 + 1/16 + 1/64 + ... is 1/3."
    ),
)
