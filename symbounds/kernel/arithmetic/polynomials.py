"""Sums of monomials, whose bases are terms and whose exponents are rational.

No operation here has a side condition: wherever its operands are defined, its result is defined and right.
A base is an atom, a prime, or a sum that cannot be multiplied out, as in `1/(1 + x)` or `sqrt(1 + x)`.

>>> from symbounds.terms import var
>>> x = Poly.power(var("x"))
>>> (x * x - ONE_POLY).factors()
(1, {add(-1, x): 1, add(1, x): 1})
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb, floor, gcd, lcm

from flint import Ordering, fmpz_mpoly_ctx

from symbounds.caching import cached_property
from symbounds.kernel.fact import require
from symbounds.terms import MINUS_ONE, ONE, ZERO, Term, add, mul, num

Rational = int | Fraction
Monomial = tuple[tuple[Term, Rational], ...]
Powers = dict[Term, Rational]

MAX_TERMS = 20_000
MAX_EXPANSION = 300
MAX_POWER = 12
MAX_FACTOR_DEGREE = 40
MAX_BITS = 50_000


def tidy(value: Rational) -> Rational:
    """Whole numbers as `int`, which is much the faster type."""
    return value.numerator if value.denominator == 1 else value


class Poly:
    """Immutable. `parts` maps each monomial to its coefficient, which is not zero."""

    def __init__(self, parts: dict[Monomial, Rational]) -> None:
        self.parts = parts

    @staticmethod
    def number(value: Rational) -> Poly:
        return Poly({(): tidy(value)} if value else {})

    @staticmethod
    def power(base: Term, exponent: Rational = 1) -> Poly:
        return Poly.product({base: exponent})

    @staticmethod
    def product(powers: Powers, coefficient: Rational = 1) -> Poly:
        """A product of powers, with what can be multiplied out multiplied out."""
        kept, expanded = [], []
        for base, exponent in powers.items():
            if base.op in _REDUCIBLE and exponent:
                part, exponent = _reduced(base, exponent)
                expanded += part
            if exponent:
                kept.append((base, tidy(exponent)))
        kept.sort(key=lambda power: power[0].rank)
        result = Poly({tuple(kept): coefficient} if coefficient else {})
        for part_poly in expanded:
            result *= part_poly
        return result

    @staticmethod
    def total(polys: Iterable[Poly]) -> Poly:
        parts: dict[Monomial, Rational] = {}
        for poly in polys:
            for monomial, coefficient in poly.parts.items():
                parts[monomial] = tidy(parts[monomial] + coefficient) if monomial in parts else coefficient
        return Poly({monomial: coefficient for monomial, coefficient in parts.items() if coefficient})

    def __add__(self, other: Poly) -> Poly:
        return Poly.total((self, other))

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def __sub__(self, other: Poly) -> Poly:
        return self + -other

    def __mul__(self, other: Poly) -> Poly:
        if (factor := other.value) is not None:
            return self.scaled(factor)
        if (factor := self.value) is not None:
            return other.scaled(factor)
        require(len(self.parts) * len(other.parts) <= MAX_TERMS, "the polynomial is too large")
        return Poly.total(
            Poly.product(merged(left, right), tidy(a * b))
            for left, a in self.parts.items()
            for right, b in other.parts.items()
        )

    def solved_for(self, atom: Term) -> Poly:
        """What an atom equals where this polynomial, of which it is a summand, is zero."""
        return Poly.power(atom) - self.scaled(1 / Fraction(self.parts[((atom, 1),)]))

    def scaled(self, factor: Rational) -> Poly:
        if factor == 1:
            return self
        return Poly({monomial: tidy(value * factor) for monomial, value in self.parts.items()} if factor else {})

    @property
    def value(self) -> Rational | None:
        """The number that this is, if it is one."""
        return self.parts.get(()) if len(self.parts) == 1 else None if self.parts else 0

    @property
    def constant(self) -> Rational:
        return self.parts.get((), 0)

    @cached_property
    def ordered(self) -> list[tuple[Monomial, Rational]]:
        """The parts in a fixed order, lowest degree first."""
        parts = list(self.parts.items())
        return sorted(parts, key=lambda part: _order(part[0])) if len(parts) > 1 else parts

    @cached_property
    def term(self) -> Term:
        term = add(*[_monomial_term(monomial, value) for monomial, value in self.ordered])
        _remember(term, self).__dict__["term"] = term
        return term

    @cached_property
    def powers(self) -> list[Term]:
        """Each power of a base that occurs, as a term."""
        return power_terms(dict.fromkeys(power for monomial, _ in self.ordered for power in monomial))

    @cached_property
    def bases(self) -> list[Term]:
        return list(dict.fromkeys(base for monomial, _ in self.ordered for base, _ in monomial))

    def primitive(self) -> tuple[Rational, Poly]:
        """A number, and the multiple of this that has coprime whole coefficients, the last one positive."""
        return self._primitive

    @cached_property
    def _primitive(self) -> tuple[Rational, Poly]:
        if not self.parts:
            return 0, self
        values = self.parts.values()
        top, bottom = gcd(*[v.numerator for v in values]), lcm(*[v.denominator for v in values])
        top = top if self.ordered[-1][1] > 0 else -top
        if top == bottom:
            return 1, self
        whole = Poly({m: v.numerator * (bottom // v.denominator) // top for m, v in self.parts.items()})
        return top if bottom == 1 else Fraction(top, bottom), read(whole.term)

    @cached_property
    def affine(self) -> tuple[Rational, Rational, Term]:
        """(a, b, t) such that this is a + b*t, with the same t for every a and b."""
        moving = Poly({m: value for m, value in self.parts.items() if m}) if self.constant else self
        scale, rest = moving.primitive()
        return self.constant, scale, rest.term

    def split(self, variable: Term) -> dict[Monomial, Poly]:
        """Each monomial that depends on `variable`, or the empty one, with its coefficient, which does not."""
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, value in self.ordered:
            moving = tuple(power for power in monomial if variable in power[0].free)
            groups.setdefault(moving, {})[tuple(power for power in monomial if power not in moving)] = value
        return {moving: Poly(parts) for moving, parts in groups.items()}

    @cached_property
    def cleared(self) -> tuple[Powers, Poly]:
        """Powers and a polynomial without denominators or common factor, whose product this is."""
        rows = [dict(monomial) for monomial in self.parts]
        common = {base: low for base in self.bases if (low := min(row.get(base, 0) for row in rows))}
        if not common:
            return {}, self
        inverse = tuple((base, -exponent) for base, exponent in common.items())
        rest = Poly.total(Poly.product(merged(monomial, inverse), value) for monomial, value in self.parts.items())
        more, rest = rest.cleared
        return merged(tuple(common.items()), tuple(more.items())), rest

    @property
    def is_zero(self) -> bool:
        return not self.cleared[1].parts

    def factors(self) -> tuple[Rational, Powers]:
        """A number and powers, of atoms and of irreducible sums, whose product this is."""
        common, rest = self.cleared
        content, rest = rest.primitive()
        if len(rest.parts) < 2:
            return content, dict(common) if content else {}
        sign, irreducible = _irreducible(rest.term)
        return content * sign, merged(tuple(common.items()), irreducible)

    def proper(self) -> Poly:
        """The same value in partial fractions, so that `d/(d + 2)` and `1 - 2/(d + 2)` look alike."""
        poly = self
        for _ in range(MAX_EXPANSION if any(base.op == "add" for base in self.bases) else 0):
            for monomial, value in poly.ordered:
                if (simpler := _partial_fraction(monomial)) is not None:
                    poly = Poly.total((poly, Poly({monomial: -value}), simpler.scaled(value)))
                    break
            else:
                break
        return poly


ZERO_POLY, ONE_POLY = Poly.number(0), Poly.number(1)
_REDUCIBLE = frozenset({"num", "add", "mul", "Abs", "ite", "pow"})


def size_of(value: Rational) -> Rational:
    return -value if value < 0 else value


def merged(left: Monomial, right: Monomial) -> Powers:
    powers = dict(left)
    for base, exponent in right:
        powers[base] = powers[base] + exponent if base in powers else exponent
    return {base: exponent for base, exponent in powers.items() if exponent}


def power_terms(powers: Iterable[tuple[Term, Rational]]) -> list[Term]:
    return [base if exponent == 1 else base**exponent for base, exponent in powers]


def exact_power(value: Rational, exponent: int) -> Rational:
    require(value or exponent >= 0, "division by zero")
    size = value.numerator.bit_length() + value.denominator.bit_length() - 2
    require(abs(exponent) * size <= MAX_BITS, "the number is too large")
    return tidy(Fraction(value) ** exponent)


@lru_cache(maxsize=1 << 14)
def _monomial_term(monomial: Monomial, value: Rational) -> Term:
    return mul(num(value), *power_terms(monomial))


_POLYS: dict[Term, Poly] = {}


def _remember(term: Term, poly: Poly) -> Poly:
    """One Poly for each term, so that what is worked out about it is worked out once."""
    if len(_POLYS) > 20_000:
        _POLYS.clear()
    return _POLYS.setdefault(term, poly)


def read(term: Term) -> Poly:
    """A term as a polynomial, by arithmetic alone. It undoes `Poly.term`."""
    return _POLYS.get(term) or _remember(term, _read(term))


def spelt_out(term: Term) -> Poly | None:
    """The polynomial whose `term` this is, if there is one. The answer never depends on what is remembered."""
    for part in term.args if term.op == "add" else (term,):
        for factor in part.args if part.op == "mul" else (part,):
            if factor.op in ("add", "mul") or (factor.op == "pow" and _may_expand(*factor.args)):
                return None
    poly = read(term)
    return poly if poly.term is term else None


def _may_expand(base: Term, exponent: Term) -> bool:
    return exponent.op == "num" and (base is ZERO or (base.op in _REDUCIBLE and exponent.data >= 1))


def _read(term: Term) -> Poly:
    if term.op == "num":
        return Poly.number(term.data)
    if term.op == "add":
        return Poly.total(map(read, term.args))
    if term.op == "mul":
        result = ONE_POLY
        for factor in term.args:
            result *= read(factor)
        return result
    if term.op == "pow" and term.args[1].op == "num":
        return Poly.power(term.args[0], term.args[1].data)
    return Poly.power(term)


@lru_cache(maxsize=1 << 14)
def _order(monomial: Monomial) -> tuple[Rational, list[tuple[int, Rational]]]:
    return sum(exponent for _, exponent in monomial), [(base.rank, exponent) for base, exponent in monomial]


def _reduced(base: Term, exponent: Rational) -> tuple[list[Poly], Rational]:
    """The factors that can be taken out of a power, and the exponent that is left."""
    whole = floor(exponent)
    if base.op == "num":
        if whole and abs(whole) * base.data.numerator.bit_length() <= MAX_BITS:
            return [Poly.number(exact_power(base.data, whole))], exponent - whole
        return [], exponent
    if base.op == "pow":
        return [], exponent % 2 if base.args[0] is MINUS_ONE and whole == exponent else exponent
    if base.op == "ite":
        return [], 1 if base.args[1:] == (ONE, ZERO) and exponent > 0 else exponent
    inner = read(base.args[0] if base.op == "Abs" else base) if whole > 0 else ZERO_POLY
    if base.op == "Abs":
        whole -= whole % 2
    if not 0 < whole <= MAX_POWER or (whole > 1 and comb(whole + len(inner.parts) - 1, whole) > MAX_EXPANSION):
        return [], exponent
    return [inner] * whole, exponent - whole


@lru_cache(maxsize=1 << 12)
def _partial_fraction(monomial: Monomial) -> Poly | None:
    """One step: divide by a denominator's leading term, or part two denominators that differ by a constant."""
    powers = dict(monomial)
    below = [base for base, exponent in monomial if exponent <= -1 and base.op in ("add", "var")]
    for base in below:
        raised = tuple(merged(monomial, ((base, 1),)).items())
        lead, value = read(base).ordered[-1]
        if all(powers.get(factor, 0) >= exponent > 0 for factor, exponent in lead):
            inverse, tail = tuple((b, -e) for b, e in lead), read(base) - Poly({lead: value})
            quotient = Poly.product(merged(raised, inverse)) - Poly.product(merged(monomial, inverse)) * tail
            return quotient.scaled(1 / Fraction(value))
        for other in below:
            (a, b, part), (c, d, other_part) = read(base).affine, read(other).affine
            if part is other_part and a * d != b * c:
                difference = Poly.product(dict(raised), d) - Poly.product(merged(monomial, ((other, 1),)), b)
                return difference.scaled(1 / Fraction(a * d - b * c))
    return None


