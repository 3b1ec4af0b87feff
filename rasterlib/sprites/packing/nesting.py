"""Nesting: laying shapes out on as few pages as possible, and on as small a last page."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rasterlib.sprites.packing.compaction import compact
from rasterlib.sprites.packing.overlap import arrangement_of
from rasterlib.sprites.packing.placement import Shape, empty_page, first_fit, take

RUNNERS = 8, 4, 2, 1  # how many plans stay in the race, round by round
EFFORT = 3_000_000  # runs of pixels to place in a round, so a large job gets fewer tries
OVERHEAD = 100  # what placing a shape costs besides its runs
MOST_MOVES, MOST_COMPACTED = 40_000, 200  # compaction weighs every pair, so it is for small jobs

Poses = Sequence[Shape]  # a shape upright and, if that is allowed, turned


class Spot(NamedTuple):
    """Where a shape lies on its page."""

    x: int
    y: int
    rotated: bool
    shape: Shape


Layout = dict[int, Spot]  # by the shape's number


class Plan(NamedTuple):
    """The choices that decide a layout."""

    width: int
    priority: dict[int, float]  # for each shape; the highest goes first
    upright: dict[int, float]  # for some shapes: how much better than turned that counts as


def arrange(shapes: Sequence[Poses], side: int) -> Iterator[Layout]:
    """Pages no larger than `side` × `side` that hold every shape, the largest shapes first."""
    side = min(side, sum(max(poses[0].width, poses[0].height) for poses in shapes))
    waiting = {i: math.log(poses[0].area) for i, poses in enumerate(shapes)}
    needed = sum(poses[0].area for poses in shapes)
    while waiting:
        layout = fill(shapes, Plan(side, waiting, {}), side)
        if needed <= side**2:
            layout = tightest(shapes, waiting, side, layout)
        yield compacted(shapes, layout) if len(layout) == len(waiting) else layout
        for i, spot in layout.items():
            needed -= spot.shape.area
            del waiting[i]


def fill(shapes: Sequence[Poses], plan: Plan, height: int, skip: bool = True) -> Layout:
    """Put each shape in turn as high on one page as it will go. Some may be left over."""
    order = sorted(plan.priority, key=plan.priority.__getitem__, reverse=True)
    room, widest = empty_page(plan.width, height)
    layout, turn, stride = {}, 0, 1
    while turn < len(order):
        i, spots = order[turn], []
        for rotated, shape in enumerate(shapes[i]):
            last = plan.width - shape.width, height - shape.height
            x, y = first_fit(room, widest, shape.runs, *last)
            if x >= 0:
                depth = y + shape.centre + rotated * plan.upright.get(i, 0) * shape.height
                spots.append((depth, Spot(x, y, bool(rotated), shape)))
        if spots:
            _, spot = min(spots, key=lambda found: found[0])
            take(room, widest, spot.shape.runs, spot.x, spot.y)
            layout[i] = spot
        elif not skip:
            break
        stride = 1 if spots else stride + 1 + stride // 4  # hurry on to shapes that are smaller
        turn += stride
    return layout


def tightest(shapes: Sequence[Poses], sizes: dict[int, float], side: int, best: Layout) -> Layout:
    """The smallest page found for all the shapes: draw many plans, then improve the best few."""
    needed = sum(shapes[i][0].area for i in sizes)
    narrowest = max(min(pose.width for pose in shapes[i]) for i in sizes)
    work = sum(len(shapes[i][0].runs) + OVERHEAD for i in sizes)
    work = work * max(len(sizes), 100) // 100  # on a crowded page, each search is longer too
    tries, dice = min(len(sizes) ** 2, 2 + EFFORT // work), np.random.default_rng(0)
    least = math.prod(extent(best)) if len(best) == len(sizes) else 2 * side**2

    def score(plan: Plan) -> float:
        nonlocal best, least
        width = min(max(plan.width, narrowest), side)
        height = min(int(1.15 * least / width), side)
        layout = fill(shapes, plan._replace(width=width), height, skip=False)
        if len(layout) < len(sizes):
            return math.inf
        if (area := math.prod(extent(layout))) < least:
            best, least = layout, area
        # Only the lowest shape sets the area, so a plan also earns credit for raising the others.
        depth = sum((s.y + s.shape.centre) * s.shape.area for s in layout.values()) / needed
        return area + 2 * depth * width

    plans = (drawn(sizes, needed, dice) for _ in range(tries))
    field = [(score(plan), plan) for plan in plans]
    for runners in RUNNERS:
        field = sorted(field, key=lambda runner: runner[0])[:runners]
        for turn in range(tries):
            k = turn % len(field)
            plan = varied(field[k][1], sizes, dice)
            if (result := score(plan)) <= field[k][0]:
                field[k] = result, plan
    return best


def drawn(sizes: dict[int, float], needed: int, dice: np.random.Generator) -> Plan:
    """A page that is roughly square, and an order that is roughly largest first."""
    width = round(math.sqrt(needed) * dice.uniform(0.8, 1.5))
    noise = dice.normal(0, 0.4 * dice.random(), len(sizes)).tolist()
    return Plan(width, {i: sizes[i] + shift for i, shift in zip(sizes, noise, strict=True)}, {})


def varied(plan: Plan, sizes: dict[int, float], dice: np.random.Generator) -> Plan:
    """The plan with new choices for two shapes, and now and then a slightly different width."""
    chosen = dice.choice(list(sizes), 2).tolist()
    return Plan(
        plan.width + (int(dice.integers(-3, 3)) if dice.random() < 0.1 else 0),
        plan.priority | {i: sizes[i] + dice.normal(0, 0.5) for i in chosen},
        plan.upright | {i: dice.normal(0, 0.5) for i in chosen},
    )


def compacted(shapes: Sequence[Poses], layout: Layout) -> Layout:
    """The layout, compacted into a smaller page. Plain rectangles gain little, and are left."""
    n, spots, turns = len(layout), layout.values(), len(shapes[0])
    if n > MOST_COMPACTED or all(s.shape.area == s.shape.width * s.shape.height for s in spots):
        return layout
    poses = [pose for i in layout for pose in shapes[i]]
    places = np.array([(s.x, s.y, k * turns + s.rotated) for k, s in enumerate(spots)])
    effort = min(1, 150 / np.mean([len(pose.runs) for pose in poses]))
    places = compact(arrangement_of(poses, places), int(effort * min(MOST_MOVES, 2 * n**3)))
    moved = (Spot(x, y, bool(pose % turns), poses[pose]) for x, y, pose in places.tolist())
    return dict(zip(layout, moved, strict=True))


def extent(layout: Layout) -> tuple[int, int]:
    """The width and height that a layout uses."""
    spots = layout.values()
    return max(s.x + s.shape.width for s in spots), max(s.y + s.shape.height for s in spots)
