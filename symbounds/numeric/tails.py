"""Enclose the tail of a series or of an improper integral. Trusted.

For all t past a start, a term is a sum of monomials `c * exp(q*t) * t**p * log(t)**r`, in which c, q, p and r may
vary with t but stay inside fixed balls. A result is nan unless the term is defined there and its tail converges.

>>> from symbounds.terms import var
>>> t = var("t")
>>> Tail(t, arb(4), lambda number: arb(number.data)).total(t**-2).contains(0.25)
True
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from flint import arb

from symbounds.numeric.balls import NAN, function_value, power, whole
from symbounds.terms import FUNCTIONS, MINUS_ONE, TRUE, Term, conjuncts, minus

_ZERO, _ONE = arb(0), arb(1)
MOST_MONOMIALS = 12


class Monomial(NamedTuple):
    c: arb
    q: arb = _ZERO
    p: arb = _ZERO
    r: arb = _ZERO

    def times(self, other: Monomial) -> Monomial:
        return Monomial(self.c * other.c, self.q + other.q, self.p + other.p, self.r + other.r)


Growth = list[Monomial]
_T = (Monomial(_ONE, p=_ONE),)


@dataclass(frozen=True)
class Tail:
    """`variable` is a function of t, namely `path`. `constant` evaluates the terms that do not hold it."""

    variable: Term
    start: arb
    constant: Callable[[Term], arb]
    path: tuple[Monomial, ...] = _T

    def total(self, body: Term, discrete: bool = False, weight: int = 0) -> arb:
        """The sum or the integral of `body * t**weight` from `start` on."""
        if not self.start > 3:
            return NAN
        total = _ZERO
        for c, q, p, r in self._growth(body):
            p += weight
            s = arb(2) if q < 0 else -p if r == 0 and p.is_exact() else ((1 - p) / 2).mid()
            if not s > 1:
                return NAN
            total += self._range(Monomial(c, q, p + s, r)) * (
                s.zeta(self.start) if discrete else self.start ** (1 - s) / (s - 1)
            )
        return total

    def _range(self, monomial: Monomial) -> arb:
        """Every value from `start` on. The upper bound's logarithmic derivative shows that it does not rise."""
        c, (q, p, r) = monomial.c, (exponent.upper() for exponent in monomial[1:])
        if all(exponent == 0 for exponent in monomial[1:]):
            return c
        t = self.start
        slope = p + r.max(_ZERO) / t.log()
        if not (q <= 0 and q * t + slope <= 0):
            return NAN
        return c * ((q * t).exp() * t**p * t.log() ** r).union(_ZERO)

    def _single(self, growth: Growth) -> Monomial:
        """One monomial for a sum, by factoring out the one that grows fastest."""
        if len(growth) <= 1:
            return growth[0] if growth else Monomial(_ZERO)
        top = max(growth, key=lambda monomial: [float(exponent.mid()) for exponent in monomial[1:]])
        inverse = Monomial(_ONE, -top.q, -top.p, -top.r)
        return top._replace(c=sum((self._range(m.times(inverse)) for m in growth if m is not top), top.c))

    def _tidy(self, growth: Growth) -> Growth:
        merged: Growth = []
        for new in growth:
            same = [i for i, old in enumerate(merged) if all(a == b for a, b in zip(old[1:], new[1:], strict=True))]
            merged.append(new._replace(c=new.c + merged.pop(same[0]).c) if same else new)
        merged = [monomial for monomial in merged if not monomial.c.is_zero()]
        return merged if len(merged) <= MOST_MONOMIALS else [self._single(merged)]

    def _product(self, factors: list[Growth]) -> Growth:
        if not all(monomial.c.is_finite() for factor in factors for monomial in factor):
            return [Monomial(NAN)]
        return reduce(lambda a, b: self._tidy([x.times(y) for x in a for y in b]), factors)

    def _growth(self, term: Term) -> Growth:
        if self.variable not in term.free:
            return self._tidy([Monomial(self.constant(term))])
        if term is self.variable:
            return self._tidy(list(self.path))
        if term.op == "add":
            return self._tidy([monomial for arg in term.args for monomial in self._growth(arg)])
        if term.op == "mul":
            return self._product(list(map(self._growth, term.args)))
        if term.op == "pow":
            return self._power(*term.args)
        if term.op == "exp":
            return self._exp(self._growth(term.args[0]))
        if term.op == "log":
            return self._log(self._growth(term.args[0]))
        if term.op in ("Max", "Min"):
            a, b = map(self._growth, term.args)
            gap = self._single(self._tidy([*a, *(monomial._replace(c=-monomial.c) for monomial in b)])).c
            return [Monomial(NAN)] if not abs(gap) > 0 else a if (gap > 0) == (term.op == "Max") else b
        if term.op == "ite" and any(map(self._never, conjuncts(term.args[0]))):
            return self._growth(term.args[2])
        if term.op in FUNCTIONS and FUNCTIONS[term.op].domain(*term.args) is TRUE:
            return self._tidy([self._elsewhere(term.op, self._single(self._growth(term.args[0])))])
        return [Monomial(NAN)]

    def _never(self, test: Term) -> bool:
        """Whether a test is an equation that fails from `start` on, as that for a row of a table does."""
        return test.op == "eq" and abs(self._single(self._growth(minus(*test.args))).c) > 0

    def _power(self, base: Term, exponent: Term) -> Growth:
        """Factorials and negative bases need an integer variable; quadrature refuses integrals that hold them."""
        if base.op == "factorial" and base.args[0] is self.variable and exponent is MINUS_ONE:
            return [Monomial(_ONE.union(_ZERO), q=1 - self.start.log())]  # k! >= (k/e)**k
        growth = self._growth(base)
        if exponent is self.variable and self.variable not in base.free and self.constant(base) < 0:
            return [Monomial(arb(0, 1), q=(-self.constant(base)).log())]
        if self.variable in exponent.free:
            return self._exp(self._product([self._log(growth), self._growth(exponent)]))
        n = self.constant(exponent)
        if n.is_integer() and 1 <= n <= MOST_MONOMIALS:
            return self._product([growth] * whole(n))
        c, q, p, r = self._single(growth)
        overall = [Monomial(power(c, n), q * n, p * n, r * n)]
        return self._near_limit(growth, lambda x: power(x, n), lambda x: n * power(x, n - 1)) or overall

    def _near_limit(self, growth: Growth, f: Callable[[arb], arb], slope: Callable[[arb], arb]) -> Growth:
        """The mean value theorem, for a positive argument that tends to a constant. Empty where it does not apply."""
        limits = [monomial for monomial in growth if all(exponent == 0 for exponent in monomial[1:])]
        between = sum(map(self._range, growth), _ZERO)
        if len(limits) != 1 or not between > 0:
            return []
        factor = Monomial(slope(between))
        return self._tidy([Monomial(f(limits[0].c)), *(m.times(factor) for m in growth if m is not limits[0])])

    def _exp(self, growth: Growth) -> Growth:
        result = Monomial(_ONE)
        for monomial in growth:
            c, q, p, r = monomial
            if q == 0 and p == 1 and r == 0:
                factor = Monomial(_ONE, q=c)
            elif q == 0 and p == 0 and r == 1:
                factor = Monomial(_ONE, p=c)
            elif c < 0 and q == 0 and p > 1 and r == 0:
                factor = Monomial(_ONE.union(_ZERO), q=(c * self.start ** (p - 1)).upper())
            else:
                factor = Monomial(self._range(monomial).exp())
            result = result.times(factor)
        return [result]

    def _log(self, growth: Growth) -> Growth:
        c, q, p, r = self._single(growth)
        if not (c > 0 and r == 0):
            return [Monomial(NAN)]
        overall = self._tidy([Monomial(c.log()), Monomial(q, p=_ONE), Monomial(p, r=_ONE)])
        return self._near_limit(growth, arb.log, lambda x: 1 / x) or overall

    def _elsewhere(self, name: str, argument: Monomial) -> Monomial:
        """A function that is defined everywhere."""
        if name == "Abs" or not argument.c.is_finite():
            return argument._replace(c=abs(argument.c))
        values = self._range(argument)
        low, high = FUNCTIONS[name].between
        return Monomial(function_value(name, values) if values.is_finite() else arb(low).union(arb(high)))
