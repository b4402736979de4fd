"""Move a failing point to a simple one: 0, 1, small integers, short fractions.

>>> from symbounds.search.region import Region
>>> from symbounds.terms import lt, var
>>> x = var("x")
>>> shrink(Region([], [x]), Points.of([{x: num(Fraction(4711, 100))}]), lambda at: at.holds(lt(12, x)))
{x: 20}
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from flint import arb

from symbounds.numeric.balls import Points, ball, centre, is_writable
from symbounds.search.region import Edge, Region, Slot
from symbounds.terms import Term, num

_SIMPLEST = "0 1 -1 2 1/2 -2 3 -1/2 4 1/4 -3 3/2 3/4 5 1/3 6 7 8 9 10 1/10"
_FIRST = [Fraction(text) for text in _SIMPLEST.split()]
_LONGEST = 24
"""The length past which one number is no worse than another."""


@lru_cache(maxsize=1 << 14)
def length(value: Term) -> float:
    """How hard a value is to check by hand."""
    if value.op != "num":
        return min(_LONGEST, 8 + value.size / 2)
    top, bottom = abs(value.data.numerator), value.data.denominator
    if top.bit_length() + bottom.bit_length() > 3000:
        return _LONGEST
    digits = sum(len(str(n).rstrip("0")) + min(len(str(n)) / 4, 3) for n in (top, bottom) if n > 10)
    return float(min(_LONGEST, min(top, 11) ** 0.5 + min(bottom - 1, 10) ** 0.5 + 2 * digits + (value.data < 0) / 2))


def total_length(point: dict[Term, Term]) -> float:
    return sum(map(length, point.values()))


def shrink(region: Region, start: Points, fails: Callable[[Points], Sequence[object]]) -> dict[Term, Term]:
    """Simplify one variable at a time. `start` is a single point, and `fails` says which points will still do."""
    best, point = start, start.exact(0)
    for _ in range(3):
        before = best
        for slot in region.slots:
            options = _simpler(point[slot.variable], best.values(slot.variable)[0], slot.whole)
            if not options or any(bound.side == 0 and not bound.when.args for bound in slot.bounds):
                continue
            points = region.build(len(options), partial(_changed, best, slot, options))
            rows = [i for i, ok in enumerate(zip(region.contains(points), fails(points), strict=True)) if all(ok)]
            for i in rows[:6]:
                if total_length(candidate := points.exact(i)) < total_length(point):
                    best, point = points.take([i]), candidate
        if best is before:
            break
    return point


def held(points: Points, row: int, variable: Term, low: Edge, high: Edge) -> arb | Edge:
    """The proposal that keeps a variable as it is: on the same end of its interval, or else at the same value."""
    value, origin = points.values(variable)[row], points.origins[variable][row]
    if origin is None:
        return value
    if origin is low.formula or origin is high.formula:
        return arb.neg_inf() if origin is low.formula else arb.pos_inf()
    return value.mid() if origin.free else Edge(value, origin)


def _changed(
    start: Points, moved: Slot, options: list[Term], slot: Slot, lows: list[Edge], highs: list[Edge]
) -> list[arb | Edge]:
    if slot is moved:
        return [Edge(ball(option.data), option) for option in options]
    return [held(start, 0, slot.variable, *ends) for ends in zip(lows, highs, strict=True)]


def _simpler(current: Term, value: arb, whole: bool) -> list[Term]:
    limit = length(current)
    options = list(_FIRST)
    if limit > 4 and abs(value) > 0 and is_writable(value):
        x = centre(value)
        decade = math.floor(float(abs(value).log_base(10)))
        for base in (x, x - round(x)):
            options += [x - base + base.limit_denominator(10**k) for k in (1, 2, 3)]
        sign = 1 if x > 0 else -1
        options += [sign * Fraction(10) ** (decade * k // 8) for k in range(1, 9)]
        options += [sign * k * Fraction(10) ** decade for k in (1, 2, 5, 10)]
        for digits in (0, 1, 2, 3, 5, 8, 12, 20):
            unit = Fraction(10) ** (decade - digits)
            options += [x // unit * unit, (x // unit + 1) * unit]
    terms = (num(option) for option in dict.fromkeys(options) if option.denominator == 1 or not whole)
    return sorted((term for term in terms if length(term) < limit), key=length)
