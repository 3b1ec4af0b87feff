"""Exercise 10.4: the "over" operator, on colours with straight alpha."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course.exercises import Case, Exercise, Mistake


def over(source: Array, destination: Array, fault: str = "") -> Array:
    a1, a2 = source[:, 3:], destination[:, 3:]
    alpha = a1 + (1 - a1) * a2
    light = a1 * source[:, :3] + (1 - a1) * (1 if fault == "opaque" else a2) * destination[:, :3]
    if fault not in ("opaque", "premultiplied"):
        light = np.divide(
            light, alpha, out=light * (np.nan if fault == "0" else 0), where=alpha > 0
        )
    return np.hstack([light, a1 * a1 + (1 - a1) * a2 if fault == "squared" else alpha])


def layer_cases(rng: Generator) -> Iterator[Case]:
    yield np.array([(1, 0, 0, 0.25)]), np.array([(0, 0, 1, 1.0)])
    yield np.array([(1, 1, 1, 0.5)]), np.array([(0, 0, 0, 0.0)])
    yield np.array([(1, 0, 0, 0), (0, 1, 0, 1.0)]), np.array([(0, 1, 0, 0), (0, 0, 1, 0.5)])
    for n in 3, 4, 7:
        source, destination = rng.random((2, n, 4))
        yield source, destination
        yield source.copy(), np.hstack([destination[:, :3], np.ones((n, 1))])


EXERCISE = Exercise(
    "10.4",
    "over",
    cases=layer_cases,
    reference=over,
    forbidden=[rl.write_colours],
    points=3,
    mistakes=[
        Mistake(
            lambda s, d: s[:, 3:] * s + (1 - s[:, 3:]) * d,
            "That is the plain `mix` of all four channels. It squares the source's alpha, and takes"
            " the destination to be opaque. Premultiply the colour of each layer first.",
        ),
        Mistake(
            partial(over, fault="opaque"),
            "That colour is right only over an opaque destination. Premultiply the destination too,"
            " and divide at the end.",
        ),
        Mistake(
            partial(over, fault="premultiplied"),
            "Your result is still premultiplied, so it is too dark wherever alpha is under 1."
            " Divide by the new alpha.",
        ),
        Mistake(
            partial(over, fault="squared"),
            "The source's alpha has been multiplied by itself. Premultiplying scales red, green and"
            " blue only.",
        ),
        Mistake(
            partial(over, fault="0"),
            "Where both alphas are 0 you divide 0 by 0. Those rows should be all zeros.",
        ),
    ],
    hints=[
        "`source[:, 3:]` has shape (n, 1), so it multiplies the three colour columns row by row.",
        (
            "Premultiply both colours, apply front + (1 - front's alpha) × back to colour and to"
            " alpha, and divide."
        ),
        (
            "Where alpha is 0 the light is 0 too, so you can divide by `np.where(alpha > 0, alpha,"
            " 1)`."
        ),
    ],
    explanation=(
        "Between the multiplication and the division, colour and alpha follow one rule. Over an"
        " opaque destination the new alpha is 1, and this is the plain mix of two colours."
    ),
)
