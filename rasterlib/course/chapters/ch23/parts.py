"""The answers that make up a learner's renderer, and where each one goes in the showcase."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

import rasterlib as rl
from rasterlib.arrays import Array
from rasterlib.course import stage_adapters
from rasterlib.course.exercises.definition import Answer
from rasterlib.course.exercises.registry import find
from rasterlib.course.scenes.showcase import Kit


class Part(NamedTuple):
    """What an answer does in the scene."""

    job: str
    shape: Callable[..., tuple[int, ...]]  # of its result, from its arguments; -1 is any number


PARTS = {
    "01.5": Part("swings the camera", lambda *_: (3, 3)),
    "02.3": Part("places each model", lambda *_: (4, 4)),
    "02.5": Part("turns their normals", lambda *_: (3, 3)),
    "03.2": Part("aims the camera", lambda *_: (4, 4)),
    "04.2": Part("is the lens", lambda *_: (4, 4)),
    "05.2": Part("culls back faces", lambda *_: ()),
    "05.3": Part("drops unseen faces", lambda *_: ()),
    "05.5": Part("clips faces to the view", lambda polygon, _: (-1, polygon.shape[1])),
    "07.3": Part("fills each triangle", lambda _, width, height: (height, width)),
    "08.1": Part("weighs the corners", lambda a, b, c, p: (len(p), 3)),
    "08.4": Part("corrects for perspective", lambda on_screen, _: on_screen.shape),
    "09.2": Part("tests depth", lambda depths, x, y, z: z.shape),
    "10.4": Part("blends blossom and firs", lambda source, _: source.shape),
    "12.4": Part("reads textures and sky", lambda texels, uv: (len(uv), texels.shape[2])),
    "14.1": Part("lights wood and stone", lambda normal, *_: normal.shape),
    "15.4": Part("makes the glints", lambda f, *_: f.normal.shape),
}


def kit_from(answers: Mapping[str, Answer]) -> Kit:
    """The showcase's kit, with these answers in it, by their ids. The library does the rest."""

    def made(adapter: Callable[..., Any], *ids: str) -> Any:
        if not answers.keys() & set(ids):
            return None
        return adapter(*(answers.get(id_) or find(id_).reference for id_ in ids))

    stages = given(
        clip=made(stage_adapters.clip_with, "05.3", "05.5"),
        cull=made(stage_adapters.cull_with, "05.2"),
        rasterize=made(stage_adapters.rasterize_with, "07.3"),
        weights=made(stage_adapters.weights_with, "08.1", "08.4"),
        test=made(stage_adapters.depth_test_with, "09.2"),
        write=made(stage_adapters.write_with, "10.4"),
    )
    others = given(
        rotation=answers.get("01.5"),
        model_to_world=answers.get("02.3"),
        normal_matrix=answers.get("02.5"),
        look_at=answers.get("03.2"),
        perspective=answers.get("04.2"),
        sample=made(sample_with, "12.4"),
        lambert=made(lambert_with, "14.1"),
        highlight=made(highlight_with, "15.4"),
    )
    # Plain Python gains nothing from threads, and an answer need not be safe to share.
    return Kit(**others, stages=rl.Stages(**stages), threads=1)


def given(**parts: Any) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part is not None}


def sample_with(bilinear: Answer) -> Callable[..., Array]:
    """`Texture.sample`, made from `bilinear(texels, uv)`."""
    stand_in = cache(partial(stage_adapters.texture_with, bilinear))
    return lambda texture, uv, derivatives: stand_in(texture).sample(uv, derivatives)


def lambert_with(matte: Answer) -> Callable[..., Array]:
    """The share of a light that a surface catches is the colour of a white matte one."""
    return lambda normal, to_light: np.asarray(matte(normal, to_light, np.ones(3)))[:, :1]


def highlight_with(glossy: Answer) -> Callable[..., Array]:
    """The glint is all that is seen of a black glossy surface."""

    def highlight(normal: Array, to_light: Array, to_eye: Array, shininess: float) -> Array:
        f = SimpleNamespace(position=-to_eye.astype(float), normal=normal.astype(float))
        return np.asarray(glossy(f, np.zeros(3), to_light, np.zeros(3), shininess))[:, :1]

    return highlight
