import numpy as np
import pytest

from tests.files.helpers import SQUARE, load, obj, picture, png

QUAD = obj(SQUARE, []) + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
FACE = "f 1/1 2/2 3/3 4/4\n"
RED_OVER_BLUE = png(np.repeat([[(255, 0, 0)], [(0, 0, 255)]], 8, axis=0))


def dressed(folder, statements):
    (folder / "my look.mtl").write_text(f"newmtl m\n{statements}\n")
    return load(folder, "a.obj", f"mtllib my look.mtl\n{QUAD}usemtl m # note\n{FACE}")


@pytest.mark.parametrize(
    "written",
    [
        r"tex\a b.png",
        "-s 1 1 1 tex/a b.png",
        "-o 0 0 -clamp on -bm 1 TEX/A B.PNG # note",
        '"tex/a b.png"',
        r"C:\Users\someone\tex\a b.png",
        r".\\tex\\a b.png",
    ],
)
def test_a_texture_is_found_and_drawn_upright(tmp_path, written):
    (tmp_path / "tex").mkdir()
    (tmp_path / "tex/a b.png").write_bytes(RED_OVER_BLUE)
    pixels = picture(dressed(tmp_path, f"map_Kd {written}"))
    assert (pixels[16, 32, :3].argmax(), pixels[48, 32, :3].argmax()) == (0, 2)


def test_a_maps_scale_and_offset_move_the_coordinates(tmp_path):
    (tmp_path / "1 2.png").write_bytes(RED_OVER_BLUE)
    mesh = dressed(tmp_path, "map_Kd -s 2 3 1 -o 0.5 0 0 1 2.png").parts[0].mesh
    assert mesh.uv[2].tolist() == [2.5, 3]


def test_a_missing_texture_costs_a_warning(tmp_path):
    with pytest.warns(UserWarning, match=r"the texture gone\.png \(my look\.mtl, line 3\)"):
        model = dressed(tmp_path, "Kd 0 1 0\nmap_Kd gone.png")
    assert picture(model)[32, 32, :3].argmax() == 1


def test_a_missing_library_costs_one_warning(tmp_path):
    with pytest.warns(UserWarning, match=r"gone\.mtl") as caught:
        model = load(tmp_path, "a.obj", f"mtllib gone.mtl\n{QUAD}usemtl m\n{FACE}")
    assert len(caught) == 1
    assert picture(model)[32, 32, 3] == 255


def test_faces_are_gathered_by_material_from_several_libraries(tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl Material #1\nKd 1 0 0\n")
    (tmp_path / "b.mtl").write_text("newmtl Material #2\nKd 0.5\nd 0.25\n")
    uses = "".join(f"usemtl Material #{n}\n{FACE}" for n in (1, 2, 1))
    model = load(tmp_path, "a.obj", f"mtllib a.mtl b.mtl\n{QUAD}{uses}")
    found = [(len(mesh.faces), of.colour, of.alpha, of.alpha_mode) for mesh, of in model.parts]
    assert found == [(4, (1, 0, 0), 1, "opaque"), (2, (0.5, 0.5, 0.5), 0.25, "blend")]


def test_an_opacity_map_cuts_holes(tmp_path):
    (tmp_path / "colour.png").write_bytes(RED_OVER_BLUE)
    (tmp_path / "holes.png").write_bytes(png([[0]] * 16 + [[255]] * 16))
    pixels = picture(dressed(tmp_path, "map_Kd colour.png\nmap_d holes.png"))
    assert (pixels[16, 32, 3], pixels[48, 32, 3]) == (0, 255)


def test_a_bump_map_is_used_only_if_it_holds_normals(tmp_path):
    (tmp_path / "up.png").write_bytes(png([[(128, 218, 218)]]))
    (tmp_path / "grey.png").write_bytes(png([[90]]))
    seen = picture(dressed(tmp_path, "map_Bump up.png"), style="normals")
    assert seen[32, 32, :3] == pytest.approx([128, 218, 218], abs=1)
    with pytest.warns(UserWarning, match="grey.png.*heights"):
        assert dressed(tmp_path, "bump grey.png").parts[0].material.normal_map is None


@pytest.mark.parametrize("statement", ["Kd 0,5 0,5 0,5", "Kd 1 0", "d", "Ns 1e999"])
def test_a_fault_names_both_files_and_the_line(tmp_path, statement):
    with pytest.raises(ValueError, match=rf"a\.obj: my look\.mtl: line 2 has '{statement}'"):
        dressed(tmp_path, statement)
