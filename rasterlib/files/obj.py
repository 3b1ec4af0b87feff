"""Wavefront OBJ: numbered lists of positions (v), texture coordinates (vt) and normals (vn), and
faces (f) whose corners pick one from each list.

We read it ourselves because trimesh silently misreads negative indices, concave faces, tabs and
byte order marks.
"""

import re
from collections.abc import Iterator
from itertools import repeat
from math import cos, radians
from pathlib import Path

import numpy as np

from rasterlib.arrays import Array
from rasterlib.files.access import check_count, not_read
from rasterlib.files.mtl import Library
from rasterlib.files.references import note_reference
from rasterlib.files.text import Statements, decode, parse_numbers, sort_by_keyword
from rasterlib.geometry.mesh import Mesh
from rasterlib.geometry.polygons import (
    CREASE,
    FLAT,
    crease_normals,
    distinct,
    runs,
    triangulate,
    unit,
    usable,
)
from rasterlib.scene.model import Model
from rasterlib.surface.colour import srgb_to_linear

LISTS = ("v", "vt", "vn")
READ = {*LISTS, "f", "l", "p", "s", "mtllib", "usemtl"}
NO_EFFECT = {"o", "g", "mg", "lod", "shadow_obj", "trace_obj"}
FREE_FORM = {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole",
             "scrv", "sp", "end", "con", "ctech", "stech"}  # fmt: skip
NAME_A_FILE = ("call", "maplib", "shadow_obj", "trace_obj")
ABSENT = -1
SMOOTH = cos(radians(80))  # within a smoothing group, only a sharper fold than this is a crease
CONTINUED = re.compile(r"^ *(?:v[tn]?|[flp]) (?:[^#\n]*\\ *\n)+.*", re.MULTILINE)

File = dict[str, Statements]


def read_obj(data: bytes, path: Path) -> Model:
    """The model in an OBJ file, with one part for each material."""
    text = decode(data)
    file, ending = sort_by_keyword(join_continued(text)), text[-200:].rpartition("\n")[2]
    if "\n#MRGB " in text:
        not_read("ZBrush colours (#MRGB)")
    del text  # it may be large
    name_the_rest(file, path)
    v, vt, vn = file["v"].table(3, 6), file["vt"].table(1, 2), file["vn"].table(3, 3)
    position, colour = v[:, :3], vertex_colours(v[:, 3:])

    corners, sides = read_corners(file, "f", least=3)
    check_ending(file, ending)
    triangles, face = triangulate(position, corners[:, 0], sides)
    corners, lines = corners[triangles], np.asarray(file["f"].lines)[face]
    normal = complete_normals(position, vn, corners, smoothing(file["s"], lines))

    library, uv, pieces = Library(file["mtllib"], path), np.nan_to_num(vt), []
    default = "" if file["usemtl"] else library.only_material()
    for picks, at in [(corners, lines), *lines_and_points(file)]:
        for name, chosen in group_by_material(file["usemtl"], at):
            mesh = build_mesh(picks[chosen], position, uv, normal, colour)
            pieces.append(library.dress(mesh, name or default))
    return Model.of(pieces)


def name_the_rest(file: File, path: Path) -> None:
    """Name each kind of statement that is not read, and note the files that those refer to."""
    for keyword, statements in file.items():
        if keyword in FREE_FORM:
            not_read("free-form curves and surfaces")
        elif keyword not in READ | NO_EFFECT:
            not_read(f"{keyword[:30]} (line {statements.lines[0]})")
    if file["v"] and len(file["v"].rests[0].partition("#")[0].split()) > 6:
        not_read("the alpha of vertex colours")
    for keyword in NAME_A_FILE:
        for _, names in file[keyword].names():
            for name in names, *names.split():
                note_reference(path.parent, name)


def from_zero(index: Array, so_far: Array) -> Array:
    """OBJ's indices as Python's. 1 is the first in the file, and -1 the last of those so far."""
    return np.where(index < 0, so_far + index, index - 1)


def build_mesh(
    corners: Array, position: Array, uv: Array, normal: Array, colour: Array | None = None
) -> Mesh:
    """A mesh from (m, 3, 3) corners, each a choice of position, texture coordinate and normal.

    A file has three indices for a corner, and a GPU has one. So each different choice becomes a
    vertex, and a position on a seam or a crease becomes several.
    """
    choices = corners.reshape(-1, 3)
    example, vertex = distinct(*choices.T)
    v, vt, vn = choices[example].T
    attributes = {"position": position[v]}
    if (vn != ABSENT).all():
        attributes["normal"] = normal[vn]
    if (vt != ABSENT).any():
        attributes["uv"] = np.where(vt[:, None] != ABSENT, uv[vt], 0)
    if colour is not None and not np.isnan(colour[v]).all():
        attributes["colour"] = np.nan_to_num(colour[v], nan=1)
    return Mesh(vertex.reshape(corners.shape[:2]), **attributes)


