import numpy as np

from rasterlib.course import orbit, viewer
from tests.files.helpers import CORNERS, CUBE, SIDES, obj, picture


def test_orbit_turns_and_zooms_a_file(tmp_path, monkeypatch):
    shown = {}
    monkeypatch.setattr(
        viewer, "explore", lambda draw, _, **controls: shown.update(controls, draw=draw)
    )
    (tmp_path / "cube.obj").write_text(obj(CORNERS, SIDES))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    orbit("~/cube.obj", 64, 64)
    seen = shown["draw"](shown["camera"].at(1, 0.5, zoom=2), "normals").image()
    assert np.array_equal(seen, picture(CUBE, yaw=1, pitch=0.5, zoom=2, style="normals"))


def test_every_control_can_be_swept(monkeypatch, capsys):
    monkeypatch.setenv("RASTERLIB_FIGURES", "sweep")
    orbit(CUBE, 32, 32)
    assert "interactive figure" in capsys.readouterr().out
