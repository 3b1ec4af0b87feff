"""Triangle meshes, and the Wavefront OBJ files that hold them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

Array = np.ndarray


@dataclass
class Mesh:
    """Triangles that share vertices. Every array but `faces` has one row for each vertex."""

    faces: Array  # (m, 3) vertex indices. Seen from the front, a face is counter-clockwise
    position: Array  # (n, 3)
    colour: Array  # (n, 3): white, if the file has none
    uv: Array  # (n, 2): zero, if the file has none
    normal: Array  # (n, 3): zero, if the file has none
    materials: list[str] = field(default_factory=list)  # for each face, the last `usemtl` name


def read_obj(path: Path) -> Mesh:
    """Milestone 1. Read the `v`, `vt`, `vn`, `f` and `usemtl` lines of an OBJ file.

    A `v` line has x y z, and may then have a linear colour, r g b. An `f` line has three or more
    corners of a convex polygon, each written as v, v/vt, v//vn or v/vt/vn. Indices count from 1.
    A negative index counts back from that line. Split a polygon into a fan of triangles around its
    first corner. Ignore all other lines.
    """
    tables: dict[str, list[list[float]]] = {"v": [], "vt": [], "vn": []}
    vertices: dict[tuple[float, ...], int] = {}  # from a vertex's numbers to its index
    faces, materials, material = [], [], ""
    for keyword, words in statements(path):
        if keyword in tables:
            tables[keyword].append([float(word) for word in words])
        elif keyword == "usemtl":
            material = " ".join(words)
        elif keyword == "f":
            corners = [_read_corner(word, tables) for word in words]
            polygon = [vertices.setdefault(corner, len(vertices)) for corner in corners]
            faces += [(polygon[0], b, c) for b, c in pairwise(polygon[1:])]
            materials += [material] * (len(polygon) - 2)
    if not faces:
        raise ValueError(f"{path} has no faces")
    position, colour, uv, normal = np.split(np.array(list(vertices)), [3, 6, 8], axis=1)
    return Mesh(np.array(faces), position, colour, uv, normal, materials)


def statements(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Milestone 1. Each line of an OBJ or MTL file, as its first word and its other words.

    Any spaces or tabs separate words. `#` starts a comment. Comments and empty lines are left out.
    """
    for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        words = line.partition("#")[0].split()
        if words:
            yield words[0], words[1:]


def _read_corner(word: str, tables: dict[str, list[list[float]]]) -> tuple[float, ...]:
    """The position, colour, texture coordinates and normal that a word such as 5/2/7 names."""
    v, vt, vn = [*word.split("/"), "", ""][:3]
    point = _look_up(tables["v"], int(v))
    colour = point[3:6] if len(point) >= 6 else [1.0, 1.0, 1.0]
    uv = [*_look_up(tables["vt"], int(vt)), 0.0][:2] if vt else [0.0, 0.0]
    normal = _look_up(tables["vn"], int(vn)) if vn else [0.0, 0.0, 0.0]
    return (*point[:3], *colour, *uv, *normal)


def _look_up(table: list[list[float]], index: int) -> list[float]:
    if not 1 <= abs(index) <= len(table):
        raise ValueError(f"a face uses index {index}, but only {len(table)} are defined before it")
    return table[index - 1] if index > 0 else table[index]


def edges(faces: Array) -> Array:
    """Milestone 1. The edges of (m, 3) faces, each once, as (k, 2) vertex indices."""
    pairs = faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    return np.unique(np.sort(pairs, axis=1), axis=0)


def with_normals(mesh: Mesh) -> Mesh:
    """Milestone 2. The mesh, where each corner that has no normal gets the normal of its face."""
    if mesh.normal.any(axis=1).all():
        return mesh
    a, b, c = mesh.position[mesh.faces.T]
    of_face = np.cross(b - a, c - a).repeat(3, axis=0)
    of_face /= np.maximum(np.linalg.norm(of_face, axis=1, keepdims=True), 1e-300)
    corners = mesh.faces.ravel()  # each corner becomes a vertex of its own
    normal = mesh.normal[corners]
    normal = np.where(normal.any(axis=1, keepdims=True), normal, of_face)
    faces = np.arange(len(corners)).reshape(-1, 3)
    return Mesh(faces, mesh.position[corners], mesh.colour[corners], mesh.uv[corners], normal)


def tangents(mesh: Mesh) -> tuple[Array, Array]:
    """Milestone 4. For each vertex, the directions in which u and v grow: two (n, 3) arrays.

    They do not need to have unit length.
    """
    a, b, c = mesh.position[mesh.faces.T]
    uv_a, uv_b, uv_c = mesh.uv[mesh.faces.T]
    du1, dv1 = np.hsplit(uv_b - uv_a, 2)
    du2, dv2 = np.hsplit(uv_c - uv_a, 2)
    sign = np.sign(du1 * dv2 - du2 * dv1)  # -1 where the texture is mirrored
    along_u, along_v = np.zeros((2, *mesh.position.shape))
    for corner in mesh.faces.T:
        np.add.at(along_u, corner, sign * ((b - a) * dv2 - (c - a) * dv1))
        np.add.at(along_v, corner, sign * ((c - a) * du1 - (b - a) * du2))
    return along_u, along_v
