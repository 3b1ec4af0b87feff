"""Real files, against values that other readers found and against what their pictures must show."""

import json

import numpy as np
import pytest

import rasterlib as rl
from tests.files.helpers import area, picture, triangles, vectors

pytestmark = pytest.mark.filterwarnings("ignore::rasterlib.files.access.ModelWarning")


@pytest.fixture(scope="module")
def expected(corpus):
    return json.loads((corpus / "expected.json").read_text())


def gltf(corpus, name):
    return rl.load_model(next((corpus / "models/gltf" / name).glob("*.gl*")))


def test_every_model_is_read_and_fills_its_picture(corpus, expected):
    for name, right in expected["models"].items():
        model = rl.load_model(corpus / name)
        assert len(triangles(model)) == right["triangles"], name
        assert model.bounds == pytest.approx(np.array(right["bounds"]), abs=2e-6, rel=1e-6), name
        # The expected area is a lower bound where faces are not flat.
        warped = "control" in name or "suzanne.ply" in name
        ratio = area(model) / right["area"]
        assert ratio >= 1 if warped else ratio == pytest.approx(1, abs=1e-4), name
        rows, columns = np.nonzero(picture(model, 100)[..., 3])
        assert 86 <= max(np.ptp(rows), np.ptp(columns)) <= 94, name


def test_every_image_is_read(corpus, expected):
    for name, right in expected["images"].items():
        pixels = rl.load_image(corpus / name)
        assert pixels.dtype == np.uint8
        assert pixels.shape == (*right["size"][::-1], 4), name
        assert pixels.mean(axis=(0, 1)) == pytest.approx(right["mean_rgba"], abs=0.001), name
        assert (pixels[..., 3] == 0).sum() == right["transparent_pixels"], name


@pytest.mark.parametrize(
    "name", ["cornell/CornellBox-Original", "tinyobj/cornell_box_multimaterial"]
)
def test_a_room_is_seen_from_its_open_side(corpus, name):
    pixels = picture(rl.load_model(corpus / f"models/{name}.obj"))
    left, right = pixels[32, 8, :3], pixels[32, 56, :3]
    assert left[0] > 2 * left[1] and right[1] > 1.3 * right[0]


def test_strips_and_fans_face_forwards(corpus):
    for path in (corpus / "models/gltf/Mesh_PrimitiveMode").glob("*.gltf"):
        assert vectors(rl.load_model(path)).tolist() == [[0, 0, 0.5]] * 2


def test_the_sampler_test_shows_green_and_no_red(corpus):
    r, g, b, _ = picture(gltf(corpus, "TextureSettingsTest"), 256).T
    assert (r > 2 * g + 40).sum() == 0
    assert (g > 2 * b + 40).sum() > 1000


def test_mapped_normals_are_those_of_the_real_domes_beside_them(corpus):
    model = gltf(corpus, "NormalTangentTest")
    pixels = picture(model, 600, yaw=0, pitch=0, style="normals")
    rows, columns = (np.flatnonzero(np.diff(pixels[..., 3].any(axis=a))) for a in (1, 0))
    rows, columns = rows[:10].reshape(5, 2), columns[[0, 1, 2, 3, -4, -3, -2, -1]].reshape(4, 2)
    for y in rows.mean(axis=1).astype(int):
        for x in columns.mean(axis=1).astype(int):
            right, left = pixels[y, x + 14, 0], pixels[y, x - 14, 0]
            above, below = pixels[y - 14, x, 1], pixels[y + 14, x, 1]
            assert right - left > 90 and above - below > 90
