"""Running vertex and geometry shaders, and checking what they return."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array, dense, instance, numbers
from rasterlib.geometry.mesh import Mesh
from rasterlib.pipeline.shader_errors import Shader as Shader
from rasterlib.pipeline.shader_errors import call, describe, misshapen
from rasterlib.pipeline.trials import ROWS, check_memory


class Shaded(NamedTuple):
    """Primitives in clip space, with the values to interpolate across them."""

    position: Array  # (n, 4)
    faces: Array  # (m, k)
    varyings: dict[str, Array]  # each (n, ...) float32


class Batch:
    """What a vertex or geometry shader is given: the rows of each array, by name.

    They are copies, so a shader that changes one does not change the mesh.
    """

    def __init__(self, arrays: Mapping[str, Array], rows: slice | Array, count: int) -> None:
        self._arrays, self._rows, self._count = arrays, rows, count

    def __getattr__(self, name: str) -> Array:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._arrays:
            raise AttributeError(
                f"the shader's input has no {name!r}; it has {', '.join(self._arrays)}"
            )
        array, rows = self._arrays[name], self._rows
        values = array[rows].copy() if isinstance(rows, slice) else array.take(rows, axis=0)
        vars(self)[name] = values
        return values

    def __len__(self) -> int:
        return self._count


def shade_vertices(mesh: Mesh, vertex: Shader) -> Shaded:
    """Run a vertex shader once, on the whole mesh."""
    count = instance("mesh", mesh, Mesh).vertex_count

    def run(rows: slice) -> tuple[Array, dict[str, Array]]:
        n = rows.stop
        position, varyings = unpack("vertex", vertex, Batch(mesh.attributes, rows, n))
        if position.shape != (n, 4):
            raise misshapen("vertex", vertex, "positions of ", position.shape, f"({n}, 4)")
        return position, varyings

    check_memory("vertex", vertex, run, count)
    position, varyings = run(slice(0, count))
    varyings = {name: dense(values, np.float32) for name, values in varyings.items()}
    return Shaded(dense(position, np.float64), mesh.faces, varyings)


def shade_primitives(shaded: Shaded, geometry: Shader | None) -> Shaded:
    """Run a geometry shader, if there is one: once, on all the primitives.

    It is given `clip`, of shape (m, k, 4), and each varying as (m, k, ...). It returns the same
    for any number of points, lines or triangles; or as (m, j, k, ...) to make j from each.
    """
    if geometry is None or len(shaded.faces) == 0:
        return shaded
    arrays = {**shaded.varyings, "clip": shaded.position}

    def run(rows: slice) -> tuple[Array, dict[str, Array]]:
        faces = shaded.faces[rows]
        position, varyings = unpack("geometry", geometry, Batch(arrays, faces, len(faces)))
        if position.ndim < 3 or position.shape[-1] != 4 or not 1 <= position.shape[-2] <= 3:
            needs = "(m, 3, 4) for triangles, (m, 2, 4) for lines or (m, 1, 4) for points"
            raise misshapen("geometry", geometry, "positions of ", position.shape, needs)
        return position, varyings

    check_memory("geometry", geometry, run, len(shaded.faces))
    position, varyings = run(slice(0, len(shaded.faces)))
    count, lead = position.size // 4, position.ndim - 1
    faces = np.arange(count, dtype=np.int32).reshape(-1, position.shape[-2])
    varyings = {
        n: dense(v.reshape(count, *v.shape[lead:]), np.float32) for n, v in varyings.items()
    }
    return Shaded(dense(position.reshape(count, 4), np.float64), faces, varyings)


def unpack(kind: str, shader: Shader, batch: Batch) -> tuple[Array, dict[str, Array]]:
    """Call a shader, and return its positions and varyings as arrays with matching rows."""
    result = call(kind, shader, batch)
    if isinstance(result, np.ndarray):
        result = result, {}
    if not (isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], Mapping)):
        raise TypeError(
            f"{describe(kind, shader)} returned {result!r:.60}; "
            'it needs clip positions and a dict of varyings, such as (position, {"uv": uv})'
        )
    who = describe(kind, shader)
    position = numbers(f"the position from {who}", result[0])
    varyings = {name: numbers(f'"{name}" from {who}', v) for name, v in result[1].items()}
    rows = (len(batch),) if kind == "vertex" else position.shape[:-1]
    for name, values in varyings.items():
        square = values.shape[len(rows) :][:1] == (len(batch),) and len(batch) >= ROWS
        if values.shape[: len(rows)] != rows or square:
            needs = f"({', '.join(map(str, rows))}, k)"
            raise misshapen(kind, shader, f'"{name}" of ', values.shape, needs)
    return position, varyings