def read_corners(file: File, keyword: str, least: int) -> tuple[Array, Array]:
    """(n, 3) indices into the three lists for every corner, and how many each statement has."""
    statements = file[keyword]
    written, sides = statements.words(parse_corners, "corners are written 1, 1/2, 1//3 or 1/2/3")
    statements.refuse(sides < least, f"it needs at least {least} corner(s)")
    check_count(int((sides - least + 1).sum()), "faces")
    owner, corners = np.repeat(np.arange(len(sides)), sides), np.empty(written.shape, np.int32)
    for column, name in enumerate(LISTS):
        given, count = written[:, column], len(file[name])
        index = from_zero(given, file[name].count_before(np.asarray(statements.lines))[owner])
        wrong = ((index < 0) | (index >= count)) & ((given != 0) | (name == "v"))
        if count == 0 and name != "v":  # some exporters number a list that they do not write
            index[:] = ABSENT
        elif wrong.any():
            reason = f"there is no {name} {given[wrong][0]} (the file has {count:,}, from 1)"
            statements.refuse(np.bincount(owner, wrong) > 0, reason)
        corners[:, column] = index
    return corners, sides


def parse_corners(rests: list[str]) -> Array:
    """Corners such as 7, 7/2, 7//5 and 7/2/5 as rows of three, with 0 for what is not given."""
    text = (" ".join(rests) + " ").replace("//", "/0/").replace("/ ", "/0 ")
    words = text.split()
    widths = np.fromiter(map(str.count, words, repeat("/")), int, len(words)) + 1
    values = parse_numbers([text.replace("/", " ")], np.int32)
    if len(values) != widths.sum() or (widths > 3).any():
        raise ValueError("a corner has too many slashes")
    corners = np.zeros((len(words), 3), np.int32)
    corners[np.arange(3) < widths[:, None]] = values
    return corners


def complete_normals(position: Array, normal: Array, corners: Array, groups: Array) -> Array:
    """The file's normals, then new ones for the corners that lack one, which now pick those."""
    lacking = ~np.append(usable(normal), False)[corners[..., 2]]
    if lacking.any():
        v = np.ascontiguousarray(corners[..., 0])
        limit = np.select([groups > 0, groups == 0], [SMOOTH, FLAT], CREASE)
        joints = distinct(v.ravel(), groups.repeat(3))[1] if np.ptp(groups) else None
        made, index = crease_normals(position, v, limit, joints)
        np.copyto(corners[..., 2], len(normal) + index, where=lacking)
        normal = np.vstack([normal, made])
    return unit(normal)


def smoothing(statements: Statements, lines: Array) -> Array:
    """The smoothing group in force at each line: 0 where it is off, and -1 before any is set."""
    numbers = {"off": 0, "0": 0}
    groups = [numbers.setdefault(name.lower(), len(numbers)) for _, name in statements.names()]
    return np.array([-1, *groups])[statements.count_before(lines)]


def group_by_material(usemtl: Statements, lines: Array) -> Iterator[tuple[str, Array]]:
    """Each material's name, and which of `lines` it is in force at."""
    numbers = {"": 0}
    used = [numbers.setdefault(name, len(numbers)) for _, name in usemtl.names()]
    material = np.array([0, *used])[usemtl.count_before(lines)]
    ends = np.bincount(material, minlength=len(numbers)).cumsum()
    groups = np.split(material.argsort(kind="stable"), ends[:-1])
    return ((name, rows) for name, rows in zip(numbers, groups, strict=True) if len(rows))


def lines_and_points(file: File) -> Iterator[tuple[Array, Array]]:
    """The corners of the l statements' segments, then of the points, with their line numbers."""
    for keyword, size in ("l", 2), ("p", 1):
        corners, counts = read_corners(file, keyword, least=size)
        owner, i = runs(counts - size + 1)
        first = (counts.cumsum() - counts)[owner] + i
        yield corners[first[:, None] + np.arange(size)], np.asarray(file[keyword].lines)[owner]


def check_ending(file: File, ending: str) -> None:
    """Refuse a file that was plainly cut short. OBJ has no counts, so not every cut can be seen."""
    faces = file["f"]
    if file["v"] and not any(file[keyword] for keyword in ("f", "l", "p", "surf", "curv")):
        raise ValueError(f"its vertices end at line {file['v'].lines[-1]}, and no faces follow")
    if faces and ending.endswith(faces.rests[-1][-100:]):
        given = parse_corners([faces.rests[-1].partition("#")[0]]) != 0
        if (given[-1] != given[0]).any():
            raise ValueError(f"line {faces.lines[-1]} is cut short in its last corner")


def vertex_colours(extra: Array) -> Array | None:
    """The sRGB colours that scanners write after x, y and z, as light. NaN where there is none."""
    given = ~np.isnan(extra[:, 2:])
    if not given.any():
        return None
    colours = np.where(given, extra, np.nan)
    return srgb_to_linear(colours / (255 if np.nanmax(colours) > 2 else 1))


def join_continued(text: str) -> str:
    """Join each line that ends in a backslash to the next, without renumbering those after."""
    if not re.search(r"\\ *\n", text):
        return text
    return CONTINUED.sub(lambda m: re.sub(r"\\ *\n", " ", m[0]) + "\n" * m[0].count("\n"), text)
