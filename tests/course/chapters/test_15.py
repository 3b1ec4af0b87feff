"""Chapter 15's worked examples."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib import effects
from rasterlib.course.chapters import ch15
from rasterlib.course.exercises import find


@pytest.mark.parametrize(
    ("grey", "stored"),
    [
        ("#000", 0x22),
        ("#444", 0x22),
        ("#454545", 0x77),
        ("#999", 0x77),
        ("#9a9a9a", 0xCC),
        ("#fff", 0xCC),
    ],
)
def test_cel_shading_stores_the_three_greys(grey, stored):
    fb = rl.Framebuffer(2, 2)
    fb.clear(effects.cel(rl.rgb(grey)))
    assert (fb.image()[..., :3] == stored).all()


def test_no_geometry_shader_equals_the_identity():
    def vertex(v):
        return rl.transform(ch15.CAMERA.matrix(), v.position), {"normal": v.normal}

    without, identity = (
        ch15.picture(rl.shapes.torus(), vertex, lambda f: f.normal, geometry=geometry)
        for geometry in (None, lambda g: (g.clip, {"normal": g.normal}))
    )
    assert (without.depth < 1).any()
    assert np.array_equal(without.image(), identity.image())


def test_a_maximum_over_the_batch_is_refused():
    def vertex(v):
        return rl.transform(np.eye(4), v.position)

    def fade(f):
        return f.xy[:, [1, 1, 1]] / f.xy[:, 1].max()

    with pytest.raises(ValueError, match="breaks the row rule"):
        ch15.picture(rl.shapes.quad(), vertex, fade, 360)


def test_no_fragment_of_the_sieve_is_on_the_rim_of_a_hole():
    uv = (np.argwhere(np.ones((24, 24))) + 0.5) / 24
    for _, cells, radius in find("15.3").cases_for(0):
        assert np.abs(rl.length(uv * cells % 1 - 0.5) - radius).min() > 1e-4
