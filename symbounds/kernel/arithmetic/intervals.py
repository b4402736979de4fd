"""Intervals with exact ends, which know whether each end is reached.

Each operation encloses the results at the points where it is defined.

>>> Interval(0, 1, low_open=True).power(-2) == Interval(1, inf, high_open=True)
True
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, inf
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from symbounds.terms import FUNCTIONS

Rational = int | Fraction
End = Any  # a Rational, or an infinite float
_BITS = 100
_HUGE = 1 << 900


class Interval(NamedTuple):
    low: End
    high: End
    low_open: bool = False
    high_open: bool = False

    @property
    def positive(self) -> bool:
        return bool(self.low > 0 or (self.low_open and self.low == 0))

    @property
    def negative(self) -> bool:
        return bool(self.high < 0 or (self.high_open and self.high == 0))

    @property
    def empty(self) -> bool:
        return bool(self.low > self.high or (self.low == self.high and (self.low_open or self.high_open)))

    def plus(self, other: Interval) -> Interval:
        low = -inf if type(self.low) is float or type(other.low) is float else self.low + other.low
        high = inf if type(self.high) is float or type(other.high) is float else self.high + other.high
        return Interval(low, high, self.low_open or other.low_open, self.high_open or other.high_open)

    def scaled(self, factor: Rational) -> Interval:
        if factor == 1 or not factor:
            return self if factor else point(0)
        low, high = _product(self.low, factor), _product(self.high, factor)
        if factor > 0:
            return Interval(low, high, self.low_open, self.high_open)
        return Interval(high, low, self.high_open, self.low_open)

    def times(self, other: Interval) -> Interval:
        if self.low is self.high:
            return other.scaled(self.low)
        corners = [
            (_product(a, b), (a_open or b_open) and (a_open or a != 0) and (b_open or b != 0))
            for a, a_open in ((self.low, self.low_open), (self.high, self.high_open))
            for b, b_open in ((other.low, other.low_open), (other.high, other.high_open))
        ]
        low, low_open = min(corners)
        high, high_open = max(corners, key=lambda corner: (corner[0], not corner[1]))
        return Interval(low, high, low_open, high_open)

    def meet(self, other: Interval) -> Interval:
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, reached = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not reached)

    def hull(self, other: Interval) -> Interval:
        low, low_open = min((self.low, self.low_open), (other.low, other.low_open))
        high, reached = max((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not reached)

    def larger(self, other: Interval) -> Interval:
        """The maximum of a member of each."""
        return self.hull(other).meet(self.upwards()).meet(other.upwards())

    def upwards(self) -> Interval:
        return Interval(self.low, inf, self.low_open, True)

    def magnitude(self) -> Interval:
        return self.meet(NONNEGATIVE) if self.low >= 0 else self.larger(self.scaled(-1)).meet(NONNEGATIVE)

    def whole(self) -> Interval:
        """Narrowed to the integers in it."""
        low, high = self.low, self.high
        if low != -inf:
            low = floor(low) + 1 if self.low_open else ceil(low)
        if high != inf:
            high = ceil(high) - 1 if self.high_open else floor(high)
        return Interval(low, high, low == -inf, high == inf)

    def coarse(self, grain: int = 1 << 40) -> Interval:
        """Widened a little: an end with a long denominator becomes a multiple of 1/grain."""
        low, high = _shortened(self.low, grain), -_shortened(-self.high, grain)
        return Interval(low, high, self.low_open or low < self.low, self.high_open or high > self.high)

    def power(self, exponent: Rational) -> Interval:
        if exponent == 0:
            return point(1)
        above = self.meet(NONNEGATIVE if exponent > 0 else POSITIVE)
        below = self.scaled(-1).meet(POSITIVE)
        parts = [] if above.empty else [above._raised(exponent)]
        if exponent.denominator == 1 and not below.empty:
            parts.append(below._raised(exponent).scaled(-1 if exponent % 2 else 1))
        return parts[0].hull(parts[-1]) if parts else LINE

    def _raised(self, exponent: Rational) -> Interval:
        """A power of an interval of numbers that are not negative."""
        if exponent < 0:
            inverted = Interval(_reciprocal(self.high), _reciprocal(self.low), self.high_open, self.low_open)
            return inverted._raised(-exponent)
        return self if exponent == 1 else self._rising(exponent, NONNEGATIVE).meet(POSITIVE if self.positive else LINE)

    def _rising(self, function: str | Rational, values: Interval) -> Interval:
        low = values if self.low == -inf else _image(function, self.low)
        high = values if self.high == inf else _image(function, self.high)
        return Interval(low.low, high.high, self.low_open or low.low_open, self.high_open or high.high_open).meet(
            values
        )

    def through(self, name: str) -> Interval:
        """The values of a function of one argument, by its record."""
        record, values = FUNCTIONS[name], values_of(name)
        if record.trend == "valley":
            return self.magnitude() if name == "Abs" else self.magnitude()._rising(name, values)
        if record.trend == "rising":
            return self._rising(name, values)
        if record.trend == "stepping":
            step = floor if name == "floor" else ceil
            low, high = (end if type(end) is float else step(end) for end in self[:2])
            return Interval(low, high).whole()
        if type(self.low) is float or type(self.high) is float or name not in ("sin", "cos", "gamma"):
            return values
        with ctx.workprec(_BITS):
            ball = _ball(self.low).union(_ball(self.high))
            slope = ball.cos() if name == "sin" else -ball.sin() if name == "cos" else ball.digamma()
            if slope > 0 and (name != "gamma" or self.positive):
                return self._rising(name, values)
            if slope < 0 and (name != "gamma" or self.positive):
                return _image(name, self.low).hull(_image(name, self.high)).meet(values)
            return _around(getattr(ball, name)()).meet(values)


LINE = Interval(-inf, inf, True, True)
POSITIVE = Interval(0, inf, True, True)
NONNEGATIVE = Interval(0, inf, False, True)


def point(value: Rational) -> Interval:
    return Interval(value, value)


@lru_cache
def values_of(name: str) -> Interval:
    """Every value that a function, or the constant pi, can take."""
    if name == "pi":
        with ctx.workprec(_BITS):
            return _around(arb.pi())
    record = FUNCTIONS[name]
    low, high = (end if abs(end) == inf else int(end) if end == int(end) else Fraction(end) for end in record.between)
    return Interval(low, high, low == -inf or not record.attained, high == inf or not record.attained)


def _product(a: End, b: End) -> End:
    if type(a) is float or type(b) is float:
        return 0 if a == 0 or b == 0 else inf if (a > 0) == (b > 0) else -inf
    return a * b


def _shortened(end: End, grain: int) -> End:
    if type(end) is float or end.denominator < 1 << 40:
        return end
    return Fraction(floor(end * grain), grain)


def _ball(value: Rational) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


@lru_cache(maxsize=4096)
def _image(function: str | Rational, value: Rational) -> Interval:
    """Encloses a named function, or a positive power, at a point. Outside the domain it says nothing."""
    size = value.numerator.bit_length() + value.denominator.bit_length()
    if not isinstance(function, str) and (value == 0 or (function.denominator == 1 and function * size < 8 * _BITS)):
        return point(value and value ** int(function))
    with ctx.workprec(_BITS):
        if isinstance(function, str):
            return _around(getattr(_ball(value), FUNCTIONS[function].arb or function)())
        return _around(_ball(value) ** _ball(function))


def _around(ball: arb) -> Interval:
    if not ball.is_finite():
        return LINE
    if ball.is_exact() and (ball.is_zero() or 1 / arb(_HUGE) < abs(ball) < _HUGE):
        return point(_below(ball))
    low, high = _below(ball.lower()), -_below((-ball).lower())
    return Interval(low, high, low == -inf or bool(ball > _ball(low)), high == inf or bool(ball < _ball(high)))


def _below(exact: arb) -> End:
    """An end of moderate size that is at most `exact`."""
    if abs(exact) >= _HUGE:
        return _HUGE if exact > 0 else -inf
    if abs(exact) * _HUGE <= 1:
        return 0 if exact >= 0 else Fraction(-1, _HUGE)
    mantissa, exponent = map(int, exact.man_exp())
    return mantissa << exponent if exponent >= 0 else Fraction(mantissa, 1 << -exponent)


def _reciprocal(end: End) -> End:
    return 0 if end == inf else inf if end == 0 else 1 if end == 1 else 1 / Fraction(end)
