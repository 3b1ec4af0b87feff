"""Checking the arguments of a stage that is called directly, since kernels check no bounds.

Each `check_` function raises an error that names the cause, or returns the arguments in the types
and memory layout that the kernels are compiled for.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike

from rasterlib.arrays import Array, dense, floats, frozen, indices, instance, numbers, shaped
from rasterlib.geometry.mesh import check_faces
from rasterlib.jit import kernel
from rasterlib.pipeline.framebuffer import Framebuffer, check_size
from rasterlib.pipeline.spans import LENGTH, TRIANGLE, Span, X, Y

if TYPE_CHECKING:
    from rasterlib.pipeline.fragments import Fragments
    from rasterlib.pipeline.screen import TriangleArrays, Triangles

T = TypeVar("T")
Arguments = dict[str, Any]  # by name: those that a check has converted


def checked(
    check: Callable[..., Arguments] | None = None,
) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Make a stage safe to call with anything. `inspect.unwrap` gives the stage without its checks.

    An argument that is annotated with one of the pipeline's classes needs to be of that class.
    Then `check` is given all the arguments by name, and returns those that it has converted.
    """

    def decorate(stage: Callable[..., T]) -> Callable[..., T]:
        signature = inspect.signature(stage)
        classes = {name: classes_in(p.annotation) for name, p in signature.parameters.items()}

        @wraps(stage)
        def checked_stage(*arguments: Any, **named: Any) -> T:
            try:
                bound = signature.bind(*arguments, **named)
            except TypeError as error:
                raise TypeError(f"{stage.__name__}({', '.join(classes)}): {error}") from None
            bound.apply_defaults()
            given = bound.arguments
            for name, allowed in classes.items():
                if allowed and not isinstance(given[name], allowed):
                    instance(name, given[name], allowed[0])
            return stage(**given | (check(**given) if check else {}))

        return checked_stage

    return decorate


def classes_in(annotation: Any) -> tuple[type, ...]:
    """The classes that `Blend` or `Blend | None` allows. Other annotations give none."""
    options = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    ours = (o is NoneType or o.__module__.startswith("rasterlib.pipeline.") for o in options)
    return options if all(ours) else ()


def check_clip(position: ArrayLike, faces: ArrayLike) -> Arguments:
    position = dense(shaped("position", position, "n", 4), np.float64)
    return {"position": position, "faces": check_faces(faces, len(position))}


def check_to_screen(
    position: ArrayLike, faces: ArrayLike, width: int, height: int
) -> tuple[Array, Array, int, int]:
    check_size(width, height)
    position = dense(shaped("position", position, "n", 4), np.float64)
    faces = shaped("faces", check_faces(faces, len(position)), "m", 3)
    return position, faces.copy(), int(width), int(height)


def check_rasterize(triangles: "Triangles", chosen: Any, rows: Any, **others: Any) -> Arguments:
    if rows is not None:
        instance("rows", rows, range)
    if chosen is None:
        return {}
    chosen = indices("chosen", shaped("chosen", chosen, "n"), len(triangles.faces))
    return {"chosen": dense(chosen, np.int32)}


def check_depth_test(fb: Framebuffer, fragments: "Fragments", **others: Any) -> Arguments:
    fb.expect_size(fragments.triangles.width, fragments.triangles.height)
    return {}


def check_interpolate(fragments: "Fragments", weights: ArrayLike, values: ArrayLike) -> Arguments:
    return {
        "weights": shaped("weights", weights, len(fragments), 3),
        "values": shaped("values", values, fragments.triangles.vertex_count, "k"),
    }


def check_write(fb: Framebuffer, fragments: "Fragments", colours: Any, **others: Any) -> Arguments:
    fb.expect_size(fragments.triangles.width, fragments.triangles.height)
    colours = numbers("colours", colours)
    if colours.shape not in ((len(fragments), 3), (len(fragments), 4)):
        raise ValueError(f"colours has shape {colours.shape}; it needs ({len(fragments)}, 3 or 4)")
    return {"colours": colours}


