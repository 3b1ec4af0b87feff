"""All of the showcase that does not depend on the camera, and how to draw it from one."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

import rasterlib as rl
from rasterlib import effects
from rasterlib.arrays import Array
from rasterlib.course.scenes.showcase import garden, sky, textures
from rasterlib.course.scenes.showcase.builder import UP
from rasterlib.course.scenes.showcase.overrides import Kit
from rasterlib.course.scenes.showcase.shaders import AFTERGLOW, SKYLIGHT, SUNLIGHT, TO_SUN, Lighting
from rasterlib.effects.cameras import eye_of, hidden_side
from rasterlib.pipeline.vertex_shading import Shader

LAKE = rl.shapes.plane(3000)
LEVEL = (0, 1, 0, 0)  # the plane of the water


class World:
    """The meshes, the shadows, the sky, and what the gold reflects. `detail` sizes those maps."""

    def __init__(self, kit: Kit, detail: int) -> None:
        builder, self.kit = garden.build(), kit
        self.parts = builder.meshes
        self.meshes = {name: rl.merge(parts) for name, parts in builder.meshes.items()}
        for name in textures.materials():
            self.meshes[name] = effects.with_tangents(self.meshes[name])
        self.sprays, self.firs, self.fires = (
            np.array(builder.sprays),
            np.array(builder.firs),
            builder.fires,
        )

        solid = rl.merge([
            *(mesh for name, mesh in self.meshes.items() if name != "lantern"),
            self.canopy(rl.look_at(TO_SUN.astype(float), np.zeros(3), UP)),
        ])  # fmt: skip
        near = rl.length(solid.position)[solid.faces[:, 0], 0] < 9.5
        casters = solid.replace(solid.faces[near]).faceted()
        sun = rl.DirectionalLight(TO_SUN, SUNLIGHT)
        shadows = effects.ShadowMap(casters, sun, 256 * detail, **kit.state)
        self.lighting = Lighting(kit, builder.lamps, shadows, sky.panorama(1024 * detail))
        self.petals = self.light_on_petals(builder.lamps)
        self.surroundings: effects.CubeMap | None = None
        self.surroundings = effects.environment_map(self.from_the_orb, garden.ORB, 16 * detail)

    def from_the_orb(self, fb: rl.Framebuffer, view: Array, projection: Array) -> None:
        """What the gold reflects. The lake is only the sky upside down, and darker."""
        self.draw_solids(fb, view, projection)

        def sky_or_lake(direction: Array) -> Array:
            return self.lighting.sky(direction) * np.where(direction[:, 1:2] > 0, 3.0, 0.9)

        effects.draw_sky(fb, sky_or_lake, view, projection, **self.kit.state)

    def canopy(self, view: Array) -> rl.Mesh:
        """The dense middle of each spray of blossom, which is what stops the sun."""
        return effects.billboards(self.sprays[:, :3], 0.4 * self.sprays[:, 3:4], view)

    def light_on_petals(self, lamps: list[rl.PointLight]) -> Array:
        """The colour of each spray. Petals let light through, so they have no dark side."""
        position = self.sprays[:, :3]
        sunlit = self.lighting.shadows.lit(position + 0.5 * TO_SUN)
        light = 0.5 * SKYLIGHT + 0.9 * AFTERGLOW + (0.02 + 0.16 * sunlit) * SUNLIGHT
        for lamp in lamps:
            light = light + 0.8 * lamp.colour / (1 + 1 / lamp.seen_from(position)[1])
        return self.sprays[:, 4:] * light

    def draw_solids(self, fb: rl.Framebuffer, view: Array, projection: Array) -> None:
        """All that is opaque, but for the lake."""
        matrix, eye, lighting = projection @ view, eye_of(view, projection), self.lighting
        shaders: dict[str, Shader] = {
            "lantern": lambda f: f.colour,
            "screen": lambda f: f.colour * lighting.read(textures.lattice(), f),
        }
        for name, material in textures.materials().items():
            shaders[name] = partial(lighting.surface, material, eye)
        if self.surroundings is not None:
            shaders["gold"] = partial(self.gold, self.surroundings, eye)
        for name, fragment in shaders.items():
            mesh = self.meshes[name]

            def vertex(v: Any, mesh: rl.Mesh = mesh) -> tuple[Array, dict[str, Array]]:
                return rl.transform(matrix, v.position), {n: getattr(v, n) for n in mesh.attributes}

            rl.draw(fb, mesh, vertex, fragment, hidden_side(matrix), **self.kit.state)

    def gold(self, surroundings: effects.CubeMap, eye: Array, f: Any) -> Array:
        """Metal has no colour of its own: it tints what it reflects."""
        normal, to_eye = rl.normalize(f.normal), rl.normalize(eye - f.position)
        seen = effects.with_reflection(f.colour, surroundings, normal, to_eye, (1, 1, 1, 0.93))
        return f.colour * (seen + 2 * rl.highlight(normal, TO_SUN, to_eye, 64) * SUNLIGHT)

    def draw_lake(
        self, fb: rl.Framebuffer, view: Array, projection: Array, mirrored: rl.Texture, time: float
    ) -> None:
        """The water, given the picture that a camera under it took."""

        def vertex(v: Any) -> tuple[Array, dict[str, Array]]:
            clip = rl.transform(projection @ view, v.position)
            screen = (
                clip[:, [0, 1, 3]] + clip[:, 3:]
            ) / 2  # u and v in the picture, times w; and w
            return clip, {
                "position": v.position,
                "uv": v.position[:, [0, 2]] / (15, 9),
                "screen": screen,
            }

        fragment = partial(self.lighting.water, mirrored, eye_of(view, projection), time)
        rl.draw(fb, LAKE, vertex, fragment, **self.kit.state)

    def draw_rest(self, fb: rl.Framebuffer, view: Array, projection: Array, time: float) -> None:
        """The sky wherever nothing else is, and then all that is blended, from the back."""
        lighting, camera = self.lighting, (view, projection)
        state = self.kit.state
        effects.draw_sky(fb, lighting.sky, *camera, **state)

        def tinted(texture: rl.Texture) -> Shader:
            return lambda f: f.colour * lighting.read(texture, f)

        places, sizes = self.firs[:, :3], self.firs[:, 3:] * (0.5, 1)
        dark = lighting.hazy(np.array(rl.rgb("#142430")), places, eye_of(*camera))
        effects.draw_billboards(
            fb, places, sizes, tinted(textures.fir()), *camera, colour=dark, upright=True, **state
        )
        places, sizes = self.sprays[:, :3], self.sprays[:, 3:4]
        effects.draw_billboards(
            fb, places, sizes, tinted(textures.blossom()), *camera, colour=self.petals, **state
        )
        # Blending writes no depth, and the fires and the flare need to know what is in their way.
        rl.draw(
            fb,
            self.canopy(view),
            lambda v: rl.transform(projection @ view, v.position),
            None,
            None,
            **state,
        )
        for seed, base in enumerate(self.fires):
            effects.draw_fire(
                fb, base, 0.85, time, *camera, count=30, brightness=1.1, seed=seed, **state
            )


world = lru_cache(3)(World)
