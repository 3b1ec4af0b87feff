"""Exercise 12.3: derive the four weights of bilinear filtering."""

from rasterlib.course.chapters.ch12.exercises.common import weights
from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols

EXERCISE = Exercise(
    "12.3",
    "corner_weights",
    cases=lambda rng: [(0.3, 0.25), (0, 0), (1, 0), *map(tuple, rng.random((5, 2)).tolist())],
    reference=weights,
    run=on_symbols("s t"),
    mistakes=[
        Mistake(
            lambda s, t: weights(1 - s, 1 - t),
            "The furthest texel gets the most weight. At s = t = 0 the sample is on the lower left"
            " centre, which should have it all.",
        ),
        Mistake(
            lambda s, t: weights(t, s),
            "Lower right and upper left have changed places. s runs across, and t runs up.",
        ),
        Mistake(
            lambda s, t: [weights(s, t)[i] for i in (0, 1, 3, 2)],
            "The upper two are swapped. The order is row by row: upper left comes before upper"
            " right.",
        ),
        Mistake(
            lambda s, t: ((2 - s - t) / 4, (1 + s - t) / 4, (1 - s + t) / 4, (s + t) / 4),
            "You add the two shares. The second mix scales the result of the first, so they"
            " multiply.",
        ),
    ],
    hints=[
        "Make four symbols for the texels, and write the three mixes with them.",
        "`sp.expand(result).coeff(a)` is whatever multiplies `a`.",
        "The lower left texel has a share of 1 - s in `lower`, which has a share of 1 - t in all.",
    ],
    explanation=(
        "The sample cuts the square between the centres into four rectangles, and each texel's"
        " weight is the area of the one opposite it. Swapping the order of the mixes gives the same"
        " products, so it does not matter whether we go across first or up first."
    ),
)
