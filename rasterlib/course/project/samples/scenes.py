"""The sample scenes, as the text of scene files: one for each step, and one for each milestone."""

import json
from typing import Any

from rasterlib.course.project.samples.textures import SKY_SIDES

Json = dict[str, Any]

NIGHT, DAY, GREY = (0.05, 0.08, 0.16), (0.74, 0.89, 0.97), (0.02, 0.025, 0.04)
WHITE, YELLOW, ORANGE = (1, 1, 1), (1, 0.85, 0.3), (1, 0.55, 0.25)
GREEN, BLUE, PINK = (0.3, 0.85, 0.5), (0.35, 0.7, 1), (1, 0.45, 0.6)
SQUARE = {"width": 300, "height": 300}
WIDE = {"width": 720, "height": 420}
# In a square picture, projection @ view leaves the points of the plane z = 0 unchanged.
FLAT = {"eye": (0, 0, 1), "near": 0.5, "far": 1.5, "view_height": 2}
SUN = {"to_light": (-0.6, 0.8, 0.7), "colour": (0.95, 0.9, 0.8)}
SKYBOX = [f"../textures/sky_{side}.png" for side in SKY_SIDES]
PORCELAIN: Json = {"texture": "porcelain", "shading": "phong", "specular": 0.6, "shininess": 80}
BRICKS: Json = {"texture": "bricks", "normal_map": "bricks_normal", "shading": "phong"}
LATTICE: Json = {"texture": "lattice", "filter": "bilinear", "alpha_cutoff": 0.5, "two_sided": True}


def scene_files() -> dict[str, str]:
    scenes = wireframe_scenes() | solid_scenes() | lit_scenes() | effect_scenes()
    return {f"scenes/{name}.json": scene_text(values) for name, values in scenes.items()}


def scene_text(values: Json) -> str:
    """JSON with one line for each setting, object and light, so that it is easy to edit."""

    def text(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {json.dumps(entry)}" for entry in value) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {text(v)}' for key, v in values.items()) + "\n}\n"


def scene(camera: Json, objects: list[Json], **settings: Any) -> Json:
    defaults = {"width": 360, "height": 270, "background": NIGHT}
    return defaults | settings | {"camera": camera, "objects": objects}


def lit(camera: Json, objects: list[Json], **settings: Any) -> Json:
    defaults = {"background": GREY, "srgb": True, "ambient": (0.1, 0.11, 0.14), "lights": [SUN]}
    return scene(camera, objects, **defaults | settings)


def unlit(camera: Json, objects: list[Json], **settings: Any) -> Json:
    return scene(camera, objects, background=GREY, srgb=True, **settings)


def looking(eye: tuple[float, ...], target: tuple[float, ...] = (0, 0, 0), **more: Any) -> Json:
    return {"eye": eye, "target": target, **more}


def item(
    model: str, position: Any = None, scale: Any = None, angle: float = 0, axis: Any = None,
    **material: Any,
) -> Json:  # fmt: skip
    """An object. Models and textures are given by name, and one number may be the scale."""
    for key in material.keys() & {"texture", "normal_map"}:
        material[key] = f"../textures/{material[key]}.png"
    scale = (scale,) * 3 if isinstance(scale, int | float) else scale
    values = {"position": position, "scale": scale, "axis": axis, "angle": angle}
    values = {"mesh": f"../models/{model}.obj", **values, "material": material}
    return {key: value for key, value in values.items() if value}


