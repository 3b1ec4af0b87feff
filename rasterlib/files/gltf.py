"""glTF 2.0 and GLB: a tree of nodes, each of which may place a mesh.

We read it ourselves because trimesh drops fans, samplers, tangents and texture transforms.
"""

from pathlib import Path

import numpy as np

from rasterlib.arrays import Array, choice
from rasterlib.files.access import check_count, not_read, warn
from rasterlib.files.gltf_data import Document, Json, field, reading
from rasterlib.files.gltf_fields import FIELDS, unread_in
from rasterlib.files.gltf_materials import Look, Mapping, read_at, read_material
from rasterlib.files.images import Textures
from rasterlib.geometry.mesh import Mesh
from rasterlib.geometry.polygons import FLAT, distinct, unit, with_normals
from rasterlib.geometry.transforms import affine
from rasterlib.scene.model import Model, Part, plain

SUPPORTED = {
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}
POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
# For each mode: the corners in a face, and how many indices each further face takes.
MODES = {0: (1, 1), 1: (2, 2), 2: (2, 1), 3: (2, 1), 4: (3, 3), 5: (3, 1), 6: (3, 1)}
MAX_PARTS = 200_000


def read_gltf(data: bytes, path: Path) -> Model:
    """The default scene of a glTF or GLB file, in its resting pose."""
    document = Document(data, path)
    with reading("the top level"):
        check_features(document.json)
        not_read(*unread_in(document.json, FIELDS["file"]))
        if len(document.json.get("scenes", [])) > 1:
            not_read("scenes other than the default")
        scene = Scene(document)
    return Model.of(scene.pieces())


def check_features(json: Json) -> None:
    """Refuse a file that cannot be drawn without something that we lack."""
    if not (version := str(json["asset"]["version"])).startswith("2"):
        raise ValueError(f"asset.version is {version}; only glTF 2 is supported")
    for name in json.get("extensionsRequired", []):
        if name not in SUPPORTED:
            known = " (Draco compression)" if "draco" in name else ""
            raise ValueError(
                f"extensionsRequired has {name}{known}, which is not supported; "
                "export the model without it"
            )


class Scene:
    """The nodes that a document shows, and where each is in the world."""

    def __init__(self, document: Document) -> None:
        self.document, self.textures = document, Textures()
        self.looks: dict[int, Look] = {}
        self.world: dict[int, Array] = {}
        self.visible: list[int] = []
        waiting = [(root, np.eye(4), True) for root in reversed(self.roots())]
        while waiting:
            index, parent, visible = waiting.pop()
            with document.entry("nodes", index) as node:
                if index in self.world:
                    raise ValueError("it has two parents, or is its own ancestor")
                self.world[index] = parent @ local_matrix(node)
                own = node.get("extensions", {}).get("KHR_node_visibility", {})
                if visible := visible and own.get("visible", True):
                    self.visible.append(index)
                children = node.get("children", [])[::-1]
                waiting += [(child, self.world[index], visible) for child in children]

    def roots(self) -> list[int]:
        """The default scene's nodes; with no scene, all those that have no parent."""
        json = self.document.json
        if json.get("scenes"):
            with self.document.entry("scenes", json.get("scene", 0)) as scene:
                return list(scene.get("nodes", []))
        if "nodes" not in json:
            json["nodes"] = [{"mesh": i} for i in range(len(json.get("meshes", [])))]
        children = {child for node in json["nodes"] for child in node.get("children", [])}
        return [i for i in range(len(json["nodes"])) if i not in children]

    def pieces(self) -> list[Part]:
        """Every primitive of every node. They are counted first, as a mesh can be used often."""
        placed, faces = [], 0
        for index in self.visible:
            with self.document.entry("nodes", index) as node:
                if "mesh" not in node:
                    continue
                with self.document.entry("meshes", node["mesh"]) as mesh:
                    for i, primitive in enumerate(mesh["primitives"]):
                        with reading(f"primitives[{i}]"):
                            if "POSITION" not in primitive["attributes"]:
                                place = f"meshes[{node['mesh']}].primitives[{i}]"
                                warn(place, "left out: it has no POSITION")
                                continue
                            faces += self.face_count(primitive)
                        placed.append((index, node, mesh, i))
            check_count(faces, "faces")
            if len(placed) > MAX_PARTS:
                raise ValueError(f"its nodes place more than the limit of {MAX_PARTS:,} primitives")
        pieces = []
        for index, node, mesh, i in placed:
            with reading(f"meshes[{node['mesh']}].primitives[{i}]"):
                weights = node.get("weights", mesh.get("weights", []))
                pieces.append(self.piece(mesh["primitives"][i], weights, node, self.world[index]))
        return pieces

    def face_count(self, primitive: Json) -> int:
        """About how many faces a primitive has, once its buffers are known to hold them."""
        count = len(self.document.stored(primitive["attributes"]["POSITION"], 3))
        if "indices" in primitive:
            count = len(self.document.stored(primitive["indices"], 1))
        return count // choice("mode", primitive.get("mode", TRIANGLES), MODES)[1]

    def look(self, index: int) -> Look:
        """A material, read once."""
        with self.document.entry("materials", index) as entry:
            if index not in self.looks:
                self.looks[index] = read_material(self.document, self.textures, entry)
        return self.looks[index]

    def piece(self, primitive: Json, weights: list[float], node: Json, matrix: Array) -> Part:
        """One primitive, where its node puts it."""
        document, attributes = self.document, primitive["attributes"]
        if "indices" in primitive:
            indices = document.stored(primitive["indices"], 1).ravel()
            if indices.dtype.kind != "u":
                raise ValueError(f"its indices are {indices.dtype}; they need to be unsigned")
        else:
            indices = np.arange(len(document.stored(attributes["POSITION"], 3)))
        faces = faces_of(indices, primitive.get("mode", TRIANGLES))
        example, vertex = distinct(faces.ravel())  # primitives often share one long accessor
        used = faces.ravel()[example]

        def attribute(key: str, *widths: int) -> Array:
            """An attribute's values, with its morph targets added."""
            values = document.values(attributes[key], used, *widths)
            for weight, target in zip(weights, primitive.get("targets", []), strict=False):
                if weight and key in target:
                    change = document.values(target[key], used, 2, 3, 4)[:, : values.shape[1]]
                    values[:, : change.shape[1]] += weight * change
            return values

        wanted = {"position": ("POSITION", [3]), "colour": ("COLOR_0", [3, 4])}
        if "NORMAL" in attributes and faces.shape[1] == 3:
            wanted |= {"normal": ("NORMAL", [3]), "tangent": ("TANGENT", [4])}
        arrays = {
            name: attribute(key, *widths)
            for name, (key, widths) in wanted.items()
            if key in attributes
        }
        look = self.look(primitive["material"]) if "material" in primitive else None
        for name, mapping in (look[1] if look else {"uv": Mapping()}).items():
            if mapping.attribute in attributes:
                arrays[name] = mapping.apply(attribute(mapping.attribute, 2))
            elif look and read_at(look, name):
                place = f"the textures of materials[{primitive['material']}]"
                warn(place, f"not drawn correctly: a mesh has no {mapping.attribute}")

        mesh = Mesh(vertex.reshape(faces.shape), **arrays)
        if "skin" in node and "JOINTS_0" in attributes:
            mesh = self.skinned(mesh, node["skin"], attributes, used)
        else:
            mesh = moved(mesh, matrix)
        mesh = with_normals(mesh, FLAT)
        return Part(mesh, look[0]) if look else plain(mesh)

    def skinned(self, mesh: Mesh, index: int, attributes: Json, used: Array) -> Mesh:
        """A mesh placed by its joints, each vertex by a weighted mix of their matrices."""
        with self.document.entry("skins", index) as skin:
            if not all(joint in self.world for joint in skin["joints"]):
                not_read("joints that are outside the scene")
            joints = np.array([self.world.get(joint, np.eye(4)) for joint in skin["joints"]])
            if "inverseBindMatrices" in skin:
                rows = self.document.values(skin["inverseBindMatrices"], np.arange(len(joints)), 16)
                joints = joints @ rows.reshape(-1, 4, 4).swapaxes(1, 2)
        sets = [key.removeprefix("JOINTS_") for key in attributes if key.startswith("JOINTS_")]
        chosen, weights = (
            np.hstack([self.document.values(attributes[kind + n], used, 4) for n in sets])
            for kind in ("JOINTS_", "WEIGHTS_")
        )
        weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
        return moved_by_vertex(mesh, np.einsum("nk,nkij->nij", weights, joints[chosen.astype(int)]))


