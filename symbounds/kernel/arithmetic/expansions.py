"""Expansions of a function of t, as t grows without bound: a sum of multiples of sizes, and the size of the error.

A size is known by its logarithm, which is a polynomial without a constant term in t and its iterated logarithms.
So 1 has the size 0, `t**a` has `a*log(t)`, and `exp(-c*t)` has `-c*t`. Any two sizes that differ have a ratio that
tends to 0 or to infinity, and the sign of the leading coefficient of their difference says which.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cmp_to_key

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly, Rational, read
from symbounds.kernel.fact import require
from symbounds.terms import Term, var

LEVELS = tuple(var(f"{name}!level") for name in ("t", "log", "loglog", "logloglog"))
"""The variables of a size. Each is the logarithm of the one before."""
MOST_PARTS = 12
UNKNOWN = "the growth is not known"


@dataclass(frozen=True)
class Expansion:
    """`parts` has a size and a coefficient for each summand, the largest first. With no `error` it is exact."""

    parts: tuple[tuple[Poly, Term], ...] = ()
    error: Poly | None = None

    @property
    def bound(self) -> Poly | None:
        """A size that it does not outgrow. None if it is exactly 0."""
        return self.parts[0][0] if self.parts else self.error


class Sizes:
    """The arithmetic of expansions. It needs the normal forms and the signs of constants."""

    def __init__(self, normal: Callable[[Term], Poly], sign: Callable[[Term], Interval]) -> None:
        self.normal, self.sign = normal, sign

    def strict_sign(self, constant: Term) -> int:
        values = self.sign(constant)
        require(values.positive or values.negative, "a coefficient may be zero, or have either sign")
        return 1 if values.positive else -1

    def compare(self, first: Poly, second: Poly = ZERO_POLY) -> int:
        """1 if the first size outgrows the second, -1 if it is outgrown, and 0 if they are the same."""
        groups = by_level(first - second)
        coefficients = (self.normal(groups[powers].term) for powers in sorted(groups, reverse=True))
        return next((self.strict_sign(each.term) for each in coefficients if not each.is_zero), 0)

    def collected(self, parts: Iterable[tuple[Poly, Term]], *errors: Poly | None) -> Expansion:
        order, totals = cmp_to_key(self.compare), dict[Term, Poly]()
        for size, coefficient in parts:
            totals[size.term] = totals.get(size.term, ZERO_POLY) + self.normal(coefficient)
        error = max((each for each in errors if each is not None), key=order, default=None)
        kept = [(read(size), total.term) for size, total in totals.items() if not total.is_zero]
        kept = [part for part in kept if error is None or self.compare(part[0], error) > 0]
        kept.sort(key=lambda part: order(part[0]), reverse=True)
        return Expansion(tuple(kept[:MOST_PARTS]), kept[MOST_PARTS][0] if kept[MOST_PARTS:] else error)

    def plus(self, first: Expansion, second: Expansion) -> Expansion:
        return self.collected(first.parts + second.parts, first.error, second.error)

    def times(self, first: Expansion, second: Expansion) -> Expansion:
        products = [(size + other, a * b) for size, a in first.parts for other, b in second.parts]
        pairs = ((first.error, second.bound), (second.error, first.bound))
        return self.collected(products, *(a + b for a, b in pairs if a is not None and b is not None))

    def factored(self, value: Expansion) -> tuple[Poly, Term, Expansion]:
        """The size s, the coefficient c and the vanishing u of `c * exp(s) * (1 + u)`."""
        require(value.parts, UNKNOWN)
        (size, coefficient), *rest = value.parts
        self.strict_sign(coefficient)
        return (
            size,
            coefficient,
            self.times(Expansion(tuple(rest), value.error), Expansion(((-size, coefficient**-1),))),
        )

    def direction(self, value: Expansion) -> int:
        """Its sign for all large t."""
        return 0 if value.bound is None else self.strict_sign(self.factored(value)[1])


def by_level(size: Poly) -> dict[tuple[Rational, ...], Poly]:
    """The coefficient of each product of powers of the levels."""
    groups: dict[tuple[Rational, ...], Poly] = {}
    for monomial, value in size.parts.items():
        powers = tuple(dict(monomial).get(level, 0) for level in LEVELS)
        rest = Poly({tuple(power for power in monomial if power[0] not in LEVELS): value})
        groups[powers] = groups.get(powers, ZERO_POLY) + rest
    return groups


def size_of_powers(powers: Iterable[Rational]) -> Poly:
    """The size of a product of powers of the levels."""
    *own, last = powers
    require(not last, UNKNOWN)
    return Poly.total(Poly.power(level).scaled(power) for level, power in zip(LEVELS[1:], own, strict=True))


def powers_of_size(size: Poly) -> list[Term]:
    """The powers of t, of its logarithm and of the logarithm of that, whose product has this size."""
    groups = by_level(size)
    powers = [groups.pop(tuple(int(each is level) for each in LEVELS), ZERO_POLY).term for level in LEVELS[1:]]
    require(not groups, UNKNOWN)
    return powers