def village(wireframe: bool) -> list[Json]:
    """An island. A wireframe gives each object one colour; a solid one uses vertex colours."""

    def tint(colour: tuple[float, ...]) -> Json:
        return {"colour": colour} if wireframe else {}

    trees = (
        (-2.7, 0.2, 0.9),
        (-2.0, -1.0, 1.2),
        (-0.6, -1.7, 1.1),
        (0.6, -1.5, 0.9),
        (1.3, 1.5, 0.6),
    )
    return [
        item("island", **tint((0.2, 0.36, 0.55))),
        *(item("tree", (x, 0.6, z), size, **tint(GREEN)) for x, z, size in trees),
        item("lighthouse", (2.3, 0.6, -0.3), **tint(PINK)),
        item("house", (-1.4, 0.6, 0.9), 0.95, 0.35, **tint(YELLOW)),
        item("house", (0.3, 0.6, 0.4), (1.25, 1.1, 1), -0.45, **tint(ORANGE)),
        item("boat", (3.7, 0.42, 3.3), 0.55, -0.2, two_sided=True),
        item("boat", (-6.0, 0.45, -2.5), 0.7, 3, two_sided=True),
    ]


def street() -> list[Json]:
    """Two rows of houses that face each other."""
    return [
        item("house", (1.5 * side, 0, -2 * i), angle=-1.571 * side)
        for i in (3, 2, 1, 0)
        for side in (-1, 1)
    ]


VILLAGE_CAMERA = looking((0, 3.9, 11), (0, 0.95, 0), fov_y=0.6, far=200)


def wireframe_scenes() -> dict[str, Json]:
    z = 0, 0, 1
    boats = [
        item("boat", (-0.5, 0.5, 0), 0.4),
        item("boat", (0.5, 0.5, 0), 0.4, 0.5, z, colour=YELLOW),
        item("boat", (-0.5, -0.5, 0), (0.2, 0.45, 1), colour=GREEN),
        item("boat", (0.5, -0.5, 0), (0.2, 0.45, 1), -0.8, z, colour=PINK),
    ]
    house = [item("house", colour=YELLOW), item("tree", (1.3, 0, 0), colour=GREEN)]
    scenes = {
        "m1_background": scene({}, [], background=(0.1, 0.35, 0.6), height=120),
        "m1_lines": scene(FLAT, [item("boat", colour=YELLOW)], **SQUARE),
        "m1_model": scene(FLAT, boats, **SQUARE),
        "m1_view": scene(looking((3, 2.6, 5), (0.5, 0.6, 0), view_height=2.3), house),
        "m1_perspective": scene(looking((0, 1, 5), (0, 1, 0)), [item("avenue", colour=GREEN)]),
        "milestone_1": scene(VILLAGE_CAMERA, village(wireframe=True), **WIDE),
    }
    return {name: {"wireframe": True} | values for name, values in scenes.items()}


def solid_scenes() -> dict[str, Json]:
    boats = [
        item("boat", (-0.5, 0.5, 0), 0.4),
        item("boat", (0.5, 0.5, 0), 0.4, 3.142, colour=PINK),
        item("boat", (-0.5, -0.5, 0), 0.4, colour=GREEN, two_sided=True),
        item("boat", (0.5, -0.5, 0), 0.4, 3.142, colour=YELLOW, two_sided=True),
    ]
    wheels = [
        item("colour_wheel", (-0.95, 0, -0.4), 0.8),
        item("colour_wheel", (0.55, 0, 0.6), (1.2, 0.55, 1), -1.5),
    ]
    crossing = [
        item("house", angle=0.5),
        item("tree", (0.75, 0, -0.7), 1.2),
        item("colour_wheel", (0, 0.45, 0), 1.1, -1.35, (1, 0, 0.2)),
    ]
    teapots = [
        item("teapot", (0, 0.55, 0), 0.8, shading="normals"),
        item("teapot", (0, -0.85, 0), (1, 0.35, 1), 2.6, shading="normals"),
    ]
    ground = item("floor", scale=30, colour=(0.45, 0.68, 0.35))
    sea = item("sea", (0, 0, -8), (60, 1, 24))
    return {
        "m2_filling": scene(FLAT, [item("boat", colour=YELLOW)], **SQUARE),
        "m2_culling": scene(FLAT, boats, **SQUARE),
        "m2_interpolation": scene(looking((0, 0, 3.4)), wheels),
        "m2_depth": scene(looking((0.4, 1.9, 3.3), (0, 0.65, 0)), crossing),
        "m2_clipping": scene(
            looking((0.3, 0.8, 0.3), (-0.3, 0.6, -4), fov_y=1.2),
            [ground, *street()],
            background=DAY,
        ),
        "m2_normals": scene(looking((0, 1.2, 4.2), (0, 0.1, 0)), teapots),
        "milestone_2": scene(
            VILLAGE_CAMERA, [*village(wireframe=False), sea], background=DAY, **WIDE
        ),
    }


