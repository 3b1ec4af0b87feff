"""Exercise 19.4: count the draws that mirrors need when they reflect each other."""

from rasterlib.course.exercises import Exercise, Mistake


def most_draws(mirrors: int, bounces: int) -> int:
    return 1 + sum(mirrors * (mirrors - 1) ** level for level in range(bounces))


EXERCISE = Exercise(
    "19.4",
    "most_draws",
    cases=lambda rng: [(2, 2), (1, 3), (3, 0), *map(tuple, rng.integers(2, 7, (6, 2)).tolist())],
    reference=most_draws,
    mistakes=[
        Mistake(
            lambda m, b: sum(m**level for level in range(b + 1)),
            "You let a mirror appear in its own reflection. A flat one never does.",
        ),
        Mistake(
            lambda m, b: most_draws(m, b) - 1,
            "You have counted the reflections, but not the real scene.",
        ),
        Mistake(
            lambda m, b: 1 + m * b,
            "That is right for two mirrors. With more, each reflection holds several others.",
        ),
    ],
    hints=[
        "Draw a tree. The real scene is the root, with a branch for each mirror.",
        "Every later branch splits `mirrors - 1` ways. Add up the levels, down to `bounces`.",
    ],
    explanation=(
        "The levels hold 1, m, m(m − 1), m(m − 1)² and so on. Four mirrored walls and five bounces"
        " could take 485 draws, so it matters that a mirror which marks no pixel is skipped."
    ),
)
