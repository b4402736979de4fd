"""Points that also estimate integrals and infinite sums. Their radii are guesses: fit for search, never for proof.

>>> from symbounds.terms import make, var
>>> u = var("u")
>>> round(float(Estimates(1, {}).values(make("Integral", u, make("Interval", 0, 3), u**2))[0]), 4)
9.0
"""

from __future__ import annotations

import math

from flint import arb

from symbounds.numeric.balls import MOST_TERMS, NAN, Column, Points
from symbounds.terms import INFINITY, Term

_STEP = 0.125
_NODES = [(math.pi * math.sinh(k * _STEP), math.pi * math.cosh(k * _STEP) * _STEP) for k in range(-24, 25)]
"""The double-exponential rule: a position s on the whole line, and its weight."""
_HALF_LINE = [(arb(math.exp(s)), arb(math.exp(s) * weight)) for s, weight in _NODES]
_LINE = [(arb(math.sinh(s / 2)), arb(math.cosh(s / 2) * weight / 2)) for s, weight in _NODES]
_UNIT = [(arb(1 / (1 + math.exp(-s))), arb(weight / (2 + 2 * math.cosh(s)))) for s, weight in _NODES]
_TERMS = 64


class Estimates(Points):
    def _compute(self, term: Term) -> Column:
        if term.op == "Integral" and term.args[1].op == "Interval":
            rules = list(map(_rule, *map(self.values, term.args[1].args)))
            return [_quadrature(values) for values in self._weighted(term, rules)]
        if term.op == "Sum" and term.args[1].op == "Range" and term.args[1].args[1] is INFINITY:
            rules = [[(low + k, arb(1)) for k in range(_TERMS)] for low in self.values(term.args[1].args[0])]
            return [_extrapolated(values) for values in self._weighted(term, rules)]
        return super()._compute(term)

    def _weighted(self, binder: Term, rules: list[list[tuple[arb, arb]]]) -> list[Column]:
        """At each point, the body at each node of its rule, times the weight."""
        rows = [i for i, rule in enumerate(rules) for _ in rule]
        if len(rows) > 4 * MOST_TERMS:
            return [[NAN] * len(rule) for rule in rules]
        nodes = [node for rule in rules for node, _ in rule]
        values = iter(self.spread(rows, binder.args[0], nodes).values(binder.args[2]))
        return [[weight * next(values) for _, weight in rule] for rule in rules]


def _rule(low: arb, high: arb) -> list[tuple[arb, arb]]:
    if low.is_finite() and high.is_finite():
        width = high - low
        return [(low + width * x, width * weight) for x, weight in _UNIT]
    if low.is_finite() or high.is_finite():
        return [(low + x if low.is_finite() else high - x, weight) for x, weight in _HALF_LINE]
    return _LINE


def _quadrature(values: Column) -> arb:
    """The error is judged by the rules with a half and a quarter of the nodes, and by the outermost nodes."""
    total = sum(values, arb(0))
    half, quarter = (abs(total - k * sum(values[::k], arb(0))) for k in (2, 4))
    drift = quarter * quarter / abs(total) if total != 0 else quarter
    error = half + drift + abs(values[0]) + abs(values[-1]) + abs(total) * 1e-11
    return total + arb(0, error.abs_upper()) if 20 * error <= abs(total) else NAN


def _extrapolated(terms: Column) -> arb:
    """Aitken's rule on the sums of a quarter, a half and all of the terms."""
    quarter, half, total = (sum(terms[: _TERMS // share], arb(0)) for share in (4, 2, 1))
    before, last = half - quarter, total - half
    if abs(last) <= abs(total) * 1e-9:
        return total + arb(0, abs(last).abs_upper())
    if not abs(last) < 0.9 * abs(before):
        return NAN
    rest = last * last / (before - last)
    doubt = abs(rest) / (1 if abs(last) < abs(before) / 5 else 4) + abs(terms[-1])
    return total + rest + arb(0, doubt.abs_upper())
