"""`rasterlib pack`, and its manual."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rasterlib.cli import main
from rasterlib.commands import pack as command
from rasterlib.sprites.mask import MAX_MARGIN

MANUAL = (Path(__file__).parents[2] / "docs/atlases.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tiles(*names, side=8, alpha=255):
    for i, name in enumerate(names):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", (side, side), (i, 100, 200, alpha)).save(name, "PNG")
    return names


def pack(*args, output="atlas"):
    return main(["pack", *args, "-o", output])


def frames(sheet="atlas.json"):
    return json.loads(Path(sheet).read_text())["frames"]


def everything():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("output", ["out/ui.v2", "out/ui.v2.png", "out/ui.v2.json"])
def test_it_writes_a_png_and_its_json_and_shows_progress(output, capsys):
    assert pack(*tiles("a.png", "b.png"), output=output) == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["ui.v2.json", "ui.v2.png"]
    out, err = capsys.readouterr()
    assert "2 sprites in" in out and "2/2" in err


def test_namesakes_are_both_there_and_a_file_given_twice_is_there_once():
    names = tiles("a/x/idle.png", "b/x/idle.png", "orc/idle.png", 'orc/é "1".png')
    assert pack(*names, "orc/../orc/idle.png", str(Path(names[0]).resolve())) == 0
    expected = ["a/x/idle.png", "b/x/idle.png", "orc/idle.png", 'é "1".png']
    page, found = Image.open("atlas.png"), {k: v["frame"] for k, v in frames().items()}
    reds = {name: page.getpixel((frame["x"], frame["y"]))[0] for name, frame in found.items()}
    assert reds == {name: i for i, name in enumerate(expected)}


def test_a_folder_gives_its_images_but_never_the_atlas_itself():
    tiles("art/a.PNG", "art/walk/1.png", "art/._a.png", "art/.old/b.png", "art/notes.txt")
    for _ in range(2):
        assert pack("art", output="art/atlas") == 0
        assert list(frames("art/atlas.json")) == ["a.PNG", "walk/1.png"]


def test_bad_files_are_reported_and_the_rest_go_on(capsys):
    tiles("good.png"), tiles("huge.png", side=40), tiles("clear.png", alpha=0, side=40)
    Path("text.png").write_text("hello")
    Path("cut.png").write_bytes(Path("huge.png").read_bytes()[:60])
    Path("bare").mkdir()
    bad = "huge.png", "text.png", "cut.png", "gone.png", "bare"
    assert pack(*bad, "good.png", "clear.png", "--max-size", "32") == 1
    assert list(frames()) == ["clear.png", "good.png"]
    assert frames()["clear.png"]["triangles"] == []
    out, err = capsys.readouterr()
    assert all(f"rasterlib pack: {name}: " in err for name in bad) and "5 of 7 left out" in err
    assert "clear.png: no pixel is visible" in out and "good.png: no alpha channel" in out


def test_spare_pages_go_and_other_atlases_stay():
    names = tiles("a.png", "b.png", "c.png")
    assert pack("a.png", output="atlas-7") == 0
    tiles("atlas-9.png")
    before = everything()
    assert pack(*names, "--max-size", "8") == 0
    assert "atlas-2.png" in everything()
    assert pack(*names) == 0
    assert everything().keys() - before.keys() == {"atlas.json", "atlas.png"}
    assert before.items() <= everything().items()


@pytest.mark.parametrize(
    ("args", "output", "message"),
    [
        (["a.png", "b.png"], "a", "a.png is one of the inputs"),
        (["link.png"], "a.png", "a.png is one of the inputs"),
        (["a.png", "old.png"], "old", "old.png is one of the inputs"),
        (["old-1.png"], "old", "old-1.png is one of the inputs"),
        (["a.png", "new-1.png", "--max-size", "8"], "new", "new-1.png is not part of an earlier"),
        (["."], "b", "b.png is not part of an earlier"),
        (["a.png"], "package", "package.json is not part of an earlier"),
        (["a.png"], "old-1", "old-1.json is not part of an earlier"),
        (["gone.png"], "fresh", "no sprite to save"),
        (["a.png", "gone.png"], "old", "old is left as it was"),
        (["a.png", "package.json"], "old", "old is left as it was"),
        (["a.png"], "out/", "is a folder"),
        (["a.png"], "out.jpg", "an atlas is a PNG"),
        (["a.png", "--padding", "-1"], "old", "--padding is -1"),
        (["a.png", "-t", "1"], "old", "--triangles is 1"),
        (["a.png", "--margin", "nan"], "old", "margin is nan"),
    ],
)
def test_a_refusal_changes_no_file(args, output, message, capsys):
    tiles("a.png", "b.png", "new-1.png")
    Path("link.png").symlink_to("a.png")
    Path("package.json").write_text("[]")
    assert pack("a.png", "b.png", "--max-size", "8", output="old") == 0
    before = everything()
    assert pack(*args, output=output) == 1
    assert message in capsys.readouterr().err
    assert everything() == before


def test_a_failed_write_leaves_the_earlier_atlas(monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    assert pack(tiles("a.png", "b.png")[0]) == 0
    before = everything()
    monkeypatch.setattr("os.fsync", full)
    assert pack("a.png", "b.png") == 1
    assert everything() == before


def test_every_frame_is_packed_and_listed_in_order():
    first, *rest = (Image.new("RGB", (6, 6), (red, 0, 0)) for red in (10, 20, 10, 30))
    for name in "art/walk.gif", "art/spin1.gif", "art/spin2.gif":
        tiles("art/run/10.png", "art/run/2.png", "art/Hit (1).png", "art/Hit (2).png")
        first.save(name, save_all=True, append_images=rest, duration=[50, 20, 70, 40])
    assert pack("art", "--max-size", "8") == 0
    sheets = [json.loads(path.read_text()) for path in sorted(Path().glob("*.json"))]
    animations = json.loads(Path("atlas.json").read_text())["animations"]
    assert list(animations) == ["Hit", "run", "spin1", "spin2", "walk"]
    assert animations["run"] == ["run/2.png", "run/10.png"]
    found = {
        name: (Image.open(s["meta"]["image"]).getpixel((0, 0))[0], entry.get("duration"))
        for s in sheets
        for name, entry in s["frames"].items()
    }
    assert [found[n] for n in animations["walk"]] == [(10, 50), (20, 20), (10, 70), (30, 40)]


def test_only_sprites_are_packed_whatever_the_names(capsys):
    names = tiles("a.png", "b.cut.png", "sheet/atlas.png", "preview.png")
    assert main(["cut", *names, "-o", "."]) == pack(*names, output="first") == 0
    shutil.copy("a.cut.png", "renamed.png"), shutil.copy("first.png", "sheet/copy.png")
    Image.new("RGB", (1000, 333), "white").save("wide.bmp")
    assert main(["cut", "wide.bmp", "-o", "."]) == 0
    Path("wide.bmp").unlink()
    for name in "a", "wide":
        Image.open(f"{name}.cut.png").save(f"{name}_without_label.png")
    capsys.readouterr()
    for inputs in ["."], ["sheet", *map(str, Path().glob("*.png"))]:
        assert pack(*inputs, output="out/all") == 0
        assert len(frames("out/all.json")) == 4 and "b.cut.png" in frames("out/all.json")
        assert all(map(capsys.readouterr().out.__contains__, ["renamed.png", "copy.png"]))
    assert pack("first.png", output="again") == 0


def test_a_sprite_saved_over_a_page_is_a_sprite_and_is_not_overwritten():
    assert pack(*tiles("a.png", "b.png")) == 0
    tiles("atlas.png", side=5)
    before = everything()
    assert pack(".") == 1 and everything() == before
    assert pack(".", output="new") == 0 and "atlas.png" in frames("new.json")


def test_files_of_the_first_release_are_known_and_replaced():
    shutil.copytree(Path(__file__).parents[1] / "sprites/first_release", ".", dirs_exist_ok=True)
    shutil.copy("dot.cut.png", "look.png"), shutil.copy("atlas-1.png", "backup.png")
    for suffix in "png", "json":
        shutil.copy(f"atlas-1.{suffix}", f"moved.{suffix}")
    Path("old").mkdir()
    shutil.copy("atlas-1.json", "old"), shutil.copy("atlas-1.png", "old/renamed.png")
    old, cutout = frames() | frames("atlas-1.json"), json.loads(Path("dot.cut.json").read_text())
    assert pack(".", "-t", "4") == 0
    assert frames().keys() == old.keys() == {"bar.png", "dot.png", "tile.png"}
    assert not list(Path().glob("atlas-1.*"))
    for name, entry in old.items():
        kept = entry.keys() - {"frame", "rotated", "verticesUV"}
        assert all(frames()[name][field] == entry[field] for field in kept)
    assert main(["cut", "dot.png", "-o", ".", "-t", "4"]) == 0
    assert json.loads(Path("dot.cut.json").read_text()) == cutout
    assert not list(Path().glob("dot-2*"))


def test_too_many_pixels_are_refused(monkeypatch, capsys):
    monkeypatch.setattr(command, "MAX_PIXELS", 100)
    assert pack(*tiles("a.png", "b.png")) == 1
    assert "limit of 100 pixels" in capsys.readouterr().err


def test_the_manual_runs_and_its_limits_are_those_in_the_code():
    tiles("hero.png")
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names := {})
    assert np.array_equal(names["uv"], frames()["hero"]["verticesUV"])
    stated = re.findall(r"^\| `--([\w-]+)` .* \| ([\d,]+) \|$", MANUAL, re.MULTILINE)
    limits = {name: high for name, (_, high) in command.RANGES.items()} | {"margin": MAX_MARGIN}
    assert {k.replace("-", "_"): int(v.replace(",", "")) for k, v in stated} == limits
