"""The JSON of a glTF file, and the buffers and arrays that it describes."""

import base64
import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from rasterlib.arrays import Array, choice, vector, whole
from rasterlib.files.access import MAX_FILE_BYTES, not_read, read_bytes, within
from rasterlib.files.gltf_fields import FIELDS, unread_in
from rasterlib.files.references import find, note_reference

Json = dict[str, Any]

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_BUFFER_BYTES = 2 * MAX_FILE_BYTES  # in all


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Report a missing or mistyped field of the JSON as a fault at this place in it."""
    with within(place):
        try:
            yield
        except KeyError as error:
            raise ValueError(f"it has no {error}") from None
        except (TypeError, AttributeError, IndexError, OverflowError) as error:
            raise ValueError(f"a field is not of the kind that glTF defines ({error})") from None


def field(entry: Json, name: str, *default: float) -> Array:
    """A field's finite numbers, as many as the default has."""
    return vector(name, np.ravel(entry.get(name, default)), len(default))


def size_field(entry: Json, name: str, default: int | None = None) -> int:
    """A field that counts bytes or items."""
    value = entry[name] if default is None else entry.get(name, default)
    return whole(
        name, int(value) if isinstance(value, float) and value % 1 == 0 else value, 0, 2**53
    )


class Document:
    """A .gltf or .glb file. A buffer or an accessor is read when first asked for, and only once."""

    def __init__(self, data: bytes, path: Path) -> None:
        text, self.blob = split_glb(data) if data[:4] == b"glTF" else (data, None)
        self.path = path
        try:
            self.json: Json = json.loads(text, object_hook=self.note_uri)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise ValueError(f"{place}: the JSON is broken: {error.msg}") from None
        except UnicodeDecodeError as error:
            raise ValueError(f"byte {error.start}: it is neither JSON text nor a GLB") from None
        except RecursionError:
            raise ValueError("the JSON is nested too deeply") from None
        self.used: set[tuple[str, int]] = set()
        self.buffers: dict[int, memoryview] = {}
        self.accessors: dict[int, Array] = {}
        self.bytes_read = 0

    def note_uri(self, entry: Json) -> Json:
        """Note the file that any object of the JSON names, even in an unknown extension."""
        if isinstance(uri := entry.get("uri"), str) and not uri.startswith("data:"):
            note_reference(self.path.parent, unquote(uri))
        return entry

    @contextmanager
    def entry(self, table: str, index: int) -> Iterator[Json]:
        """One entry of a top-level list. An error while it is in use is reported as being there."""
        entries = self.json.get(table, [])
        if not isinstance(index, int) or not 0 <= index < len(entries):
            raise ValueError(f"there is no {table}[{index!r:.20}]; the file has {len(entries)}")
        with reading(f"{table}[{index}]"):
            if (table, index) not in self.used:
                self.used.add((table, index))
                not_read(*unread_in(entries[index], FIELDS[table]))
            yield entries[index]

    def fetch(self, uri: str) -> bytes:
        """The bytes that a URI holds, or those of the local file that it names."""
        if uri.startswith("data:"):
            with within("its data URI"):
                return base64.b64decode(uri.partition(",")[2])
        with within(uri[:200]):
            return read_bytes(find(self.path.parent, unquote(uri)))

    def buffer(self, index: int) -> memoryview:
        """A buffer's bytes."""
        with self.entry("buffers", index) as buffer:
            if index not in self.buffers:
                in_glb = self.blob is not None and "uri" not in buffer
                data = self.blob if in_glb and self.blob else memoryview(self.fetch(buffer["uri"]))
                if (promised := size_field(buffer, "byteLength")) > len(data):
                    name = "the data" if in_glb else buffer["uri"][:60]
                    raise ValueError(f"{name} is cut short: {len(data):,} bytes of {promised:,}")
                self.bytes_read += 0 if in_glb else len(data)
                if self.bytes_read > MAX_BUFFER_BYTES:
                    raise ValueError(f"the buffers pass the limit of {MAX_BUFFER_BYTES:,} bytes")
                self.buffers[index] = data
            return self.buffers[index]

    def view(self, index: int) -> tuple[memoryview, int]:
        """A buffer view's bytes, and its stride, which is 0 if items touch."""
        with self.entry("bufferViews", index) as view:
            data, start = self.buffer(view["buffer"]), size_field(view, "byteOffset", 0)
            end = start + size_field(view, "byteLength")
            if end > len(data):
                raise ValueError(f"it ends at byte {end:,} of a buffer of {len(data):,}")
            return data[start:end], size_field(view, "byteStride", 0)

    def items(self, where: Json, component: int, count: int, width: int) -> Array:
        """(count, width) numbers, left in place in a buffer view."""
        dtype = np.dtype(choice("componentType", component, COMPONENTS))
        (data, stride), start = self.view(where["bufferView"]), size_field(where, "byteOffset", 0)
        size = width * dtype.itemsize
        if 0 < stride < size:
            raise ValueError(f"its items are {size} bytes long and only {stride} apart")
        end = start + (count - 1) * (stride or size) + size
        if max(start, end) > len(data):
            raise ValueError(f"its {count:,} items need {end:,} bytes; its view has {len(data):,}")
        return np.ndarray((count, width), dtype, data, start, (stride or size, dtype.itemsize))

    def stored(self, index: int, *widths: int) -> Array:
        """An accessor's rows, as they are stored. Each needs one of these numbers of columns."""
        with self.entry("accessors", index) as accessor:
            width = choice(
                "type", accessor["type"], {n: w for n, w in WIDTHS.items() if w in widths}
            )
            if index not in self.accessors:
                self.accessors[index] = self.assemble(accessor, width)
            return self.accessors[index]

    def assemble(self, accessor: Json, width: int) -> Array:
        """An accessor's rows, or zeros, with any that a sparse accessor replaces."""
        count, component = size_field(accessor, "count"), accessor["componentType"]
        if "bufferView" in accessor:
            rows = self.items(accessor, component, count, width)
        elif count > max(1 << 16, self.bytes_read + len(self.blob or b"")):
            raise ValueError(f"it promises {count:,} items, and has no bufferView to hold them")
        else:
            rows = np.zeros((count, width), choice("componentType", component, COMPONENTS))
        if sparse := accessor.get("sparse"):
            n, indices = size_field(sparse, "count"), sparse["indices"]
            at = self.items(indices, indices["componentType"], n, 1).ravel()
            if at.max(initial=0) >= count:
                raise ValueError(f"it replaces item {at.max()}, and has only {count}")
            rows = rows.copy()
            rows[at] = self.items(sparse["values"], component, n, width)
        return rows

    def values(self, index: int, rows: Array, *widths: int) -> Array:
        """Some rows of an accessor as floats, with normalised integers scaled to fractions."""
        stored = self.stored(index, *widths)
        with self.entry("accessors", index) as accessor:
            if len(rows) and rows.max() >= len(stored):
                raise ValueError(f"item {rows.max():,} is asked for, and it has {len(stored):,}")
            values = stored[rows].astype(float)
            if accessor.get("normalized") and stored.dtype.kind != "f":
                return np.maximum(values / np.iinfo(stored.dtype).max, -1)
            return values


def split_glb(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON and the binary chunk of a GLB file."""
    if len(data) < 20:
        raise ValueError(f"it ends at byte {len(data)}, inside the header")
    version, length = struct.unpack_from("<II", data, 4)
    if version != 2:
        raise ValueError(f"byte 4: it is glTF version {version}; only version 2 is supported")
    if length > len(data):
        raise ValueError(f"it is cut short: byte 8 promises {length:,} bytes; it has {len(data):,}")
    chunks: dict[bytes, memoryview] = {}
    at = 12
    while at + 8 <= length and len(chunks) < 2:
        size, kind = struct.unpack_from("<I4s", data, at)
        if at + 8 + size > length:
            raise ValueError(f"byte {at}: a chunk of {size:,} bytes runs past the end of the file")
        chunks[kind], at = memoryview(data)[at + 8 : at + 8 + size], at + 8 + size
    if b"JSON" not in chunks:
        raise ValueError("byte 12: there is no JSON chunk")
    return bytes(chunks[b"JSON"]).rstrip(b"\0"), chunks.get(b"BIN\0")
