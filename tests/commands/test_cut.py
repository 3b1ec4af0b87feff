"""`rasterlib cut`."""

import json
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from rasterlib import sprites
from rasterlib.cli import main
from rasterlib.commands import cut as command
from rasterlib.sprites.cutting.preview import SAVED, WASTED
from tests.sprites.invariants import sprite


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def disc(name, radius=9):
    rgba = sprite(np.hypot(*np.ogrid[-12:12, -16:16]) < radius)
    Path(name).parent.mkdir(exist_ok=True)
    Image.fromarray(rgba).save(name)
    return rgba


def read(name):
    return json.loads(Path("cutouts", f"{name}.cut.json").read_text())


def test_it_writes_the_mesh_a_preview_and_the_saving(capsys):
    cutout = sprites.cut(disc("Zoë's ball.png"), 5, margin=1, threshold=70)
    assert main(["cut", "Zoë's ball.png", "-t", "5", "--margin", "1", "--threshold", "70"]) == 0
    data = read("Zoë's ball")
    assert (data["image"], data["size"]) == ("../Zoë's ball.png", [32, 24])
    assert data["vertices"] == cutout.vertices.tolist()
    assert data["triangles"] == cutout.triangles.tolist()
    assert f"{cutout.saving:.1%} fewer" in capsys.readouterr().out
    with Image.open("cutouts/Zoë's ball.cut.png") as picture:
        colours = {colour for _, colour in picture.getcolors(1 << 20)}
    assert {ImageColor.getrgb(SAVED), ImageColor.getrgb(WASTED)} <= colours


def test_bad_and_odd_files_are_reported_and_the_rest_go_on(capsys):
    Path("text.png").write_text("hello")
    Image.new("RGBA", (5, 4)).save("blank.png")
    Image.new("RGB", (5, 4)).save("photo.jpg")
    Image.new("RGBA", (9000, 1)).save("wide.png")
    disc("ball.png"), Path("bare").mkdir()
    names = ["text.png", "gone.png", "wide.png", "bare", "blank.png", "photo.jpg", "ball.png"]
    assert main(["cut", *names, "-t", "4"]) == 1
    out, err = capsys.readouterr()
    assert len(err.splitlines()) == 4 and all(name in err for name in names[:3])
    assert "rasterlib cut: gone.png: No such file" in err
    assert "no pixel is visible" in out and "no alpha channel" in out and "3 of 7" in out
    assert [len(read(name)["triangles"]) for name in ("blank", "photo", "ball")] == [0, 2, 4]


def test_two_inputs_of_one_name_both_survive_and_keep_their_outputs():
    disc("a/ball.png", 5), disc("b/ball.png", 9)
    for names in ["a/ball.png", "b/ball.png"], ["b/ball.png"]:
        assert main(["cut", *names, "-t", "2"]) == 0
        assert read("ball")["image"] == "../a/ball.png"
        assert read("ball-2")["image"] == "../b/ball.png"
        assert len(list(Path("cutouts").iterdir())) == 4


def test_two_sprites_are_cut_at_once(monkeypatch):
    both = threading.Barrier(2, timeout=60)

    def cut_together(*arguments):
        both.wait()
        return sprites.cut(*arguments)

    monkeypatch.setattr(command, "CORES", 2)
    monkeypatch.setattr(command, "cut", cut_together)
    small, large = disc("small.png", 5), disc("large.png", 9)
    assert main(["cut", "small.png", "large.png", "-t", "2"]) == 0
    for name, rgba in ("small", small), ("large", large):
        assert read(name)["vertices"] == sprites.cut(rgba, 2).vertices.tolist()


def test_it_overwrites_no_input_and_no_stranger():
    disc("ball.png")
    main(["cut", "ball.png", "-o", ".", "-t", "2"])
    disc("ball.cut.png", 4), disc("ball-2.cut.png", 3)
    before = {path: path.read_bytes() for path in Path().glob("*.png")}
    assert main(["cut", "ball.png", "ball.cut.png", "-o", ".", "-t", "2"]) == 0
    assert before == {path: path.read_bytes() for path in before}
    assert Path("ball-3.cut.png").exists()


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("-t", "1", "--triangles is 1"),
        ("--margin", "nan", "margin is nan"),
        ("--threshold", "255", "0 to 254"),
        ("-o", "ball.png", "needs a folder"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(option, value, words, capsys):
    disc("ball.png")
    assert main(["cut", "ball.png", option, value]) == 1
    assert words in capsys.readouterr().err
    assert not Path("cutouts").exists()


def test_a_folder_is_cut_and_a_second_run_does_not_cut_the_previews(capsys):
    disc("hero/idle.png", 5), disc("orc/idle.png"), disc("laser.cut.png")
    for _ in range(2):
        assert main(["cut", ".", "-t", "2"]) == 0
        written = {path.as_posix() for path in Path("cutouts").rglob("*.json")}
        assert written == {f"cutouts/{n}.cut.json" for n in ("hero/idle", "orc/idle", "laser.cut")}
    assert "Left out previews that rasterlib wrote" in capsys.readouterr().out
    assert read("orc/idle")["image"] == "../../orc/idle.png"


def test_each_frame_of_an_animation_gets_a_mesh_and_one_more_covers_them_all():
    frames = [sprite(np.pad(np.ones((4, 3)), ((1, 1), (x, 9 - x)))) for x in (1, 4, 8)]
    first, *rest = map(Image.fromarray, frames)
    first.save("walk.png", save_all=True, append_images=rest, duration=[20, 50, 30])
    assert main(["cut", "walk.png", "--margin", "0"]) == 0
    data = read("walk")
    found = [(f["duration"], min(f["vertices"]), f["area"]) for f in data["frames"]]
    assert found == [(20, [1, 1], 12), (50, [4, 1], 12), (30, [8, 1], 12)]
    assert (data["animation"], data["area"]) == ("walk", 36)


def test_numbered_files_are_an_animation():
    disc("run/run10.png"), disc("run/run2.png"), disc("run/hat1.png")
    assert main(["cut", "run", "-t", "2"]) == 0
    found = [(read(n).get("animation"), read(n).get("frame")) for n in ("run2", "run10", "hat1")]
    assert found == [("run", 0), ("run", 1), (None, None)]


def test_a_faint_pixel_is_not_shown_as_waste():
    rgba = np.full((64, 64, 4), 255, np.uint8)
    rgba[..., 3] = 3 * (np.hypot(*np.ogrid[-32:32, -32:32]) < 28)
    Image.fromarray(rgba).save("puff.png")
    assert main(["cut", "puff.png", "-t", "3"]) == 0
    picture, data = np.array(Image.open("cutouts/puff.cut.png"), int), read("puff")
    orange = abs(picture[12:652, 12:652] - ImageColor.getrgb(WASTED)).max(axis=2) < 20
    assert orange.mean() == pytest.approx((data["area"] - data["visible"]) / 64**2, abs=0.015)