def lit_scenes() -> dict[str, Json]:
    def cottage(model: str, x: float, y: float, **settings: Any) -> Json:
        return item(model, (x, y, 0), 0.46, texture="cottage", **settings)

    filters = [
        cottage("square", -0.5, 0.5, filter="nearest"),
        cottage("square", 0.5, 0.5, filter="bilinear", wrap="clamp"),
        cottage("tiled_square", -0.5, -0.5, filter="bilinear"),
        cottage("tiled_square", 0.5, -0.5, filter="bilinear", wrap="clamp"),
    ]
    floors = [
        item("tiled_floor", (x, 0, -12), (8, 1, 16), texture="tiles", filter=name)
        for x, name in [(-8.03, "bilinear"), (8.03, "trilinear")]
    ]
    shiny: Json = {"colour": (0.75, 0.16, 0.1), "specular": 0.7, "shininess": 60}
    lamp = {"position": (1.9, 0.2, 1.2), "colour": (0.5, 1.2, 2.6)}
    grey_floor = item("floor", (0, -0.8, 0), 3, colour=(0.4, 0.4, 0.4), shading="phong")
    shadings = [
        item("sphere", (x, 0, 0), shading=name, **shiny)
        for x, name in [(-2.1, "gouraud"), (0, "phong"), (2.1, "toon")]
    ]
    layers = [
        item("square", (-0.5, -0.2, 1.0), 0.6, colour=(1, 0.1, 0.1), alpha=0.5, blend="alpha"),
        item("square", (0, 0.2, 0.5), 0.6, colour=(0.1, 0.3, 1), alpha=0.6, blend="alpha"),
        item("square", (0.8, -0.4, 0.8), 0.5, colour=(0.1, 1, 0.2), alpha=0.4, blend="additive"),
        item("square", scale=1.2, **LATTICE),
    ]
    spokes = [
        item("square", None, (1, 0.012, 1), round(i * 0.2618, 4), (0, 0, 1)) for i in range(12)
    ]
    glass: Json = {"shading": "phong", "specular": 2.0, "shininess": 120, "blend": "alpha"}
    still_life = [
        item("tiled_floor", (0, -0.8, 0), 22, texture="tiles", shading="phong"),
        item("teapot", angle=-0.25, **PORCELAIN),
        item("cube", (-2.7, -0.25, 0.1), 0.55, 0.6, texture="cottage", filter="nearest",
             shading="phong"),
        item("knot", (2.9, 0.25, -1.2), 0.8, -0.3, colour=(1, 0.4, 0.08), shading="toon"),
        item("square", (-1.9, 0.6, -2.4), 1.4, 0.3, shading="phong", **LATTICE),
        item("sphere", (1.5, -0.25, 1.3), 0.55, colour=(0.05, 0.7, 0.4), alpha=0.55, **glass),
    ]  # fmt: skip
    lamps = [
        SUN | {"colour": (0.3, 0.32, 0.4)},
        {"position": (-1.5, 3, 3), "colour": (13, 11, 8)},
    ]
    crate = item("cube", angle=0.5, texture="cottage", filter="nearest")
    return {
        "m3_texture": unlit(looking((0, 2.2, 4.2), (0, -0.1, 0)), [crate]),
        "m3_filtering": unlit(FLAT, filters, **SQUARE),
        "m3_mipmaps": unlit(looking((0, 0.8, 3), (0, -0.1, 0)), floors),
        "m3_lights": lit(
            looking((0, 1.8, 4.2)),
            [grey_floor, item("teapot", shading="phong", **shiny)],
            lights=[SUN, lamp],
        ),
        "m3_shading": lit(
            looking((0, 0, 9), fov_y=0.31), shadings, height=150, ambient=(0.03, 0.03, 0.03)
        ),
        "m3_blending": unlit(looking((0, 0, 3.6)), layers),
        "m3_supersampling": unlit(FLAT, spokes, width=100, height=100, supersampling=3),
        "milestone_3": lit(
            looking((0, 2.1, 6.6), (0, 0.15, 0), fov_y=0.62), still_life,
            lights=lamps, ambient=(0.04, 0.045, 0.06), supersampling=2, **WIDE,
        ),
    }  # fmt: skip


