"""Exercise 02.5: the normal matrix, which is the inverse transpose."""

from collections.abc import Iterator

from numpy.linalg import inv
from numpy.random import Generator

import rasterlib as rl
from rasterlib.course.chapters.ch02.exercises.common import composed, placement
from rasterlib.course.exercises import Case, Exercise, Mistake
from rasterlib.geometry.transforms import normal_formula


def linear_cases(rng: Generator) -> Iterator[Case]:
    yield (rl.scale((2, 0.5, 1)),)
    yield (rl.translate((3, 1, 0)) @ rl.rotate("z", 0.5),)
    yield (rl.affine([[1, 1, 0], [0, 1, 0], [0, 0, 1]]),)
    yield (rl.scale((-1, 2, 1)),)
    for _ in range(8):
        yield (composed(*placement(rng)),)


EXERCISE = Exercise(
    "02.5",
    "normal_matrix",
    cases=linear_cases,
    reference=rl.normal_matrix,
    points=3,
    forbidden=[normal_formula],
    mistakes=[
        Mistake(
            lambda m: m[:3, :3],
            "That is the matrix for tangents. It suits normals only if it is orthogonal.",
        ),
        Mistake(
            lambda m: inv(m[:3, :3]),
            "Scales work, but your normals turn backwards. You have found the transpose of N,"
            " not N.",
        ),
        Mistake(
            lambda m: m[:3, :3].T,
            "The transpose alone turns normals backwards and still squashes them. Something must"
            " undo A.",
        ),
        Mistake(
            lambda m: inv(m).T,
            "Normals have three coordinates and ignore translation. Start from `matrix[:3, :3]`.",
        ),
        Mistake(
            lambda m: 1 / m[:3, :3].T,
            "`1 / A` divides by each entry. The matrix that undoes A is `np.linalg.inv(A)`.",
        ),
    ],
    hints=[
        "The equation says that Nᵀ undoes A. What is the name for a matrix that does that?",
        (
            "So Nᵀ is `np.linalg.inv(matrix[:3, :3])`. Transposing twice gets you back where you"
            " began."
        ),
    ],
    explanation=(
        "Nᵀ is the inverse of A, so N is the inverse, transposed. Both steps reverse a rotation,"
        " which therefore comes through unchanged. Only the inverse affects a scale, which becomes"
        " its reciprocal."
    ),
)
