"""Saving a framebuffer: every format works, and a failure leaves the old file."""

import numpy as np
import pytest
from PIL import Image

import rasterlib as rl


def picture():
    """Opaque orange on the left, half-transparent black in the middle, nothing on the right."""
    fb = rl.Framebuffer(48, 16)
    fb.sample_colours[0, :, :16] = 230, 159, 0, 255
    fb.sample_colours[0, :, 16:32] = 0, 0, 0, 128
    return fb


@pytest.mark.parametrize("suffix", [".jpg", ".JPEG", ".bmp", ".ppm", ".pcx"])
def test_a_format_with_no_alpha_gets_a_white_background(tmp_path, suffix):
    path = tmp_path / f"photo{suffix}"
    path.write_bytes(b"old")
    picture().save(path)
    read = np.asarray(Image.open(path))[8, 8::16].astype(int)
    assert np.abs(read - [(230, 159, 0), (187, 187, 187), (255, 255, 255)]).max() <= 2


@pytest.mark.parametrize("suffix", [".png", ".webp", ".tif", ".tga"])
def test_a_format_with_alpha_keeps_every_pixel(tmp_path, suffix):
    picture().save(tmp_path / f"a{suffix}")
    assert np.array_equal(rl.load_image(tmp_path / f"a{suffix}"), picture().image())


@pytest.mark.parametrize("name", ["notes.txt", "notes", "a.psd", "a.xbm", "a.h5"])
def test_a_format_that_cannot_be_written_leaves_the_old_file(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(ValueError, match=name):
        picture().save(tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    picture().save("~/a.png")
    assert Image.open(tmp_path / "a.png").size == (48, 16)
