"""Points and segments for the optimiser. A point is x + yj, so that points add and scale."""

import numpy as np

from rasterlib.jit import inline


@inline
def turn(a: complex, b: complex, c: complex) -> float:
    """Twice the area of the triangle a, b, c: positive if it is counter-clockwise on screen."""
    return (c - a).real * (b - a).imag - (b - a).real * (c - a).imag


@inline
def along(u: complex, v: complex) -> float:
    """The dot product."""
    return u.real * v.real + u.imag * v.imag


@inline
def corner(p: complex) -> complex:
    """The nearest pixel corner."""
    return complex(np.floor(p.real + 0.5), np.floor(p.imag + 0.5))


@inline
def meeting(a: complex, v: complex, w: complex, b: complex) -> complex:
    """Where the line from a through v meets the line from b through w; v if they never do."""
    from_a, from_v = turn(b, w, a), turn(b, w, v)
    return v if from_a == from_v else a + (v - a) * (from_a / (from_a - from_v))


@inline
def clash(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether the edges a→b and c→d share a point, other than by one leading on to the other."""
    if a == b or c == d:
        return False
    side_c, side_d = turn(a, b, c), turn(a, b, d)
    if b == c or d == a:
        return side_c == side_d and along(b - a, d - c) < 0  # doubling back
    if side_c == 0 and side_d == 0:  # on one line
        at_c, at_d = along(b - a, c - a), along(b - a, d - a)
        return max(at_c, at_d) >= 0 and min(at_c, at_d) <= along(b - a, b - a)
    return side_c * side_d <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


@inline
def passes(a: complex, b: complex, p: complex) -> int:
    """1 if a→b goes up past the right of p, -1 if it goes down past it, and otherwise 0."""
    if (a.imag > p.imag) == (b.imag > p.imag):
        return 0
    way = 1 if b.imag < a.imag else -1
    return way if turn(a, b, p) * way > 0 else 0
