"""Exercise 04.3: derive the distance at which z / w is 0."""

from rasterlib.course.exercises import Exercise, Mistake
from rasterlib.course.exercises.symbolic import on_symbols

EXERCISE = Exercise(
    "04.3",
    "halfway",
    cases=lambda rng: [
        (1.0, 3.0),
        (0.1, 100.0),
        *map(tuple, rng.uniform((0.1, 5), (3, 200), (6, 2)).tolist()),
    ],
    reference=lambda near, far: 2 * near * far / (near + far),
    run=on_symbols("near far", positive=True),
    mistakes=[
        Mistake(
            lambda near, far: (near + far) / 2,
            "That is halfway in the world. The divide crowds far things together, so the middle of"
            " the cube is much nearer.",
        ),
        Mistake(
            lambda near, far: -2 * near * far / (near + far),
            "That is the z of the place. Its distance ahead is -z.",
        ),
        Mistake(
            lambda near, far: 2 * near * far / (far - near),
            "That is -b. The depth is (a z + b) / w, so a has a part to play as well.",
        ),
    ],
    hints=[
        "A fraction is zero when its top is. The top here is `a * z + b`.",
        (
            "Solve that for z, put in the a and b that sympy found, and negate the result to get a"
            " distance."
        ),
    ],
    explanation=(
        "a z + b is zero at a distance of b / a, which is 2 near far / (near + far). However large"
        " far grows, that stays under twice near. With planes at 0.1 and 100, half of all depths"
        " are spent before 0.2."
    ),
)
