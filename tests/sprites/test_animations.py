"""Frames of animated files, against Chromium's decoders; and which files make an animation."""

import io
import struct

import numpy as np
import pytest
from PIL import Image

from drivers.chromium import launched, opened, served
from rasterlib import sprites
from rasterlib.sprites import animation_files
from rasterlib.sprites.animation_files import chunk
from rasterlib.sprites.animations import find_animations
from tests.sprites.invariants import sprite

DECODE = """async ([name, type]) => {
  const decoder = new ImageDecoder({ data: await (await fetch(name)).arrayBuffer(), type });
  await decoder.tracks.ready;
  const frames = [], pen = new OffscreenCanvas(8, 8).getContext("2d", { willReadFrequently: true });
  for (let i = 0; i < decoder.tracks.selectedTrack.frameCount; i++) {
    const { image } = await decoder.decode({ frameIndex: i });
    pen.reset();
    pen.drawImage(image, 0, 0);
    frames.push([[...pen.getImageData(0, 0, 8, 8).data], image.duration / 1000]);
  }
  return frames;
}"""


def encoded(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def rectangles(rng):
    """Five patches of an 8 × 8 picture, of which the first is the whole."""
    return [(0, 0, 8, 8), *rng.integers((0, 0, 1, 1), (4, 4, 6, 6), (4, 4)).tolist()]


def gif(seed):
    """Random patches, disposals and transparency, each patch with a palette of its own."""
    rng, data = np.random.default_rng(seed), b"GIF89a\x08\0\x08\0\0\0\0"
    for x, y, w, h in rectangles(rng):
        data += struct.pack("<3sBH2x", b"!\xf9\4", rng.integers(4) << 2 | rng.integers(2), 2 + w)
        data += struct.pack("<c4HB", b",", x, y, w, h, 0x86) + rng.bytes(3 * 128)
        codes = bytes([128, *rng.integers(3, size=w * h), 129])  # too few to grow past 8 bits
        data += bytes([7, len(codes)]) + codes + b"\0"
    return data + b";"


def apng(seed):
    """Random patches, disposals and blending; in RGBA or a palette; with or without a poster."""
    rng, poster, number = np.random.default_rng(seed), seed % 3 == 0, iter(range(99))
    palette, alphas = rng.bytes(768), rng.bytes(256)

    def still(w, h):
        if seed % 2:
            return encoded(Image.fromarray(sprite(rng.random((h, w)) < 0.7, w)), "PNG")
        image = Image.frombytes("P", (w, h), rng.bytes(w * h))
        image.putpalette(palette)
        return encoded(image, "PNG", transparency=alphas)

    first = still(8, 8)
    start = first.index(b"IDAT") - 4
    data = first[:start] + chunk(b"acTL", struct.pack(">2I", 5, 0)) + first[start:-12] * poster
    for i, (x, y, w, h) in enumerate(rectangles(rng)):
        control = next(number), w, h, x, y, w + 1, 50, rng.integers(3), rng.integers(2)
        data += chunk(b"fcTL", struct.pack(">5I2H2B", *control))
        pixels = still(w, h).partition(b"IDAT")[2][:-16]
        if i or poster:
            data += chunk(b"fdAT", struct.pack(">I", next(number)) + pixels)
        else:
            data += chunk(b"IDAT", pixels)
    return data + first[-12:]


def webp(seed, **options):
    first, *rest = (Image.fromarray(sprite(np.tri(8, k=k), seed)) for k in (0, 2, -3))
    timing = {"duration": [30, 80, 50], "lossless": True}
    return encoded(first, "WEBP", save_all=True, append_images=rest, **timing, **options)


def premultiplied(frames):
    frames = np.reshape(frames, (-1, 8, 8, 4)).astype(float)
    return np.concatenate([frames[..., :3] * frames[..., 3:] / 255, frames[..., 3:]], axis=3)


def test_frames_and_durations_are_those_that_a_browser_shows(chromium, tmp_path):
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">')
    with (
        launched(chromium) as browser,
        served(tmp_path) as address,
        opened(browser, address, "frames") as page,
    ):
        for kind, make, count in ("gif", gif, 20), ("png", apng, 20), ("webp", webp, 2):
            for seed in range(count):
                (path := tmp_path / f"{seed}.{kind}").write_bytes(make(seed))
                shown = page.evaluate(DECODE, [path.name, f"image/{kind}"])
                pixels, durations = zip(*shown, strict=True)
                ours = sprites.load_animation(path)
                assert list(ours.durations) == pytest.approx(durations), path.name
                assert abs(premultiplied(ours.frames) - premultiplied(pixels)).max() < 4, path


@pytest.mark.parametrize("make", [gif, apng, webp])
def test_a_file_that_is_cut_short_is_refused(make, tmp_path):
    (tmp_path / "walk").write_bytes(make(1)[:-40])
    with pytest.raises(ValueError, match=r"walk: .*damaged"):
        sprites.load_animation(tmp_path / "walk")


def test_exif_orientation_turns_every_frame(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    (tmp_path / "a").write_bytes(webp(0)), (tmp_path / "b").write_bytes(webp(0, exif=exif))
    plain, turned = (sprites.load_animation(tmp_path / name).frames for name in "ab")
    assert np.array_equal(np.rot90(plain, -1, (1, 2)), turned)


def test_too_many_frames_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(animation_files, "MAX_PIXELS", 300)
    (tmp_path / "walk.gif").write_bytes(gif(0))
    with pytest.raises(ValueError, match="5 frames pass the limit of 300 pixels"):
        sprites.load_animation(tmp_path / "walk.gif")


def test_pack_takes_every_frame_of_a_pillow_image():
    [page] = sprites.pack({"walk": Image.open(io.BytesIO(webp(0)))}, triangles=2)
    found = {name: frame.duration for name, frame in page.frames.items()}
    assert found == {"walk": 30, "walk#1": 80, "walk#2": 50}


def test_numbered_names_are_grouped_and_rivals_keep_their_full_names():
    stills = ["w_10.png", "w_2.PNG", "w_01.png", "1.png", "0.png", "a/w1", "a/w2", "v1.2", "v1.3"]
    stills += ["x1.png", "icon@2x.png", "icon@3x.png"]
    assert find_animations(dict.fromkeys(stills) | {"w.gif": 0, "w.gif#1": 9}, "all") == {
        "all": ["0.png", "1.png"],
        "a/w": ["a/w1", "a/w2"],
        "v1": ["v1.2", "v1.3"],
        "w.gif": ["w.gif", "w.gif#1"],
        "w_*.png": ["w_01.png", "w_2.PNG", "w_10.png"],
    }
