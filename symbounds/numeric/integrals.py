"""Enclose an integral: Arb's quadrature inside, and tail bounds at infinite or singular ends. Trusted.

The result is not finite unless the integrand is real inside the interval and the integral converges.

>>> from symbounds.terms import exp, make, var
>>> u = var("u")
>>> area = make("Integral", u, make("Interval", 0, INFINITY), exp(-1 * u))
>>> integral(area, lambda number: arb(number.data)).str(8, radius=False)
'1.0000000'
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import prod

from flint import acb, arb, ctx

from symbounds.numeric.balls import NAN, whole
from symbounds.numeric.tails import Monomial, Tail
from symbounds.terms import INFINITY, Term
from symbounds.terms.domain import MINUS_INFINITY

ACCURACY = 2.0**-50
MOST_EVALUATIONS = 6000

_INFINITE = {INFINITY: arb.pos_inf(), MINUS_INFINITY: arb.neg_inf()}
_MEROMORPHIC = ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf")
_PIECEWISE = {"Abs": "real_abs", "floor": "real_floor", "ceiling": "real_ceil", "Max": "real_max", "Min": "real_min"}


def integral(term: Term, constant: Callable[[Term], arb]) -> arb:
    """`constant` evaluates the parts that do not hold the variable of integration."""
    variable, domain, body = term.args
    low, high = (_INFINITE[end] if end in _INFINITE else constant(end) for end in domain.args)
    if low == high and low.is_finite():
        return arb(0)
    integrand = _Integrand(variable, body, constant)
    return integrand.over(low, high) if low < high else -integrand.over(high, low) if high < low else NAN


@dataclass(frozen=True)
class _Integrand:
    variable: Term
    body: Term
    constant: Callable[[Term], arb]

    def over(self, low: arb, high: arb) -> arb:
        (a, before), (b, after) = self._trim(low, -1), self._trim(high, 1)
        if not (a < b and (before + after).is_finite()):
            return NAN
        with ctx.workprec(min(ctx.prec, 192)):
            inside = acb.integral(
                lambda z, analytic: self._at(self.body, z, analytic), a, b,
                rel_tol=ACCURACY, abs_tol=ACCURACY**2, eval_limit=MOST_EVALUATIONS, use_heap=True,
            )  # fmt: skip
        return before + inside.real + after

    def _trim(self, end: arb, side: int) -> tuple[arb, arb]:
        """A regular point near an end of the interval, and the integral over what is cut off."""
        if end.is_finite() and self._at(self.body, acb(end), False).is_finite():
            return end, arb(0)
        for bits in (4, 6, 8, 12, 16, 24, 32, 44, 60):
            t = arb(2**bits)
            if end.is_finite():
                path = (Monomial(end), Monomial(arb(-side), p=arb(-1)))
                cut, rest = end - side / t, Tail(self.variable, t, self.constant, path).total(self.body, weight=-2)
            else:
                path = (Monomial(arb(0)), Monomial(arb(side), p=arb(1)))
                cut, rest = side * t, Tail(self.variable, t, self.constant, path).total(self.body)
            if abs(rest) < ACCURACY * 100:
                break
        return cut, rest

    def _at(self, term: Term, z: acb, analytic: bool) -> acb:
        """Not finite on or near a pole or a branch cut, nor, if `analytic` is asked, at a kink."""
        if self.variable not in term.free:
            return acb(self.constant(term))
        if term is self.variable:
            return z
        if term.op not in ("add", "mul", "pow", "log", *_MEROMORPHIC, *_PIECEWISE):
            return acb(NAN)
        values = [self._at(arg, z, analytic) for arg in term.args]
        if not all(value.is_finite() for value in values):
            return acb(NAN)
        if term.op in ("add", "mul"):
            return sum(values, acb(0)) if term.op == "add" else prod(values, start=acb(1))
        if term.op == "pow":
            return _power(values[0], values[1], fixed=self.variable not in term.args[1].free)
        if term.op == "log":
            return values[0].log(analytic=True)
        result: acb = (
            getattr(acb, _PIECEWISE[term.op])(*values, analytic=analytic)
            if term.op in _PIECEWISE
            else getattr(values[0], term.op)()
        )
        return result


def _power(base: acb, exponent: acb, fixed: bool) -> acb:
    if not (fixed and exponent.real.is_integer() and abs(exponent.real) < 2**64):
        return (exponent * base.log(analytic=True)).exp()
    n = whole(exponent.real)
    result = reduce(lambda total, bit: total * total * (base if bit == "1" else 1), f"{abs(n):b}", acb(1))
    return result if n >= 0 else 1 / result
