"""Where to cut a box in two."""

from __future__ import annotations

from fractions import Fraction
from math import inf, isqrt

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.fact import require
from symbounds.kernel.inference.boxes import Box
from symbounds.terms import Term

_FURTHEST = 1 << 1000
"""Each cut of an unbounded interval doubles the digits of its end, so the cuts must stop."""


def widest(box: Box) -> Term:
    require(any(map(_width, box.values())), "the claim may fail at a point")
    return max(box, key=lambda variable: _width(box[variable]))


def _width(interval: Interval) -> float:
    """Relative to its size, and less the further out it is unbounded."""
    low, high = (float(max(-1e300, min(end, 1e300))) for end in interval[:2])
    if max(-low, high) == 1e300:
        return float((1 + min(abs(low), abs(high), 1e18)) ** -0.25)
    return (high - low) / (1 + abs(low) + abs(high))


def middle(interval: Interval) -> int | Fraction:
    """A point inside: far out if the interval is unbounded, and the geometric mean if it is long."""
    low, high = interval[:2]
    if low < 0 < high:
        return 0
    if high <= 0 and low < 0:
        return -middle(interval.scaled(-1))
    if high == inf:
        require(low < _FURTHEST, "the claim is not shown far out")
        return 2 * int(low) + 1 if low < 16 else int(low) ** 2
    return isqrt(int((low + 1) * high)) if high > 16 * (low + 1) else Fraction(low + high) / 2
