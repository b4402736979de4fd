"""The numbers of the independent evaluator: Fractions while they can be, and otherwise 100 digits."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from typing import Any

import mpmath

mp = mpmath.mp.clone()
mp.dps = 100
TIE, _LARGE = mp.mpf(10) ** -70, mp.mpf(10) ** 25
_LONGEST = 200


class UndefinedError(Exception):
    """A term has no real value."""


class UnsureError(Exception):
    """The evaluator cannot tell."""


def real(x: Any) -> Any:
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction | int) else x


def kept(x: Any) -> Any:
    if isinstance(x, Fraction | int):
        if max(abs(x.numerator), x.denominator).bit_length() > 20_000:
            raise UnsureError
        return Fraction(x)
    if not 1 / _LARGE < abs(x) < _LARGE:
        raise UnsureError
    return Fraction(int(mp.nint(x))) if abs(x - mp.nint(x)) < TIE * abs(x) else x


def plus(a: Any, b: Any) -> Any:
    if isinstance(a, tuple):
        return tuple(map(plus, a, b))
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return kept(a + b)
    total = real(a) + real(b)
    return Fraction(0) if abs(total) < TIE * abs(real(a)) else kept(total)


def times(a: Any, b: Any) -> Any:
    if isinstance(a, tuple) or isinstance(b, tuple):
        return tuple(times(x, b) for x in a) if isinstance(a, tuple) else times(b, a)
    if isinstance(a, Fraction | int) and isinstance(b, Fraction | int):
        return kept(a * b)
    return kept(real(a) * real(b)) if a and b else Fraction(0)


def minus(a: Any, b: Any) -> Any:
    return plus(a, times(-1, b))


def sign(x: Any) -> int:
    return int(x > 0) - int(x < 0)


def is_within(x: Any, low: Any, high: Any, low_open: bool, high_open: bool) -> bool:
    gaps = (x - low, high - x) if isinstance(x, Fraction) else (x - real(low), real(high) - x)
    return all(gap > 0 if is_open else gap >= 0 for gap, is_open in zip(gaps, (low_open, high_open), strict=True))


def need(condition: object) -> None:
    if not condition:
        raise UndefinedError


def is_whole(x: Any) -> bool:
    return isinstance(x, Fraction) and x.denominator == 1


def whole(x: Any) -> int:
    need(is_whole(x))
    if abs(x) > _LONGEST:
        raise UnsureError
    return int(x)


def power(a: Any, b: Any) -> Any:
    need(b >= 0 if a == 0 else a > 0 or is_whole(b))
    if a == 0 or b == 0:
        return Fraction(b == 0)
    if abs(b) > _LONGEST:
        raise UnsureError
    return kept(a ** int(b) if is_whole(b) else real(a) ** real(b))


def total(values: Any) -> Any:
    values = list(values)
    return reduce(plus, values) if values else Fraction(0)


def entries(x: Any) -> list[Any]:
    return [entry for part in x for entry in entries(part)] if isinstance(x, tuple) else [x]