def check_triangles(given: "TriangleArrays", reach: int) -> "TriangleArrays":
    """The fields of `Triangles`. No corner may be more than `reach` grid steps from the origin."""
    check_size(given.width, given.height)
    xy = indices("xy", shaped("xy", given.xy, "n", 2), reach + 1, -reach)
    depth, inv_w = shaped("depth", given.depth, len(xy)), shaped("inv_w", given.inv_w, len(xy))
    faces = indices("faces", shaped("faces", given.faces, "m", 3), len(xy))
    corners = shaped("corners", given.corners, len(faces), 3)
    return given._replace(
        xy=dense(xy, np.int32),
        depth=dense(depth, np.float32),
        inv_w=dense(inv_w, np.float32),
        faces=frozen(faces.copy()),
        corners=frozen(indices("corners", corners, given.vertex_count).copy()),
        vertex_count=int(given.vertex_count),
        width=int(given.width),
        height=int(given.height),
    )


def check_corners(
    corners: ArrayLike, width: int, height: int, depth: ArrayLike, w: ArrayLike, reach: int
) -> tuple[Array, Array, Array]:
    """Corners within `reach` pixels of the origin, and a depth and a w for each."""
    check_size(width, height)
    corners = floats("corners", corners)
    if corners.shape[-2:] != (3, 2):
        raise ValueError(f"corners has shape {corners.shape}; it needs (3, 2) or (m, 3, 2)")
    if not (np.abs(corners) <= reach).all():
        raise ValueError(f"corners needs finite numbers within {reach:,} pixels of the origin")
    depth, w = per_corner("depth", depth, corners), per_corner("w", w, corners)
    if not (w > 0).all():
        raise ValueError(f"w holds {w.min()}; it needs numbers above 0, so clip first")
    return corners, depth, w


def per_corner(name: str, values: ArrayLike, corners: Array) -> Array:
    """A number for each corner, from values that broadcast to them."""
    values, shape = floats(name, values), corners.shape[:-1]
    try:
        return np.full(shape, values, np.float32).ravel()
    except ValueError:
        raise ValueError(
            f"{name} has shape {values.shape}; it needs {shape}, or one number"
        ) from None


def check_fragments(
    triangles: "Triangles", spans: ArrayLike, coverage: ArrayLike
) -> tuple[Array, Array]:
    """Read-only spans that lie inside the picture, and a coverage mask for each of their pixels."""
    spans = shaped("spans", spans, "s", 4)
    if spans.flags.writeable or spans.dtype != np.int32 or not spans.flags.c_contiguous:
        spans = frozen(indices("spans", spans, 2**31, -(2**31)).copy())
    count = count_fragments(triangles, spans, range(triangles.height))
    return spans, dense(shaped("coverage", coverage, count), np.uint8)


def check_pixels(
    triangles: "Triangles", triangle: ArrayLike, x: ArrayLike, y: ArrayLike
) -> tuple[Array, Array, Array]:
    """Three (n,) arrays: the number of a triangle, and a pixel inside the picture."""
    limits = {"triangle": len(triangles.faces), "x": triangles.width, "y": triangles.height}
    columns = np.broadcast_arrays(*map(numbers, limits, (triangle, x, y)))
    for (name, limit), column in zip(limits.items(), columns, strict=True):
        if (bad := ~((column >= 0) & (column < limit))).any():
            raise ValueError(f"{name} holds {column[bad][0]}; it needs 0 to {limit - 1}")
    triangle, x, y = (column.ravel() for column in columns)
    return triangle, x, y


def count_fragments(triangles: "Triangles", spans: Array, rows: range) -> int:
    """The number of pixels in some spans, which need to lie inside these rows of the picture."""
    good, count = measure_spans(spans, len(triangles.faces), rows.start, rows.stop, triangles.width)
    if good < len(spans):
        bad = Span(*spans[good].tolist())
        raise ValueError(
            f"span {good} has triangle {bad.triangle}, row {bad.y} "
            f"and columns {bad.x} to {bad.x + bad.length - 1}; it needs "
            f"triangle 0 to {len(triangles.faces) - 1}, row {rows.start} to {rows.stop - 1} "
            f"and columns 0 to {triangles.width - 1}"
        )
    return count


@kernel
def measure_spans(spans: Array, faces: int, top: int, bottom: int, width: int) -> tuple[int, int]:
    """Count the spans before the first that breaks these limits, and their pixels."""
    pixels = 0
    for n in range(len(spans)):
        t, y, x, length = spans[n, TRIANGLE], spans[n, Y], spans[n, X], spans[n, LENGTH]
        if not (0 <= t < faces and top <= y < bottom and x >= 0 and 0 < length <= width - x):
            return n, pixels
        pixels += int(length)
    return len(spans), pixels
