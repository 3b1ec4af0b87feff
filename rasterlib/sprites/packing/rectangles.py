"""Pages of rectangles: a search over MaxRects' rules, the page's width and the sprites' order."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rasterlib.arrays import Array
from rasterlib.sprites.packing.maxrects import CONTACT, RULES, place

EFFORT = 2_000_000  # sprites to place in each half of the search, so a large job gets fewer tries
RUNNERS = 64, 16, 4, 2  # how many plans are improved, round by round
MOST_FOR_CONTACT = 300  # that rule compares every pair of sprites, so it is for small jobs

Places = dict[int, tuple[int, int, bool]]  # x, y and whether it is rotated, by the sprite's number


class Plan(NamedTuple):
    """The choices that decide a layout."""

    width: int
    rule: int
    order: Array


def arrange_rectangles(sizes: Array, side: int, overhang: int, rotate: bool) -> Iterator[Places]:
    """Pages for (n, 2) sizes. `overhang` pixels of width and of height are cropped off later."""
    waiting = np.arange(len(sizes))
    while len(waiting):
        boxes = Search(sizes[waiting], side + overhang, overhang, rotate).run()
        yield {
            int(i): (left, top, bool(right - left != sizes[i, 0]))
            for i, (left, top, right, _) in zip(waiting, boxes.tolist(), strict=True)
            if left >= 0
        }
        waiting = waiting[boxes[:, 0] < 0]


class Search:
    """The smallest page that holds all the rectangles or, failing that, the fullest page."""

    def __init__(self, sizes: Array, side: int, overhang: int, rotate: bool) -> None:
        self.sizes, self.side, self.overhang, self.rotate = sizes, side, overhang, rotate
        self.needed, self.dice = int(sizes.prod(axis=1).sum()), random.Random(0)
        self.free = np.empty((16 * len(sizes) + 64, 4), np.int64)
        self.boxes = self.best = np.empty((len(sizes), 4), np.int64)
        self.left_over, self.area = self.needed, side**2 + 1  # of the best layout so far

    def run(self) -> Array:
        """Each rectangle's left, top, right and bottom; -1 for those left for the next page."""
        n, (w, h) = len(self.sizes), self.sizes.T
        long, short = np.maximum(w, h), np.minimum(w, h)
        keys = (w * h,), (short, long), (w, h), (h, w), (long, short), (w + h,)
        orders = [np.lexsort(np.negative(key)) for key in keys]
        rules = [rule for rule in RULES if rule != CONTACT or n <= MOST_FOR_CONTACT]
        if self.needed > self.side**2:
            for order in orders[:3]:
                for rule in rules:
                    self.score(Plan(self.side, rule, order))
            return self.best
        tries = min(40 * n**2, EFFORT // (n + n**2 // 200))
        widths = self.widths(max(tries // (len(orders) * len(rules)), 6))
        plans = [Plan(x, rule, order) for order in orders for rule in rules for x in widths]
        field = [(self.score(plan), plan) for plan in plans]
        for runners in RUNNERS:
            field = sorted(field, key=lambda runner: runner[0])[:runners]
            field = [self.improved(plan, tries // len(RUNNERS) // runners) for _, plan in field]
        return self.best

    def widths(self, most: int) -> list[int]:
        """Widths that a row of rectangles can fill exactly, mostly of nearly square pages."""
        sums = 1  # bit x is set if some of the widths add up to x
        for w, h in self.sizes.tolist():
            sums = (sums | sums << w | sums << (h if self.rotate else w)) % (2 << self.side)
        widest = (self.sizes.min(axis=1) if self.rotate else self.sizes[:, 0]).max()
        least = max(widest, self.needed // self.side)
        exact = np.array([x for x in range(least, self.side + 1) if sums >> x & 1] or [self.side])
        if len(exact) > most:
            near = math.sqrt(self.needed) * np.geomspace(0.6, 1.7, most - most // 3)
            wanted = np.append(near, np.geomspace(exact[0], exact[-1], most // 3))
            exact = np.unique(exact[np.searchsorted(exact, wanted).clip(max=len(exact) - 1)])
        return sorted(exact.tolist(), key=lambda x: abs(math.log(x**2 / self.needed)))

    def score(self, plan: Plan) -> int:
        """The area that does not fit on a page smaller than the best. A better layout is kept."""
        while True:
            height = (self.area - 1) // max(plan.width - self.overhang, 1) + self.overhang
            left_over = place(
                self.sizes, plan.order, plan.rule, self.rotate, plan.width, min(height, self.side),
                self.free, self.boxes,
            )  # fmt: skip
            if left_over < self.left_over or left_over == 0:
                self.best, self.left_over = self.boxes.copy(), left_over
            if left_over:
                return left_over
            self.area = int((self.boxes[:, 2:].max(axis=0) - self.overhang).prod())

    def improved(self, plan: Plan, steps: int) -> tuple[int, Plan]:
        """Hill climbing: swap two sprites or change the width, and keep what is no worse."""
        least, n = self.score(plan), len(plan.order)
        for _ in range(steps):
            width, order, area = plan.width, plan.order.copy(), self.area
            if self.dice.random() < 0.1:
                width = min(max(width + self.dice.randint(-3, 3), 1), self.side)
            i = self.dice.randrange(n)
            j = min(i + int(n ** self.dice.random()), n - 1)
            order[i], order[j] = order[j], order[i]
            found = self.score(trial := Plan(width, plan.rule, order))
            if found <= least or self.area < area:
                least, plan = found, trial
        return least, plan
