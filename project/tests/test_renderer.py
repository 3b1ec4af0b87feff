"""Small tests, with answers that can be worked out by hand. Add one for each bug that you fix."""

import functools
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

from myrenderer import effects, lines, mesh, raster, textures, transforms
from myrenderer.render import render
from myrenderer.scene import Scene

MODELS = Path(__file__).parents[1] / "models"


def once_written(test):
    """Skip a test while a function that it needs still raises NotImplementedError."""

    @functools.wraps(test)
    def run(self):
        try:
            test(self)
        except NotImplementedError:
            self.skipTest("not written yet")

    return run


class Milestone1(unittest.TestCase):
    @once_written
    def test_an_empty_scene_is_its_background(self):
        picture = render(Scene(3, 2, np.array([1.0, 0.2, 0.0]), wireframe=True))
        self.assertEqual(picture.dtype, np.uint8)
        self.assertEqual(picture.tolist(), [[[255, 51, 0]] * 3] * 2)

    @once_written
    def test_the_boat_has_seven_triangles(self):
        self.assertEqual(mesh.read_obj(MODELS / "boat.obj").faces.shape, (7, 3))

    @once_written
    def test_a_line_includes_both_ends(self):
        pixels = lines.line_pixels(np.array([2, 3]), np.array([5, 3]))
        assert_allclose(pixels, [(2, 3), (3, 3), (4, 3), (5, 3)])

    @once_written
    def test_the_camera_looks_along_minus_z(self):
        view = transforms.look_at(np.array([5.0, 0, 0]), np.zeros(3), np.array([0.0, 1, 0]))
        assert_allclose(view @ (0, 0, 0, 1), (0, 0, -5, 1), atol=1e-6)


class Milestone2(unittest.TestCase):
    @once_written
    def test_two_halves_of_a_square_cover_each_pixel_once(self):
        count = np.zeros((4, 4))
        for corners in [(0, 0), (4, 0), (4, 4)], [(0, 0), (4, 4), (0, 4)]:
            x, y = raster.covered_pixels(np.array(corners, float))
            count[y, x] += 1
        assert_allclose(count, 1)


class Milestone3(unittest.TestCase):
    @once_written
    def test_half_of_the_light_is_stored_as_188(self):
        assert_allclose(255 * textures.linear_to_srgb(np.array([0.5])), 188, atol=0.5)

    @once_written
    def test_halfway_between_two_texels_is_their_mean(self):
        texels = np.array([[[0.0] * 4, [1.0] * 4]])
        assert_allclose(textures.bilinear(texels, np.array([[0.5, 0.5]]), "clamp"), 0.5)


class Milestone4(unittest.TestCase):
    @once_written
    def test_a_reflection_in_the_plane_y_equals_1(self):
        matrix = effects.reflection_matrix(np.array([0.0, 1, 0, -1]))
        assert_allclose(matrix @ (2, 3, 4, 1), (2, -1, 4, 1), atol=1e-6)
