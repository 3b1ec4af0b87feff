"""The claims of chapter 12, Textures."""

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.course.chapters import ch12
from rasterlib.course.chapters.ch12.exercises.common import nearest, weights
from rasterlib.course.chapters.ch12.exercises.e2_mirror import mirror
from rasterlib.course.chapters.ch12.exercises.e4_bilinear import bilinear
from rasterlib.course.chapters.ch12.exercises.e5_decode import decode
from rasterlib.course.exercises import find
from rasterlib.course.exercises.tutor import assess

TINY = np.array([[0.9, 0.4, 0.8, 0.2], [0.1, 0.0, 1.0, 0.6]])[..., None]


def test_the_worked_sample_is_0_when_nearest_and_0_355_when_bilinear():
    uv = np.array([(0.45, 0.375)])
    assert nearest(TINY, uv) == 0
    assert bilinear(TINY, uv)[0, 0] == pytest.approx(0.355)
    assert np.dot(weights(0.3, 0.25), (0.0, 1.0, 0.4, 0.8)) == pytest.approx(0.355)


def test_the_table_of_wrap_modes():
    asked = np.arange(-3, 9)
    uv = np.column_stack([(asked + 0.5) / 4, 0 * asked])
    table = {"repeat": "123012301230", "clamp": "000012333333", "mirror": "210012332100"}
    for mode, row in table.items():
        found = rl.Texture(np.arange(4.0)[None], "nearest", mode).sample(uv)
        assert found.ravel().tolist() == list(map(int, row))
    assert mirror(asked, 4).tolist() == list(map(int, table["mirror"]))


def test_the_example_file_holds_the_boat_and_decodes_as_a_texture_does():
    pixels = rl.load_image(ch12.example_file())
    assert (pixels[::16, ::16] == ch12.BOAT_PIXELS).all()
    pixels[..., 3] = 128
    assert np.allclose(decode(pixels), rl.Texture(pixels).levels[0], atol=1e-6)


def test_answers_that_count_rows_from_the_top_pass_too():
    def nearest(texels, uv):
        h, w, _ = texels.shape
        return [texels[min(int((1 - v) * h), h - 1), min(int(u * w), w - 1)] for u, v in uv]

    def bilinear(texels, uv):
        def tents(place, size):
            gap = abs((place[:, None] * size - 0.5 - np.arange(size)) % size)
            return np.maximum(1 - gap, 0) + np.maximum(1 - (size - gap), 0)

        h, w, _ = texels.shape
        return np.einsum("ny,nx,yxc->nc", tents(1 - uv[:, 1], h), tents(uv[:, 0], w), texels)

    def mirror(i, size):
        return np.where(i // size % 2, size - 1 - i % size, i % size)

    for exercise, answer in (
        (find("12.1"), nearest),
        (find("12.4"), bilinear),
        (find("12.2"), mirror),
    ):
        assert assess(exercise, answer).status == "passed"
