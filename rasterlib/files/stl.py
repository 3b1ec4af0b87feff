"""STL: a list of separate triangles, as binary or as text, with z up.

We read it ourselves so that a damaged file gets its place and cause, and not an empty mesh.
"""

from pathlib import Path

import numpy as np

from rasterlib.arrays import Array
from rasterlib.files.access import check_count, not_read
from rasterlib.files.text import decode, sort_by_keyword
from rasterlib.geometry.mesh import Mesh
from rasterlib.geometry.polygons import distinct, with_normals
from rasterlib.scene.model import Model, plain

HEADER = 84  # bytes: a title, then the number of triangles
KEYWORDS = {"solid", "facet", "outer", "vertex", "endloop", "endfacet", "endsolid"}
RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def read_stl(data: bytes, path: Path) -> Model:
    """The model in an STL file. Its normals are often wrong, so new ones are made."""
    # A binary file's title may start with "solid" too, but its count has a zero byte.
    is_text = b"solid" in data[:HEADER].lower() and b"\0" not in data[HEADER - 4 : 2 * HEADER]
    corners = text_corners(data) if is_text else binary_corners(data)
    example, vertex = distinct(*corners.T)
    mesh = Mesh(vertex.reshape(-1, 3), position=corners[example].astype(float))
    return Model.of([plain(with_normals(mesh))], up="z")


def binary_corners(data: bytes) -> Array:
    """(3m, 3): the corners of each triangle in turn."""
    if len(data) < HEADER:
        raise ValueError(f"it ends at byte {len(data)}, inside the header of {HEADER} bytes")
    count = int.from_bytes(data[HEADER - 4 : HEADER], "little")
    room = (len(data) - HEADER) // RECORD.itemsize
    if count != room and (count > room or count == 0):
        raise ValueError(f"byte 80 promises {count:,} triangles, and the file holds {room:,}")
    check_count(count, "faces")
    records = np.frombuffer(data, RECORD, count, HEADER)
    if b"COLOR=" in data[:HEADER] or (records["spare"] >> 15).any():  # two rival conventions
        not_read("colours")
    return records["corners"].reshape(-1, 3)


def text_corners(data: bytes) -> Array:
    """(3m, 3): the corners of each triangle in turn."""
    text = decode(data).lower()
    file = sort_by_keyword(text)
    not_read(*(keyword[:30] for keyword in file if keyword not in KEYWORDS))
    vertices, facets = file["vertex"], file["facet"]
    check_count(len(facets), "faces")
    corners = vertices.table(3, 3)
    counts = np.diff(vertices.count_before(np.asarray(facets.lines)), append=len(vertices))
    facets.refuse(counts != 3, "a facet needs 3 vertices")
    if len(vertices) != 3 * len(facets):
        raise ValueError(f"line {vertices.lines[0]} has a vertex outside any facet")
    if text.rfind("endsolid") < text.rfind("vertex "):
        raise ValueError(f"it is cut short after line {vertices.lines[-1]}: there is no endsolid")
    return corners
