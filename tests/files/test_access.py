"""Whatever a file holds or names, the result is a model or one line that says what is wrong."""

import copy
import os
import socket
import struct
import zlib

import numpy as np
import pytest

import rasterlib as rl
from rasterlib.files import access, images
from tests.files.helpers import (
    CORNERS,
    CUBE,
    SIDES,
    SQUARE,
    Gltf,
    data_uri,
    load,
    obj,
    picture,
    ply,
    png,
    stl,
)

IMAGE = png(np.arange(48).reshape(4, 4, 3))
ROUNDS = int(os.environ.get("RASTERLIB_DAMAGE_ROUNDS", "60"))


def textured(uri):
    file = Gltf(TEXCOORD_0=SQUARE[:, :2], NORMAL=SQUARE + 1, COLOR_0=SQUARE)
    use = {"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform": {"rotation": 1}}}
    file.material(uri, pbrMetallicRoughness={"baseColorTexture": use}, normalTexture={"index": 0})
    file.json["nodes"][0] |= {"scale": [1, 2, 1], "children": []}
    return file


SAMPLES = {
    "a.obj": (
        "vt 0 1\nvn 0 0 1\ns 1\n" + obj(CORNERS, SIDES) + "f 1/1/1 2/1/1 4/1/1 3/1/1 5/1/1\nl 1 2\n"
    ).encode(),
    "a.gltf": textured(data_uri(IMAGE)).text().encode(),
    "a.glb": textured(data_uri(IMAGE)).glb(),
    "text.stl": stl(CUBE, False),
    "binary.stl": stl(CUBE, True),
    "text.ply": ply("ascii", CORNERS, SIDES),
    "binary.ply": ply("binary_little_endian", CORNERS, [*SIDES, (0, 1, 2)]),
}


def damaged(data):
    random = np.random.default_rng(0)
    for at in random.integers(len(data), size=ROUNDS):
        yield data[:at]
        yield data[:at] + bytes([random.choice(list(b"\0\xff\x7f\n -/019e#"))]) + data[at + 1 :]


def drawn_or_refused(folder, name, contents):
    try:
        model = load(folder, name, contents)
    except ValueError as error:
        assert str(error).startswith(str(folder / name)) and "\n" not in str(error)
    else:
        assert picture(model, 8).shape == (8, 8, 4)


@pytest.mark.filterwarnings("ignore::rasterlib.files.access.ModelWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_models(tmp_path, name):
    for contents in [b"", *damaged(SAMPLES[name])]:
        drawn_or_refused(tmp_path, name, contents)


@pytest.mark.filterwarnings("ignore::rasterlib.files.access.ModelWarning")
@pytest.mark.parametrize("wrong", [None, -1, 1.5, "x", [], {"a": 1}, [[1]], 10**30])
def test_any_gltf_field_of_the_wrong_kind(tmp_path, wrong):
    file = textured(data_uri(IMAGE))

    def spoil(entry):
        for key in list(entry) if isinstance(entry, dict) else range(len(entry)):
            right, entry[key] = entry[key], copy.deepcopy(wrong)
            drawn_or_refused(tmp_path, "a.gltf", file.text())
            entry[key] = right
            if isinstance(right, dict | list):
                spoil(right)

    spoil(file.json)


def test_damaged_images(tmp_path):
    for contents in damaged(IMAGE):
        (tmp_path / "a.png").write_bytes(contents)
        try:
            assert rl.load_image(tmp_path / "a.png").shape[2] == 4
        except ValueError as error:
            assert "a.png: " in str(error)


@pytest.mark.parametrize("side", [9000, 100_000])
def test_an_image_is_refused_by_the_size_in_its_header(tmp_path, side):
    header = b"IHDR" + struct.pack(">II", side, side) + IMAGE[24:29]
    (tmp_path / "a.png").write_bytes(
        IMAGE[:12] + header + struct.pack(">I", zlib.crc32(header)) + IMAGE[33:]
    )
    with pytest.raises(ValueError, match="limit of 67,108,864"):
        rl.load_image(tmp_path / "a.png")


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_FACES"])
def test_limits(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr(access, limit, 1)
    with pytest.raises(ValueError, match="the limit is"):
        load(tmp_path, name, SAMPLES[name])


def test_the_limit_on_a_models_textures(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_MODEL_TEXELS", 20)
    with pytest.raises(ValueError, match="limit of 20 texels"):
        load(tmp_path, "a.glb", SAMPLES["a.glb"])


def test_a_url_is_never_opened(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        with pytest.raises(ValueError, match="URL"):
            rl.load_model(f"{url}.obj")
        with pytest.raises(ValueError, match=r"buffers\[0\].*URL"):
            load(tmp_path, "a.gltf", Gltf().text(url))
        with pytest.warns(UserWarning, match="URL"):
            textured(url).load(tmp_path)
        with pytest.warns(UserWarning, match="URL"):
            load(tmp_path, "a.obj", f"mtllib {url}.mtl\n" + obj(CORNERS, SIDES))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_pipe_is_never_opened(tmp_path, posix):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="ordinary file"):
        load(tmp_path, "a.gltf", Gltf().text("pipe"))
    with pytest.warns(UserWarning, match="ordinary file"):
        load(tmp_path, "a.obj", "mtllib pipe\n" + obj(CORNERS, SIDES))


def test_a_name_cannot_send_codes_to_the_terminal(tmp_path):
    with pytest.warns(UserWarning, match=r"\\x1b\[2J"):
        load(tmp_path, "a.obj", "mtllib \x1b[2J.mtl\n" + obj(CORNERS, SIDES))