@lru_cache(maxsize=1 << 12)
def _irreducible(term: Term) -> tuple[Rational, Monomial]:
    """Factor a primitive sum with no negative exponent, taking a root of each base as a variable."""
    poly = read(term)
    rows = [dict(monomial) for monomial in poly.parts]
    roots = [lcm(*(row.get(base, 0).denominator for row in rows)) for base in poly.bases]
    degrees = [tuple(int(row.get(base, 0) * n) for base, n in zip(poly.bases, roots, strict=True)) for row in rows]
    if not 1 < max(map(sum, degrees)) <= MAX_FACTOR_DEGREE or len(rows) > MAX_EXPANSION:
        return 1, ((term, 1),)
    if max(map(size_of, poly.parts.values())) >= 1 << 30:  # python-flint overflows when it sorts such factors.
        return 1, ((term, 1),)
    ring = fmpz_mpoly_ctx.get(("x", len(roots)), Ordering.lex)
    content, pieces = ring.from_dict(dict(zip(degrees, map(int, poly.parts.values()), strict=True))).factor()
    if len(pieces) == 1 and pieces[0][1] == 1:
        return 1, ((term, 1),)
    scale: Rational = int(content)
    powers: Powers = {}
    for piece, multiplicity in pieces:
        factor, rest = Poly.total(
            Poly.product({b: Fraction(int(d), n) for b, d, n in zip(poly.bases, row, roots, strict=True)}, int(value))
            for row, value in piece.to_dict().items()
        ).primitive()
        scale *= factor ** int(multiplicity)
        powers[rest.term] = powers.get(rest.term, 0) + int(multiplicity)
    return scale, tuple(sorted(powers.items(), key=lambda power: (power[0].size, power[0].rank)))
