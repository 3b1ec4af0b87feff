"""The fragment shaders that `render_model` draws with. The lights move with the camera."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from rasterlib.arrays import Array
from rasterlib.effects.lighting.cel_shading import cel
from rasterlib.effects.relief.tangent_space import mapped_normal
from rasterlib.geometry.vectors import dot, normalize
from rasterlib.pipeline.fragment_shading import FragmentBatch
from rasterlib.scene.framing import Viewpoint
from rasterlib.scene.preparation import Piece
from rasterlib.surface.colour import srgb_to_linear
from rasterlib.surface.lighting import highlight, lambert
from rasterlib.surface.texture import Texture

# In view space. The key is a lamp and not a sun, so that light varies across a flat face.
KEY_LAMP = (-1.7, 2.0, -0.6)
DEPTH_CUE = 0.65  # light fades with distance, or a box would vanish against the wall behind it
TO_FILL = (0.75, -0.45, 0.485)
PAPER = (0.9, 0.9, 0.88)
INK = (0.01, 0.015, 0.03)


def row(values: object) -> Array:
    """A colour or a vector that keeps a shader's arithmetic in float32."""
    return np.asarray(values, np.float32)


class Surface:
    """A batch of fragments on one side of a piece. A property is worked out when it is read."""

    def __init__(self, f: FragmentBatch, piece: Piece, camera: Viewpoint, front: bool) -> None:
        self.f, self.camera, self.front = f, camera, front
        self.material, self.has, self.inverted = (
            piece.material,
            piece.mesh.attributes,
            piece.inverted,
        )

    def sample(self, texture: Texture, own_uv: str = "uv") -> Array:
        """A texture's colours, read at its own coordinates if the mesh has those."""
        name = own_uv if own_uv in self.has else "uv"
        return texture.sample(getattr(self.f, name), self.f.derivatives(name))

    def from_view(self, vector: object) -> Array:
        """A direction in view space, in the world."""
        return row(row(vector) @ self.camera.view[:3, :3])

    @cached_property
    def base(self) -> Array:
        """(n, 4): the product of the material's, the texture's and the vertices' colours."""
        material, layers = self.material, []
        if material.texture is not None and "uv" in self.has:
            layers.append(self.sample(material.texture))
        if "colour" in self.has:
            layers.append(self.f.colour)
        base = np.repeat(row([*material.colour, material.alpha])[:, None], len(self.f), axis=1).T
        for layer in layers:
            base[:, : 4 if layer.shape[1] == 4 else 3] *= layer
        return base

    @cached_property
    def glow(self) -> Array:
        """The light that the surface gives off."""
        emission, texture = row(self.material.emission), self.material.emission_map
        if texture is None or not {"uv", "emission_uv"} & set(self.has):
            return emission
        return emission * self.sample(texture, "emission_uv")[:, :3]

    @cached_property
    def normal(self) -> Array:
        """The unit normal, on the side that the camera sees."""
        if "normal" not in self.has:  # points and lines face the camera
            return self.to_eye
        normal, material = normalize(self.f.normal), self.material
        if material.normal_map is not None and "tangent" in self.has:
            texel = self.sample(material.normal_map, "normal_uv")
            normal = mapped_normal(normal, self.f.tangent, texel, material.normal_scale)
        outwards = self.inverted[self.f.face] != self.front
        return normal * np.where(outwards, row(1), row(-1))[:, None]

    @cached_property
    def to_eye(self) -> Array:
        """The direction of the camera."""
        return normalize(row(self.camera.eye) - self.f.position)

    @cached_property
    def nearness(self) -> Array:
        """From -1 at the back of the sphere round the model to 1 at its front."""
        return dot(self.f.position, self.from_view((0, 0, 1)))

    @cached_property
    def to_key(self) -> Array:
        """The direction of the key light."""
        return normalize(row(self.camera.eye) + self.from_view(KEY_LAMP) - self.f.position)


def lit(s: Surface) -> Array:
    """A key light with a glint, a fill light from the other side, and a brighter sky than floor."""
    material = s.material
    if material.unlit:
        return s.base[:, :3]
    sky = 0.16 + 0.04 * dot(s.normal, s.from_view((0, 1, 0)))
    key = lambert(s.normal, s.to_key) * (1 + DEPTH_CUE * s.nearness)
    light = sky + 0.72 * key + 0.17 * lambert(s.normal, s.from_view(TO_FILL))
    colour = s.base[:, :3] * light + s.glow
    if any(material.specular):
        glint = highlight(s.normal, s.to_key, s.to_eye, material.shininess)
        colour += (0.5 * row(material.specular)[:, None] * glint.T).T
    return colour


def toon(s: Surface) -> Array:
    """Three flat tones, and ink where the surface curves away."""
    light = lambert(s.normal, s.to_key)
    # Squaring widens the darker bands, and the lift keeps the darkest apart from the ink.
    tone = 0.28 + 1.19 * cel(light * light)
    if "normal" in s.has:
        curved = sum(dot(step, step) for step in s.f.derivatives("normal")) > 1e-8
        tone[curved & (dot(s.normal, s.to_eye) < 0.22)] = 0.02
    return s.base[:, :3] * tone + s.glow


def wireframe(s: Surface) -> Array:
    """Faintly shaded paper, for the edges to be drawn on. Points and lines are ink already."""
    shade = 0.7 + 0.3 * lambert(s.normal, s.to_key)
    return shade * row(PAPER if "normal" in s.has else INK)


def normals(s: Surface) -> Array:
    """View-space x, y and z as red, green and blue, stored the way that a normal map does."""
    in_view = np.hstack([dot(s.normal, axis) for axis in s.camera.view[:3, :3]])
    return srgb_to_linear(in_view / 2 + 0.5)


def depth(s: Surface) -> Array:
    """White at the front of the sphere round the model, falling evenly to black at its back."""
    return srgb_to_linear(s.nearness / 2 + 0.5).repeat(3, axis=1)


STYLES: dict[str, Callable[[Surface], Array]] = {
    style.__name__: style for style in (lit, toon, wireframe, normals, depth)
}
