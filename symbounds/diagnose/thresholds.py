"""Find the point at which a claim asks the most of a constant. All of this is numerical, and proves nothing.

Values of the constant are oriented here so that a larger one is safer.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from flint import arb

from symbounds.diagnose.screening import drawn
from symbounds.numeric.balls import Points
from symbounds.search.refute.descent import minimise
from symbounds.search.refute.target import Target
from symbounds.terms import Term, all_of, in_order, minus
from symbounds.terms.calculus import derivative

LARGEST = 1e9
_SMALLEST = 1e-9
_HALVINGS = 44
_ROUNDS, _RUNS = 40, 3


@dataclass(frozen=True)
class Threshold:
    """At the one point of `point`, the claim fails for values of the constant up to `value`.

    growing: a variable that counts the terms of a sum. The value is then the limit as it grows from that point.
    """

    value: float
    point: Points
    growing: Term | None = None


class ThresholdSearch:
    """`sign` is 1 if a larger constant is safer, and -1 if a smaller one is.

    A constant in which the claim is not linear is taken to be positive.
    """

    def __init__(self, target: Target, constant: Term, provisos: Term) -> None:
        self.target, self.constant, self.provisos = target, constant, provisos
        self.claim = all_of(*target.parts)
        self.gap = minus(self.claim.args[1], self.claim.args[0]) if self.claim.op in ("le", "lt") else None
        slope = derivative(self.gap, constant) if self.gap and not provisos.args else None
        self.slope = slope if slope and constant not in slope.free else None
        ranges = (part for part in self.claim.subterms() if part.op == "Range")
        self.counts = target.region.whole & frozenset().union(*(part.free for part in ranges))
        """The variables that count the terms of a sum."""
        self.starts = drawn(target)
        low, high = (self._failures(value) for value in (-LARGEST if self.slope else _SMALLEST, LARGEST))
        self.sign = 1 if low >= high else -1
        self._latest: tuple[Points, list[float]] | None = None

    def greatest(self) -> Threshold | None:
        best = max(filter(None, map(self.best_of, self.starts)), key=lambda threshold: threshold.value, default=None)
        for run in range(_RUNS if self.target.region.slots else 0):
            if found := self.climbed(self.starts[-1 - run % len(self.starts)], run):
                best = found if best is None or found.value > best.value + 1e-12 * abs(best.value) else best
        return best and self.climbed(best.point, _RUNS)

    def extrapolated(self, threshold: Threshold) -> Threshold | None:
        """Where the threshold still grows at the longest sums that are evaluated, its limit by Aitken's rule."""
        for x in in_order(self.counts & threshold.point.origins.keys()):
            top = int(float(threshold.point.values(x)[0]))
            sizes = [arb(top // 64 * 2**doubling) for doubling in range(7)]
            values = self.at(threshold.point.spread([0] * len(sizes), x, sizes)) if top >= 64 else []
            while len(values) >= 3 and all(0 < c - b < 0.95 * (b - a) for a, b, c in _triples(values[-3:])):
                values = [c + (c - b) ** 2 / (2 * b - a - c or math.inf) for a, b, c in _triples(values)]
            if 0 < len(values) < len(sizes) and values[-1] > threshold.value + 1e-6 * abs(threshold.value):
                return Threshold(values[-1], threshold.point, x)
        return None

    def climbed(self, starts: Points, seed: int) -> Threshold | None:
        best = self.best_of(starts)
        rounds = max(6, min(_ROUNDS, 4000 // self.target.cost))
        for points in minimise(self.target.region, self._score, starts, rounds, Random(seed)):
            found = self.best_of(points)
            if found and (best is None or found.value > best.value + 1e-13 * abs(best.value)):
                best = found
        return best

    def best_of(self, points: Points) -> Threshold | None:
        values = self.at(points)
        row = max(range(len(points)), key=values.__getitem__, default=None)
        return None if row is None or values[row] == -math.inf else Threshold(values[row], points.take([row]))

    def at(self, points: Points) -> list[float]:
        """What each point demands; minus infinity if nothing."""
        if not self._latest or self._latest[0] is not points:
            solved = self._solved(points, self.gap, self.slope) if self.gap and self.slope else self._bisected(points)
            self._latest = (points, solved)
        return self._latest[1]

    def _score(self, points: Points, row: int, _: bool) -> float:
        return -1000 * math.asinh(1000 * self.at(points)[row])

    def _with(self, points: Points, values: list[float]) -> Points:
        return points.spread(range(len(points)), self.constant, list(map(arb, values)))

    def _fails(self, points: Points, values: list[float]) -> list[bool]:
        moved = self._with(points, values)
        truths = zip(moved.holds(self.claim), moved.holds(self.provisos), strict=True)
        return [truth is False and bool(allowed) for truth, allowed in truths]

    def _failures(self, value: float) -> int:
        return sum(sum(self._fails(points, [value] * len(points))) for points in self.starts)

    def _solved(self, points: Points, gap: Term, slope: Term) -> list[float]:
        at_zero = self._with(points, [0.0] * len(points))
        values = []
        for rest, rate in zip(at_zero.values(gap), at_zero.values(slope), strict=True):
            root = -self.sign * rest / rate
            is_sure = self.sign * rate > 0 and root.is_finite() and root.rad() < 1e-7 * (abs(root) + 1e-9)
            values.append(max(min(float(root), LARGEST), -LARGEST) if is_sure else -math.inf)
        return values

    def _bisected(self, points: Points) -> list[float]:
        """Halve an interval of logarithms."""
        step = math.log(LARGEST)
        places, values = [0.0] * len(points), [-math.inf] * len(points)
        for _ in range(_HALVINGS):
            tried, step = [math.exp(place) for place in places], step / 2
            for row, fails in enumerate(self._fails(points, tried)):
                values[row] = self.sign * tried[row] if fails else values[row]
                places[row] += self.sign * (step if fails else -step)
        return values


def _triples(values: list[float]) -> Iterator[tuple[float, float, float]]:
    return zip(values, values[1:], values[2:], strict=False)