def moved_by_vertex(mesh: Mesh, matrices: Array) -> Mesh:
    """`Mesh.transformed`, with one matrix for each vertex."""
    linear = matrices[:, :3, :3]
    cofactors = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]])
    sign = np.where(np.linalg.det(linear) < 0, -1, 1)
    by = {"position": linear, "tangent": linear, "normal": cofactors * sign[:, None, None]}
    arrays = {name: values.copy() for name, values in mesh.attributes.items()}
    for name in set(by) & set(arrays):
        arrays[name][:, :3] = np.einsum("nij,nj->ni", by[name], arrays[name][:, :3])
    arrays["position"] += matrices[:, :3, 3]
    if "tangent" in arrays:
        arrays["tangent"][:, 3] *= sign
    faces = mesh.faces
    if faces.shape[1] == 3:  # a reflection reverses the winding
        faces = np.where(sign[faces].sum(axis=1, keepdims=True) < 0, faces[:, [1, 0, 2]], faces)
    return Mesh(faces, **arrays)


def moved(mesh: Mesh, matrix: Array) -> Mesh:
    """A mesh moved by a node's matrix. One that flattens it leaves its normals to be made anew."""
    if (matrix == np.eye(4)).all() or len(mesh.faces) == 0:
        return mesh
    if np.linalg.det(matrix[:3, :3]) == 0:
        kept = {n: a for n, a in mesh.attributes.items() if n not in ("normal", "tangent")}
        mesh = Mesh(mesh.faces, **kept)
    return mesh.transformed(matrix)


def local_matrix(node: Json) -> Array:
    """From a node's space to its parent's."""
    if "matrix" in node:
        return field(node, "matrix", *np.eye(4).ravel()).reshape(4, 4).T
    x, y, z, w = unit(field(node, "rotation", 0, 0, 0, 1)[None])[0]
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    rotation = np.eye(3) + 2 * w * cross + 2 * cross @ cross
    return affine(rotation * field(node, "scale", 1, 1, 1), field(node, "translation", 0, 0, 0))


def faces_of(indices: Array, mode: int) -> Array:
    """The points, lines or triangles that a list of indices stands for."""
    size, step = MODES[mode]
    if len(indices) % step:
        raise ValueError(f"it has {len(indices):,} corners; it needs a multiple of {step}")
    if mode == LINE_LOOP:
        indices = np.append(indices, indices[:1])
    places = np.arange(0, len(indices) - size + 1, step)[:, None] + np.arange(size)
    if mode == TRIANGLE_STRIP:  # every second triangle would otherwise face backwards
        places[1::2] = places[1::2, [0, 2, 1]]
    elif mode == TRIANGLE_FAN:
        places[:, 0] = 0
    return indices[places]
