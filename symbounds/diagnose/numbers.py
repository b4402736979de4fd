"""Short ways to write a number that is known only roughly.

>>> closed_forms(0.7182818285, 1e-9)[0], rounded(Fraction(2, 3), 2, up=True)
(add(e, neg(2)), Fraction(67, 100))
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from symbounds.numeric.balls import Points
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import ONE, Term, lower, mul, num

_CONSTANTS = (
    "sqrt(2), sqrt(3), sqrt(5), sqrt(6), e, pi, log(2), log(3), e**2, pi**2, sqrt(e), sqrt(pi), sqrt(2*pi), "
    "sqrt(2*e), sqrt(log(2)), log(2)**2, e*log(2), e - 1, sqrt(2*pi*e), e*sqrt(pi), e*sqrt(2*pi), log(4/3), log(3/2)"
)
_DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 9, 12, 16, 27, 32)


def value_of(term: Term) -> float:
    return float(Points(1, {}).values(lower(term))[0])


def rounded(value: Fraction, digits: int, up: bool) -> Fraction:
    """To this many significant digits."""
    if not value:
        return value
    unit = Fraction(10) ** (math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator)) + 1 - digits)
    return (math.ceil if up else math.floor)(value / unit) * unit


def closed_forms(value: float, error: float, chance: float = 0.1) -> list[Term]:
    """The simplest first. `chance` bounds the odds that a form as simple lies within `error` by accident."""
    found = [
        (difficulty, form)
        for difficulty, form in _forms(value, error)
        if difficulty * error < chance * max(abs(value), error) or difficulty <= 1
    ]
    return [form for _, form in sorted(found, key=lambda pair: pair[0])]


def _forms(value: float, error: float) -> Iterator[tuple[float, Term]]:
    """Each with the number of forms that are about as simple."""
    fraction = Fraction(value).limit_denominator(256)
    for plain in dict.fromkeys([Fraction(round(value)), Fraction(value).limit_denominator(16), fraction]):
        if abs(plain - value) <= error:
            yield _height(plain), num(plain.numerator) / plain.denominator if plain.denominator > 1 else num(plain)
    for constant, size in _constants():
        weight = 10 * constant.size
        for ratio in _near(value / size, error / size):
            yield weight * _height(ratio), scaled(constant, ratio)
        for ratio in _near(value * size, error * size):
            yield weight * _height(ratio), num(ratio.numerator) / mul(ratio.denominator, constant)
        for part, amount in ((constant, size), (ONE / constant, 1 / size)):
            for factor in (Fraction(1), Fraction(-1), Fraction(2), Fraction(-2), Fraction(1, 2), Fraction(-1, 2)):
                for rest in _near(value - factor * amount, error):
                    moved = scaled(part, abs(factor))
                    form = moved - -rest if rest < 0 < factor else rest + moved if factor > 0 else rest - moved
                    yield 3 * weight * _height(rest) * _height(factor), form


def scaled(term: Term, factor: Fraction) -> Term:
    """`factor` times `term`, as it would be written."""
    if factor < 0:
        return -scaled(term, -factor)
    if term.op == "div":
        return mul(factor.numerator, term.args[0]) / mul(factor.denominator, term.args[1])
    top = mul(factor.numerator, term)
    return top / factor.denominator if factor.denominator > 1 else top


def _near(value: float, error: float) -> list[Fraction]:
    options = (Fraction(round(value * below), below) for below in _DENOMINATORS)
    return [option for option in options if option and abs(option - value) <= error][:1]


def _height(fraction: Fraction) -> int:
    return max(1, abs(fraction.numerator)) * fraction.denominator


@cache
def _constants() -> list[tuple[Term, float]]:
    return [(term, value_of(term)) for term in map(read_plain, _CONSTANTS.split(", "))]