def effect_scenes() -> dict[str, Json]:
    plain = {key: value for key, value in BRICKS.items() if key != "normal_map"}
    walls = [item("square", (-1.03, 0, 0), **plain), item("square", (1.03, 0, 0), **BRICKS)]
    sun = SUN | {"to_light": (-0.9, 0.8, 0.1), "shadow_map": 512}
    teapot = item("teapot", (0, 0.8, 0), angle=-0.3, **PORCELAIN)
    floor = item("floor", scale=4, colour=(0.6, 0.55, 0.45), shading="phong", casts_shadow=False)
    screen = item("square", (-2.1, 1, 1.2), 1, 1.1, shading="phong", **LATTICE)
    mirror = item(
        "square", (0.4, 1.3, -1.9), (2.4, 1.3, 1), -0.1, colour=(0.2, 0.3, 0.4), reflectivity=0.9
    )
    tiles = item("tiled_floor", scale=16, texture="tiles", shading="phong")
    lamps = [
        item("sphere", (x, 0, 0), 0.4, colour=(power, 0.45 * power, 0.12 * power))
        for x, power in [(-1.6, 1), (0, 4), (1.6, 16)]
    ]
    glow: Json = {"bloom": 0.6, "bloom_sigma": 6, "tone_mapping": "filmic"}

    terrace = [
        item("cube", (0, -0.2, -1.3), (4.2, 0.4, 1.3), colour=(0.5, 0.44, 0.4), shading="phong"),
        item("teapot", (0, 1.0, -0.9), angle=-0.3, **PORCELAIN),
        item("floor", (0, -0.05, 0), 40, colour=(0.01, 0.03, 0.06), reflectivity=0.6,
             casts_shadow=False),
    ]  # fmt: skip
    for x in -3.1, 3.1:
        terrace += [
            item("cube", (x, 0.9, -1.2), 0.7, 0.5, **BRICKS),
            item("sphere", (x, 1.88, -1.2), 0.28, colour=(9, 4.5, 1.4), casts_shadow=False),
        ]
    low_sun = {"to_light": (-0.8, 0.55, 0.5), "colour": (1.1, 0.8, 0.55), "shadow_map": 1024}
    return {
        "m4_normal_map": lit(
            looking((0, 0, 5), fov_y=0.46), walls,
            lights=[{"to_light": (-0.5, 0.9, 0.55), "colour": (1.5, 1.4, 1.3)}], height=190,
        ),
        "m4_skybox": lit(looking((2, 0.9, 5), (0, 1.4, 0), fov_y=1.0), [teapot], skybox=SKYBOX),
        "m4_shadows": lit(
            looking((0.5, 4, 5), (-0.3, 0.5, 0)), [floor, teapot, screen], lights=[sun]
        ),
        "m4_mirror": lit(looking((3.6, 2.6, 3.9), (0.3, 0.9, -0.8)), [tiles, teapot, mirror]),
        "m4_bloom": unlit(looking((0, 0, 6), fov_y=0.4), lamps, height=150, **glow),
        "milestone_4": lit(
            looking((1.2, 1.9, 8.2), (0, 0.5, -1), fov_y=0.66), terrace, lights=[low_sun],
            ambient=(0.1, 0.09, 0.16), skybox=SKYBOX, supersampling=2, **glow, **WIDE,
        ),
        "my_scene": lit(looking((0, 3, 6), (0, 0.6, 0)), [floor, teapot], width=480, height=360),
    }  # fmt: skip
