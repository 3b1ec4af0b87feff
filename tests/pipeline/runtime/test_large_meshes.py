"""Large meshes are shared between threads."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rasterlib as rl


@pytest.mark.parametrize("threads", [1, 8])
@pytest.mark.parametrize("eye", [(0, 1.2, 2.2), (1, 0.2, 0.6)])
def test_a_large_clipped_mesh_draws_as_its_pieces_do(eye, threads):
    ring = rl.shapes.torus(1.0, 0.45, 440, 220)
    mvp = rl.perspective(0.9, 1, 0.1, 20) @ rl.look_at(eye, (0, 0, 0))

    def drawn(meshes):
        fb = rl.Framebuffer(300, 300, srgb=False)
        for mesh in meshes:
            shaders = lambda v: (rl.transform(mvp, v.position), {"n": v.normal}), lambda f: f.n**2
            rl.draw(fb, mesh, *shaders, None, threads=threads)
        return fb

    def piece(faces):
        used, renumbered = np.unique(faces, return_inverse=True)
        arrays = {"position": ring.position[used], "normal": ring.normal[used]}
        return rl.Mesh(renumbered.reshape(-1, 3), **arrays)

    whole, pieces = drawn([ring]), drawn(map(piece, np.array_split(ring.faces, 8)))
    assert (whole.depth < 1).mean() > 0.3
    assert_array_equal(whole.depth, pieces.depth)
    assert np.abs(whole.image().astype(int) - pieces.image()).max() <= 1
