"""An image is read as a viewer shows it, or a warning names what differs."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

import rasterlib as rl
from tests.files.helpers import SQUARE, Gltf, data_uri

pytestmark = pytest.mark.filterwarnings("error")
BLOCKS = np.random.default_rng(0).integers(256, size=(2, 3, 3), dtype=np.uint8)
PHOTO = Image.fromarray(BLOCKS.repeat(16, axis=0).repeat(16, axis=1))
GREY = Image.new("RGB", (2, 2), (128, 128, 128))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# The same profile, with the exponent of its tone curve set to 1, and its linear toe removed.
CURVE = SRGB.index(b"para") + 12
LINEAR = SRGB[:CURVE] + struct.pack(">5i", 65536, 65536, 0, 0, 0) + SRGB[CURVE + 20 :]


def encoded(image, format, **options):
    image.save(stream := io.BytesIO(), format, **options)
    return stream.getvalue()


def chunk(kind, data):
    (info := PngImagePlugin.PngInfo()).add(kind, data)
    return encoded(GREY, "png", pnginfo=info)


def exif(orientation):
    (tags := Image.Exif())[274] = orientation
    return tags


def tga(pixel, descriptor, meaning=None, gamma=(0, 0)):
    data = struct.pack("<2xB9x2H2B", 2, 1, 1, 8 * len(pixel), descriptor) + bytes(pixel)
    if meaning is None:
        return data + bytes(26)
    area = struct.pack("<H476x2H12xB", 495, *gamma, meaning)
    return data + area + struct.pack("<2I", len(data), 0) + b"TRUEVISION-XFILE.\0"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "image").write_bytes(data)
        return rl.load_image(tmp_path / "image")

    return read


@pytest.mark.parametrize("format", ["jpeg", "png", "webp", "tiff"])
def test_every_exif_orientation(read, format):
    stored = Image.open(io.BytesIO(encoded(PHOTO, format))).convert("RGBA")
    for orientation in range(1, 9):
        stored.getexif()[274] = orientation
        pixels = read(encoded(PHOTO, format, exif=exif(orientation)))
        assert np.array_equal(pixels, ImageOps.exif_transpose(stored)), orientation


def test_gltf_ignores_orientation_and_colour_profile(tmp_path):
    uri = data_uri(encoded(PHOTO, "png", exif=exif(6), icc_profile=LINEAR))
    file = Gltf(TEXCOORD_0=SQUARE[:, :2]).material(uri, emissiveTexture={"index": 0})
    texels = file.load(tmp_path).parts[0].material.emission_map.levels[0]
    assert np.array_equal(texels, rl.Texture(np.array(PHOTO)).levels[0])


@pytest.mark.parametrize(
    ("value", "grey"),
    [(np.float32(0.5), 128), (np.int32(2**29), 64), (np.uint16(2**14), 64)],
)
def test_deep_greys(read, value, grey):
    data = encoded(Image.fromarray(np.full((2, 2), value)), "tiff")
    assert read(data)[0, 0].tolist() == [grey, grey, grey, 255]


@pytest.mark.parametrize("format", ["png", "jpeg", "tiff"])
def test_a_colour_profile_is_applied(read, format):
    assert read(encoded(GREY, format, icc_profile=LINEAR))[0, 0, :3] == pytest.approx(188, abs=1)
    plain = read(encoded(PHOTO, format))
    assert np.array_equal(read(encoded(PHOTO, format, icc_profile=SRGB)), plain)


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        (tga((10, 20, 30, 0), 0), [30, 20, 10, 255]),
        (tga((10, 20, 30, 99), 0, meaning=3), [30, 20, 10, 99]),
        (tga((10, 20, 30, 99), 8), [30, 20, 10, 99]),
        (tga((10, 20, 30, 99), 8, meaning=2), [30, 20, 10, 255]),
        (tga((10, 20, 30, 51), 8, meaning=4), [150, 100, 50, 51]),
        (tga((0, 0xFC), 1), [255, 0, 0, 255]),
        (tga((0, 0x7C), 0), [255, 0, 0, 255]),
    ],
    ids=range(7),
)
def test_what_a_tga_means_by_alpha(read, data, pixel):
    assert read(data)[0, 0].tolist() == pixel


NAMED = {
    "outside 0 to 1": encoded(Image.new("F", (2, 2), 7.0), "tiff"),
    "255 is taken as white": encoded(Image.new("I", (2, 2), 128), "tiff"),
    "CMYK": encoded(GREY.convert("CMYK"), "jpeg"),
    "colour profile": encoded(GREY, "png", icc_profile=b"nonsense"),
    "gamma 1:": chunk(b"gAMA", struct.pack(">I", 100_000)),
    "gamma 1.8": tga((1, 2, 3), 0, meaning=0, gamma=(18, 10)),
    "primary colours": chunk(b"cHRM", struct.pack(">8I", *[30_000] * 8)),
    "cICP": chunk(b"cICP", bytes([9, 16, 0, 1])),
    "not square": encoded(GREY, "png", dpi=(72, 144)),
} | {
    f"frames{'.?' * n}": encoded(PHOTO, format, save_all=True, append_images=[PHOTO.rotate(180)])
    for n, format in enumerate(["gif", "png", "webp", "tiff"])
}


@pytest.mark.parametrize("words", NAMED)
def test_what_is_not_read_is_named(read, words):
    with pytest.warns(UserWarning, match=words) as caught:
        read(NAMED[words])
    assert len(caught) == 1


def test_the_usual_gamma_needs_no_warning(read):
    assert read(chunk(b"gAMA", struct.pack(">I", 45_455)))[0, 0, 0] == 128
