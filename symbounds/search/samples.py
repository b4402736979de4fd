"""Points inside hypotheses: the same ones in every run, of varied size, with corners and boundaries.

>>> from symbounds.terms import le, log, lt, var
>>> m, x = var("m"), var("x")
>>> points = sample([lt(0, x), le(1000 * log(x), m)], [m, x])
>>> len(points), False in points.holds(le(1000 * log(x), m))
(24, False)
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from flint import arb

from symbounds.numeric.balls import Points
from symbounds.search.region import Edge, Region, Slot
from symbounds.terms import Term

_ZERO = arb(0)
_POOL = 997
_ALIKE = [arb(1), arb(0), arb(2), arb(-1)]
_SIMPLE = {
    (whole, positive): [
        arb(sign * size)
        for size in (0, 0, 1, 1, 1, 2, 2, 3, 4, 0.5, 0.5, 0.25)
        for sign in ((1,) if positive else (1, -1))
        if size % 1 == 0 or not whole
    ]
    for whole in (False, True)
    for positive in (False, True)
}


def sample(hypotheses: Sequence[Term], variables: Iterable[Term], count: int = 24) -> Points:
    """At most `count` points. A tie counts as inside; hypotheses that cannot be evaluated are ignored."""
    return sample_region(Region(hypotheses, variables), count)


def sample_region(region: Region, count: int, reach: int = 4, seed: int = 0) -> Points:
    """Draw, and draw more if many are rejected. Most sizes are within a factor 10**`reach` of 1."""
    if not region.slots:
        count = 1
    for size in (count + count // 4, 8 * count):
        points = region.build(size, Draw(reach, Random(seed)))
        rows = [i for i, inside in enumerate(region.contains(points)) if inside]
        if 2 * len(rows) > count:
            break
    return points.take(rows[:count])


@dataclass(frozen=True)
class Draw:
    """Chooses values at random between the ends that it is given."""

    reach: int
    random: Random

    def __call__(self, slot: Slot, lows: list[Edge], highs: list[Edge]) -> list[arb]:
        pool, start = _pool(self.reach, slot.whole), self.random.randrange(_POOL)
        values = [
            _between(low, high, *pool[(start + i) % _POOL])
            for i, (low, high) in enumerate(zip(lows, highs, strict=True))
        ]
        return [value.floor().mid() for value in values] if slot.whole else values


@dataclass(frozen=True)
class SimpleDraw:
    """Chooses small integers, halves and quarters, and ends. In the first few points all variables are alike."""

    random: Random

    def __call__(self, slot: Slot, lows: list[Edge], highs: list[Edge]) -> list[arb]:
        return [self._choose(i, slot.whole, *ends) for i, ends in enumerate(zip(lows, highs, strict=True))]

    def _choose(self, row: int, whole: bool, low: Edge, high: Edge) -> arb:
        a, b, chance = low.value, high.value, self.random.random
        options = _ALIKE[:2] if row % 4 == 1 else _SIMPLE[whole, row % 4 == 0]
        for attempt in range(5):
            value = _ALIKE[row] if row < len(_ALIKE) and not attempt else options[int(chance() * len(options))]
            options = _SIMPLE[whole, row % 4 == 0]
            if a < value < b or (not (high if value > a else low).strict and chance() < 0.5):
                return value
        if not (low.formula and high.formula):
            return (a + 1 if low.formula else b - 1).mid().floor()
        inside = (a + (b - a) * self.random.choice((0.25, 0.5, 0.75))).mid()
        return inside.floor() if whole else inside


def _between(low: Edge, high: Edge, size: arb, share: arb, style: float) -> arb:
    """A value made from a positive `size` or from a `share` of the room, as `style`, between 0 and 1, says.

    A negative share is measured from the top.
    """
    a, b = low.value, high.value
    if style < 0.16:
        edge = (low if style < 0.08 else high) if low.formula and high.formula else low if low.formula else high
        if not edge.strict:
            return arb.neg_inf() if edge is low else arb.pos_inf()
        if style < 0.05:
            size = _ZERO
    if style < 0.6:
        plain = -size if style * 1000 % 1 < 0.4 and a < -size else size
        if a < plain < b:
            return plain
    if low.formula and high.formula:
        return ((a if share > 0 else b) + (b - a) * share).mid()
    if not (low.formula or high.formula):
        return size if style < 0.8 else -size
    edge_value = a if low.formula else b
    step = size * abs(edge_value) if style > 0.8 and edge_value != 0 else size
    return (a + step if low.formula else b - step).mid()


@cache
def _pool(reach: int, whole: bool) -> list[tuple[arb, arb, float]]:
    """Random ingredients for `_between`, made once."""
    random = Random(reach)

    def size() -> float:
        kind = random.random()
        if kind < 0.25:
            return random.choice((1, 1, 2, 3, 4) if whole else (1, 1, 2, 0.5, 3))
        if kind < 0.65:
            return random.uniform(1, 12) if whole else 2 ** random.uniform(-3, 3)
        decades = random.uniform(0 if whole else -1, 1) * reach * (0.5 if kind < 0.85 else 1 if kind < 0.97 else 2)
        return float(10**decades)

    def share() -> arb:
        kind = random.random()
        if kind < 0.6:
            return arb(0.5 if kind < 0.08 else random.uniform(0.02, 0.98))
        small = arb(10 ** -random.uniform(1, reach))
        return small if kind < 0.82 else -small

    return [(arb(size()), share(), random.random()) for _ in range(_POOL)]
