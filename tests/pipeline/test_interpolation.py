"""Interpolation, depth and derivatives, against sympy."""

import numpy as np
import sympy as sp
from numpy.testing import assert_allclose

import rasterlib as rl
from rasterlib.pipeline.interpolation import derivatives


def test_interpolation_depth_and_derivatives_agree_with_sympy():
    corners, z, w, values = [(1, 2), (30, 5), (9, 22)], [0.25, 0.5, 0.875], [1, 8, 3], [2, -1, 7]
    x, y = sp.symbols("x y")
    b = sp.Matrix([[*corner, 1] for corner in corners]).T.inv() @ sp.Matrix([x, y, 1])
    over_w = sp.Matrix([b[i] / w[i] for i in range(3)])
    value = over_w.dot(values) / sum(over_w)

    triangles, fb = rl.Triangles.from_pixels(corners, 32, 24, z, w), rl.Framebuffer(32, 24)
    (f,) = rl.rasterize(triangles)
    rl.depth_test(fb, f)
    weights, column = rl.perspective_weights(f), np.array(values)[:, None]
    across, down = derivatives(f, weights, column)
    for ours, formula, allowed in [
        (rl.interpolate(f, weights, column), value, 1e-5),
        (rl.interpolate(f, rl.screen_weights(f), column), b.dot(values), 1e-5),
        (across, value.diff(x), 1e-5),
        (down, value.diff(y), 1e-5),
        (fb.depth[f.y, f.x], b.dot(z), 1e-7),
    ]:
        assert_allclose(
            ours.ravel(), sp.lambdify((x, y), formula)(f.x + 0.5, f.y + 0.5), 0, allowed
        )
