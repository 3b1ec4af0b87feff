"""The showcase: what its picture holds, and that each part of the kit really draws it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import rasterlib as rl
from rasterlib import effects
from rasterlib.course.scenes import showcase
from rasterlib.course.scenes.showcase import Kit, sky
from rasterlib.course.scenes.showcase.frame import START
from rasterlib.course.scenes.showcase.world import world
from rasterlib.pipeline.runtime.arguments import check_inputs

STILL = Path(__file__).parents[3] / "docs" / "showcase.jpg"


def small(camera=START, **settings):
    return showcase.render(camera, 192, 108, **settings).image().astype(int)


@pytest.fixture(scope="module")
def picture():
    return small()


def test_a_frame_is_the_same_each_time_and_time_moves_only_water_and_flames(picture):
    assert (small() == picture).all()
    moved = np.abs(small(time=0.5) - picture).max(axis=2) > 8
    assert moved[70:].any()
    assert not moved[:45].any()


@pytest.mark.parametrize("eighths", range(8))
def test_every_view_is_opaque_and_neither_black_nor_burnt_out(eighths):
    orbit = showcase.orbit()
    seen = small(orbit.at(orbit.yaws(8)[eighths], orbit.pitches[eighths % 2], 0.5 + eighths / 6))
    assert (seen[..., 3] == 255).all()
    assert 45 < seen[..., :3].mean() < 150
    assert (seen[..., :3].max(axis=2) < 8).mean() < 0.01
    assert (seen[..., :3].min(axis=2) > 250).mean() < 0.01


def test_the_lake_shows_a_darker_copy_of_what_is_above_the_horizon():
    level = replace(START, pitch=0, target=(0, 0.4, 0), distance=24)
    seen = small(level)[..., :3].sum(axis=2)
    above, below = seen[:54][::-1], seen[54:]
    assert np.corrcoef(above.ravel(), below.ravel())[0, 1] > 0.6
    assert below.mean() < above.mean()


def test_the_sky_comes_out_in_the_colours_that_it_was_painted_in():
    painted = np.random.default_rng(0).uniform(0, 0.98, (8, 8, 3))
    shown = effects.tone_map(sky.as_light(painted)).image()[..., :3]
    assert np.abs(shown - 255 * painted).max() < 0.6


def test_the_pagoda_casts_a_shadow_away_from_the_sun():
    shadows, to_sun = world(Kit(), 1).lighting.shadows, sky.direction(*sky.SUN)
    assert shadows.lit(np.array([0, 2, 0]) + np.outer([5, -5], to_sun)).ravel().tolist() == [1, 0]


def test_it_has_about_ten_thousand_triangles():
    scene = world(Kit(), 1)
    solid = sum(len(mesh.faces) for mesh in scene.meshes.values())
    assert 8000 < solid + 2 * (len(scene.sprays) + len(scene.firs)) < 10500


def test_parts_that_agree_draw_the_same_and_every_draw_gets_the_stages(picture, monkeypatch):
    calls = Counter()

    def counted(name, function):
        def stand_in(*arguments):
            calls[name] += 1
            return function(*arguments)

        return stand_in

    parts = {name: counted(name, part) for name, part in Kit()._asdict().items() if part}
    kit = Kit(**parts, stages=rl.Stages(cull=counted("cull", rl.cull)))
    monkeypatch.setattr("rasterlib.pipeline.draw.check_inputs", counted("draw", check_inputs))
    assert (small(kit=kit) == picture).all()
    assert set(calls) == {*parts, "cull", "draw"}
    assert calls["cull"] == calls["draw"]


@pytest.mark.parametrize(
    "wrong",
    [
        Kit(sample=lambda texture, uv, derivatives: texture.sample(1 - uv, derivatives)),
        Kit(lambert=lambda normal, to_light: 0 * rl.lambert(normal, to_light)),
    ],
    ids=["sample", "lambert"],
)
def test_a_wrong_part_shows(picture, wrong):
    assert (np.abs(small(kit=wrong) - picture).max(axis=2) > 16).sum() > 100


def test_the_stored_still_is_of_this_scene(picture):
    with Image.open(STILL) as still:
        assert still.size == (1600, 900)
        reduced = np.asarray(still.resize((192, 108), Image.Resampling.BOX))
    assert np.abs(reduced - picture[..., :3]).mean() < 6
    assert STILL.stat().st_size < 400_000
